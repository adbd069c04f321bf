import { type Generated, sql } from 'kysely';
import { COMMAND_BODIES, type Command, type CommandType } from '../domain/command.ts';
import type { ProblemCode } from '../domain/problem.ts';
import type { ActorName } from '../domain/staff.ts';
import type { Database, Json } from './database.ts';
import { fromStored, readableOf, toJson, toStored } from './stored.ts';

export interface Refusal {
  code: ProblemCode;
  detail: string;
}

interface CommandsTable {
  id: string;
  refundId: string;
  type: CommandType;
  body: Json<unknown>;
  actor: ActorName;
  createdAt: Generated<Date>;
  deliveredAt: Generated<Date>;
  handledAt: Date | null;
  refusal: Json<Refusal> | null;
}

declare module './database.ts' {
  interface Tables {
    commands: CommandsTable;
  }
}

export interface StoredCommand {
  id: string;
  refundId: string;
  actor: ActorName;
  command: Command;
}

function toCommand(row: {
  id: string;
  refundId: string;
  actor: ActorName;
  type: CommandType;
  body: unknown;
}): StoredCommand {
  const command = { type: row.type, body: fromStored<unknown>(COMMAND_BODIES[row.type], row.body) } as Command;
  return { id: row.id, refundId: row.refundId, actor: row.actor, command };
}

/** Inserting the same id again changes nothing. */
export async function insertCommand(db: Database, { command, ...row }: StoredCommand): Promise<void> {
  await db
    .insertInto('commands')
    .values({ ...row, type: command.type, body: toStored(COMMAND_BODIES[command.type], command.body) })
    .onConflict((conflict) => conflict.doNothing())
    .execute();
}

export async function findCommand(db: Database, id: string): Promise<StoredCommand | undefined> {
  const row = await db.selectFrom('commands').selectAll().where('id', '=', id).executeTakeFirst();
  return row && toCommand(row);
}

/** Who sent the last command of this type, if the refund has carried out none of another since. */
export async function lastSenderOf(db: Database, refundId: string, type: CommandType): Promise<ActorName | undefined> {
  const last = await db
    .selectFrom('commands')
    .select(['type', 'actor'])
    .where('refundId', '=', refundId)
    .where('handledAt', 'is not', null)
    .where('refusal', 'is', null)
    .orderBy('handledAt', 'desc')
    .executeTakeFirst();
  return last?.type === type ? last.actor : undefined;
}

/** Marks a command handled; false if it was already. */
export async function takeCommand(tx: Database, id: string): Promise<boolean> {
  const taken = await tx
    .updateTable('commands')
    .set({ handledAt: new Date() })
    .where('id', '=', id)
    .where('handledAt', 'is', null)
    .returning('id')
    .executeTakeFirst();
  return taken !== undefined;
}

export async function refuseCommand(tx: Database, id: string, refusal: Refusal): Promise<void> {
  await tx
    .updateTable('commands')
    .set({ handledAt: new Date(), refusal: toJson(refusal) })
    .where('id', '=', id)
    .execute();
}

/** One read, so that a refund found at rest is at rest after this command. */
export function outcomeOf(
  db: Database,
  id: string,
): Promise<{ handledAt: Date | null; refusal: Refusal | null; busy: boolean }> {
  return db
    .selectFrom('commands')
    .innerJoin('refunds', 'refunds.id', 'commands.refundId')
    .select(['commands.handledAt', 'commands.refusal', 'refunds.busy'])
    .where('commands.id', '=', id)
    .executeTakeFirstOrThrow();
}

/**
 * Unhandled commands that are due another delivery, oldest first. The gap grows with a command's age, since Temporal
 * keeps each signal until a worker takes it, and an outage must not fill the history with copies.
 */
export async function takeUndelivered(db: Database, firstGapMs: number, limit: number): Promise<StoredCommand[]> {
  const due = db
    .selectFrom('commands')
    .select('id')
    .where('handledAt', 'is', null)
    .where(
      sql<boolean>`now() - delivered_at > greatest(${firstGapMs} * interval '1 millisecond', least(delivered_at - created_at, interval '10 minutes'))`,
    )
    .orderBy('deliveredAt')
    .limit(limit)
    .forUpdate()
    .skipLocked();
  const rows = await db
    .updateTable('commands')
    .set({ deliveredAt: sql`now()` })
    .where('id', 'in', due)
    .returningAll()
    .execute();
  return readableOf(
    rows.sort((a, b) => a.createdAt.getTime() - b.createdAt.getTime()),
    toCommand,
  );
}

/** Has the next sweep deliver a command that nobody has signalled. */
export async function deliverNext(db: Database, id: string): Promise<void> {
  await db
    .updateTable('commands')
    .set({ deliveredAt: new Date(0) })
    .where('id', '=', id)
    .execute();
}
