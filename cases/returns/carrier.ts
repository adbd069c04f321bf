import { isDelivered, type Order, type OrderLine } from '../../domain/order.ts';
import type { Booking, Parcel, Parcels } from '../../domain/parcel.ts';
import { askedAt, type Refund } from '../../domain/refund.ts';
import type { Quoted } from '../../domain/refund-state.ts';
import { asDelivered, quotedLines, waybillOf } from '../../policies/goods.ts';
import { DAY_MS, entry } from '../../policies/policy.ts';
import { linesAwaited } from '../../policies/stages.ts';
import { orderIdsByWaybill } from '../../store/orders.ts';
import { othersWithWaybill } from '../../store/refunds.ts';
import { grantAdvance, seeksAdvance, startInspectionClock } from '../by-customer/instant-refund.ts';
import { customerOf, type Desk, policyOf } from '../desk.ts';
import { giveUp } from '../end.ts';
import { track, waybillsOf } from '../intake/lookup.ts';
import type { LockedRefund } from '../locked-refund.ts';
import { proceed } from '../proceed.ts';
import { finishStep, getRefund } from '../work.ts';
import { announceBooking, isIncomplete, watchBooking } from './pickup.ts';
import { markPosted, markReceived } from './receipt.ts';
import { markRefused } from './resend.ts';

/** By then a ticket has long been open, and carriers charge for each query. */
const GIVE_UP_TRACKING_MS = 30 * DAY_MS;

const NO_TRACE: Parcel = { state: 'no_trace' };

function askAgainLater(locked: LockedRefund): void {
  if (locked.now.getTime() - locked.refund.statusSince.getTime() < GIVE_UP_TRACKING_MS) locked.setAlarm('carrierCheck');
}

/** Each line follows its own parcel, and the refund pays only once all have been refused. */
async function followRefusal(locked: LockedRefund, order: Order, parcels: Parcels): Promise<void> {
  const { state } = locked;
  const awaited = (): OrderLine[] =>
    order.lines.filter(({ id }) => linesAwaited(locked).some((line) => line.id === id));
  const stateOf = (line: OrderLine): Parcel['state'] => entry(parcels, waybillOf(order, line))?.state ?? 'no_trace';
  await markRefused(
    locked,
    order,
    awaited().filter((line) => ['returning', 'returned'].includes(stateOf(line))),
  );
  if (awaited().length === 0) {
    await markReceived(locked, 'carrier');
    return proceed(locked);
  }
  // Where no carrier can say, the shop's own record may.
  if (
    awaited().some((line) => stateOf(line) === 'signed' || (stateOf(line) === 'no_trace' && isDelivered(order, line)))
  ) {
    locked.audit('signed_for_after_all');
    locked.say(locked.t('signed_for_after_all'));
    state.trip.atDoor = false;
    state.trip.postingOverdue = false;
    locked.quoted.order = asDelivered(locked.quoted.order);
    return proceed(locked);
  }
  // A slow carrier is not the customer's doing, so this wait never expires.
  if (state.trip.postingOverdue) await locked.ticket('parcel_not_refused');
  state.trip.postingOverdue = false;
  askAgainLater(locked);
}

async function followPickup(locked: LockedRefund, booking: Booking | undefined, parcel: Parcel): Promise<void> {
  const { trip } = locked.state;
  const isNews =
    booking?.trackingNumber !== trip.booking?.trackingNumber || booking?.pickupCode !== trip.booking?.pickupCode;
  trip.booking = booking;
  if (booking?.trackingNumber && parcel.state !== 'no_trace') {
    markPosted(locked, { carrier: booking.carrier, trackingNumber: booking.trackingNumber });
    return followReturn(locked, parcel);
  }
  if (trip.postingOverdue) return giveUp(locked, 'expire');
  if (booking) watchBooking(locked, booking);
  if (booking && isNews) await announceBooking(locked, booking);
}

/** Two refunds of one order may share a parcel, but not one that had arrived, or has been opened, for the other alone. */
function hasUsed(other: Refund, { refund, state: { trip } }: LockedRefund, deliveredAt: string | undefined): boolean {
  const arrivedBefore = Date.parse(deliveredAt ?? other.state.trip.deliveredAt ?? '') < Date.parse(trip.postedAt ?? '');
  const cameFirst = Date.parse(other.state.trip.postedAt ?? '') <= Date.parse(trip.postedAt ?? '');
  return other.orderId !== refund.orderId || other.state.trip.receipt !== undefined || (arrivedBefore && cameFirst);
}

/** A delivered waybill proves a return only if it can be this return's own. */
export async function waybillIsSuspect(
  locked: LockedRefund,
  parcel: Pick<Parcel, 'collectedAt' | 'lastMovedAt'> = {},
  today?: Order,
): Promise<boolean> {
  const { tx, refund, quoted, state } = locked;
  const outbound = [quoted.order, today ?? quoted.order].flatMap((order) => [order, ...order.lines]);
  const waybill = state.trip.shipment?.trackingNumber ?? '';
  const others = await othersWithWaybill(tx, waybill, refund.id);
  return (
    Date.parse(parcel.collectedAt ?? parcel.lastMovedAt ?? '') < askedAt(refund).getTime() ||
    outbound.some(({ shipment }) => shipment?.trackingNumber.toUpperCase() === waybill) ||
    others.some((other) => hasUsed(other, locked, parcel.lastMovedAt)) ||
    (await orderIdsByWaybill(tx, waybill)).length > 0
  );
}

async function followReturn(locked: LockedRefund, parcel: Parcel, today?: Order): Promise<void> {
  const { trip, alarms } = locked.state;
  if (parcel.state !== 'signed') return askAgainLater(locked);
  delete alarms.carrierCheck;
  if (await waybillIsSuspect(locked, parcel, today)) {
    await locked.ticket('suspicious_waybill', { trackingNumber: trip.shipment?.trackingNumber });
    return;
  }
  const deliveredAt = Math.min(Date.parse(parcel.lastMovedAt ?? '') || Number.POSITIVE_INFINITY, locked.now.getTime());
  trip.deliveredAt = new Date(deliveredAt).toISOString();
  delete alarms.receipt;
  startInspectionClock(locked);
  locked.audit('return_delivered');
}

/** The order is read too, since a line may have been given its waybill, or another, since the quote. */
async function askAboutRefusal(desk: Desk, { id }: Refund, { order: asQuoted, terms }: Quoted): Promise<Refund> {
  const read = await desk.providers.orders.findOrder(asQuoted.id);
  const order = read && quotedLines(read, terms).length === terms.lines.length ? read : asQuoted;
  const parcels = await track(desk, order, waybillsOf(order, quotedLines(order, terms)));
  return finishStep(desk, id, 'ask_carrier', (locked) => {
    locked.state.trip.polls = 0;
    return followRefusal(locked, order, parcels);
  });
}

/** Asks where the goods are: the parcel to be refused, the pickup, or the return that was posted. */
export async function askCarrier(desk: Desk, id: string): Promise<Refund> {
  const refund = await getRefund(desk, id);
  const { step, quoted, trip } = refund.state;
  if (step !== 'ask_carrier' || !quoted) return refund;
  if (trip.atDoor) return askAboutRefusal(desk, refund, quoted);

  const unassigned = !trip.postedAt && trip.booking && isIncomplete(trip.booking) ? trip.booking : undefined;
  const booking = (unassigned && (await desk.providers.logistics?.pickups?.refresh(unassigned))) ?? trip.booking;
  const booked = booking?.trackingNumber
    ? { carrier: booking.carrier, trackingNumber: booking.trackingNumber }
    : undefined;
  const inbound = trip.shipment ?? booked;
  // The warehouse receives every return, so its number is the one that a carrier can check.
  const policy = await policyOf(desk, refund);
  const { phone } = policy.shop.returnAddress;
  const [parcel = NO_TRACE] = Object.values(await track(desk, quoted.order, inbound ? [inbound] : [], phone));
  const collected = (parcel.state === 'moving' || parcel.state === 'signed') && seeksAdvance(policy, refund.state);
  const customer = collected ? await customerOf(desk, refund.customerId) : undefined;
  // The order may have gone out under this very waybill since it was quoted.
  const mayPay = customer || (trip.postedAt && parcel.state === 'signed');
  const today = mayPay ? await desk.providers.orders.findOrder(quoted.order.id) : undefined;

  return finishStep(desk, id, 'ask_carrier', async (locked) => {
    locked.state.trip.polls = 0;
    await (trip.postedAt ? followReturn(locked, parcel, today) : followPickup(locked, booking, parcel));
    if (!customer || locked.refund.status !== 'awaiting_receipt' || (await waybillIsSuspect(locked, parcel, today)))
      return;
    if (await grantAdvance(locked, customer)) await proceed(locked);
  });
}
