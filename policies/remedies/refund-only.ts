import type { Doubt } from '../../domain/doubt.ts';
import type { OrderLine } from '../../domain/order.ts';
import type { Reason } from '../../domain/request.ts';
import { claimedBefore } from '../allowances.ts';
import { judgeLine } from '../eligibility.ts';
import { waybillOf, whereabouts } from '../goods.ts';
import { categoryOf } from '../policy.ts';
import { isBeingResent, type Remedy, refundPrice, type Today, waybillAsQuoted } from './remedy.ts';

export function neverCame(reason: Reason): boolean {
  return reason === 'not_received' || reason === 'missing_item';
}

/** What speaks against making good a line that does not come back. */
export function doubtIfKept(today: Today, line: OrderLine): Doubt['what'] | undefined {
  const { quoted, order, state } = today;
  const where = whereabouts(today, line);
  // A counter-offer that lets the customer keep the goods is no offer if they have gone back.
  if (!neverCame(quoted.reason)) return where === 'returning' && !state.trip.received ? where : undefined;
  if (quoted.reason === 'not_received' && (where === 'delivered' || where === 'moving')) return where;
  const waybill = waybillOf(order, line);
  if (waybill !== waybillAsQuoted(today, line)) return 'reshipped';
  return isBeingResent(today, line.id, waybill) ? 'being_resent' : undefined;
}

/** Money back with nothing to return: the goods never came, or are digital, or a supervisor lets them stay. */
export const refundOnly: Remedy = {
  suits: ({ policy, request }, accepted) =>
    neverCame(request.reason) || accepted.every((line) => !categoryOf(policy, line).physical),
  judge: judgeLine,
  price(input, priced, slices) {
    const pricing = refundPrice(input, priced, slices);
    return pricing.feeGround === 'all' ? { ...pricing, review: claimedBefore(slices, ['fault', 'reship']) } : pricing;
  },
  beforeShipping: false,
  goodsComeBack: false,
  givesUpGoods: neverCame,

  doubt: doubtIfKept,
  explain: ({ t }) => [t('quote_refund_only')],
};
