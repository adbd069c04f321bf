import type { Locale } from '../../domain/fields.ts';
import type { ChangeResult, OrderChange } from '../../domain/order-change.ts';
import { Problem } from '../../domain/problem.ts';
import type { ActorName } from '../../domain/staff.ts';
import { appendAudit } from '../../store/audit.ts';
import { lockChat } from '../../store/conversations.ts';
import { addMessages } from '../../store/conversations-messages.ts';
import { lockChatsFor } from '../../store/conversations-tickets.ts';
import { type Database, lockOrder } from '../../store/database.ts';
import { type Change, getChange, updateChange } from '../../store/order-changes.ts';
import { colleague } from '../../store/staff.ts';
import { auditTicket, closeTicket, findTicket, openTicket } from '../../store/tickets.ts';
import { insertNote } from '../../store/tickets-notes.ts';
import { queueNotice } from '../../store/tickets-notices.ts';
import type { Desk } from '../desk.ts';

function about(desk: Desk, change: Change, locale: Locale): Record<'order' | 'what' | 'ticket', string> {
  return { order: change.orderId, what: desk.messages.changes[locale](change.kind), ticket: change.ticketId ?? '' };
}

export function changeView(desk: Desk, change: Change): OrderChange {
  const { id, orderId, customerId, kind, to, shipments, state, ticketId, locale } = change;
  const phrase = state === 'done' || state === 'too_late' ? (`${kind}_${state}` as const) : state;
  const reply = desk.messages.changes[locale](phrase, about(desk, change, locale));
  const times = { createdAt: change.createdAt.toISOString(), updatedAt: change.updatedAt.toISOString() };
  return { id, orderId, customerId, kind, to, shipments, state, ticketId, reply, ...times };
}

export function auditChange(tx: Database, change: Change, actor: ActorName): Promise<void> {
  const { id: changeId, orderId, customerId, kind, state, ticketId } = change;
  const data = { changeId, orderId, customerId, kind, state, ticketId };
  return appendAudit(tx, [{ refundId: null, actor, event: 'order_change', data }]);
}

/** Runs under the order's lock, on the change as it then stands. Whoever waits for it is woken afterwards. */
export async function workOnChange(
  desk: Desk,
  id: string,
  work: (tx: Database, change: Change) => Promise<Change>,
): Promise<Change> {
  const { orderId, conversationId } = await getChange(desk.db, id);
  const change = await desk.db.transaction().execute(async (tx) => {
    await lockOrder(tx, orderId);
    return work(tx, await getChange(tx, id));
  });
  for (const subject of [id, conversationId]) if (subject) desk.changes.emit(subject);
  return change;
}

/** The shop may hold an order, or call it back, for reasons of its own. */
function isCustomersWish({ kind, requestedBy, conversationId }: Change): boolean {
  return kind === 'change_address' || conversationId !== null || requestedBy.startsWith('customer:');
}

/** The outcome is the task's reply. Chats are locked before the ticket, as everywhere. */
async function closeTask(tx: Database, change: Change, id: string, text: string, actor: ActorName): Promise<void> {
  const ticket = await findTicket(tx, id);
  if (!ticket) return;
  const isNews = change.state !== 'superseded' && isCustomersWish(change);
  const chats = isNews ? await lockChatsFor(tx, { ...ticket, customerId: change.customerId }) : [];
  await closeTicket(tx, id, change.state, actor);
  const { id: noteId } = await insertNote(tx, { ticketId: id, kind: 'reply', author: actor, text });
  for (const event of ['ticket_replied', 'ticket_resolved']) await auditTicket(tx, [ticket], actor, event, { noteId });
  await addMessages(
    tx,
    chats.map((chat) => ({ conversationId: chat.id, author: 'agent', text })),
  );
  if (isNews) await queueNotice(tx, id, { reply: text, resolved: true });
}

/** The 409 for a task that is no longer with staff, which names the colleague who closed it. */
export async function notWithStaff(tx: Database, { id, state, ticketId }: Change): Promise<Problem> {
  const ticket = ticketId ? await findTicket(tx, ticketId) : undefined;
  return new Problem('wrong_state', `Order change ${id} is ${state}`, { by: await colleague(tx, ticket?.resolvedBy) });
}

/** Moves it on, closes its task if it has ended, and tells a customer who was asked to wait. */
export async function moveChange(
  desk: Desk,
  tx: Database,
  { id, state: from, ticketId: earlierTicket }: Change,
  to: { state: OrderChange['state']; ticketId?: string },
  actor: ActorName,
): Promise<Change> {
  const change = await updateChange(tx, id, from, to);
  if (!change) throw new Problem('wrong_state', `Order change ${id} has moved on`);
  await auditChange(tx, change, actor);
  const { state, conversationId, followUp } = change;
  if (state === 'requested' || (state === 'with_staff' && earlierTicket)) return change;

  const text = changeView(desk, change).reply;
  if (earlierTicket) await closeTask(tx, change, earlierTicket, text, actor);
  else if (followUp && conversationId && (await lockChat(tx, conversationId)))
    await addMessages(tx, [{ conversationId, author: 'agent', text }]);
  return change;
}

export async function handToStaff(
  desk: Desk,
  tx: Database,
  change: Change,
  why: 'task' | 'task_after_failure' | 'task_if_suspicious',
  code?: string,
): Promise<Change> {
  const { id, kind, orderId, customerId, conversationId, to, shipments } = change;
  const { locale } = desk.policy.shop;
  const summary = desk.messages.changes[locale](why, about(desk, change, locale));
  const details = { changeId: id, to, shipments, code, customerAsked: isCustomersWish(change) };
  const task = { kind, subjectKey: id, orderId, customerId, conversationId, summary, details };
  const ticket = await openTicket(tx, { ...task, priority: kind === 'release_hold' ? 'normal' : 'urgent' }, 'desk');
  return moveChange(desk, tx, change, { state: 'with_staff', ticketId: ticket.id }, 'desk');
}

/** One attempt. An answer that comes after the request was given up is left to the staff who now have it. */
export async function askShopToChange(desk: Desk, id: string): Promise<void> {
  const { state, orderId, kind, to, shipments } = await getChange(desk.db, id);
  if (state !== 'requested') return;
  const answer = await desk.providers.orders.changeOrder({ key: id, orderId, kind, to, shipments });
  await workOnChange(desk, id, async (tx, change) => {
    if (change.state !== 'requested') return change;
    return answer === 'ask_staff'
      ? handToStaff(desk, tx, change, 'task')
      : moveChange(desk, tx, change, { state: answer }, 'desk');
  });
}

export async function giveUpChange(desk: Desk, id: string, code: string): Promise<void> {
  await workOnChange(desk, id, async (tx, change) =>
    change.state === 'requested' ? handToStaff(desk, tx, change, 'task_after_failure', code) : change,
  );
}

/** A person's word on a task. The same word again changes nothing. */
export async function recordChangeResult(
  desk: Desk,
  id: string,
  state: ChangeResult,
  actor: ActorName,
): Promise<OrderChange> {
  const recorded = await workOnChange(desk, id, async (tx, change) => {
    if (change.state === state) return change;
    if (change.state !== 'with_staff') throw await notWithStaff(tx, change);
    return moveChange(desk, tx, change, { state }, actor);
  });
  return changeView(desk, recorded);
}
