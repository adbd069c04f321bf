import { type Generated, type Selectable, sql } from 'kysely';
import type { ActorName, StaffMember } from '../domain/staff.ts';
import type { Ticket } from '../domain/ticket.ts';
import { appendAudit } from './audit.ts';
import { type Database, type Json, type Page, type PageRequest, pageOf } from './database.ts';
import { toJson } from './stored.ts';

interface TicketsTable extends Omit<Ticket, 'id' | 'status' | 'details' | 'unanswered' | 'createdAt' | 'resolvedAt'> {
  seq: Generated<number>;
  id: Generated<string>;
  subjectKey: string;
  status: Generated<Ticket['status']>;
  details: Json<Ticket['details']>;
  unanswered: Generated<boolean>;
  createdAt: Generated<Date>;
  resolvedAt: Date | null;
}

declare module './database.ts' {
  interface Tables {
    tickets: TicketsTable;
  }
}

export function toTicket({ seq: _seq, subjectKey: _key, ...row }: Selectable<TicketsTable>): Ticket {
  return { ...row, createdAt: row.createdAt.toISOString(), resolvedAt: row.resolvedAt?.toISOString() ?? null };
}

export function auditTicket(
  tx: Database,
  tickets: readonly Pick<Ticket, 'id' | 'kind' | 'priority' | 'refundId'>[],
  actor: ActorName,
  event: string,
  data: object = {},
): Promise<void> {
  return appendAudit(
    tx,
    tickets.map(({ id, kind, priority, refundId }) => ({
      refundId,
      actor,
      event,
      data: { ticketId: id, kind, priority, ...data },
    })),
  );
}

export interface NewTicket
  extends Pick<Ticket, 'kind' | 'priority' | 'summary' | 'details'>,
    Partial<Pick<Ticket, 'customerId' | 'orderId' | 'refundId' | 'conversationId'>> {
  /** What it is about. While a ticket of this kind is open on the subject, that one is returned instead. */
  subjectKey: string;
}

export async function openTicket(
  tx: Database,
  ticket: NewTicket,
  actor: ActorName,
): Promise<Ticket & { isNew: boolean }> {
  const { isNew, ...row } = await tx
    .insertInto('tickets')
    .values({ ...ticket, details: toJson(ticket.details) })
    .onConflict((conflict) =>
      conflict.columns(['kind', 'subjectKey']).where(sql<boolean>`status = 'open'`).doUpdateSet({ kind: ticket.kind }),
    )
    .returningAll()
    // PostgreSQL leaves xmax at 0 on a row that it inserted rather than updated.
    .returning(sql<boolean>`xmax = 0`.as('isNew'))
    .executeTakeFirstOrThrow();
  if (isNew) await auditTicket(tx, [row], actor, 'ticket_opened', { orderId: row.orderId });
  return { ...toTicket(row), isNew };
}

/** Closes a refund's tickets of some kinds once their cause has passed. */
export async function resolveRefundTickets(tx: Database, refundId: string, kinds: readonly string[]): Promise<void> {
  const resolved = await tx
    .updateTable('tickets')
    .set({ status: 'resolved', resolvedAt: new Date(), resolvedBy: null })
    .where('refundId', '=', refundId)
    .where('kind', 'in', kinds)
    .where('status', '=', 'open')
    .returningAll()
    .execute();
  await auditTicket(tx, resolved, 'desk', 'ticket_resolved');
}

/** A ticket with no goods left to send is resolved. */
export async function reviseResend(tx: Database, id: string, goods: readonly object[]): Promise<void> {
  const done = goods.length === 0 && { status: 'resolved' as const, resolvedAt: new Date() };
  const revised = await tx
    .updateTable('tickets')
    .set({ details: toJson({ goods }), ...done })
    .where('id', '=', id)
    .returningAll()
    .execute();
  if (done) await auditTicket(tx, revised, 'desk', 'ticket_resolved');
}

/** The tickets about goods, which are all that the warehouse sees. */
const FOR_WAREHOUSE = sql<boolean>`(
  kind in ('receipt_overdue', 'inspection_overdue', 'suspicious_waybill', 'send_back', 'resend', 'stopped_unpaid', 'late_parcel', 'unknown_parcel')
  or kind in ('replacement_reserve', 'replacement_send', 'replacement_cancel', 'dispatch_overdue')
  or (kind = 'needs_attention' and details ->> 'cause' = 'stop_unconfirmed')
)`;

export async function findTicket(db: Database, id: string, { forWarehouse = false } = {}): Promise<Ticket | undefined> {
  const row = await db
    .selectFrom('tickets')
    .selectAll()
    .where('id', '=', id)
    .$if(forWarehouse, (query) => query.where(FOR_WAREHOUSE))
    .executeTakeFirst();
  return row && toTicket(row);
}

/** So that of two people who act at once, the second is told. */
export async function lockTicket(tx: Database, id: string): Promise<Ticket> {
  return toTicket(
    await tx.selectFrom('tickets').selectAll().where('id', '=', id).forNoKeyUpdate().executeTakeFirstOrThrow(),
  );
}

export async function setOwner(tx: Database, id: string, owner: string | null): Promise<void> {
  await tx.updateTable('tickets').set({ owner }).where('id', '=', id).execute();
}

export async function flagTicket(tx: Database, id: string, unanswered: boolean): Promise<void> {
  await tx.updateTable('tickets').set({ unanswered }).where('id', '=', id).execute();
}

/** By the database's clock, which also dates the reply that goes with it. */
export async function closeTicket(
  tx: Database,
  id: string,
  resolution: string | undefined,
  resolvedBy: ActorName,
): Promise<void> {
  await tx
    .updateTable('tickets')
    .set({ status: 'resolved', resolution, resolvedBy, resolvedAt: sql`clock_timestamp()`, unanswered: false })
    .where('id', '=', id)
    .execute();
}

/** It goes back to its owner only if they can still work on it, and stays resolved if another has taken its subject. */
export async function reopenTicket(tx: Database, ticket: Ticket, actor: ActorName): Promise<void> {
  const { numAffectedRows } = await sql`
    update tickets set status = 'open', resolved_at = null, resolved_by = null,
      owner = (select id from staff where id = owner and active and (role <> 'warehouse' or ${FOR_WAREHOUSE}))
    where id = ${ticket.id} and status = 'resolved' and not exists (
      select from tickets as other
      where other.kind = tickets.kind and other.subject_key = tickets.subject_key and other.status = 'open'
    )`.execute(tx);
  if (numAffectedRows) await auditTicket(tx, [ticket], actor, 'ticket_reopened');
}

/** Puts back in the queue what a member of staff can no longer work on. */
export async function releaseTickets(tx: Database, { id, active, role }: StaffMember, actor: ActorName): Promise<void> {
  if (active && role !== 'warehouse') return;
  const released = await tx
    .updateTable('tickets')
    .set({ owner: null })
    .where('owner', '=', id)
    .where(sql<boolean>`(status = 'open' or unanswered)`)
    .$if(active, (query) => query.where(sql<boolean>`not ${FOR_WAREHOUSE}`))
    .returningAll()
    .execute();
  await auditTicket(tx, released, actor, 'ticket_assigned', { owner: null });
}

export interface TicketFilter {
  status?: Ticket['status'];
  priority?: Ticket['priority'];
  unanswered?: boolean;
  kind?: string;
  owner?: string;
  forWarehouse?: boolean;
  customerId?: string;
  orderId?: string;
  refundId?: string;
}

export async function listTickets(
  db: Database,
  { limit, cursor, forWarehouse = false, ...filter }: TicketFilter & PageRequest,
): Promise<Page<Ticket>> {
  const rows = await db
    .selectFrom('tickets')
    .selectAll()
    .where((eb) => eb.and(filter))
    .$if(forWarehouse, (query) => query.where(FOR_WAREHOUSE))
    .$if(cursor !== undefined, (query) => query.where('seq', '<', Number(cursor)))
    .orderBy('seq', 'desc')
    .limit(limit + 1)
    .execute();
  return pageOf(rows, limit, toTicket);
}
