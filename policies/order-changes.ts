import type { Claim } from '../domain/claim.ts';
import { isDelivered, type Order, type OrderLine, type Shipment, shipmentOf } from '../domain/order.ts';
import type { ChangeRequest } from '../domain/order-change.ts';
import { Problem } from '../domain/problem.ts';
import { hasShipped } from './goods.ts';
import { unitsGivenUp, unitsLeft } from './units.ts';

const ORDER = ['order'] as const;
const ABOUT = ['order', 'what'] as const;

export const CHANGE_VARIABLES = {
  change_address: [],
  hold: [],
  release_hold: [],
  intercept: [],
  requested: ABOUT,
  with_staff: [...ABOUT, 'ticket'],
  declined: ABOUT,
  superseded: ABOUT,
  change_address_done: ORDER,
  hold_done: ORDER,
  release_hold_done: ORDER,
  intercept_done: ORDER,
  change_address_too_late: ORDER,
  hold_too_late: ORDER,
  release_hold_too_late: ORDER,
  intercept_too_late: ORDER,
  task: ABOUT,
  task_after_failure: ABOUT,
  task_if_suspicious: ABOUT,
} as const;

/** The lines of which something has left, in the parcel if one is named. */
function linesSent(order: Order, trackingNumber?: string): OrderLine[] {
  return order.lines
    .filter((line) => hasShipped(order, line))
    .filter((line) => !trackingNumber || shipmentOf(order, line)?.trackingNumber === trackingNumber);
}

function linesUnderWay(order: Order, trackingNumber?: string): OrderLine[] {
  return linesSent(order, trackingNumber).filter((line) => !isDelivered(order, line));
}

/** The shop's record may still show as pending what has been stopped and paid back. Lifting a hold must not send it. */
function isAllCancelled(order: Order, claims: readonly Claim[]): boolean {
  const unsent = order.lines.filter((line) => !hasShipped(order, line));
  const cancelled = unitsGivenUp(claims.filter(({ paying, swaps }) => paying && swaps.length === 0));
  return unsent.length > 0 && unsent.every((line) => unitsLeft(line, cancelled).length === 0);
}

export function requireSense(order: Order, claims: readonly Claim[], { kind, trackingNumber }: ChangeRequest): void {
  if (order.status === 'cancelled' || order.status === 'refunded')
    throw new Problem('wrong_state', `Order ${order.id} is ${order.status}`);
  if (kind !== 'intercept' && isAllCancelled(order, claims))
    throw new Problem('order_conflict', `All that order ${order.id} had left to ship has been cancelled and refunded`);
  if (kind !== 'intercept' || linesSent(order, trackingNumber).length > 0) return;
  if (trackingNumber) throw new Problem('invalid_request', `trackingNumber: is no parcel of order ${order.id}`);
  throw new Problem('wrong_state', `Order ${order.id} has not shipped; hold or cancel it instead`);
}

/** As far as the order shows. The shop has the last word, since the goods may be leaving this minute. */
export function isInTime(
  order: Order,
  { kind, trackingNumber }: Pick<ChangeRequest, 'kind' | 'trackingNumber'>,
): boolean {
  if (kind === 'intercept') return linesUnderWay(order, trackingNumber).length > 0;
  return kind === 'release_hold' || linesSent(order).length < order.lines.length;
}

export function parcelsUnderWay(order: Order, trackingNumber?: string): Shipment[] {
  const parcels = linesUnderWay(order, trackingNumber).flatMap((line) => shipmentOf(order, line) ?? []);
  return [...new Map(parcels.map((parcel) => [parcel.trackingNumber, parcel])).values()];
}
