import { z } from 'zod';
import { Id, MessageText, text, uniqueBy } from './fields.ts';
import { Amount } from './money.ts';
import { MAX_LINES, Quantity } from './order.ts';

export const Reason = z.enum([
  'changed_mind',
  'wrong_size',
  'defective',
  'damaged',
  'wrong_item',
  'not_as_described',
  'missing_item',
  'not_received',
  'spoiled',
  'price_drop',
  'late_delivery',
  'goodwill',
]);
export type Reason = z.infer<typeof Reason>;

/** Reasons that are nobody's fault, and that give nothing but compensation. */
export const COMPENSATION_REASONS = ['price_drop', 'late_delivery', 'goodwill'] as const satisfies Reason[];

/** What a customer chooses from when asked why goods are unwanted. */
export const REASONS_ABOUT_GOODS = Reason.exclude(COMPENSATION_REASONS).options;

export const RemedyName = z.enum(['refund', 'compensation', 'exchange', 'reship']);
export type RemedyName = z.infer<typeof RemedyName>;

export const Condition = z.enum(['unopened', 'opened', 'used', 'activated']);
export type Condition = z.infer<typeof Condition>;

export const Fault = z.enum(['customer', 'merchant']);
export type Fault = z.infer<typeof Fault>;

export const LineCount = z.strictObject({ lineId: Id, quantity: Quantity });
export type LineCount = z.infer<typeof LineCount>;

const RequestedLine = LineCount.extend({
  forSku: text(128).optional().describe('For an exchange: what is wanted instead'),
  heldSku: text(128).optional().describe('Which units are meant, where some of the line have been exchanged'),
});

export const RequestedLines = z.array(RequestedLine).min(1).max(MAX_LINES).superRefine(uniqueBy('lineId'));

// Strict, because a misspelt `lines` would otherwise mean "refund everything".
export const QuoteRequest = z.strictObject({
  reason: Reason,
  lines: RequestedLines.optional().describe('Default: every free unit'),
  condition: Condition.optional(),
  remedy: RemedyName.optional().describe('Default: what the other fields imply, or else refund'),
  share: z
    .int()
    .min(1)
    .max(100)
    .optional()
    .describe('For a compensation: the percentage of the goods that is at fault'),
  amount: Amount.min(1).optional().describe('For a compensation, from staff and backends only'),
  covers: z.literal('shipping').optional().describe('For a compensation, from staff and backends only'),
});
export type QuoteRequest = z.infer<typeof QuoteRequest>;

export const RefundRequest = QuoteRequest.partial()
  .extend({
    customerId: Id,
    orderId: Id.optional(),
    message: MessageText.optional().describe("The customer's own words, in Chinese or English"),
  })
  .refine((request) => request.lines === undefined || request.orderId !== undefined, {
    path: ['orderId'],
    error: 'is required with lines',
  });
export type RefundRequest = z.infer<typeof RefundRequest>;

/** What the customer can be asked for. */
export const Question = z.enum(['order', 'items', 'reason', 'condition', 'share', 'variant']);
export type Question = z.infer<typeof Question>;
