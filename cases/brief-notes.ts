import { DateTime } from 'luxon';
import type { Locale } from '../domain/fields.ts';
import { formatMoney, sumBy } from '../domain/money.ts';
import { askedAt, type Refund } from '../domain/refund.ts';
import { returnsAmong } from '../policies/by-customer.ts';
import { returnRecordOf } from '../store/customer-history.ts';
import { findCustomer } from '../store/customers.ts';
import { historyOf } from './by-customer/history.ts';
import { chargebacksOf } from './chargebacks/record.ts';
import { type Desk, policyOf } from './desk.ts';

const RETURNS_LISTED = 10;

/** For a supervisor's brief: the order's market, invoice and chargebacks, and what the rules know of its customer. */
export async function briefNotes(
  desk: Desk,
  refund: Refund,
  locale: Locale,
): Promise<{ facts: string[]; concerns: string[] }> {
  const { customerId, state } = refund;
  if (!state.quoted) return { facts: [], concerns: [] };
  const { order, terms } = state.quoted;
  const t = desk.messages.brief[locale];
  const policy = await policyOf(desk, refund);
  const now = askedAt(refund);
  const history = await historyOf(desk.db, policy, { customerId, now, except: refund.id });
  const returns = returnsAmong(policy, history?.cases ?? [], now);
  const { debts } = await returnRecordOf(desk.db, customerId, order.currency);
  const { tier, tags = [] } = (await findCustomer(desk.db, customerId)) ?? {};
  const labels = [tier ?? [], tags].flat().join(', ');
  const { ordersPlaced } = state.intake;

  const sum = sumBy(returns, ({ currency, total }) => (currency === order.currency ? total : 0));
  const frequent = terms.reasons.includes('frequent_returner') && [
    t('returns', {
      days: policy.frequentReturner?.days ?? 0,
      count: returns.length,
      amount: formatMoney(sum, order.currency),
    }),
    ...(ordersPlaced === undefined ? [] : [t('orders_placed', { count: ordersPlaced })]),
    ...returns.slice(0, RETURNS_LISTED).map(({ at, orderId, total, currency }) => {
      const date = DateTime.fromISO(at, { zone: policy.shop.timeZone }).toFormat('yyyy-MM-dd');
      return t('past_return', { date, order: orderId, amount: formatMoney(total, currency) });
    }),
  ];
  const chargebacks = (await chargebacksOf(desk, order)).map(({ id, state, amount, currency }) =>
    t(`chargeback_${state}`, { id, amount: formatMoney(amount, currency) }),
  );
  return {
    facts: [
      ...(order.market ? [t('market', { market: order.market, jurisdiction: policy.jurisdiction })] : []),
      ...(order.invoice ? [t('invoice', { number: order.invoice.number })] : []),
      ...(labels ? [t('customer', { labels })] : []),
    ],
    concerns: [...chargebacks, ...(frequent || []), ...(debts > 0 ? [t('debts', { count: debts })] : [])],
  };
}
