import { z } from 'zod';
import { Choice, Route, TraceStep } from './conversation.ts';
import { Locale } from './fields.ts';
import { Order } from './order.ts';
import { Intent } from './reading.ts';
import { Reason } from './request.ts';
import type { ActorName } from './staff.ts';

/** A tool to be used. Whose records it reads is never among its arguments. */
export const Call = z.object({
  name: z.string(),
  args: z.record(z.string(), z.unknown()).default({}),
  /** The person's own words that it answers. */
  words: z.string().default(''),
  /** Set if a model asked for it. */
  id: z.string().optional(),
});
export type Call = z.infer<typeof Call>;

/** What a conversation is about at present. Stored as JSON: a field added here needs a default. */
export const Focus = z.object({
  orderId: z.string().optional(),
  refundId: z.string().optional(),
  /** The orders last listed, so that "the second one" can be understood. */
  choices: z.array(z.string()).default([]),
  /** What the customer has said of the order so far, a message a line, until something is done about it. */
  problem: z.string().optional(),
  /** The reason that the rules found in the words, while the customer is asked because a model read another. */
  toldReason: Reason.optional(),
  /** The call that waits for an answer to the question just asked. */
  pending: z.object({ call: Call, needs: z.enum(['order', 'detail']) }).optional(),
  /** The call that a yes to the question just asked would make. */
  proposal: Call.optional(),
  /** The choices under the last reply, each with what it does. */
  options: z.array(Choice.extend({ calls: z.array(Call) })).default([]),
  /** The question just asked, and how many times running. */
  asked: z.object({ about: z.string(), times: z.int() }).optional(),
  /** The last reply was about something else than the refund that waits. */
  reminded: z.boolean().default(false),
  /** The staff assistant's: the customer last spoken of, and the draft that it asked about. */
  desk: z.object({ customerId: z.string().optional(), unfinished: Call.optional() }).prefault({}),
  /** Quotes that have waited through another message, so that "ok" may not be meant for them. */
  passedOver: z.array(z.string()).optional(),
  /** Refunds that the customer has objected to or hesitated over. Only a yes that names the act confirms them. */
  doubted: z.array(z.string()).default([]),
  /** What the refund in hand asked for after the last message, to tell whether the next has changed it. */
  requestKey: z.string().optional(),
  /** Words about a refund that the rules may have misread. They are put to the customer before a yes is taken. */
  unread: z.object({ refundId: z.string(), words: z.string() }).optional(),
});
export type Focus = z.infer<typeof Focus>;

export const Line = z.object({
  text: z.string(),
  refundId: z.string().optional(),
  quoteId: z.string().optional(),
  offerId: z.string().optional(),
  /** Said after whatever a refund says in this turn. */
  last: z.boolean().optional(),
});
export type Line = z.infer<typeof Line>;

const ToolCall = z.object({ id: z.string(), name: z.string(), args: z.record(z.string(), z.unknown()) });
const Exchanged = z.discriminatedUnion('role', [
  z.object({
    role: z.literal('assistant'),
    text: z.string(),
    toolCalls: z.array(ToolCall),
    reasoning: z.string().optional(),
  }),
  z.object({ role: z.literal('tool'), callId: z.string(), text: z.string() }),
]);

const Texts = z.array(z.string()).default([]);

/** One message on its way to a reply. Stored as JSON between steps: a field added here needs a default. */
export const TurnState = z.object({
  text: z.string(),
  actor: z.custom<ActorName>(),
  messageId: z.int().default(0),
  button: Call.optional(),
  /** What stood in the transcript when the message arrived. */
  shown: Line.pick({ refundId: true, quoteId: true, offerId: true })
    .extend({
      /** Every quote and offer since staff last wrote. `quoteId` or `offerId` is the one that the last reply put alone. */
      earlier: z.array(z.string()).optional(),
      /** An earlier message was still unanswered, so this one answers nothing in that reply. */
      early: z.boolean().optional(),
    })
    .default({}),

  locale: Locale,
  /** The focus as the message found it. */
  before: Focus.prefault({}),
  focus: Focus.prefault({}),
  intent: Intent.default('other'),
  route: Route.default('direct'),
  queue: z.array(Call).default([]),
  /** Who reads the message once the queue is empty. A turn that 0.1.0 began has none. */
  reader: z.enum(['model', 'rules', 'nobody']).optional(),
  /** What is left to be read, if that is not the whole message. */
  unread: z.string().optional(),
  exchange: z.array(Exchanged).default([]),
  startedAt: z.number().default(0),

  said: z.array(Line).default([]),
  /** Shown as buttons under the reply. */
  choices: z.array(Choice).default([]),
  /** Something was done or asked, so the reply is the templates'. */
  settled: z.boolean().default(false),
  /** What was read from records and pages, which is all that a model's reply may rest on. */
  facts: Texts,
  orders: z.array(Order).default([]),
  sources: Texts,
  refundIds: Texts,
  ticketIds: Texts,
  draftIds: Texts,
  about: Texts,

  progress: Texts,
  skills: Texts,
  steps: z.array(TraceStep).default([]),
  blocked: Texts,
  /** The agent said that it did not understand. */
  missed: z.boolean().optional(),
  repliedBy: z.enum(['model', 'template']).nullable().default(null),
});
export type TurnState = z.infer<typeof TurnState>;

export interface Turn {
  id: string;
  conversationId: string;
  /** Rises with every step; 0 until the message has been routed. */
  version: number;
  state: TurnState;
  createdAt: Date;
  repliedAt: Date | null;
}

/** A turn's next step, as the workflow sees it: ids and names only. */
export interface NextStep {
  turnId: string;
  version: number;
  kind: 'model' | 'tool' | 'remember';
  name: string;
  /** What it depends on, and so what sort of activity it is. */
  uses: 'records' | 'outside' | 'model';
}

/** What the signal may say of its message, to save the workflow the step that routes it. */
export interface MessageHint {
  /** The id of a turn that a model is to read. */
  forModel: string;
}

export interface ConversationInput {
  conversationId: string;
  /** A run ends after this long without a message. The next message starts another. */
  idleMs?: number;
}
