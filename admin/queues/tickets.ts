import { createHash } from 'node:crypto';
import type { Desk } from '../../cases/desk.ts';
import { requireOwnOrder } from '../../cases/runs/submit.ts';
import { notFound, Problem } from '../../domain/problem.ts';
import type { ActorName } from '../../domain/staff.ts';
import { RefundTicketKind, type Ticket, type TicketRequest } from '../../domain/ticket.ts';
import { closedBy } from '../../domain/ticket-causes.ts';
import { listChats } from '../../store/conversations.ts';
import { findCustomer } from '../../store/customers.ts';
import { once } from '../../store/once.ts';
import { colleague, holdStaff } from '../../store/staff.ts';
import {
  auditTicket,
  closeTicket,
  findTicket,
  listTickets,
  lockTicket,
  openTicket,
  setOwner,
} from '../../store/tickets.ts';
import { findNote, notesOn } from '../../store/tickets-notes.ts';
import { queueNotice } from '../../store/tickets-notices.ts';
import type { CustomerTicket, TicketNote } from '../../store/views/shop.ts';
import { type Sender, takeAnswer, withCustomer, write } from './ticket-talk.ts';

const SUMMARY_LENGTH = 120;

async function requireCustomer({ db, providers: { orderCheck: shop } }: Desk, customerId: string): Promise<void> {
  const known =
    (await findCustomer(db, customerId)) ??
    (await listChats(db, { customerId, limit: 1 })).items[0] ??
    (await shop.listOrders(customerId, 1))[0] ??
    (await shop.findCustomer(customerId));
  if (!known) throw notFound('customer', customerId);
}

/** While it is open, the same words about the same order give the same ticket. */
export async function raiseTicket(desk: Desk, request: TicketRequest, actor: ActorName): Promise<Ticket> {
  const { customerId, kind, orderId, text, priority = 'normal' } = request;
  await (orderId ? requireOwnOrder(desk, customerId, request) : requireCustomer(desk, customerId));
  const subjectKey = createHash('sha256')
    .update(JSON.stringify([customerId, orderId, text]))
    .digest('hex');
  const characters = [...text.trim().replace(/\s+/g, ' ')];
  const summary = characters.slice(0, SUMMARY_LENGTH).join('') + (characters.length > SUMMARY_LENGTH ? '…' : '');
  const ticket = { kind, subjectKey, priority, summary, details: { text, openedBy: actor }, customerId, orderId };
  return desk.db.transaction().execute((tx) => openTicket(tx, ticket, actor));
}

export function addNote({ db }: Desk, ticket: Ticket, text: string, { actor, digest }: Sender): Promise<TicketNote> {
  return db
    .transaction()
    .execute(async (tx) => findNote(tx, await once(tx, digest, () => write(tx, ticket, 'note', text, actor))));
}

function requireCustomerOn({ id, customerId }: Ticket): void {
  if (!customerId) throw new Problem('wrong_state', `Ticket ${id} has no customer to reply to`);
}

export async function replyToTicket(desk: Desk, ticket: Ticket, text: string, sender: Sender): Promise<TicketNote> {
  requireCustomerOn(ticket);
  const id = await withCustomer(desk, ticket, sender, async (tx, tell) => {
    await tell((t) => t('ticket_reply', { ticket: ticket.id, text }));
    const noteId = await write(tx, ticket, 'reply', text, sender.actor);
    await queueNotice(tx, ticket.id, { reply: text });
    return noteId;
  });
  return findNote(desk.db, id);
}

/** `from` is the owner that the caller saw, so that nobody takes a ticket from a colleague unawares. */
export function assignTicket(
  { db }: Desk,
  { id }: Ticket,
  { owner, from }: { owner: string | null; from?: string | null },
  actor: ActorName,
): Promise<Ticket> {
  return db.transaction().execute(async (tx) => {
    const member = owner === null ? undefined : await holdStaff(tx, owner);
    if (owner !== null && !member?.active)
      throw new Problem('invalid_request', `owner: "${owner}" is not an active member of staff`);
    if (member?.role === 'warehouse' && !(await findTicket(tx, id, { forWarehouse: true })))
      throw new Problem('invalid_request', `owner: "${owner}" is in the warehouse, which cannot see this ticket`);
    const ticket = await lockTicket(tx, id);
    if (ticket.status === 'resolved')
      throw new Problem('wrong_state', `Ticket ${id} is resolved`, { by: await colleague(tx, ticket.resolvedBy) });
    if (ticket.owner === owner) return ticket;
    if (from !== undefined && ticket.owner !== from)
      throw new Problem('wrong_state', `Ticket ${id} has another owner by now`, {
        by: await colleague(tx, ticket.owner && `staff:${ticket.owner}`),
      });
    await setOwner(tx, id, owner);
    await auditTicket(tx, [ticket], actor, 'ticket_assigned', { owner });
    return { ...ticket, owner };
  });
}

/** Those whose number the customer was given, that they asked for, or that staff have written to them on. */
function isKnownToCustomer({ kind, conversationId, details }: Ticket, notes: readonly TicketNote[]): boolean {
  if (notes.some((note) => note.kind === 'reply')) return true;
  if (RefundTicketKind.safeParse(kind).success) return ['dispute', 'needs_attention', 'send_back'].includes(kind);
  return conversationId !== null || details.openedBy !== undefined || details.customerAsked === true;
}

/** `resolution` stays with staff. A customer who knows of the ticket is told, with `reply` if there is one. */
export async function resolveTicket(
  desk: Desk,
  ticket: Ticket,
  { resolution, reply }: { resolution?: string; reply?: string },
  sender: Sender,
): Promise<Ticket> {
  const { id } = ticket;
  const cause = ticket.status === 'open' && closedBy(ticket);
  if (cause) throw new Problem('wrong_state', `Ticket ${id} closes by itself once ${cause}`);
  if (reply) requireCustomerOn(ticket);
  const tells = ticket.customerId && (reply || isKnownToCustomer(ticket, await notesOn(desk.db, [id])));
  await withCustomer(desk, tells ? ticket : { ...ticket, customerId: null }, sender, async (tx, tell) => {
    const { status, unanswered, resolvedBy } = await lockTicket(tx, id);
    if (status === 'resolved' && !unanswered)
      throw new Problem('wrong_state', `Ticket ${id} is resolved already`, { by: await colleague(tx, resolvedBy) });
    await closeTicket(tx, id, resolution, sender.actor);
    const noteId = reply && Number(await write(tx, ticket, 'reply', reply, sender.actor));
    await auditTicket(tx, [ticket], sender.actor, 'ticket_resolved', { noteId });
    if (!tells) return id;
    await tell((t) => [t('ticket_resolved', { ticket: id }), ...(reply ? [reply] : [])].join('\n'));
    await queueNotice(tx, id, { reply, resolved: true });
    return id;
  });
  return (await findTicket(desk.db, id)) ?? ticket;
}

export async function ticketsOfCustomer({ db }: Desk, customerId: string): Promise<CustomerTicket[]> {
  const { items } = await listTickets(db, { customerId, limit: 200 });
  const notes = await notesOn(
    db,
    items.map(({ id }) => id),
  );
  return items.flatMap((ticket) => {
    const own = notes.filter(({ ticketId }) => ticketId === ticket.id);
    if (!isKnownToCustomer(ticket, own)) return [];
    const replies = own.filter(({ kind }) => kind === 'reply');
    const { resolvedAt } = ticket;
    const outcome = replies.findLast(({ createdAt }) => resolvedAt !== null && createdAt >= resolvedAt)?.text ?? null;
    return [{ ...ticket, replies, answers: own.filter(({ kind }) => kind === 'answer'), outcome }];
  });
}

export async function answerTicket(
  { db }: Desk,
  { customerId, ticketId, text }: { customerId: string; ticketId: string; text: string },
  sender: Sender,
): Promise<TicketNote> {
  const ticket = await findTicket(db, ticketId);
  if (ticket?.customerId !== customerId || !isKnownToCustomer(ticket, await notesOn(db, [ticketId])))
    throw notFound('ticket', ticketId);
  return db.transaction().execute((tx) => takeAnswer(tx, ticket, text, sender));
}
