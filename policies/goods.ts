import type { UnitRange } from '../domain/claim.ts';
import { isDelivered, isPending, type Order, type OrderLine, shipmentOf } from '../domain/order.ts';
import type { Parcels } from '../domain/parcel.ts';
import type { Terms } from '../domain/quote.ts';
import { categoryOf, DAY_MS, entry, type Policy } from './policy.ts';
import { countOf, unitsLeft } from './units.ts';

export type Whereabouts = 'unshipped' | 'moving' | 'stalled' | 'delivered' | 'returning';

export function quotedLines(order: Order, terms: Terms): OrderLine[] {
  return order.lines.filter((line) => terms.lines.some(({ lineId }) => lineId === line.id));
}

export function physicalLines(policy: Policy, order: Order, terms: Terms): OrderLine[] {
  return quotedLines(order, terms).filter((line) => categoryOf(policy, line).physical);
}

export function waybillOf(order: Order, line: OrderLine): string {
  return shipmentOf(order, line)?.trackingNumber ?? '';
}

/** Not known to have left: it is pending, or has neither a status nor a waybill where other lines have theirs. */
export function isLeftBehind(order: Order, line: OrderLine): boolean {
  if (line.status || order.status === 'pending') return isPending(order, line);
  const lacksWaybill = !shipmentOf(order, line) && order.lines.some(({ shipment }) => shipment);
  return order.status === 'shipped' && !isDelivered(order, line) && lacksWaybill;
}

export function hasShipped(order: Order, line: OrderLine): boolean {
  const underWay = line.status !== undefined || order.status === 'shipped' || order.status === 'pending';
  return isDelivered(order, line) || (underWay && !isLeftBehind(order, line));
}

export function isOnItsWay(order: Order, line: OrderLine): boolean {
  return hasShipped(order, line) && !isDelivered(order, line);
}

/** The shop has told us that some of these lines have left, which its record of the order may not show yet. */
export function pastStopping(order: Order, lineIds: readonly string[] = []): Order {
  const asked = order.lines.filter(({ id }) => lineIds.includes(id));
  const unshown = asked.some((line) => hasShipped(order, line)) ? [] : asked.filter(({ status }) => status);
  const lines = order.lines.map((line) => (unshown.includes(line) ? { ...line, status: 'shipped' as const } : line));
  return { ...order, lines, status: order.status === 'pending' ? 'shipped' : order.status };
}

/** The carrier says that the order's parcels have arrived, whatever the shop's record does. */
export function asDelivered(order: Order): Order {
  const lines = order.lines.map((line) => (line.status === 'shipped' ? { ...line, status: undefined } : line));
  return { ...order, lines, status: 'delivered' };
}

/** Where the shop and the carrier say that a line is. A parcel with no trace counts as stalled. */
export function whereabouts(
  { policy, order, now, parcels = {} }: { policy: Policy; order: Order; now: Date; parcels?: Parcels },
  line: OrderLine,
): Whereabouts {
  const parcel = entry(parcels, waybillOf(order, line));
  if (isDelivered(order, line) || parcel?.state === 'signed') return 'delivered';
  if (parcel?.state === 'returning' || parcel?.state === 'returned') return 'returning';
  if (isLeftBehind(order, line)) return 'unshipped';
  const idleMs = parcel?.lastMovedAt ? now.getTime() - Date.parse(parcel.lastMovedAt) : Number.POSITIVE_INFINITY;
  return parcel?.state === 'moving' && idleMs <= policy.review.stalledAfterDays * DAY_MS ? 'moving' : 'stalled';
}

/** What no refund has taken of the parcels that carry `lines`. Refusing those parcels sends it back too. */
export function restOfParcels(
  policy: Policy,
  order: Order,
  lines: readonly OrderLine[],
  taken: readonly UnitRange[],
): OrderLine[] {
  const onItsWay = (line: OrderLine): boolean => categoryOf(policy, line).physical && isOnItsWay(order, line);
  const waybills = new Set(lines.filter(onItsWay).map((line) => waybillOf(order, line)));
  return order.lines
    .filter((line) => onItsWay(line) && waybills.has(waybillOf(order, line)))
    .map((line) => ({ ...line, quantity: countOf(unitsLeft(line, taken)) }))
    .filter(({ quantity }) => quantity > 0);
}
