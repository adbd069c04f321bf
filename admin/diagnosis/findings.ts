import { z } from 'zod';
import { Instant } from '../../domain/fields.ts';

export const HEALTHY_WITHIN_MS = 3000;

export const CheckName = z.enum([
  'settings',
  'api',
  'database',
  'temporal',
  'worker',
  'orders',
  'payments',
  'wallet',
  'sms',
  'logistics',
  'email',
  'channel',
  'model',
  'order_checker',
  'webhooks',
  'alerts',
  'policy',
  'knowledge',
  'instructions',
  'skill',
]);
export type CheckName = z.infer<typeof CheckName>;

export const CheckStatus = z.enum(['ok', 'warning', 'failed']);
export type CheckStatus = z.infer<typeof CheckStatus>;

export const STATUS_OF = {
  ok: 'ok',
  sandbox: 'warning',
  not_set: 'warning',
  not_checked: 'warning',
  changed: 'warning',
  no_tools: 'warning',
  backlog: 'warning',
  limited: 'warning',
  failed: 'failed',
  slow: 'failed',
  no_answer: 'failed',
  not_running: 'failed',
  not_migrated: 'failed',
} as const satisfies Record<string, CheckStatus>;
export type FindingCode = keyof typeof STATUS_OF;

/** What a check found, in no language. */
export const Finding = z.object({
  name: CheckName,
  subject: z.string().optional().describe('Which provider, model or skill'),
  code: z.enum(Object.keys(STATUS_OF) as FindingCode[]),
  detail: z.string().optional().describe("A provider's code, or the setting, file and line at fault"),
  ms: z.int(),
});
export type Finding = z.infer<typeof Finding>;

export const Check = Finding.extend({
  status: CheckStatus,
  label: z.string(),
  result: z.string(),
  remedy: z.string().optional(),
});
export type Check = z.infer<typeof Check>;

export const Diagnosis = z.object({
  at: Instant,
  healthy: z.boolean().describe('No check failed'),
  checks: z.array(Check),
});
export type Diagnosis = z.infer<typeof Diagnosis>;
