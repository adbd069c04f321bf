import type { Doubt } from '../../domain/doubt.ts';
import { sumBy } from '../../domain/money.ts';
import { type OrderLine, shipmentOf } from '../../domain/order.ts';
import { physicalLines, waybillOf, whereabouts } from '../../policies/goods.ts';
import { atStake } from '../../policies/offer.ts';
import { remedyOf } from '../../policies/remedies/table.ts';
import type { LockedRefund } from '../locked-refund.ts';
import { callOffResend, heldOf, resend, sendBack } from '../returns/resend.ts';
import type { AtDoor } from './due.ts';

/** What staff are to do about the goods of a refund that is being paid. */
export async function seeToGoods(locked: LockedRefund, { order, parcels }: AtDoor): Promise<void> {
  const { policy, quoted, state, now } = locked;
  const { terms, reason, doubts } = quoted;
  if (terms.kind === 'compensation' && terms.fault !== 'merchant') return;
  const lines = heldOf(locked, physicalLines(policy, order, terms));
  const doubted = (what: Doubt['what']): OrderLine[] =>
    lines.filter(({ id }) => doubts.some((doubt) => doubt.what === what && doubt.lineId === id));
  await callOffResend(locked, doubted('being_resent'));
  if (remedyOf(terms).goodsComeBack) return;
  if (state.trip.received) await sendBack(locked);
  else await resend(locked, order, doubted('returning'));

  const isLost = (line: OrderLine): boolean => whereabouts({ policy, order, now, parcels }, line) === 'stalled';
  const lost = reason === 'not_received' && !remedyOf(terms).beforeShipping ? lines.filter(isLost) : [];
  for (const waybill of new Set(lost.map((line) => waybillOf(order, line)))) {
    const inIt = lost.filter((line) => waybillOf(order, line) === waybill);
    const own = terms.lines.filter(({ lineId }) => inIt.some(({ id }) => id === lineId));
    const total = own.length === terms.lines.length ? terms.total : sumBy(own, ({ amount }) => amount);
    const amount = atStake({ ...terms, lines: own, total });
    await locked.ticket('carrier_claim', { amount, ...(inIt[0] && shipmentOf(order, inIt[0])) }, { part: waybill });
  }
}
