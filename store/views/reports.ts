import { z } from 'zod';
import { Instant } from '../../domain/fields.ts';
import { Payout } from '../../domain/payout.ts';
import { RefundKind } from '../../domain/quote.ts';
import { Reason } from '../../domain/request.ts';
import type { RefundStatus } from '../../domain/status.ts';

/** Days in the shop's time zone, such as 2026-12-01. Both ends are included. */
export interface Period {
  from?: string;
  to?: string;
}

export interface RefundSearch extends Period {
  /** A refund, order or customer id, or a waybill. */
  q?: string;
  status?: RefundStatus;
}

export const Tender = z.enum(['cash', 'points', 'credit']).describe('cash: any method but points and store credit');
export type Tender = z.infer<typeof Tender>;

export const Remedy = z
  .enum([...RefundKind.options, 'credit'])
  .describe("The quote's kind, or credit: store credit that was offered after a refusal");
export type Remedy = z.infer<typeof Remedy>;

export const PayoutEntry = z.object({
  id: z.string().describe('Of this row'),
  payoutId: z.string(),
  ...Payout.pick({ refundId: true, orderId: true, purpose: true, method: true }).shape,
  tender: Tender,
  amount: z.int().describe('Negative for a reversal'),
  tax: z.int().describe('The part of `amount` that was tax on goods'),
  currency: z.string(),
  paidAt: Instant,
  day: z.iso.date().describe("In the shop's time zone"),
  provider: z.string().describe('"staff" if it was paid by hand; "sandbox" moves no real money'),
  reference: z.string().nullable().describe("The gateway's, or the one that finance gave"),
  approvedBy: z.string().nullable().describe("The supervisor's id; null if the policy needed none"),
  reason: Reason,
  remedy: Remedy,
  reversal: z.boolean().describe('The gateway has taken back what an earlier day lists as paid'),
});
export type PayoutEntry = z.infer<typeof PayoutEntry>;

/** Each narrows a list to one bar of the overview. */
export interface Slice {
  currency?: string;
  reason?: Reason;
  remedy?: Remedy;
  /** A SKU, or the name of a product that has none. */
  product?: string;
}

export interface PayoutSearch extends Period, Slice {
  tender?: Tender;
  method?: Payout['method'];
  purpose?: Payout['purpose'];
}

export const CaseFigure = z
  .enum(['settled', 'opened', 'completed', 'alone', 'with_person', 'decided', 'faults'])
  .describe('settled: paid in the period, or completed with nothing to pay. alone, with_person: of those completed');
export type CaseFigure = z.infer<typeof CaseFigure>;

export interface CaseSearch extends Period, Slice {
  figure: CaseFigure;
}

export const ChatFigure = z.enum(['all', 'alone', 'with_person', 'not_understood']);
export type ChatFigure = z.infer<typeof ChatFigure>;

export const ChatSummary = z.object({
  id: z.string(),
  customerId: z.string(),
  customerName: z.string().nullable(),
  title: z.string(),
  withPerson: z.boolean(),
  notUnderstood: z.array(z.string()).describe('Its latest 5 such messages in the period'),
  createdAt: Instant,
});
export type ChatSummary = z.infer<typeof ChatSummary>;

const Tally = z.object({
  refunds: z.int(),
  amount: z.int().describe('cash + inPoints + inCredit'),
  cash: z.int(),
  inPoints: z.int().describe('The value of points given back'),
  inCredit: z.int(),
  tax: z.int(),
});
export type Tally = z.infer<typeof Tally>;

export const Timing = z.object({
  count: z.int(),
  medianSeconds: z.number().nullable(),
  p90Seconds: z.number().nullable(),
});
export type Timing = z.infer<typeof Timing>;

const Product = z.object({ name: z.string(), sku: z.string().nullable() });

export const CurrencyFigures = Tally.extend({
  currency: z.string(),
  byDay: z.array(Tally.extend({ day: z.iso.date() })).describe('Every day of the period'),
  byReason: z.array(Tally.extend({ reason: Reason })).describe('Largest amount first, as are the rest'),
  byRemedy: z.array(Tally.extend({ remedy: Remedy })),
  byMethod: z.array(Tally.extend({ method: Payout.shape.method })),
  byPurpose: z.array(Tally.extend({ purpose: Payout.shape.purpose })),
  byProduct: z
    .array(Product.extend({ refunds: z.int(), amount: z.int(), units: z.int() }))
    .describe('What was paid for their goods: the 20 largest, and the 20 with most units'),
});
export type CurrencyFigures = z.infer<typeof CurrencyFigures>;

export const RisingFault = Product.extend({
  orders: z.int().describe('Orders on which a fault of it was reported in the period'),
  ordersBefore: z.int().describe('The same for as many days before it'),
  reason: Reason.describe('The commonest in the period'),
});
export type RisingFault = z.infer<typeof RisingFault>;

export const ChatFigures = z.object({
  count: z.int().describe('Chats begun in the period in which the customer wrote'),
  alone: z.int().describe('Those that staff never joined, and that raised no ticket'),
  shareAlone: z.number().nullable().describe('From 0 to 1; null if there were none'),
  notUnderstood: z.int().describe('Messages in the period that the agent said it did not understand'),
  commonest: z.array(z.object({ text: z.string(), count: z.int() })).describe('The 10 commonest of those'),
});
export type ChatFigures = z.infer<typeof ChatFigures>;

export const Overview = z.object({
  from: z.iso.date(),
  to: z.iso.date(),
  timeZone: z.string(),
  opened: z.int().describe('Refunds opened in the period'),
  completed: z.int().describe('Refunds completed in the period'),
  handledAlone: z.int().describe('Those of `completed` that needed no person, a receipt at the warehouse aside'),
  shareHandledAlone: z.number().nullable().describe('From 0 to 1; null if none completed'),
  timeToDecision: Timing.describe('From asking for approval, for the decisions of the period'),
  timeToPayout: Timing.describe('From opening, for the refunds completed in the period'),
  currencies: z.array(CurrencyFigures).describe("Sums of the period's payouts, the shop's own currency first"),
  chats: ChatFigures,
  risingFaults: z.array(RisingFault).describe('At most 10, the clearest rise first'),
});
export type Overview = z.infer<typeof Overview>;
