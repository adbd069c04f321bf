import type { Desk } from '../../cases/desk.ts';
import { workOn } from '../../cases/work.ts';
import { Problem } from '../../domain/problem.ts';
import type { ActorName } from '../../domain/staff.ts';
import { RefundTicketKind, type Ticket } from '../../domain/ticket.ts';
import { appendAudit } from '../../store/audit.ts';
import type { Database } from '../../store/database.ts';
import { findStaff } from '../../store/staff.ts';
import { findTicket, listTickets, updateOpenTicket } from '../../store/tickets.ts';
import { insertNote, notesOn } from '../../store/tickets-notes.ts';
import type { CustomerTicket, TicketNote } from '../../store/views/shop.ts';

/** Each stands for something that a refund or chat still waits for, and closing it would only hide that. */
const CLOSED_BY: Readonly<Record<string, string>> = {
  needs_attention: 'its refund resumes',
  freight_review: 'the freight claim is decided',
  freight_payout: 'the payout is recorded',
  handover: 'its chat is handed back',
};

function audit(tx: Database, ticket: Ticket, actor: ActorName, event: string, data: object = {}): Promise<void> {
  return appendAudit(tx, [{ refundId: ticket.refundId, actor, event, data: { ticketId: ticket.id, ...data } }]);
}

async function write(
  tx: Database,
  ticket: Ticket,
  kind: TicketNote['kind'],
  text: string,
  author: ActorName,
): Promise<TicketNote> {
  await audit(tx, ticket, author, kind === 'note' ? 'ticket_noted' : 'ticket_replied');
  return insertNote(tx, { ticketId: ticket.id, kind, author, text });
}

export function addNote({ db }: Desk, ticket: Ticket, text: string, actor: ActorName): Promise<TicketNote> {
  return db.transaction().execute((tx) => write(tx, ticket, 'note', text, actor));
}

export async function replyToTicket(desk: Desk, ticket: Ticket, text: string, actor: ActorName): Promise<TicketNote> {
  if (!ticket.customerId) throw new Problem('wrong_state', `Ticket ${ticket.id} has no customer to reply to`);
  if (!ticket.refundId) return desk.db.transaction().execute((tx) => write(tx, ticket, 'reply', text, actor));
  let reply: TicketNote | undefined;
  await workOn(desk, ticket.refundId, actor, async (file) => {
    file.say(text);
    reply = await write(file.tx, ticket, 'reply', text, actor);
  });
  if (!reply) throw new Error(`The reply to ${ticket.id} was not stored`);
  return reply;
}

export function assignTicket({ db }: Desk, ticket: Ticket, owner: string | null, actor: ActorName): Promise<Ticket> {
  return db.transaction().execute(async (tx) => {
    const member = owner === null ? undefined : await findStaff(tx, owner);
    if (owner !== null && !member?.active)
      throw new Problem('invalid_request', `owner: "${owner}" is not an active member of staff`);
    if (member?.role === 'warehouse' && !(await findTicket(tx, ticket.id, { forWarehouse: true })))
      throw new Problem('invalid_request', `owner: "${owner}" is in the warehouse, which cannot see this ticket`);
    const assigned = await updateOpenTicket(tx, ticket.id, { owner });
    if (!assigned) throw new Problem('wrong_state', `Ticket ${ticket.id} is resolved`);
    await audit(tx, ticket, actor, 'ticket_assigned', { owner });
    return assigned;
  });
}

export function resolveTicket(
  { db }: Desk,
  ticket: Ticket,
  resolution: string | null,
  actor: ActorName,
): Promise<Ticket> {
  if (ticket.details.changeId && ticket.status === 'open')
    throw new Problem('wrong_state', `Ticket ${ticket.id} closes by itself once its order change has a result`);
  const closedBy = CLOSED_BY[ticket.kind];
  if (closedBy && (ticket.refundId || ticket.conversationId) && ticket.status === 'open')
    throw new Problem('wrong_state', `Ticket ${ticket.id} closes by itself once ${closedBy}`);
  return db.transaction().execute(async (tx) => {
    const resolved = await updateOpenTicket(tx, ticket.id, { status: 'resolved', resolution, resolvedAt: new Date() });
    if (!resolved) throw new Problem('wrong_state', `Ticket ${ticket.id} is resolved already`);
    await audit(tx, ticket, actor, 'ticket_resolved');
    return resolved;
  });
}

/** Those whose number the customer was given, or that they asked for in a chat. */
function isKnownToCustomer({ kind, conversationId }: Ticket): boolean {
  if (RefundTicketKind.safeParse(kind).success) return kind === 'dispute' || kind === 'needs_attention';
  return conversationId !== null;
}

export async function ticketsOfCustomer({ db }: Desk, customerId: string): Promise<CustomerTicket[]> {
  const { items } = await listTickets(db, { customerId, limit: 200 });
  const notes = await notesOn(
    db,
    items.map(({ id }) => id),
  );
  return items.flatMap((ticket) => {
    const replies = notes.filter(({ ticketId, kind }) => ticketId === ticket.id && kind === 'reply');
    // With no refund's thread to carry it, a reply can only be read here.
    return isKnownToCustomer(ticket) || (!ticket.refundId && replies.length > 0) ? [{ ...ticket, replies }] : [];
  });
}
