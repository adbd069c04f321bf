import type { Desk } from '../../cases/desk.ts';
import type { ConversationMessage, Handover } from '../../domain/conversation.ts';
import { Focus } from '../../domain/conversation-turn.ts';
import type { Locale } from '../../domain/fields.ts';
import { notFound, Problem } from '../../domain/problem.ts';
import type { StaffMember } from '../../domain/staff.ts';
import { appendAudit } from '../../store/audit.ts';
import { type Chat, lockChat, updateChat } from '../../store/conversations.ts';
import { addMessages, lastMessages, messagesAfter } from '../../store/conversations-messages.ts';
import { ticketsOfChat, updateHandoverTicket } from '../../store/conversations-tickets.ts';
import { countUnanswered, reopenTurns } from '../../store/conversations-turns.ts';
import type { Database } from '../../store/database.ts';
import { once } from '../../store/once.ts';
import { listRefunds } from '../../store/refunds.ts';
import { colleague, holdStaff } from '../../store/staff.ts';
import { queueNoticeIfAway } from '../../store/tickets-notices.ts';
import { wake } from './receive.ts';
import { gatherThreads, toMessages } from './transcript.ts';
import { excerpt, Wording } from './wording.ts';

const MESSAGES_READ = 40;
const MOST_NAMED = 4;

/** Made from the records whenever it is read, so it includes what happened while the chat waited. */
export async function handoverOf(desk: Desk, chat: Chat, locale: Locale = desk.policy.shop.locale): Promise<Handover> {
  const wording = new Wording(desk, locale);
  const { orderId = null } = Focus.parse(chat.focus);
  const messages = await lastMessages(desk.db, chat.id, MESSAGES_READ);
  const { items: refunds } = await listRefunds(desk.db, { conversationId: chat.id, limit: MOST_NAMED });
  const tickets = (await ticketsOfChat(desk.db, chat.id, MOST_NAMED + 1)).filter(({ kind }) => kind !== 'handover');
  const said = messages.filter(({ author }) => author === 'customer').map(({ text }) => excerpt(text, 100));
  const telling = [...new Set(said)].filter(
    (text) => !/^(?:转?人工(?:客服)?|talk to a person|确认|好的|yes|ok)\W*$/i.test(text),
  );
  const requestedAt = chat.handedOverAt ?? chat.updatedAt;
  return {
    conversationId: chat.id,
    customerId: chat.personId,
    status: chat.status,
    owner: chat.owner,
    requestedAt: requestedAt.toISOString(),
    ageSeconds: Math.max(0, Math.floor((Date.now() - requestedAt.getTime()) / 1000)),
    unanswered: messages.findLast(({ author }) => author === 'customer' || author === 'staff')?.author === 'customer',
    summary: [
      telling.length > 0
        ? wording.staff('summary_said', { words: telling.slice(-MOST_NAMED).join(' / ') })
        : wording.staff('summary_nothing'),
      ...(orderId ? [wording.staff('summary_order', { order: orderId })] : []),
      ...refunds.filter((refund) => refund.orderId).map((refund) => wording.refund(refund)),
      ...tickets.map((ticket) => wording.ticket(ticket)),
    ].join('\n'),
    locale: chat.locale,
    orderId,
    refundIds: refunds.map(({ id }) => id),
    ticketIds: tickets.map(({ id }) => id),
  };
}

function withChat<T>(
  desk: Desk,
  id: string,
  staff: StaffMember,
  work: (tx: Database, chat: Chat) => Promise<T>,
): Promise<T> {
  return desk.db.transaction().execute(async (tx) => {
    if (!(await holdStaff(tx, staff.id))?.active) throw new Problem('forbidden', `staff: "${staff.id}" is not active`);
    const chat = await lockChat(tx, id);
    if (chat?.audience !== 'customer') throw notFound('conversation', id);
    await gatherThreads(tx, id);
    return work(tx, chat);
  });
}

async function announce(
  desk: Desk,
  tx: Database,
  chat: Chat,
  staff: StaffMember,
  event: 'staff_joined' | 'staff_left',
): Promise<void> {
  const text = desk.support.chat[chat.locale](event);
  await addMessages(tx, [{ conversationId: chat.id, author: 'system', staffId: staff.id, text }]);
  await appendAudit(tx, [{ refundId: null, actor: `staff:${staff.id}`, event, data: { conversationId: chat.id } }]);
}

async function refuseIfColleagueHas(tx: Database, chat: Chat, staff: StaffMember): Promise<void> {
  if (chat.status !== 'staff' || chat.owner === staff.id) return;
  throw new Problem('wrong_state', `${chat.owner} has this chat; take it with "force" first`, {
    owner: chat.owner,
    by: await colleague(tx, `staff:${chat.owner}`),
  });
}

async function take(desk: Desk, tx: Database, chat: Chat, staff: StaffMember): Promise<Chat> {
  if (chat.owner === staff.id) return chat;
  const changes = { status: 'staff' as const, owner: staff.id, handedOverAt: chat.handedOverAt ?? new Date() };
  await updateChat(tx, chat.id, changes);
  await updateHandoverTicket(tx, chat.id, { owner: staff.id });
  await announce(desk, tx, chat, staff, 'staff_joined');
  return { ...chat, ...changes };
}

/** From now on the agent is silent. Staff may also step into a chat that has not asked for them. */
export function takeChat(desk: Desk, id: string, staff: StaffMember, force: boolean): Promise<Chat> {
  return withChat(desk, id, staff, async (tx, chat) => {
    if (!force) await refuseIfColleagueHas(tx, chat, staff);
    return take(desk, tx, chat, staff);
  });
}

export function replyAsStaff(
  desk: Desk,
  id: string,
  staff: StaffMember,
  text: string,
  digest?: string,
): Promise<ConversationMessage[]> {
  return withChat(desk, id, staff, async (tx, chat) => {
    const made = await once(tx, digest, async () => {
      await refuseIfColleagueHas(tx, chat, staff);
      await take(desk, tx, chat, staff);
      await updateChat(tx, id, {});
      await queueNoticeIfAway(tx, id, text);
      return String((await addMessages(tx, [{ conversationId: id, author: 'staff', staffId: staff.id, text }]))[0]?.id);
    });
    return toMessages(tx, await messagesAfter(tx, id, Number(made) - 1, 1));
  });
}

/** What the customer has written since anyone last answered goes to the agent. */
export async function handBack(desk: Desk, id: string, staff: StaffMember): Promise<void> {
  await withChat(desk, id, staff, async (tx, chat) => {
    if (chat.status === 'agent') return;
    if (staff.role === 'agent') await refuseIfColleagueHas(tx, chat, staff);
    // What the agent had asked before staff came is no longer what a yes would answer.
    const focus = JSON.stringify({ ...Focus.parse(chat.focus), pending: undefined, proposal: undefined, options: [] });
    await updateChat(tx, id, { status: 'agent', owner: null, handedOverAt: null, focus });
    await updateHandoverTicket(tx, id, { status: 'resolved', resolvedAt: new Date() });
    const recent = await lastMessages(tx, id, MESSAGES_READ);
    const answered = recent.findLastIndex(
      ({ author, turnId, staffId }) => (author === 'staff' && staffId) || (author === 'agent' && turnId),
    );
    await reopenTurns(
      tx,
      recent.slice(answered + 1).flatMap(({ turnId }) => turnId ?? []),
    );
    await announce(desk, tx, chat, staff, 'staff_left');
  });
  // If Temporal is away, the sweep wakes it later.
  if ((await countUnanswered(desk.db, id)) > 0) await wake(desk, id).catch(() => undefined);
}
