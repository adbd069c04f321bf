import { type Generated, type Selectable, sql } from 'kysely';
import { ChannelEvent, SessionState } from '../domain/channel.ts';
import type { Database, Json } from './database.ts';
import { fromStored, readableOf, toStored } from './stored.ts';
import { fromNow } from './turns.ts';

interface SessionsTable {
  id: Generated<number>;
  channel: string;
  account: string;
  sender: string;
  conversationId: string | null;
  queuedThrough: Generated<number>;
  repliesLeft: Generated<number>;
  openUntil: Generated<Date>;
  /** Written as JSON text. */
  state: Generated<unknown>;
  failures: Generated<number>;
  failure: string | null;
  leasedUntil: Generated<Date>;
}

declare module './database.ts' {
  interface Tables {
    channelSessions: SessionsTable;
    channelInbox: {
      channel: string;
      id: string;
      seq: Generated<number>;
      sessionId: number;
      event: Json<unknown> | null;
      sentAt: Date;
      receivedAt: Date;
    };
  }
}

/** One sender at one account. A worker leases it, so its messages are handled and answered in turn. */
export type Session = Omit<Selectable<SessionsTable>, 'state'> & { state: SessionState };

export interface Arrival {
  seq: number;
  event: ChannelEvent;
  sentAt: Date;
  receivedAt: Date;
}

/** An id that has been seen is dropped. */
export async function addToInbox(
  tx: Database,
  at: Pick<Session, 'channel' | 'account' | 'sender'>,
  { id, event, sentAt }: { id: string } & Pick<Arrival, 'event' | 'sentAt'>,
): Promise<void> {
  const session = await tx
    .insertInto('channelSessions')
    .values(at)
    .onConflict((conflict) => conflict.columns(['channel', 'sender', 'account']).doUpdateSet({ sender: at.sender }))
    .returning('id')
    .executeTakeFirstOrThrow();
  await tx
    .insertInto('channelInbox')
    .values({
      channel: at.channel,
      id,
      sessionId: session.id,
      event: toStored(ChannelEvent, event),
      sentAt,
      receivedAt: new Date(),
    })
    .onConflict((conflict) => conflict.doNothing())
    .execute();
}

/** Those with something to handle, or with something to send while the channel allows it. */
export async function takeDueSessions(
  db: Database,
  channel: string,
  limit: number,
  leaseMs: number,
): Promise<Session[]> {
  const wanted = sql<number>`(
    select session_id from channel_inbox where event is not null
    union all
    select id from channel_sessions as open where replies_left > 0 and open_until > now() and (
      state #> '{outbox,0}' is not null
      or exists (select from conversation_messages where conversation_id = open.conversation_id and id > queued_through)
      or exists (
        select from refunds join refund_messages as said on said.refund_id = refunds.id
        where refunds.conversation_id = open.conversation_id and said.id > (
          select coalesce(max(refund_message_id), 0) from conversation_messages where refund_id = refunds.id
        )
      )
    )
  )`;
  const due = db
    .selectFrom('channelSessions')
    .select('id')
    .where('channel', '=', channel)
    .where('leasedUntil', '<=', fromNow(0))
    .where(sql<boolean>`id in ${wanted}`)
    .orderBy('leasedUntil')
    .limit(limit)
    .forNoKeyUpdate()
    .skipLocked();
  const rows = await db
    .updateTable('channelSessions')
    .set({ leasedUntil: fromNow(leaseMs) })
    .where('id', 'in', due)
    .returningAll()
    .execute();
  return readableOf(rows, (row) => ({ ...row, state: fromStored(SessionState, row.state) }));
}

export async function inboxOf(db: Database, sessionId: number, limit: number): Promise<Arrival[]> {
  const rows = await db
    .selectFrom('channelInbox')
    .select(['seq', 'event', 'sentAt', 'receivedAt'])
    .where('sessionId', '=', sessionId)
    .where('event', 'is not', null)
    .orderBy('seq')
    .limit(limit)
    .execute();
  return rows.map((row) => ({ ...row, event: fromStored(ChannelEvent, row.event) }));
}

/** Keeps the session for `leaseMs` more, and in the same statement marks the arrival that brought it to this state. */
export async function saveSession(db: Database, session: Session, leaseMs: number, handled = 0): Promise<void> {
  const { id, conversationId, queuedThrough, repliesLeft, openUntil, failures, failure } = session;
  const state = toStored(SessionState, session.state);
  await db
    .with('handled', (query) =>
      query.updateTable('channelInbox').set({ event: null }).where('sessionId', '=', id).where('seq', '=', handled),
    )
    .updateTable('channelSessions')
    .set({
      conversationId,
      queuedThrough,
      repliesLeft,
      openUntil,
      failures,
      failure,
      state,
      leasedUntil: fromNow(leaseMs),
    })
    .where('id', '=', id)
    .execute();
}

/** Leaves all else as it was last saved. */
export async function postponeSession(
  db: Database,
  { id, failures }: Session,
  forMs: number,
  failure: string,
): Promise<void> {
  await db
    .updateTable('channelSessions')
    .set({ failures: failures + 1, failure, leasedUntil: fromNow(forMs) })
    .where('id', '=', id)
    .execute();
}

/** What keeps failing, for a diagnosis. */
export async function channelFailures(db: Database, channel: string): Promise<string[]> {
  const { rows } = await sql<{ failure: string }>`
    select failure from channel_accounts where channel = ${channel} and failure is not null
    union all
    select failure from channel_sessions where channel = ${channel} and failures > 1 and leased_until > now()
    limit 1000`.execute(db);
  return rows.map(({ failure }) => failure);
}

/** Forgets old ids, lapsed links, and strangers with what they typed. */
export async function pruneChannels(db: Database, olderThanMs: number): Promise<void> {
  const before = fromNow(-olderThanMs);
  await db.deleteFrom('channelInbox').where('receivedAt', '<', before).execute();
  await db.deleteFrom('channelLinks').where('expiresAt', '<', fromNow(0)).execute();
  await sql`
    delete from channel_sessions as idle where open_until < ${before}
      and not exists (select from channel_inbox where session_id = idle.id)
      and not exists (select from channel_links where channel = idle.channel and sender = idle.sender)`.execute(db);
}
