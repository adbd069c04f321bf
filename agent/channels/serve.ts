import { unlinkSender } from '../../admin/connections/channels.ts';
import type { Desk } from '../../cases/desk.ts';
import { type Quotas, requireRoomForText } from '../../cases/quotas.ts';
import type { ChannelEvent } from '../../domain/channel.ts';
import { Focus } from '../../domain/conversation-turn.ts';
import { MAX_MESSAGE_LENGTH } from '../../domain/fields.ts';
import { Problem } from '../../domain/problem.ts';
import type { Channel } from '../../providers/channels/port.ts';
import { ProviderFailure } from '../../providers/provider.ts';
import { type Arrival, inboxOf, postponeSession, saveSession, takeDueSessions } from '../../store/channel-sessions.ts';
import { lockChat, updateChat } from '../../store/conversations.ts';
import { addMessages, ON_CHANNEL } from '../../store/conversations-messages.ts';
import { updateHandoverTicket } from '../../store/conversations-tickets.ts';
import { receive } from '../dialogue/receive.ts';
import { asksForAnotherOrder } from './claims.ts';
import { attachPhotos, takePhoto } from './photos.ts';
import { holdBack, seenBy, sendReplies } from './replies.ts';
import { askWho, hearStranger, linkByToken } from './strangers.ts';
import { LEASE_MS, Visit } from './visit.ts';

const SESSIONS_AT_ONCE = 20;
const ARRIVALS_AT_ONCE = 20;
const LONGEST_GAP_MS = 300_000;

declare module '../../cases/desk.ts' {
  interface Desk {
    quotas: Quotas;
  }
}

const fitted = (text: string): string =>
  text
    .slice(0, MAX_MESSAGE_LENGTH)
    .replace(/\p{Surrogate}$/u, '')
    .trim();

/** For the record, so that the console shows what was said in the channel's own app. */
async function record({ desk, chat }: Visit, author: 'customer' | 'staff', text: string): Promise<void> {
  if (!chat || !text) return;
  await desk.db.transaction().execute(async (tx) => {
    if (await lockChat(tx, chat.id))
      await addMessages(tx, [{ conversationId: chat.id, author, text, staffId: ON_CHANNEL }]);
  });
}

/** The agent answers again, unless someone has taken the chat in the console. */
async function staffLeft({ desk, chat, state }: Visit): Promise<void> {
  const hadIt = state.withStaff;
  state.withStaff = false;
  if (!chat || !hadIt) return;
  await desk.db.transaction().execute(async (tx) => {
    const current = await lockChat(tx, chat.id);
    if (!current || current.status === 'staff') return;
    const focus = JSON.stringify({
      ...Focus.parse(current.focus),
      pending: undefined,
      proposal: undefined,
      options: [],
    });
    await updateChat(tx, chat.id, { status: 'agent', handedOverAt: null, focus });
    await updateHandoverTicket(tx, chat.id, { status: 'resolved', resolvedAt: new Date() });
  });
}

async function hear(visit: Visit, arrival: Arrival, typed: string, choiceId?: string): Promise<void> {
  const { desk, session, state } = visit;
  if (visit.link?.guestOrderId && asksForAnotherOrder(typed)) {
    state.locale = visit.locale;
    await unlinkSender(desk.db, session, visit.actor);
    await visit.identify();
    return askWho(visit);
  }
  const chosen = state.sent.flatMap(({ choices }) => choices).find(({ id }) => id === choiceId);
  const text = visit.link ? (chosen?.text ?? typed) : await hearStranger(visit, typed);
  if (!visit.link || !text) return;
  const chat = await visit.openChat(visit.link);
  // An old menu can still be tapped, and answers what stood above it then. That much they have seen, by any clock.
  const menuAt = Number.parseInt(choiceId ?? '', 10) || Number.POSITIVE_INFINITY;
  const seenThrough = chosen ? menuAt : Math.min(menuAt, seenBy(visit, arrival));
  try {
    await requireRoomForText(desk.db, { customerId: chat.personId }, text, desk.quotas);
    const incoming = { text, actor: visit.actor, idempotencyKey: `channel-${arrival.seq}`, seenThrough };
    await visit.within(() => receive(desk, chat.id, incoming));
  } catch (error) {
    // Too many unanswered messages only mean that this one waits its turn.
    if (!(error instanceof Problem) || error.code === 'rate_limited') throw error;
    if (error.code === 'too_large') visit.say(visit.t('over_quota'));
  }
}

async function fromCustomer(visit: Visit, arrival: Arrival, later: readonly Arrival[]): Promise<void> {
  const { session, channel } = visit;
  const { event, sentAt } = arrival;
  const text = event.type === 'text' ? fitted(event.text) : '';
  session.openUntil = new Date(sentAt.getTime() + channel.limits.withinMs);
  // A person may step in at any time, and may be gone again by the time that we read this.
  if (later.some((next) => next.event.type === 'staff_left') || (await channel.isWithStaff(session))) {
    visit.state.withStaff = true;
    session.repliesLeft = 0;
    return event.type === 'image' ? takePhoto(visit, event.mediaId) : record(visit, 'customer', text);
  }
  await staffLeft(visit);
  session.repliesLeft = channel.limits.replies;
  if (event.type === 'text' && text) return hear(visit, arrival, text, event.choiceId);
  if (event.type === 'image') await takePhoto(visit, event.mediaId);
  if (!visit.link) askWho(visit);
  else if (event.type !== 'image') visit.say(visit.t('cannot_read'));
}

function undelivered(visit: Visit, { key }: Extract<ChannelEvent, { type: 'undelivered' }>): void {
  const { state, session, channel } = visit;
  const { repliesLeft, openUntil } = session;
  const message = state.sent.find((sent) => sent.key === key);
  state.sent = state.sent.filter((sent) => sent !== message);
  if (!message) return;
  holdBack(visit, message);
  // They have written since, which opened the session afresh.
  if (openUntil.getTime() - channel.limits.withinMs > (message.sentAt ?? 0)) session.repliesLeft = repliesLeft;
}

async function handle(visit: Visit, arrival: Arrival, later: readonly Arrival[]): Promise<void> {
  const { event } = arrival;
  switch (event.type) {
    case 'arrived':
      return linkByToken(visit, event.token);
    case 'undelivered':
      return undelivered(visit, event);
    case 'staff_text':
      visit.state.withStaff = true;
      return record(visit, 'staff', fitted(event.text));
    case 'staff_left':
      return staffLeft(visit);
    default:
      return fromCustomer(visit, arrival, later);
  }
}

async function serve(visit: Visit): Promise<void> {
  const { desk, session } = visit;
  try {
    await visit.identify();
    const arrivals = await inboxOf(desk.db, session.id, ARRIVALS_AT_ONCE);
    for (const [at, arrival] of arrivals.entries()) {
      await handle(visit, arrival, arrivals.slice(at + 1));
      await visit.save(arrival.seq);
    }
    await sendReplies(visit);
    // Last, because a turn may open a refund at any moment, and only its unsent reply makes the session due again.
    await attachPhotos(visit);
    await saveSession(desk.db, { ...session, failures: 0, failure: null }, 0);
  } catch (error) {
    const code = error instanceof ProviderFailure || error instanceof Problem ? error.code : 'internal';
    const { id: sessionId, channel, failures } = session;
    if (code === 'internal') desk.log.error({ err: error, channel, sessionId }, "A channel's session failed");
    else if (failures === 0) desk.log.warn({ channel, sessionId, code }, "A channel's session will be tried again");
    await postponeSession(desk.db, session, Math.min(1000 * 2 ** failures, LONGEST_GAP_MS), code);
  }
}

/** Hands each sender's new messages to their conversation, and sends them what it has said. */
export async function serveSessions(desk: Desk, channel: Channel): Promise<void> {
  const sessions = await takeDueSessions(desk.db, channel.name, SESSIONS_AT_ONCE, LEASE_MS);
  await Promise.all(sessions.map((session) => serve(new Visit(desk, channel, session))));
}
