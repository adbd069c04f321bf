export const BRIEF_VARIABLES = {
  market: ['market', 'jurisdiction'],
  invoice: ['number'],
  customer: ['labels'],
  returns: ['days', 'count', 'amount'],
  orders_placed: ['count'],
  past_return: ['date', 'order', 'amount'],
  debts: ['count'],
  chargeback_open: ['id', 'amount'],
  chargeback_won: ['id', 'amount'],
  chargeback_lost: ['id', 'amount'],
} as const;
