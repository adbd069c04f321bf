import type { Payout, Remedy, Tender } from '../../api/client.ts';
import type { Phrase } from './language.ts';
import { KINDS, METHODS } from './refunds.ts';

export const REMEDY_NAMES: Record<Remedy, Phrase> = {
  ...KINDS,
  credit: ['拒退后的余额补偿', 'Credit after a refusal'],
};

/** Finance needs the gateway's own name. */
export const PAID_BY: Record<Payout['method'], Phrase> = {
  ...METHODS,
  stripe: ['Stripe', 'Stripe'],
  manual: ['线下转账', 'Transfer'],
};

export const TENDERS: Record<Tender, Phrase> = {
  cash: ['现金', 'Cash'],
  points: ['积分', 'Points'],
  credit: ['账户余额', 'Store credit'],
};

export const PAID_FOR: Record<Payout['purpose'], Phrase> = {
  refund: ['退款', 'Refund'],
  shipping: ['补退运费', 'Shipping'],
  freight: ['退货运费', 'Return postage'],
  credit: ['余额补偿', 'Goodwill credit'],
  balance: ['退还差价', 'Exchange balance'],
  coupon: ['优惠券', 'Coupon'],
};
