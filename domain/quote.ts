import { z } from 'zod';
import { PaymentMethod } from './order.ts';
import { Fault } from './request.ts';

export const RefusalCode = z.enum([
  'order_unpaid',
  'order_closed',
  'not_refundable',
  'nothing_left',
  'category_excluded',
  'window_passed',
  'condition',
  'signed_for',
  'in_transit',
  'not_offered',
  'not_shipped',
  'not_late',
  'no_price_drop',
  'unknown_product',
  'out_of_stock',
]);
export type RefusalCode = z.infer<typeof RefusalCode>;

export const ReviewCode = z.enum([
  'not_refundable',
  'custom_item',
  'unverified_licence',
  'unverified_claim',
  'late_defect',
  'unknown_delivery_date',
  'parcel_stalled',
  'parcel_returned',
  'high_value',
  'unknown_currency',
  'unit_not_set',
  'disputed',
  'suspicious',
  'payment_unconfirmed',
  'frequent_returner',
  'special_promotion',
  'gift_kept',
  'books_mismatch',
  'refunded_elsewhere',
  'inspection_failed',
  'order_changed',
  'compensated',
  'over_allowance',
  'claimed_before',
  'window_passed',
  'condition',
  'category_excluded',
]);
export type ReviewCode = z.infer<typeof ReviewCode>;

export const RefundKind = z.enum(['cancel', 'return', 'refund_only', 'compensation', 'exchange', 'reship']);
export type RefundKind = z.infer<typeof RefundKind>;

export const QuoteLine = z.object({
  lineId: z.string(),
  quantity: z.int(),
  listPrice: z.int(),
  discount: z.int(),
  tax: z.int(),
  amount: z.int().describe('What this remedy pays for them'),
  paidBefore: z.int().default(0).describe('What has gone back for them already'),
});
export type QuoteLine = z.infer<typeof QuoteLine>;

const Variant = z.object({ sku: z.string(), name: z.string() });

export const Outbound = Variant.extend({ quantity: z.int() });
export type Outbound = z.infer<typeof Outbound>;

export const Exclusion = z.object({
  lineId: z.string(),
  reason: RefusalCode,
  left: z.int().optional(),
  days: z.int().optional().describe("The window that has passed, if not the category's"),
  inStock: z.array(Variant).optional().describe('The variants that can be had instead'),
});
export type Exclusion = z.infer<typeof Exclusion>;

export const PaymentPart = z.object({
  paymentId: z.string(),
  amount: z.int(),
  points: z.int().optional(),
  method: PaymentMethod.optional().describe("Only for an exchange's balance, which is not among the order's payments"),
});
export type PaymentPart = z.infer<typeof PaymentPart>;

export const CouponAction = z.object({ discountId: z.string(), action: z.enum(['restore', 'void']) });
export type CouponAction = z.infer<typeof CouponAction>;

/** All of a quote but its id: two quotes with equal terms commit the shop to the same thing. */
export const Terms = z.object({
  policyVersion: z.string(),
  currency: z.string(),
  outcome: z.enum(['auto', 'review', 'refused']),
  reasons: z.array(z.enum([...new Set([...RefusalCode.options, ...ReviewCode.options])])),
  kind: RefundKind.nullable(),
  fault: Fault,
  returnFreight: Fault.nullable(),
  lines: z.array(QuoteLine),
  excluded: z.array(Exclusion),
  shipping: z.int(),
  fees: z.int().default(0),
  adjustment: z.int().describe('Signed: a cap, or a counter-offer'),
  total: z.int().describe('lines + shipping + fees + adjustment, and the sum of payments'),
  cash: z.int().describe('The total less the value of points'),
  payments: z.array(PaymentPart),
  coupons: z.array(CouponAction),
  outbound: z.array(Outbound).default([]).describe('What an exchange or a reship sends'),
  due: z.int().default(0).describe('What the customer pays for a dearer replacement'),
});
export type Terms = z.infer<typeof Terms>;

export const Quote = z.object({ id: z.string(), ...Terms.shape });
export type Quote = z.infer<typeof Quote>;
