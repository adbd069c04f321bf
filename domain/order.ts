import { z } from 'zod';
import { Id, Instant, text, uniqueBy } from './fields.ts';
import { ifReadable } from './ignored.ts';
import { Amount, Currency, MAX_AMOUNT, sumBy } from './money.ts';

export const MAX_LINES = 500;
export const MAX_UNITS = 100_000;

export const Quantity = z.int().min(1).max(MAX_UNITS, `must be at most ${MAX_UNITS} units`);

export const Shipment = z.object({ carrier: text(64), trackingNumber: text(64) });
export type Shipment = z.infer<typeof Shipment>;

export const OrderLine = z.object({
  id: Id,
  name: text(500),
  sku: text(128).optional(),
  options: z.union([z.record(text(128), z.union([text(500), z.number(), z.boolean()])), text(500)]).optional(),
  category: text(64).default('general'),
  unitPrice: Amount,
  quantity: Quantity,
  tax: Amount.optional().describe('Charged on top, for the whole line'),
  status: ifReadable(z.enum(['pending', 'shipped', 'delivered'])).describe("Default: the order's"),
  deliveredAt: Instant.optional(),
  shipment: Shipment.optional(),
});
export type OrderLine = z.infer<typeof OrderLine>;

export const Discount = z.object({
  id: Id,
  kind: text(64),
  amount: Amount,
  threshold: Amount.default(0),
  lineIds: z.array(Id).min(1).max(MAX_LINES).optional(),
  on: ifReadable(z.enum(['goods', 'shipping'])).describe('With "shipping", `shippingFee` is the fee before it'),
});
export type Discount = z.infer<typeof Discount>;

export const Fee = z.object({
  id: Id,
  kind: text(64).describe('Such as gift_wrap, cod, surcharge or tip'),
  amount: Amount,
});
export type Fee = z.infer<typeof Fee>;

export const PaymentMethod = z.enum(['wechat', 'alipay', 'stripe', 'shopify', 'points', 'store_credit', 'manual']);
export type PaymentMethod = z.infer<typeof PaymentMethod>;

export const Payment = z
  .object({
    id: Id,
    method: PaymentMethod,
    amount: Amount,
    points: z.int().min(0).max(MAX_AMOUNT).optional(),
    reference: Id.optional().describe("The provider's id for this payment"),
    refundedElsewhere: Amount.optional().describe('Paid back outside Refund Desk'),
  })
  .refine((payment) => (payment.refundedElsewhere ?? 0) <= payment.amount, {
    path: ['refundedElsewhere'],
    error: "must not exceed the payment's amount",
  });
export type Payment = z.infer<typeof Payment>;

export const OrderStatus = z.enum(['unpaid', 'pending', 'shipped', 'delivered', 'cancelled', 'refunded']);
export type OrderStatus = z.infer<typeof OrderStatus>;

const DayOrInstant = z.union([Instant, z.iso.date()]);

export const OrderFields = z.object({
  id: Id,
  customerId: Id,
  currency: Currency,
  status: OrderStatus,
  placedAt: Instant,
  deliveredAt: Instant.optional(),
  lines: z.array(OrderLine).min(1).max(MAX_LINES, `must be at most ${MAX_LINES} lines`).superRefine(uniqueBy('id')),
  shippingFee: Amount.default(0),
  fees: ifReadable(z.array(Fee).max(50).superRefine(uniqueBy('id'))),
  discounts: z.array(Discount).max(1000).superRefine(uniqueBy('id')).default([]),
  payments: z.array(Payment).max(50).superRefine(uniqueBy('id')),
  refundable: z.boolean().default(true),
  flags: z.array(z.enum(['flash_sale', 'suspicious', 'disputed', 'payment_unconfirmed'])).default([]),
  shipment: Shipment.optional(),
  shipBy: DayOrInstant.optional(),
  estimatedDelivery: DayOrInstant.optional(),
  market: ifReadable(text(32)).describe("Picks a section of the policy's `markets`, such as DE"),
  invoice: ifReadable(z.object({ number: text(128), issuedAt: ifReadable(DayOrInstant) })).describe(
    'Each refund raises a task and a webhook to reverse it',
  ),
});

export const Order = OrderFields.superRefine((order, context) => {
  if (sumBy(order.lines, (line) => line.unitPrice * line.quantity + (line.tax ?? 0)) > MAX_AMOUNT) {
    context.addIssue({ code: 'custom', path: ['lines'], message: `must cost at most ${MAX_AMOUNT} in all` });
  }
  const lineIds = new Set(order.lines.map((line) => line.id));
  order.discounts.forEach((discount, index) => {
    const unknown = discount.lineIds?.find((id) => !lineIds.has(id));
    if (unknown !== undefined) {
      context.addIssue({ code: 'custom', path: ['discounts', index, 'lineIds'], message: `no line "${unknown}"` });
    }
  });
});
export type Order = z.infer<typeof Order>;
export type OrderInput = z.input<typeof Order>;

export function paidFor(order: Order): number {
  return sumBy(order.payments, (payment) => payment.amount);
}

export function onShipping(discount: Discount): boolean {
  return discount.on === 'shipping';
}

export function shippingPaid({ shippingFee, discounts }: Order): number {
  return Math.max(0, shippingFee - sumBy(discounts.filter(onShipping), ({ amount }) => amount));
}

/** What its payments should add up to. */
export function dueFor({ lines, discounts, shippingFee, fees = [] }: Order): number {
  const goods = sumBy(lines, (line) => line.unitPrice * line.quantity + (line.tax ?? 0));
  return goods + shippingFee + sumBy(fees, ({ amount }) => amount) - sumBy(discounts, ({ amount }) => amount);
}

export function isDelivered(order: Order, line: OrderLine): boolean {
  return (line.status ?? order.status) === 'delivered' || line.deliveredAt !== undefined;
}

/** The shop says that it has not left. A line's own waybill outweighs the order's word, though not the line's. */
export function isPending(order: Order, line: OrderLine): boolean {
  if (isDelivered(order, line)) return false;
  return line.status ? line.status === 'pending' : order.status === 'pending' && !line.shipment;
}

export function deliveredAtOf(order: Order, line: OrderLine): string | undefined {
  return line.deliveredAt ?? ((line.status ?? 'delivered') === 'delivered' ? order.deliveredAt : undefined);
}

export function shipmentOf(order: Order, line: OrderLine): Shipment | undefined {
  return line.shipment ?? (line.status === 'pending' ? undefined : order.shipment);
}

export function unitCount(lines: readonly { quantity: number }[]): number {
  return sumBy(lines, ({ quantity }) => quantity);
}
