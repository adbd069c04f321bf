import { fromDecimal, sumBy } from '../../domain/money.ts';
import { dueFor, Order, type OrderInput, type OrderStatus, Shipment } from '../../domain/order.ts';
import { checkReply, malformed } from '../http.ts';
import { numberOf, SHOPIFY } from './api.ts';
import type { Parcel, ShopifyLine, ShopifyOrder, Transaction } from './order-queries.ts';

/** Shopify hears of a delivery only from some carriers, and no parcel is on its way for longer than this. */
const UNDER_WAY_FOR_MS = 30 * 86_400_000;

type Line = OrderInput['lines'][number];
/** What Refund Desk has paid back by each transaction. */
type OwnAmounts = ReadonlyMap<string, number>;

export function minorUnits(decimal: string, currency: string): number {
  const amount = fromDecimal(decimal, currency);
  if (amount === undefined) throw malformed(SHOPIFY, `amount: is no amount of ${currency}`);
  return amount;
}

function total({ presentmentCurrencyCode }: ShopifyOrder, decimals: readonly (string | undefined)[]): number {
  return sumBy(decimals, (decimal = '0') => minorUnits(decimal, presentmentCurrencyCode));
}

/** Where prices include tax, nothing is charged on top of them. */
function taxOnTop(order: ShopifyOrder, taxLines: ShopifyLine['taxLines']): number {
  return order.taxesIncluded
    ? 0
    : total(
        order,
        taxLines.map(({ priceSet }) => priceSet),
      );
}

/** `price` is as Shopify counts shipping, and `paid` has the tax on top. */
export function shippingOf(order: ShopifyOrder): { price: number; paid: number } {
  const lines = order.shippingLines.nodes;
  const price = total(
    order,
    lines.map(({ discountedPriceSet }) => discountedPriceSet),
  );
  return { price, paid: price + sumBy(lines, ({ taxLines }) => taxOnTop(order, taxLines)) };
}

/** Prefixed, so that it is never the id of a customer of the shop's own backend. An order may have no customer. */
export function customerIdOf({ id, customer }: ShopifyOrder): string {
  return customer ? `shopify:${numberOf(customer.id)}` : `shopify-order:${numberOf(id)}`;
}

export function parcelsOf({ parcels }: ShopifyOrder, line: Pick<ShopifyLine, 'id'>): Parcel[] {
  return parcels.filter(({ lineIds }) => lineIds.includes(line.id));
}

export const hasFailed = ({ status }: Transaction): boolean => status === 'FAILURE' || status === 'ERROR';
export const isCharge = ({ kind }: Pick<Transaction, 'kind'>): boolean => kind === 'SALE' || kind === 'CAPTURE';

export function disputeState(status: string): 'open' | 'won' | 'lost' {
  // A refund that ended a dispute is among the order's transactions. One that was prevented was repaid by the network.
  if (status === 'WON' || status === 'CHARGE_REFUNDED') return 'won';
  return ['LOST', 'ACCEPTED', 'PREVENTED'].includes(status) ? 'lost' : 'open';
}

export function shipmentOf({ trackingInfo: [{ company, number } = {}] }: Parcel): Shipment | undefined {
  return Shipment.safeParse({ carrier: company?.trim().slice(0, 64) || 'Other', trackingNumber: number?.trim() }).data;
}

function whereIs(order: ShopifyOrder, line: ShopifyLine): Pick<Line, 'status' | 'deliveredAt' | 'shipment'> {
  const handedOver = !line.requiresShipping || order.sourceName === 'pos';
  const parcels = parcelsOf(order, line).map((parcel) => {
    const deliveredAt = parcel.deliveredAt ?? (handedOver ? parcel.createdAt : undefined);
    const hasMiscarried = parcel.displayStatus === 'NOT_DELIVERED' || parcel.displayStatus === 'FAILURE';
    const isOld = !hasMiscarried && Date.now() - Date.parse(parcel.createdAt) > UNDER_WAY_FOR_MS;
    const said = parcel.displayStatus === 'DELIVERED' || parcel.displayStatus === 'PICKED_UP';
    return { ...parcel, deliveredAt, arrived: deliveredAt !== undefined || said || isOld };
  });
  const last = parcels.findLast(({ arrived }) => !arrived) ?? parcels.at(-1);
  if (!last) return { status: 'pending' };
  const shipment = shipmentOf(last);
  if (last.arrived) return { status: 'delivered', deliveredAt: last.deliveredAt, shipment };
  // The carrier's word that a line's waybill is coming back pays for all its units, so it must carry them all.
  const isOneBox = parcels.length === 1 && last.trackingInfo.length === 1 && line.unfulfilledQuantity === 0;
  return { status: 'shipped', shipment: isOneBox ? shipment : undefined };
}

function lineOf(order: ShopifyOrder, line: ShopifyLine): Line {
  return {
    id: numberOf(line.id),
    name: line.name.slice(0, 500),
    sku: line.sku?.trim() && line.sku.length <= 128 ? line.sku : undefined,
    category: line.requiresShipping
      ? line.product?.productType.trim().toLowerCase().slice(0, 64) || undefined
      : 'virtual',
    unitPrice: total(order, [line.originalUnitPriceSet]),
    quantity: line.quantity,
    tax: taxOnTop(order, line.taxLines),
    ...whereIs(order, line),
  };
}

function paymentsOf(order: ShopifyOrder, charges: Transaction[], ours: OwnAmounts): OrderInput['payments'] {
  const refunds = order.transactions.filter((one) => one.kind === 'REFUND' && !hasFailed(one));
  const whole = (some: Transaction[]): number => sumBy(some, ({ amountSet }) => total(order, [amountSet]));
  const elsewhere = (some: Transaction[]): number => whole(some) - sumBy(some, ({ id }) => ours.get(id) ?? 0);
  // A refund as store credit belongs to no charge, and comes off whichever have something left.
  let unplaced = elsewhere(refunds.filter((one) => !charges.some(({ id }) => id === one.parentTransaction?.id)));
  return charges.map((charge) => {
    const amount = total(order, [charge.amountSet]);
    const its = refunds.filter(({ parentTransaction }) => parentTransaction?.id === charge.id);
    const placed = Math.min(unplaced, Math.max(0, amount - whole(its)));
    unplaced -= placed;
    // Shopify would book a refund of cash or of a transfer, and move no money.
    const method = charge.manualPaymentGateway ? 'manual' : 'shopify';
    return {
      id: numberOf(charge.id),
      method,
      amount,
      reference: charge.id,
      refundedElsewhere: Math.min(amount, elsewhere(its) + placed),
    };
  });
}

function statusOf(order: ShopifyOrder, lines: ShopifyLine[], payments: OrderInput['payments']): OrderStatus {
  if (order.cancelledAt) return 'cancelled';
  if (payments.length === 0 && total(order, [order.totalPriceSet]) > 0) return 'unpaid';
  // Not Shopify's own word for it, since our refunds would then close the order for the rest of their payouts.
  if (payments.length > 0 && payments.every((one) => one.refundedElsewhere === one.amount)) return 'refunded';
  const sent = lines.map((line) => whereIs(order, line).status).filter((status) => status !== 'pending');
  if (sent.length === 0) return 'pending';
  const moreToCome = lines.some((line) => line.unfulfilledQuantity > 0);
  return moreToCome || sent.includes('shipped') ? 'shipped' : 'delivered';
}

function asListed(order: ShopifyOrder, ours: OwnAmounts): Order {
  const fees = Object.entries({
    tip: order.totalTipReceivedSet,
    duties: order.dutiesIncluded ? undefined : order.originalTotalDutiesSet,
    surcharge: order.originalTotalAdditionalFeesSet,
  }).flatMap(([kind, decimal]) =>
    total(order, [decimal]) > 0 ? [{ id: kind, kind, amount: total(order, [decimal]) }] : [],
  );
  // A tip is a line too.
  const tip = fees.find(({ kind }) => kind === 'tip')?.amount;
  const tipLine = order.lines.findLast(
    (line) => !line.product && !line.requiresShipping && total(order, [line.originalUnitPriceSet]) === tip,
  );
  const lines = order.lines.filter((line) => line !== tipLine && line.quantity > 0);
  // Shopify cannot give a code back, so every discount is a promotion.
  const discounts = lines.flatMap(({ id, discountAllocations }) => {
    const amount = total(
      order,
      discountAllocations.map(({ allocatedAmountSet }) => allocatedAmountSet),
    );
    return amount > 0 ? [{ id: numberOf(id), kind: 'promotion', amount, lineIds: [numberOf(id)] }] : [];
  });

  const charges = order.transactions.filter(isCharge);
  const taken = charges.filter(({ status }) => status === 'SUCCESS');
  // Cash on delivery stays pending until someone marks it paid.
  const onDelivery = taken.length === 0 && order.parcels.length > 0;
  const unconfirmed = onDelivery ? charges.filter((one) => one.status === 'PENDING' && one.manualPaymentGateway) : [];
  const payments = paymentsOf(order, [...taken, ...unconfirmed], ours);
  const flags = {
    suspicious: order.risk.recommendation === 'CANCEL',
    disputed: order.disputes.some(({ status }) => disputeState(status) !== 'won'),
    payment_unconfirmed: unconfirmed.length > 0,
  };

  const fields = {
    id: order.name,
    customerId: customerIdOf(order),
    currency: order.presentmentCurrencyCode,
    status: statusOf(order, lines, payments),
    placedAt: order.processedAt,
    lines: lines.map((line) => lineOf(order, line)),
    shippingFee: shippingOf(order).paid,
    fees,
    discounts,
    payments,
    flags: Object.entries(flags).flatMap(([flag, applies]) => (applies ? [flag] : [])),
    estimatedDelivery: order.parcels.findLast(({ deliveredAt }) => !deliveredAt)?.estimatedDeliveryAt,
    market: order.shippingAddress?.countryCodeV2,
  };
  return checkReply(SHOPIFY, fields, Order);
}

/** Taken out before any of it left, by an edit or a refund. Shopify goes on listing such a line. */
export const isRemoved = (order: ShopifyOrder, line: ShopifyLine): boolean =>
  line.refundableQuantity === 0 && parcelsOf(order, line).length === 0;

/**
 * Lines that staff removed are left out, or they would be quoted and wait to ship for good. They stay while the buyer is
 * still owed for them, as do the `claimed` lines that our own refunds rest on.
 */
export function toOrder(order: ShopifyOrder, ours: OwnAmounts, claimed: readonly string[] = []): Order {
  const listed = asListed(order, ours);
  const lines = order.lines.filter((line) => !isRemoved(order, line) || claimed.includes(numberOf(line.id)));
  const hasGoods = lines.some((line) => listed.lines.some(({ id }) => id === numberOf(line.id)));
  if (lines.length === order.lines.length || !hasGoods) return listed;
  const rest = asListed({ ...order, lines }, ours);
  const kept = sumBy(rest.payments, ({ amount, refundedElsewhere = 0 }) => amount - refundedElsewhere);
  return kept <= dueFor(rest) ? rest : listed;
}
