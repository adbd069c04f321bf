import { sum, sumBy } from '../domain/money.ts';
import type { Order, OrderStatus, Payment } from '../domain/order.ts';
import type { Revision } from '../store/imports.ts';
import { isGuest } from './layouts/entries.ts';

const STAGE: Record<OrderStatus, number> = {
  unpaid: 0,
  pending: 1,
  shipped: 2,
  delivered: 3,
  cancelled: 4,
  refunded: 4,
};

function elsewhere(payment: Payment | undefined): number {
  return payment?.refundedElsewhere ?? 0;
}

function byId<T extends { id: string }>(entries: readonly T[], id: string): T | undefined {
  return entries.find((entry) => entry.id === id);
}

/** What a refund rests on and the export no longer has. Under a new id, its units or money would be free again. */
function undermined(order: Order, { stored, claims }: Revision): string | undefined {
  if (claims.length === 0) return undefined;
  if (order.currency !== stored.currency) return 'its currency';
  if (order.customerId !== stored.customerId && !isGuest(stored)) return 'its customer';
  for (const { lineId } of claims.flatMap((claim) => claim.units)) {
    const [was, is] = [byId(stored.lines, lineId), byId(order.lines, lineId)];
    if (!was) continue;
    const sameGoods = was.sku && is?.sku ? was.sku === is.sku : was.name === is?.name;
    if (!is || !sameGoods || is.unitPrice !== was.unitPrice || is.quantity < was.quantity) return `line ${lineId}`;
  }
  for (const { paymentId } of claims.flatMap((claim) => claim.parts)) {
    const [was, is] = [byId(stored.payments, paymentId), byId(order.payments, paymentId)];
    if (was && (is?.method !== was.method || is.amount < was.amount)) return `payment ${paymentId}`;
  }
  for (const { feeId } of claims.flatMap((claim) => claim.fees)) {
    const [was, is] = [byId(stored.fees ?? [], feeId), byId(order.fees ?? [], feeId)];
    if (was && (is?.amount ?? 0) < was.amount) return `fee ${feeId}`;
  }
  // What was refunded as shipping may be a fee in this export.
  if (claims.some(({ shipping }) => shipping > 0) && order.fees && order.shippingFee < stored.shippingFee)
    return 'its shipping';
  const coupon = claims
    .flatMap((claim) => claim.coupons)
    .find(({ discountId }) => byId(stored.discounts, discountId) && !byId(order.discounts, discountId));
  return coupon && `discount ${coupon.discountId}`;
}

/**
 * An export's refunded amount includes what we paid, so ours comes off. What is left never falls, as an older export
 * would otherwise free the money again.
 */
function withRefundsElsewhere(payments: readonly Payment[], { exported, stored, refundedByUs }: Revision): Payment[] {
  const ours = (id: string): number => refundedByUs.get(id) ?? 0;
  const known = payments.map(({ id, amount }) =>
    Math.min(amount, Math.max(elsewhere(byId(stored.payments, id)), elsewhere(byId(exported.payments, id)) - ours(id))),
  );
  const inAll = Math.max(
    sumBy(stored.payments, elsewhere),
    sumBy(exported.payments, elsewhere) - sum([...refundedByUs.values()]),
  );
  // Refunds of payments whose ids have changed still count against the order.
  let unplaced = Math.max(0, inAll - sum(known));
  return payments.map(({ refundedElsewhere, ...payment }, at) => {
    const own = known[at] ?? 0;
    const more = Math.min(unplaced, Math.max(0, payment.amount - ours(payment.id) - own));
    unplaced -= more;
    return own + more > 0 || refundedElsewhere === 0 ? { ...payment, refundedElsewhere: own + more } : payment;
  });
}

function merge(revision: Revision): { order: Order; kept?: string } {
  const { exported, stored } = revision;
  if (STAGE[exported.status] < STAGE[stored.status]) {
    return {
      order: stored,
      kept: `is ${stored.status} already, and ${exported.status} in the export; the stored order is kept`,
    };
  }
  // The flag may stand for a refund of an unknown amount, and an export from before it looks like one from after.
  const stillDisputed = stored.flags.includes('disputed') && !exported.flags.includes('disputed');
  const order: Order = {
    ...exported,
    flags: stillDisputed ? [...exported.flags, 'disputed'] : exported.flags,
    customerId: isGuest(exported) ? stored.customerId : exported.customerId,
    deliveredAt: exported.deliveredAt ?? stored.deliveredAt,
    shipment: exported.shipment ?? stored.shipment,
    market: exported.market ?? stored.market,
    invoice: exported.invoice ?? stored.invoice,
  };
  const lost = undermined(order, revision);
  if (!lost)
    return { order, kept: stillDisputed ? 'is disputed, though not in the export; the flag is kept' : undefined };
  const { customerId, currency, discounts, shippingFee, fees, payments } = stored;
  const lines = stored.lines.map((line) => ({ ...line, status: byId(exported.lines, line.id)?.status }));
  return {
    order: { ...order, customerId, currency, lines, discounts, shippingFee, fees, payments },
    kept: `has a refund, and the export changes ${lost}; the stored lines and payments are kept`,
  };
}

/** The order to store when an export repeats one. `kept` says what of the export was not taken, and why. */
export function revise(revision: Revision): { order: Order; kept?: string } {
  const { order, kept } = merge(revision);
  return { order: { ...order, payments: withRefundsElsewhere(order.payments, revision) }, kept };
}
