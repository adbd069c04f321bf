import { type RawBuilder, sql } from 'kysely';
import { type Database, rowsOf } from './database.ts';

/** Removes up to `limit` things that have not been needed since `cutoff`, and says how many. */
export type Pruning = (db: Database, cutoff: Date, limit: number) => Promise<number>;

function unfinished(refund: string, cutoff: Date): RawBuilder<boolean> {
  const of = (column: string): RawBuilder<unknown> => sql.ref(`${refund}.${column}`);
  return sql`(
    ${of('live')} or ${of('updatedAt')} >= ${cutoff}
    or exists (select from payouts where refund_id = ${of('id')} and state not in ('paid', 'withheld'))
    or exists (select from commands where refund_id = ${of('id')} and handled_at is null)
  )`;
}

function hasTicket(column: string, value: string, cutoff: Date): RawBuilder<boolean> {
  return sql`exists (
    select from tickets where ${sql.ref(`tickets.${column}`)} = ${sql.ref(value)}
      and (tickets.status = 'open' or resolved_at >= ${cutoff})
  )`;
}

/** Whoever works on an order reads its earlier cases too. It judges a row of `refunds`. */
function caseInUse(cutoff: Date): RawBuilder<boolean> {
  return sql`(
    ${unfinished('refunds', cutoff)}
    or ${hasTicket('refundId', 'refunds.id', cutoff)} or ${hasTicket('orderId', 'refunds.orderId', cutoff)}
    or exists (select from chargebacks where order_id = refunds.order_id and (state = 'open' or updated_at >= ${cutoff}))
    or exists (select from refunds as other where other.order_id = refunds.order_id and ${unfinished('other', cutoff)})
  )`;
}

/** It judges a row of `conversations`. */
function chatInUse(cutoff: Date): RawBuilder<boolean> {
  return sql`(
    conversations.status <> 'agent' or conversations.updated_at >= ${cutoff}
    or exists (select from conversation_turns where conversation_id = conversations.id and not closed)
    or ${hasTicket('conversationId', 'conversations.id', cutoff)}
  )`;
}

function chatIsOver(cutoff: Date): RawBuilder<boolean> {
  return sql`not ${chatInUse(cutoff)}
    and not exists (select from refunds where conversation_id = conversations.id and ${caseInUse(cutoff)})`;
}

/** For a table whose rows each belong to a refund. */
function ofEndedCases(table: string, only: (cutoff: Date) => RawBuilder<unknown>, key = 'id'): Pruning {
  return async (db, cutoff, limit) => {
    const { numAffectedRows } = await sql`
      delete from ${sql.table(table)} where ${sql.ref(key)} in (
        select ${sql.ref(`old.${key}`)} from ${sql.table(table)} as old join refunds on refunds.id = old.refund_id
        where ${only(cutoff)} and not ${caseInUse(cutoff)}
          and not exists (select from conversations where id = refunds.conversation_id and ${chatInUse(cutoff)})
        limit ${limit} for update of refunds skip locked
      )`.execute(db);
    return Number(numAffectedRows);
  };
}

const madeBefore = (cutoff: Date): RawBuilder<boolean> => sql`old.created_at < ${cutoff}`;

export const prunePhotos = ofEndedCases('evidence', madeBefore);
export const pruneThreads = ofEndedCases('refund_messages', madeBefore);
export const pruneCommands = ofEndedCases('commands', madeBefore);
export const pruneNotices = ofEndedCases('notices', madeBefore);
export const pruneBriefs = ofEndedCases('briefs', () => sql`true`, 'quote_id');

/** The turn stays, since its messages hang on it. */
export const pruneTraces: Pruning = async (db, cutoff, limit) => {
  const { numAffectedRows } = await sql`
    update conversation_turns set traced = false, state = state - array['steps', 'skills', 'blocked', 'sources', 'progress']
    where id in (
      select old.id from conversation_turns as old join conversations on conversations.id = old.conversation_id
      where traced and ${madeBefore(cutoff)} and ${chatIsOver(cutoff)} limit ${limit}
    )`.execute(db);
  return Number(numAffectedRows);
};

/** A chat that a refund or a ticket names stays, empty, so that their links still open. */
export const pruneChats: Pruning = (db, cutoff, limit) =>
  db.transaction().execute(async (tx) => {
    const named = sql`(
      exists (select from refunds where conversation_id = conversations.id)
      or exists (select from tickets where conversation_id = conversations.id)
    )`;
    // The lock holds back a message that comes just now, or lets us see that it has come.
    const chats = await rowsOf<{ id: string }>(
      tx,
      sql`select id from conversations where updated_at < ${cutoff} and ${chatIsOver(cutoff)}
          and (not ${named} or exists (select from conversation_messages where conversation_id = conversations.id))
        limit ${limit} for update of conversations skip locked`,
    );
    const ids = chats.map(({ id }) => id);
    await sql`delete from conversation_messages where conversation_id = any(${ids})`.execute(tx);
    await sql`delete from conversation_turns where conversation_id = any(${ids})`.execute(tx);
    await sql`delete from conversations where id = any(${ids}) and not ${named}`.execute(tx);
    await sql`update conversations set title = '', focus = '{}' where id = any(${ids})`.execute(tx);
    return ids.length;
  });
