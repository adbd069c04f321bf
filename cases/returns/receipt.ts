import type { UnitRange } from '../../domain/claim.ts';
import type { Receipt } from '../../domain/command.ts';
import type { Shipment } from '../../domain/order.ts';
import { Problem, parseInput } from '../../domain/problem.ts';
import { isBooked, stageOf } from '../../domain/refund.ts';
import { isInstant } from '../../domain/refund-state.ts';
import { endedUnpaid } from '../../domain/status.ts';
import { Waybill } from '../../domain/waybill.ts';
import { waybillOf } from '../../policies/goods.ts';
import { withReview } from '../../policies/offer.ts';
import { withoutUnits } from '../../policies/revisions.ts';
import { linesAwaited } from '../../policies/stages.ts';
import { countIn, earliest, without } from '../../policies/units.ts';
import { payoutsOf } from '../../store/payouts.ts';
import { resolveRefundTickets } from '../../store/tickets.ts';
import { resume } from '../attention.ts';
import { raiseDebt, seeksAdvance } from '../by-customer/instant-refund.ts';
import { reopen } from '../ledger/recovery.ts';
import type { LockedRefund } from '../locked-refund.ts';
import { proceed, reviewAgain } from '../proceed.ts';
import { expectedGoods } from './instructions.ts';
import { markRefused } from './resend.ts';

/** Goods move whether or not the refund has stopped, so news of them is never turned away, and resumes it. */
async function requireGoodsAwaited(locked: LockedRefund, action: string): Promise<void> {
  const { refund } = locked;
  const awaited = stageOf(refund) === 'awaiting_return' || stageOf(refund) === 'awaiting_receipt';
  if (!awaited) throw locked.wrongState(action);
  await resume(locked, { quietly: true });
  locked.endStep();
}

export function markPosted(locked: LockedRefund, shipment: Shipment): void {
  const { state } = locked;
  const { trip } = state;
  trip.shipment = shipment;
  trip.postedAt = locked.now.toISOString();
  trip.deliveredAt = undefined;
  trip.atDoor = false;
  locked.move('awaiting_receipt');
  for (const name of ['inspectionReminder', 'inspection'] as const) delete state.alarms[name];
  locked.setAlarm('receipt');
  locked.setAlarm('carrierCheck');
  // The carrier may have it already, and an instant refund should not wait for the next poll.
  if (seeksAdvance(locked.policy, state)) state.alarms.carrierCheck = locked.now.toISOString();
  locked.audit('return_posted', { trackingNumber: shipment.trackingNumber });
  locked.say(
    locked.t(locked.quoted.terms.outbound.length > 0 ? 'exchange_posted' : 'return_posted', {
      waybill: shipment.trackingNumber,
    }),
  );
}

/** A mistyped number can be corrected until the parcel is in. */
export async function takeShipment(locked: LockedRefund, given: Shipment): Promise<void> {
  const { trip } = locked.state;
  const { carrier, trackingNumber } = parseInput(Waybill, given);
  if (trip.shipment?.trackingNumber === trackingNumber && trip.shipment.carrier === carrier) return;
  if (isInstant(trip))
    throw new Problem('wrong_state', 'The refund was paid on its waybill, which can no longer change');
  await requireGoodsAwaited(locked, 'record a return');
  const { order } = locked.quoted;
  // The parcel's own waybill says that it has been refused, which the carrier can confirm.
  if (trip.atDoor && linesAwaited(locked).some((line) => waybillOf(order, line).toUpperCase() === trackingNumber))
    return locked.callFor('ask_carrier');
  const courierNotNeeded = trip.booking && !trip.postedAt && trip.booking.trackingNumber !== trackingNumber;
  markPosted(locked, { carrier, trackingNumber });
  if (!courierNotNeeded) return;
  trip.afterCancelling = 'carry_on';
  locked.callFor('cancel_pickup');
}

export async function markReceived(locked: LockedRefund, by: 'warehouse' | 'carrier' | 'deadline'): Promise<void> {
  locked.state.trip.received = true;
  locked.audit('return_received', { by, ok: locked.state.trip.receipt?.ok });
  await resolveRefundTickets(locked.tx, locked.refund.id, [
    'receipt_overdue',
    'inspection_overdue',
    'parcel_not_refused',
    'suspicious_waybill',
  ]);
}

function requireExpectedLines(locked: LockedRefund, receipt: Receipt): void {
  const expected = expectedGoods(locked);
  (receipt.ok ? [] : (receipt.lines ?? [])).forEach(({ lineId, quantity }, index) => {
    const line = expected.find((candidate) => candidate.lineId === lineId);
    if (!line) throw new Problem('unknown_line', `lines[${index}].lineId: this return has no line "${lineId}"`);
    if (quantity > line.quantity)
      throw new Problem('invalid_request', `lines[${index}].quantity: at most ${line.quantity} were to come back`);
  });
}

/** Of each line that was expected, the units beyond what the warehouse counted. */
export function missingUnits(locked: LockedRefund, receipt: Receipt): UnitRange[] {
  const counted = receipt.ok ? undefined : receipt.lines;
  if (!counted) return [];
  return expectedGoods(locked).flatMap(({ lineId }) => {
    const held = locked.quoted.claim.units.filter((units) => units.lineId === lineId);
    return without(held, earliest(held, counted.find((line) => line.lineId === lineId)?.quantity ?? 0));
  });
}

/** Goods that were taken as received unseen can be objected to until the money has left. The door then holds it. */
async function objectLate(locked: LockedRefund, receipt: Receipt): Promise<boolean> {
  const { refund, state, tx } = locked;
  if (stageOf(refund) !== 'paying' || !state.trip.received || state.trip.receipt) return false;
  const payouts = await payoutsOf(tx, [refund.id]);
  const notSent = payouts.filter(
    ({ purpose, state }) => purpose === 'refund' && !['paid', 'pending', 'withheld'].includes(state),
  );
  if (isBooked(refund) && notSent.length === 0) return false;
  requireExpectedLines(locked, receipt);
  state.trip.receipt = receipt;
  locked.audit('return_received', { by: 'warehouse', ok: false });
  await resume(locked, { quietly: true });
  for (const payout of notSent) await reopen(locked, payout);
  locked.callFor('reread_order');
  return true;
}

/** An instant refund's goods may come at any stage. What has not been paid yet is held, and what has is a debt. */
async function takeAfterAdvance(locked: LockedRefund, receipt: Receipt): Promise<void> {
  const { refund, quoted } = locked;
  const { trip } = locked.state;
  requireExpectedLines(locked, receipt);
  trip.received = true;
  if (!receipt.ok && (await objectLate(locked, receipt))) return;
  trip.receipt = receipt;
  await markReceived(locked, 'warehouse');
  if (!receipt.ok && isBooked(refund)) {
    const came = withoutUnits(await locked.standing(), missingUnits(locked, receipt), quoted.countered);
    await raiseDebt(locked, quoted.terms.total - came.terms.total || quoted.terms.total, 'inspection_failed');
  }
  if (stageOf(refund) !== 'awaiting_receipt') return;
  await requireGoodsAwaited(locked, 'record a receipt');
  await proceed(locked);
}

/** After a failed inspection a supervisor decides on what came. The rest is freed, unless they choose to pay for it. */
export async function takeReceipt(locked: LockedRefund, receipt: Receipt): Promise<void> {
  const { trip } = locked.state;
  if (trip.receipt?.ok && receipt.ok) return;
  if (isInstant(trip) && !trip.receipt && !endedUnpaid(locked.refund.status)) return takeAfterAdvance(locked, receipt);
  if (!receipt.ok && (await objectLate(locked, receipt))) return;
  await requireGoodsAwaited(locked, 'record a receipt');
  requireExpectedLines(locked, receipt);
  const missing = missingUnits(locked, receipt);
  const came = linesAwaited(locked).filter(({ id, quantity }) => countIn(missing, id) < quantity);
  if (trip.atDoor) await markRefused(locked, locked.quoted.order, came);
  trip.receipt = receipt;
  trip.missing = missing;
  await markReceived(locked, 'warehouse');
  if (receipt.ok) return proceed(locked);
  const offer = withoutUnits(await locked.standing(), missing, locked.quoted.countered);
  await reviewAgain(locked, withReview(offer, ['inspection_failed']));
  locked.say(locked.t('inspection_failed'));
}
