import { type Generated, type Selectable, sql } from 'kysely';
import type { Database } from './database.ts';
import { fromNow } from './turns.ts';

/** What a customer has yet to be told of a ticket, outside the chat. A row goes once they have been, or cannot be. */
interface TicketNoticesTable {
  id: Generated<string>;
  ticketId: string;
  replies: string[];
  resolved: boolean;
  /** The way that was last tried. */
  via: Generated<'sms' | 'email'>;
  attempts: Generated<number>;
  firstTriedAt: Date | null;
  dueAt: Date;
}

declare module './database.ts' {
  interface Tables {
    ticketNotices: TicketNoticesTable;
  }
}

export type TicketNotice = Selectable<TicketNoticesTable>;

/** A customer who is in the chat has this long to answer, and then gets no notice. */
const GRACE_MS = 120_000;

/** It joins a notice that is still waiting, so that several replies in a row make one message. */
export async function queueNotice(
  tx: Database,
  ticketId: string,
  { reply, resolved = false }: { reply?: string; resolved?: boolean },
): Promise<void> {
  await tx
    .insertInto('ticketNotices')
    .values({ ticketId, replies: reply ? [reply] : [], resolved, dueAt: fromNow(GRACE_MS) })
    .onConflict((conflict) =>
      conflict.column('ticketId').where(sql<boolean>`attempts = 0`).doUpdateSet({
        replies: sql`ticket_notices.replies || excluded.replies`,
        resolved: sql`ticket_notices.resolved or excluded.resolved`,
      }),
    )
    .execute();
}

/** Silent in a chat for this long, they may have left it. */
const AWAY_MS = 300_000;

/** For staff's reply in a chat that was handed over. */
export async function queueNoticeIfAway(tx: Database, conversationId: string, reply: string): Promise<void> {
  const { rows } = await sql<{ id: string }>`
    select id from tickets where kind = 'handover' and subject_key = ${conversationId} and status = 'open'
      and not exists (
        select from conversation_messages
        where conversation_id = ${conversationId} and author = 'customer' and created_at > ${fromNow(-AWAY_MS)})`.execute(
    tx,
  );
  for (const { id } of rows) await queueNotice(tx, id, { reply });
}

/** Takes one that is due for `leaseMs`. If its worker dies, another takes it after that. */
export function takeDueNotice(db: Database, leaseMs: number): Promise<TicketNotice | undefined> {
  return db
    .updateTable('ticketNotices')
    .set((eb) => ({
      dueAt: fromNow(leaseMs),
      attempts: eb('attempts', '+', 1),
      firstTriedAt: sql`coalesce(first_tried_at, now())`,
    }))
    .where('id', '=', (eb) =>
      eb.selectFrom('ticketNotices').select('id').where('dueAt', '<=', fromNow(0)).limit(1).forUpdate().skipLocked(),
    )
    .returningAll()
    .executeTakeFirst();
}

/** Whether it is a handover in whose chat the customer has written after staff. */
export async function hasChatAnswer(db: Database, ticketId: string): Promise<boolean> {
  const { rows } = await sql`
    select from tickets join lateral (
      select author from conversation_messages
      where conversation_id = tickets.conversation_id and author in ('customer', 'staff') order by id desc limit 1
    ) as last on last.author = 'customer'
    where tickets.id = ${ticketId} and tickets.kind = 'handover'`.execute(db);
  return rows.length > 0;
}

export async function turnToEmail(db: Database, id: string): Promise<void> {
  await db.updateTable('ticketNotices').set({ via: 'email' }).where('id', '=', id).execute();
}

export async function postponeNotice(db: Database, id: string, forMs: number): Promise<void> {
  await db
    .updateTable('ticketNotices')
    .set({ dueAt: fromNow(forMs) })
    .where('id', '=', id)
    .execute();
}

/** False if it had gone already. */
export async function dropNotices(tx: Database, which: { id: string } | { ticketId: string }): Promise<boolean> {
  const { numDeletedRows } = await tx
    .deleteFrom('ticketNotices')
    .where((eb) => eb.and(which))
    .executeTakeFirst();
  return numDeletedRows > 0n;
}
