import { z } from 'zod';
import { Instant } from './fields.ts';
import { RefundKind } from './quote.ts';

/** A case that the customer has confirmed, and that has not ended unpaid. */
export const PastCase = z.object({
  at: Instant,
  orderId: z.string(),
  placedAt: Instant.describe('When its order was placed'),
  kind: RefundKind.nullable(),
  currency: z.string(),
  total: z.int(),
  notReturned: z.int().default(0).describe('What the goods cost, if they were not worth returning'),
});
export type PastCase = z.infer<typeof PastCase>;

/** What the rules by customer go by, as plain data. */
export const History = z.object({
  cases: z.array(PastCase),
  ordersPlaced: z.int().optional().describe('Within the days of `frequentReturner`'),
});
export type History = z.infer<typeof History>;

/** A customer's returns so far, as they bear on an instant refund. */
export interface ReturnRecord {
  /** Paid in advance, in one currency, for goods that have not been inspected. */
  uninspected: number;
  debts: number;
  passed: number;
  failed: number;
}
