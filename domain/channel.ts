import { z } from 'zod';
import { Choice } from './conversation.ts';
import { Id, Instant, Locale } from './fields.ts';

export const ChannelName = z.enum(['wecom']);
export type ChannelName = z.infer<typeof ChannelName>;

/** What happened in a sender's session, in no channel's own terms. Stored as JSON until it is handled. */
export const ChannelEvent = z.discriminatedUnion('type', [
  z.object({ type: z.literal('text'), text: z.string(), choiceId: z.string().optional() }),
  z.object({ type: z.literal('image'), mediaId: z.string() }),
  /** A voice message, a file, a location and the like. */
  z.object({ type: z.literal('unreadable') }),
  /** They came by a link into which the shop had put a customer's token. */
  z.object({ type: z.literal('arrived'), token: z.string() }),
  z.object({ type: z.literal('undelivered'), key: z.string() }),
  /** From the shop's people in the channel's own app. */
  z.object({ type: z.literal('staff_text'), text: z.string() }),
  z.object({ type: z.literal('staff_left') }),
]);
export type ChannelEvent = z.infer<typeof ChannelEvent>;

export const Outgoing = z.object({
  /** The same on every attempt whose outcome is unknown. */
  key: z.string(),
  text: z.string(),
  choices: z.array(Choice.extend({ id: z.string() })).default([]),
  /** It is no message, but the transfer to a person that follows one. */
  transfer: z.boolean().optional(),
  /** Until it is delivered, the sender has seen the conversation only up to this message. */
  after: z.int().optional(),
  refusals: z.int().default(0),
  sentAt: z.number().optional(),
});
export type Outgoing = z.infer<typeof Outgoing>;

/** Stored as JSON: a field added here needs a default. */
export const SessionState = z.object({
  locale: Locale.optional(),
  /** What a stranger has said so far. `words` go to the agent once they are known. */
  claim: z
    .object({ orderId: z.string(), contact: z.string(), codeFor: z.string(), words: z.string() })
    .partial()
    .default({}),
  outbox: z.array(Outgoing).default([]),
  /** The latest, since a channel may report a failure later. */
  sent: z.array(Outgoing).default([]),
  /** Images that came before there was a refund to put them on. */
  photos: z.array(z.object({ mediaId: z.string(), at: z.number() })).default([]),
  askedForPerson: z.boolean().default(false),
  /** The shop's people have the session in the channel's own app. */
  withStaff: z.boolean().default(false),
});
export type SessionState = z.infer<typeof SessionState>;

export const ChannelLink = z.object({
  channel: z.string(),
  sender: z.string(),
  customerId: Id,
  guestOrderId: z.string().nullable().describe('Set if they were linked by a code, and see that order alone'),
  expiresAt: Instant.nullable(),
});
export type ChannelLink = z.infer<typeof ChannelLink>;
