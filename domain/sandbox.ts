import { z } from 'zod';
import { ChangeAnswer, ChangeKind } from './order-change.ts';
import { ReplacementState, SkuCount } from './replacement.ts';

export const SandboxTarget = z.enum(['orders', 'payments', 'coupons', 'sms', 'logistics', 'replacements']);
export type SandboxTarget = z.infer<typeof SandboxTarget>;

export const SandboxFault = z.strictObject({
  target: SandboxTarget,
  mode: z.enum(['fail', 'commit_then_fail']).default('fail'),
  count: z.int().min(0).max(1_000_000_000).describe('How many of the next calls fail; 0 clears the fault'),
});
export type SandboxFault = z.infer<typeof SandboxFault>;

export const SandboxLedger = z.object({
  payouts: z.array(z.object({ key: z.string(), paymentId: z.string(), amount: z.int(), points: z.int().optional() })),
  coupons: z.array(z.object({ key: z.string(), discountId: z.string() })),
  sms: z.array(z.object({ to: z.string(), text: z.string() })),
  replacements: z.array(z.object({ key: z.string(), lines: z.array(SkuCount), state: ReplacementState })),
  emails: z.array(z.object({ to: z.string(), subject: z.string(), text: z.string() })),
  orderChanges: z.array(z.object({ key: z.string(), kind: ChangeKind, outcome: ChangeAnswer })),
  calls: z.array(z.object({ target: SandboxTarget, operation: z.string(), ok: z.boolean() })),
});
export type SandboxLedger = z.infer<typeof SandboxLedger>;
