import { randomBytes } from 'node:crypto';
import type { Desk } from '../../cases/desk.ts';
import type { Outgoing, SessionState } from '../../domain/channel.ts';
import type { Locale } from '../../domain/fields.ts';
import type { ActorName } from '../../domain/staff.ts';
import type { Phrases } from '../../policies/catalogue.ts';
import type { CHANNEL_VARIABLES } from '../../policies/channel-phrases.ts';
import type { Channel } from '../../providers/channels/port.ts';
import { findLink, type Link } from '../../store/channel-links.ts';
import { type Session, saveSession } from '../../store/channel-sessions.ts';
import { type Chat, findChat } from '../../store/conversations.ts';
import { asGuestOf } from '../../store/guest-scope.ts';
import { openChat } from '../dialogue/receive.ts';

/** Renewed at every save, and longer than the calls between two. */
export const LEASE_MS = 45_000;

export function newKey(): string {
  return randomBytes(16).toString('hex');
}

/** A session while a worker has it. */
export class Visit {
  link: Link | undefined;
  chat: Chat | undefined;

  constructor(
    readonly desk: Desk,
    readonly channel: Channel,
    readonly session: Session,
  ) {}

  get state(): SessionState {
    return this.session.state;
  }

  get locale(): Locale {
    return this.chat?.locale ?? this.state.locale ?? this.desk.policy.shop.locale;
  }

  get t(): Phrases<typeof CHANNEL_VARIABLES> {
    return this.desk.messages.channels[this.locale];
  }

  get actor(): ActorName {
    return this.link ? `customer:${this.link.customerId}` : 'desk';
  }

  /** Finds out who the sender is now. What was meant for someone whom they no longer are is dropped. */
  async identify(): Promise<void> {
    const { desk, session, state } = this;
    const link = await findLink(desk.db, session);
    const chat = session.conversationId ? await findChat(desk.db, session.conversationId) : undefined;
    const isTheirs = chat?.personId === link?.customerId && chat?.guestOrderId === link?.guestOrderId;
    this.link = link;
    this.chat = isTheirs ? chat : undefined;
    if (isTheirs || !session.conversationId) return;
    session.conversationId = null;
    state.outbox = [];
    state.sent = [];
    state.photos = [];
    state.askedForPerson = false;
  }

  /** Does `work` with no more in sight than the link gives. */
  within<T>(work: () => Promise<T>): Promise<T> {
    return asGuestOf(this.link?.guestOrderId, work);
  }

  /** Stored with the session before a message goes in, so that one which is handled again finds its turn. */
  async openChat({ customerId }: Link): Promise<Chat> {
    if (this.chat) return this.chat;
    const { desk, session, state, channel } = this;
    const chat = await this.within(() => openChat(desk, 'customer', customerId, state.locale, channel.name));
    this.chat = chat;
    session.conversationId = chat.id;
    await this.save();
    return chat;
  }

  /** Words of the channel's own, which are no part of the conversation. The same are not queued twice. */
  say(text: string, more: Partial<Outgoing> = {}): void {
    if (text && this.state.outbox.some((queued) => queued.text === text && queued.after === undefined)) return;
    this.state.outbox.push({ key: newKey(), text, choices: [], refusals: 0, ...more });
  }

  save(handled?: number): Promise<void> {
    return saveSession(this.desk.db, this.session, LEASE_MS, handled);
  }
}
