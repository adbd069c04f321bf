import { type Generated, type Selectable, sql } from 'kysely';
import { type Turn, TurnState } from '../domain/conversation-turn.ts';
import { type Database, type Json, type Page, type PageRequest, pageOf } from './database.ts';
import { fromStored, toStored } from './stored.ts';

interface TurnsTable {
  id: string;
  seq: Generated<number>;
  conversationId: string;
  idempotencyKey: string | null;
  version: Generated<number>;
  state: Json<unknown>;
  about: Generated<string[]>;
  createdAt: Generated<Date>;
  signalledAt: Generated<Date>;
  repliedAt: Date | null;
  /** Nothing is left to do, not even after the reply. */
  closed: Generated<boolean>;
  /** False once retention has removed its steps. */
  traced: Generated<boolean>;
}

declare module './database.ts' {
  interface Tables {
    conversationTurns: TurnsTable;
  }
}

function toTurn({ id, conversationId, version, state, createdAt, repliedAt }: Selectable<TurnsTable>): Turn {
  return { id, conversationId, version, createdAt, repliedAt, state: fromStored(TurnState, state) };
}

export async function insertTurn(tx: Database, turn: Turn, idempotencyKey?: string): Promise<void> {
  await tx
    .insertInto('conversationTurns')
    .values({ ...turn, state: toStored(TurnState, turn.state), idempotencyKey, closed: turn.repliedAt !== null })
    .execute();
}

export async function findTurn(
  db: Database,
  by: { id: string } | { conversationId: string; idempotencyKey: string },
): Promise<Turn | undefined> {
  const row = await db
    .selectFrom('conversationTurns')
    .selectAll()
    .where((eb) => eb.and(by))
    .executeTakeFirst();
  return row && toTurn(row);
}

/** Has the agent answer messages that were left to staff. The conversation must be locked. */
export async function reopenTurns(tx: Database, ids: readonly string[]): Promise<void> {
  if (ids.length > 0)
    await tx
      .updateTable('conversationTurns')
      .set({ repliedAt: null, closed: false })
      .where('id', 'in', ids)
      .where('version', '=', 0)
      .execute();
}

/** Messages are answered in the order that they came. */
export async function oldestOpenTurn(db: Database, conversationId: string): Promise<Turn | undefined> {
  const row = await db
    .selectFrom('conversationTurns')
    .selectAll()
    .where('conversationId', '=', conversationId)
    .where('closed', '=', false)
    .orderBy('seq')
    .limit(1)
    .executeTakeFirst();
  return row && toTurn(row);
}

export async function countUnanswered(db: Database, conversationId: string): Promise<number> {
  const { count } = await db
    .selectFrom('conversationTurns')
    .select((eb) => eb.fn.countAll<number>().as('count'))
    .where('conversationId', '=', conversationId)
    .where('closed', '=', false)
    .where('repliedAt', 'is', null)
    .executeTakeFirstOrThrow();
  return count;
}

/** A compare-and-set. False if another attempt at the same step got there first. */
export async function advanceTurn(
  db: Database,
  { id, version, state, repliedAt }: Turn,
  closed?: boolean,
): Promise<boolean> {
  const row = await db
    .updateTable('conversationTurns')
    .set({ version: version + 1, state: toStored(TurnState, state), about: state.about, repliedAt, closed })
    .where('id', '=', id)
    .where('version', '=', version)
    .returning('id')
    .executeTakeFirst();
  return row !== undefined;
}

export async function closeTurn(db: Database, id: string): Promise<void> {
  await db.updateTable('conversationTurns').set({ closed: true }).where('id', '=', id).execute();
}

export async function listTurns(db: Database, id: string, { limit, cursor }: PageRequest): Promise<Page<Turn>> {
  const rows = await db
    .selectFrom('conversationTurns')
    .selectAll()
    .where('conversationId', '=', id)
    .where('traced', '=', true)
    .$if(cursor !== undefined, (query) => query.where('seq', '<', Number(cursor)))
    .orderBy('seq', 'desc')
    .limit(limit + 1)
    .execute();
  return pageOf(rows, limit, toTurn);
}

/** Conversations with a turn that has been open for a while. Taking them marks them, so that workers share the work. */
export async function takeUnanswered(db: Database, olderThanMs: number, limit: number): Promise<string[]> {
  const due = db
    .selectFrom('conversationTurns')
    .select('id')
    .where('closed', '=', false)
    .where('signalledAt', '<', new Date(Date.now() - olderThanMs))
    // The gap grows with a turn's age: a signal undoes a slow run's attempt to continue as new.
    .where(sql<boolean>`now() - signalled_at > least(signalled_at - created_at, interval '5 minutes')`)
    .orderBy('signalledAt')
    .limit(limit)
    .forNoKeyUpdate()
    .skipLocked();
  const rows = await db
    .updateTable('conversationTurns')
    .set({ signalledAt: new Date() })
    .where('id', 'in', due)
    .returning('conversationId')
    .execute();
  return [...new Set(rows.map((row) => row.conversationId))];
}
