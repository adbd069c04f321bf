import { z } from 'zod';
import { Id, Instant, text } from './fields.ts';
import { StaffMember } from './staff.ts';

export const MIN_PASSWORD_LENGTH = 12;

export const Password = text(200).min(MIN_PASSWORD_LENGTH, `must be at least ${MIN_PASSWORD_LENGTH} characters`);

export const Credentials = z.strictObject({ id: Id, password: text(200) });
export type Credentials = z.infer<typeof Credentials>;

export const PasswordChange = z.strictObject({ current: text(200), password: Password });
export type PasswordChange = z.infer<typeof PasswordChange>;

export const Session = z.object({
  staff: StaffMember,
  csrfToken: z.string().describe('Send it as X-CSRF-Token with every request but a GET'),
  expiresAt: Instant,
});
export type Session = z.infer<typeof Session>;

export const StaffAccount = StaffMember.extend({ hasPassword: z.boolean() });
export type StaffAccount = z.infer<typeof StaffAccount>;

export const KeyRequest = z.strictObject({
  name: text(100),
  relaysDecisions: z
    .boolean()
    .default(false)
    .describe("It may send a decision in a supervisor's name, and manage staff and keys"),
});
export type KeyRequest = z.input<typeof KeyRequest>;

export const ApiKey = z.object({
  id: z.string(),
  name: z.string(),
  relaysDecisions: z.boolean(),
  createdBy: z.string(),
  createdAt: Instant,
  lastUsedAt: Instant.nullable().describe('To the minute'),
  revokedAt: Instant.nullable(),
});
export type ApiKey = z.infer<typeof ApiKey>;

export const NewApiKey = ApiKey.extend({ key: z.string().describe('Shown only this once') });
export type NewApiKey = z.infer<typeof NewApiKey>;

export const TokenRequest = z.strictObject({
  customerId: Id,
  ttlSeconds: z.int().min(1).max(86_400).default(3600),
});

export const CustomerToken = z.object({ token: z.string(), customerId: z.string(), expiresAt: Instant });
export type CustomerToken = z.infer<typeof CustomerToken>;

export const Identity = z.object({
  kind: z.enum(['backend', 'staff', 'customer']),
  id: z.string(),
  guestOrderId: z.string().optional().describe('For a guest: the one order that they see'),
});
export type Identity = z.infer<typeof Identity>;

export const Erasure = z.object({
  customerId: z.string(),
  refunds: z.int().describe('How many refunds were cleared of personal data; their ledger stays'),
});
export type Erasure = z.infer<typeof Erasure>;
