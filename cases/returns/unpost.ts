import type { Refund } from '../../domain/refund.ts';
import type { LockedRefund } from '../locked-refund.ts';

/** The customer's own word is all that says it was posted, so their word can take it back. */
export function canUnpost({ status, state: { trip, quoted } }: Refund): boolean {
  const byCourier = trip.booking !== undefined;
  return status === 'awaiting_receipt' && !byCourier && !trip.deliveredAt && !trip.received && !quoted?.claim.paying;
}

/** Takes off a waybill that was another return's. The goods are then still to be posted. */
export function unpost(locked: LockedRefund, trackingNumber: string): void {
  const { trip } = locked.state;
  if (!canUnpost(locked.refund) || trip.shipment?.trackingNumber !== trackingNumber)
    throw locked.wrongState('take the waybill off');
  trip.shipment = undefined;
  trip.postedAt = undefined;
  locked.move('awaiting_return');
  locked.setAlarm('posting');
  locked.audit('waybill_removed', { trackingNumber });
  locked.say(locked.t('waybill_removed', { waybill: trackingNumber, order: locked.quoted.order.id }));
}
