import type { Brief, Conversation, Trace, Transcript, TurnAnswer } from '../../domain/conversation.ts';
import type { Locale } from '../../domain/fields.ts';
import { Assistant, CustomerMemory, Handovers } from './conversation-parts.ts';
import { eventsOf } from './events.ts';
import { type Page, type Paging, path, RefundDeskError, type Transport } from './transport.ts';

export type {
  Brief,
  Choice,
  Conversation,
  ConversationMessage,
  ConversationStatus,
  CreditOffer,
  Handover,
  Trace,
  TraceStep,
  Transcript,
  TurnAnswer,
  TurnStep,
} from '../../domain/conversation.ts';
export type { AssistantAnswer, Draft, DraftChanges } from '../../domain/draft.ts';
export type { Memory, MemoryNote } from '../../domain/memory.ts';

export interface SendOptions {
  /** The same key is answered once, however often it is sent. */
  idempotencyKey?: string;
  /** Hears what the agent is about to do, such as "我帮您查一下订单". With it, the answer comes as server-sent events. */
  onProgress?: (text: string) => void;
  signal?: AbortSignal;
}

export class Conversations {
  readonly handovers: Handovers;
  readonly memory: CustomerMemory;
  readonly assistant: Assistant;

  constructor(private readonly http: Transport) {
    this.handovers = new Handovers(http);
    this.memory = new CustomerMemory(http);
    this.assistant = new Assistant(http);
  }

  /** A customer's token needs no `customerId`. */
  create(opening: { customerId?: string; locale?: Locale } = {}): Promise<Conversation> {
    return this.http.json('POST', '/v1/conversations', { body: opening });
  }

  /** Newest first. */
  list(query: Paging & { customerId?: string } = {}): Promise<Page<Conversation>> {
    return this.http.json('GET', '/v1/conversations', { query });
  }

  get(id: string): Promise<Conversation> {
    return this.http.json('GET', path`/v1/conversations/${id}`);
  }

  /** The transcript, with the thread of each refund that the chat started. Poll it with the last id as `after`. */
  messages(id: string, query: { after?: number; limit?: number } = {}): Promise<Transcript> {
    return this.http.json('GET', path`/v1/conversations/${id}/messages`, { query });
  }

  async send(id: string, text: string, { idempotencyKey, onProgress, signal }: SendOptions = {}): Promise<TurnAnswer> {
    const route = path`/v1/conversations/${id}/messages`;
    const headers = {
      ...(idempotencyKey && { 'idempotency-key': idempotencyKey }),
      ...(onProgress && { accept: 'text/event-stream' }),
    };
    const sending = { body: { text }, headers, signal };
    if (!onProgress) return this.http.json('POST', route, sending);
    for await (const { event, data } of eventsOf(await this.http.fetch('POST', route, sending))) {
      if (event === 'progress') onProgress(JSON.parse(data).text);
      if (event === 'reply') return JSON.parse(data);
      if (event === 'error') throw new RefundDeskError(JSON.parse(data));
    }
    const detail = 'The stream ended before the reply, which will be in the transcript';
    throw new RefundDeskError({ status: 503, code: 'not_ready', detail });
  }

  /** For what the chat, and its customer's open refunds, say from now on. */
  setLanguage(id: string, locale: Locale): Promise<Conversation> {
    return this.http.json('POST', path`/v1/conversations/${id}/language`, { body: { locale } });
  }

  /** The "talk to a person" button. */
  askForPerson(id: string): Promise<TurnAnswer> {
    return this.http.json('POST', path`/v1/conversations/${id}/handover`, { body: {} });
  }

  /** Accepts the store credit of a message's `offer`; repeating it is harmless. */
  acceptOffer(id: string, offerId: string): Promise<TurnAnswer> {
    return this.http.json('POST', path`/v1/conversations/${id}/offers/${offerId}/accept`, { body: {} });
  }

  /** For staff. Newest first. */
  traces(id: string, query: Paging = {}): Promise<Page<Trace>> {
    return this.http.json('GET', path`/v1/conversations/${id}/traces`, { query });
  }

  /** For staff: what a supervisor reads before deciding on a refund. */
  brief(refundId: string, query: { locale?: Locale } = {}): Promise<Brief> {
    return this.http.json('GET', path`/v1/refunds/${refundId}/brief`, { query });
  }
}
