import type { Claim, StandIn } from '../domain/claim.ts';
import type { Order, OrderLine } from '../domain/order.ts';
import type { Reason } from '../domain/request.ts';
import type { Situation } from './eligibility.ts';
import type { Slice } from './left.ts';
import { entry } from './policy.ts';

export function heldSku(line: OrderLine, { standIn }: Pick<Slice, 'standIn'>): string | undefined {
  return standIn?.sku ?? line.sku;
}

/** Whoever returns a replacement has it, whatever the carrier knows; only one that never came is looked for. */
function inPlaceOf(line: OrderLine, { sent }: Pick<StandIn, 'sent'>, reason: Reason): OrderLine {
  const status = reason === 'not_received' ? 'shipped' : 'delivered';
  return { ...line, status, shipment: sent.shipment, deliveredAt: undefined };
}

/** A line and its order as a replacement is judged: bought when it was dispatched, and delivered when the carrier says. */
export function asHeld(
  { order, request, parcels = {} }: Situation,
  line: OrderLine,
  { standIn }: Slice,
): { order: Order; line: OrderLine } {
  if (!standIn) return { order, line };
  const parcel = entry(parcels, standIn.sent.shipment?.trackingNumber ?? '');
  const deliveredAt = parcel?.state === 'signed' ? parcel.lastMovedAt : undefined;
  return {
    order: { ...order, status: 'shipped', placedAt: standIn.sent.at, deliveredAt: undefined, shipment: undefined },
    line: { ...inPlaceOf(line, standIn, request.reason), sku: standIn.sku, deliveredAt },
  };
}

/** The order as a case about replacements follows it: by their parcels, and not those of the goods first sent. */
export function withStandIns(order: Order, { standIns }: Pick<Claim, 'standIns'>, reason: Reason): Order {
  if (standIns.length === 0) return order;
  const lines = order.lines.map((line) => {
    const standIn = standIns.findLast(({ lineId }) => lineId === line.id);
    return standIn ? inPlaceOf(line, standIn, reason) : line;
  });
  return { ...order, lines };
}
