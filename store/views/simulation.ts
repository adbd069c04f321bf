import { z } from 'zod';
import { Instant } from '../../domain/fields.ts';
import { Terms } from '../../domain/quote.ts';
import { Reason } from '../../domain/request.ts';
import { RefundStatus } from '../../domain/status.ts';

export const SimulatedQuote = Terms.pick({
  outcome: true,
  reasons: true,
  kind: true,
  returnFreight: true,
  coupons: true,
  due: true,
}).extend({
  total: z.int().describe('0 if refused'),
});
export type SimulatedQuote = z.infer<typeof SimulatedQuote>;

export const SimulatedCase = z.object({
  refundId: z.string(),
  orderId: z.string(),
  askedAt: Instant,
  status: RefundStatus.describe('What has in fact become of it'),
  category: z.string().describe('Of the dearest line that changes, or else the dearest asked for'),
  reason: Reason,
  currency: z.string(),
  before: SimulatedQuote,
  after: SimulatedQuote,
  unsure: z
    .boolean()
    .describe("The new policy would ask the goods' condition, which nobody did. `after` takes them as unopened"),
});
export type SimulatedCase = z.infer<typeof SimulatedCase>;

export const SimulatedTotals = z.object({
  money: z
    .array(
      z.object({ currency: z.string(), total: z.int(), inReview: z.int().describe('The part that needs approval') }),
    )
    .describe('What the quotes offer'),
  automatic: z.int(),
  reviews: z.int(),
  refusals: z.int(),
});
export type SimulatedTotals = z.infer<typeof SimulatedTotals>;

const Comparison = z.object({
  cases: z.int().describe('Requests that were quoted again'),
  changedCount: z
    .int()
    .describe('Those with another outcome, total, kind, payer of return freight, coupon action or amount due'),
  unsureCount: z.int(),
  before: SimulatedTotals.describe('Under the policy in force'),
  after: SimulatedTotals,
});
export type Comparison = z.infer<typeof Comparison>;

export const Simulation = Comparison.extend({
  skipped: z.int().describe('Refunds with no stored input: never quoted, quoted by 0.1.0, or erased'),
  changed: z.array(SimulatedCase).describe('The first 5,000, and beyond them up to 20 for each category and reason'),
  unsure: z.array(SimulatedCase).describe('The first 200, changed or not'),
  byCategory: z.array(Comparison.extend({ category: z.string(), name: z.object({ zh: z.string(), en: z.string() }) })),
  byReason: z.array(Comparison.extend({ reason: Reason })).describe('Most changes first, as are the categories'),
});
export type Simulation = z.infer<typeof Simulation>;

export interface SimulationProgress {
  done: number;
  total: number;
}
