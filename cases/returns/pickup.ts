import { createHash } from 'node:crypto';
import { DateTime } from 'luxon';
import type { Booking, PickupRequest } from '../../domain/parcel.ts';
import { Problem } from '../../domain/problem.ts';
import type { Refund } from '../../domain/refund.ts';
import { refuseCommand } from '../../store/commands.ts';
import { followPickupFee, requireAgreedFee } from '../by-customer/pickup-fee.ts';
import { type Desk, policyOf } from '../desk.ts';
import { endUnpaid } from '../end.ts';
import type { LockedRefund } from '../locked-refund.ts';
import { notify } from '../notices.ts';
import { finishStep, getRefund } from '../work.ts';
import { expectedGoods } from './instructions.ts';
import { markPosted } from './receipt.ts';

/** Carriers take bookings for today, tomorrow and the day after. */
const DAYS_AHEAD = 2;
/** Each booking may put the deadline back, so there is an end to them. */
const MOST_BOOKINGS = 5;
const REFRESH_MS = 600_000;

export function requestPickup(locked: LockedRefund, pickup: PickupRequest, commandId: string): void {
  const { state } = locked;
  const { trip } = state;
  if (locked.refund.status !== 'awaiting_return' || trip.atDoor) throw locked.wrongState('book a pickup');
  if (!locked.desk.providers.logistics?.pickups)
    throw new Problem('wrong_state', 'This shop offers no pickup; post the goods to the return address');
  const now = DateTime.fromJSDate(locked.now, { zone: locked.policy.shop.timeZone });
  const end = DateTime.fromISO(`${pickup.date}T${pickup.to}`, { zone: locked.policy.shop.timeZone });
  if (end <= now || end > now.plus({ days: DAYS_AHEAD }).endOf('day')) {
    throw new Problem('invalid_request', `date: the pickup must end later today or within the next ${DAYS_AHEAD} days`);
  }
  requireAgreedFee(locked, pickup);
  if (trip.booking && JSON.stringify(trip.pickup) === JSON.stringify(pickup)) return;
  if (trip.pickupRound >= MOST_BOOKINGS)
    throw new Problem(
      'wrong_state',
      `A pickup is booked at most ${MOST_BOOKINGS} times; post the goods to the return address`,
    );

  if (trip.booking && trip.pickup)
    trip.bookedFor ??= { date: trip.pickup.date, from: trip.pickup.from, to: trip.pickup.to };
  trip.pickup = pickup;
  trip.pickupRound += 1;
  trip.afterCancelling = 'rebook';
  locked.audit('pickup_requested', { round: trip.pickupRound });
  state.commandId = commandId;
  locked.callFor(trip.booking ? 'cancel_pickup' : 'book_pickup');
}

export function isIncomplete(booking: Booking): boolean {
  return !booking.trackingNumber || !booking.pickupCode;
}

/** The customer needs the code before the courier comes, so until that day ends a booking without one is asked about often. */
export function watchBooking(locked: LockedRefund, booking: Booking): void {
  const { alarms, trip } = locked.state;
  locked.setAlarm('carrierCheck');
  const today = DateTime.fromJSDate(locked.now, { zone: locked.policy.shop.timeZone }).toISODate() ?? '';
  const soon = new Date(locked.now.getTime() + REFRESH_MS).toISOString();
  if (isIncomplete(booking) && today <= (trip.pickup?.date ?? '') && soon < (alarms.carrierCheck ?? ''))
    alarms.carrierCheck = soon;
}

export function announceBooking(locked: LockedRefund, booking: Booking): Promise<void> {
  const { date, from, to } = locked.state.trip.pickup ?? {};
  const later = locked.t('not_assigned_yet');
  const details = {
    time: `${date} ${from}-${to}`,
    waybill: booking.trackingNumber ?? later,
    code: booking.pickupCode ?? later,
  };
  locked.say(locked.t('pickup_booked', details));
  return notify(locked, 'pickup_booked', details);
}

export async function bookPickup(desk: Desk, id: string): Promise<Refund> {
  const refund = await getRefund(desk, id);
  const { step, quoted, trip } = refund.state;
  const { pickup } = trip;
  if (step !== 'book_pickup' || !quoted || !pickup) return refund;
  const policy = await policyOf(desk, refund);
  const answer = await desk.providers.logistics?.pickups?.book({
    key: createHash('sha256').update(`${id} ${trip.pickupRound}`).digest('hex').slice(0, 32),
    orderId: quoted.order.id,
    pickup,
    warehouse: policy.shop.returnAddress,
    cargo: expectedGoods({ policy, quoted, state: refund.state })[0]?.name ?? '',
  });
  return finishStep(desk, id, 'book_pickup', async (locked) => {
    if (answer?.outcome !== 'booked') {
      locked.audit('pickup_refused', { code: answer?.code });
      locked.say(locked.t('pickup_refused'));
      return followPickupFee(locked);
    }
    locked.state.trip.booking = answer.booking;
    watchBooking(locked, answer.booking);
    // A courier booked on the last day still gets to come.
    const dayAfter = DateTime.fromISO(pickup.date, { zone: policy.shop.timeZone })
      .plus({ days: 1 })
      .endOf('day')
      .toJSDate();
    if (dayAfter.getTime() > Date.parse(locked.state.alarms.posting ?? '')) {
      locked.state.alarms.posting = dayAfter.toISOString();
    }
    locked.audit('pickup_booked', { trackingNumber: answer.booking.trackingNumber });
    await announceBooking(locked, answer.booking);
    await followPickupFee(locked);
  });
}

async function afterCollection(locked: LockedRefund, booking: Booking): Promise<void> {
  const { commandId, trip } = locked.state;
  if (trip.afterCancelling === 'carry_on') return;
  markPosted(locked, { carrier: booking.carrier, trackingNumber: booking.trackingNumber ?? booking.reference });
  if (trip.afterCancelling === 'expire' || !commandId) return;
  await refuseCommand(locked.tx, commandId, {
    code: 'wrong_state',
    detail: 'The courier has collected the parcel already',
  });
}

export async function cancelPickup(desk: Desk, id: string): Promise<Refund> {
  const refund = await getRefund(desk, id);
  const { booking } = refund.state.trip;
  if (refund.state.step !== 'cancel_pickup' || !booking) return refund;
  const answer = await desk.providers.logistics?.pickups?.cancel(booking, refund.orderId ?? '');
  return finishStep(desk, id, 'cancel_pickup', async (locked) => {
    const { trip } = locked.state;
    if (answer === 'collected') return afterCollection(locked, booking);
    trip.booking = undefined;
    trip.bookedFor = undefined;
    locked.audit('pickup_cancelled');
    if (trip.afterCancelling === 'carry_on' || trip.afterCancelling === 'rebook') await followPickupFee(locked);
    if (trip.afterCancelling === 'rebook') locked.callFor('book_pickup');
    if (trip.afterCancelling === 'withdraw') await endUnpaid(locked, 'withdrawn');
    if (trip.afterCancelling === 'expire') await endUnpaid(locked, 'expired');
  });
}
