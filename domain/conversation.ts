import { z } from 'zod';
import { Instant, Locale } from './fields.ts';
import { Intent } from './reading.ts';

export const ConversationStatus = z
  .enum(['agent', 'waiting', 'staff'])
  .describe('Who answers. While it is `waiting` for staff, the agent still does');
export type ConversationStatus = z.infer<typeof ConversationStatus>;

export const Conversation = z.object({
  id: z.string(),
  customerId: z.string(),
  status: ConversationStatus,
  locale: Locale,
  title: z.string().describe("The start of the customer's first message"),
  createdAt: Instant,
  updatedAt: Instant,
});
export type Conversation = z.infer<typeof Conversation>;

export const CreditOffer = z.object({
  id: z.string(),
  orderId: z.string(),
  amount: z.int(),
  currency: z.string(),
  status: z
    .enum(['offered', 'accepted', 'booked', 'with_staff', 'lapsed'])
    .describe('Only `offered` can be accepted. `with_staff`: accepted, and a person has a ticket to add it'),
});
export type CreditOffer = z.infer<typeof CreditOffer>;

export const Choice = z.object({
  label: z.string().describe('For a button'),
  text: z.string().describe('What to send as the next message to take this choice'),
});
export type Choice = z.infer<typeof Choice>;

export const ConversationMessage = z.object({
  id: z.int().describe('Rises within a conversation; pass the last one as `after`'),
  author: z.enum(['customer', 'agent', 'staff', 'system']).describe('`system` says that staff came or left'),
  text: z.string(),
  refundId: z.string().nullable().describe('The refund that it is about'),
  ticketId: z
    .string()
    .nullable()
    .describe('The ticket on which staff wrote it, or to which it says that words were added'),
  quoteId: z.string().nullable().describe('The quote that it asks the customer to confirm'),
  offer: CreditOffer.nullable().describe('The store credit that it offers, as that stands now'),
  choices: z.array(Choice).describe('Answers that it offers. They stand until the customer next writes'),
  createdAt: Instant,
});
export type ConversationMessage = z.infer<typeof ConversationMessage>;

export const Transcript = z.object({
  items: z.array(ConversationMessage).describe('Oldest first'),
  more: z.boolean().describe('True if there are later messages than these'),
  status: ConversationStatus,
  answering: z.boolean().describe('True while the agent is working on a message'),
});
export type Transcript = z.infer<typeof Transcript>;

export const TurnStep = z.object({ kind: z.enum(['model', 'tool']), name: z.string(), ok: z.boolean() });
export type TurnStep = z.infer<typeof TurnStep>;

export const TurnAnswer = z.object({
  reply: z.string().describe('All that the agent said. Empty while staff have the chat'),
  choices: z.array(Choice).describe('Answers that the reply offers; the same as on its last message'),
  intent: Intent,
  refundIds: z.array(z.string()).describe('The refunds that this turn started, changed or reported on'),
  ticketIds: z.array(z.string()),
  steps: z.array(TurnStep),
  messages: z.array(ConversationMessage).describe("The turn's part of the transcript, the customer's message first"),
  status: ConversationStatus,
  done: z.boolean().describe('False if the agent is still at work; its reply will be in the transcript'),
});
export type TurnAnswer = z.infer<typeof TurnAnswer>;

export const Tokens = z.object({ input: z.int(), output: z.int() });
export type Tokens = z.infer<typeof Tokens>;

export const TraceStep = TurnStep.extend({
  by: z.enum(['code', 'model']).describe('Who chose the step'),
  arguments: z.record(z.string(), z.unknown()),
  result: z.string().describe('Masked, as a model would see it'),
  tokens: Tokens.optional(),
  ms: z.int(),
});
export type TraceStep = z.infer<typeof TraceStep>;

export const Route = z.enum(['direct', 'knowledge', 'tools', 'refund']);
export type Route = z.infer<typeof Route>;

/** How one message was answered. For staff only. */
export const Trace = z.object({
  id: z.string(),
  messageId: z.int().describe('The message that was answered'),
  intent: Intent,
  route: Route,
  skills: z.array(z.string()),
  steps: z.array(TraceStep),
  repliedBy: z.enum(['model', 'template']).nullable().describe('Null until the turn is done'),
  blocked: z.array(z.string()).describe("Why the guard held back a model's reply"),
  tokens: Tokens,
  ms: z.int().nullable(),
  createdAt: Instant,
});
export type Trace = z.infer<typeof Trace>;

export const Handover = z.object({
  conversationId: z.string(),
  customerId: z.string(),
  status: ConversationStatus,
  owner: z.string().nullable().describe('The member of staff who took it'),
  requestedAt: Instant,
  ageSeconds: z.int().describe('Since it was handed over'),
  unanswered: z.boolean().describe('The customer has written since staff last did'),
  summary: z.string().describe("In the shop's language"),
  locale: Locale,
  orderId: z.string().nullable(),
  refundIds: z.array(z.string()),
  ticketIds: z.array(z.string()),
});
export type Handover = z.infer<typeof Handover>;

/** What a supervisor reads before deciding. For staff only. */
export const Brief = z.object({
  refundId: z.string(),
  quoteId: z.string().nullable(),
  summary: z.string().describe("The request and why it needs review, in the shop's language"),
  facts: z.array(z.string()).describe('What the records show'),
  concerns: z.array(z.string()).describe('What does not fit, or could not be checked'),
  checks: z.array(z.string()).describe('What to check or ask next'),
  analysis: z
    .object({ text: z.string(), model: z.string(), tools: z.array(z.string()), createdAt: Instant })
    .nullable()
    .describe("The order-checker's own brief, once a model has written one. All other fields come from code"),
});
export type Brief = z.infer<typeof Brief>;
