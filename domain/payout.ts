import { z } from 'zod';
import { PaymentMethod } from './order.ts';

export const PayoutMethod = z.enum([...PaymentMethod.options, 'coupon']);
export type PayoutMethod = z.infer<typeof PayoutMethod>;

export const PayoutState = z
  .enum(['due', 'unknown', 'pending', 'paid', 'declined', 'failed', 'manual', 'withheld'])
  .describe(
    'declined: the same key may still pay. failed: that key never will. manual: staff pay it by hand. withheld: taken back unpaid, as its order had changed',
  );
export type PayoutState = z.infer<typeof PayoutState>;

/** One thing that goes back to the customer by one route. */
export const Payout = z.object({
  id: z.string(),
  refundId: z.string(),
  orderId: z.string(),
  purpose: z.enum(['refund', 'shipping', 'freight', 'coupon', 'credit', 'balance']),
  paymentId: z.string().describe("For a coupon, the discount's id; for credit, the offer's"),
  method: PayoutMethod,
  provider: z.string().describe('"sandbox" moves no real money'),
  amount: z.int(),
  currency: z.string(),
  points: z.int().nullable(),
  state: PayoutState,
  attempt: z.int(),
  code: z.string().nullable().describe("The provider's reason for declining"),
  reference: z.string().nullable(),
});
export type Payout = z.infer<typeof Payout>;

/** States in which the gateway has, or may have, the payout, and has not said its last word. */
export const UNSETTLED: readonly PayoutState[] = ['unknown', 'pending', 'declined'];

/**
 * A payout's id names its refund and payment, so the key is the same in any run of the workflow. Store credit first
 * goes under its offer's own id, which a wallet may have seen from an earlier release.
 */
export function keyOf({ id, attempt, purpose }: Pick<Payout, 'id' | 'attempt' | 'purpose'>): string {
  return purpose === 'credit' && attempt === 1 ? id : `${id}-${attempt}`;
}

/** It comes out of what one of the order's payments has left. */
export function drawsOnPayment({ purpose }: Pick<Payout, 'purpose'>): boolean {
  return purpose === 'refund' || purpose === 'shipping';
}

export function payoutIdOf(key: string): string {
  return key.replace(/-\d+$/, '');
}
