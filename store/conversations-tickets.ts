import { sql } from 'kysely';
import type { Ticket } from '../domain/ticket.ts';
import type { Chat } from './conversations.ts';
import type { Database } from './database.ts';
import { toJson } from './stored.ts';
import { auditTicket, toTicket } from './tickets.ts';

/** Adds to what staff will read. */
export async function reviseTicket(
  tx: Database,
  id: string,
  {
    details,
    ...fields
  }: Pick<Ticket, 'details'> & Partial<Pick<Ticket, 'orderId' | 'summary'> & { subjectKey: string }>,
): Promise<void> {
  await tx
    .updateTable('tickets')
    .set({ ...fields, details: toJson(details) })
    .where('id', '=', id)
    .execute();
}

export async function ticketsOfChat(db: Database, conversationId: string, limit: number): Promise<Ticket[]> {
  const rows = await db
    .selectFrom('tickets')
    .selectAll()
    .where('conversationId', '=', conversationId)
    .orderBy('seq', 'desc')
    .limit(limit)
    .execute();
  return rows.map(toTicket);
}

/** Keeps a chat's handover ticket in step with the chat. */
export async function updateHandoverTicket(
  tx: Database,
  conversationId: string,
  changes: { owner: string } | { status: 'resolved'; resolvedAt: Date },
): Promise<void> {
  const changed = await tx
    .updateTable('tickets')
    .set(changes)
    .where('kind', '=', 'handover')
    .where('subjectKey', '=', conversationId)
    .where('status', '=', 'open')
    .returningAll()
    .execute();
  if ('status' in changes) await auditTicket(tx, changed, 'desk', 'ticket_resolved');
}

/** A ticket's own chat, its customer's latest in the shop, and the latest of a guest who may see it. Never another channel's. */
export async function lockChatsFor(
  tx: Database,
  { customerId, conversationId, orderId, kind }: Ticket & { customerId: string },
): Promise<Chat[]> {
  const guestOrder = kind === 'handover' || kind === 'chat_failure' ? null : orderId;
  return tx
    .selectFrom('conversations')
    .selectAll()
    .where(
      sql<boolean>`id = any(${conversationId}::text || array(
        select distinct on (guest_order_id) id from conversations
        where audience = 'customer' and person_id = ${customerId} and channel is null
          and (guest_order_id is null or guest_order_id = ${guestOrder})
        order by guest_order_id, seq desc))`,
    )
    .orderBy('seq')
    .forNoKeyUpdate()
    .execute();
}
