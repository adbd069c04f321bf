import { type Generated, type Insertable, type QueryCreator, type Selectable, sql } from 'kysely';
import { isBusy, isLive, nextAlarm, type Refund } from '../domain/refund.ts';
import { type Lookup, RefundState } from '../domain/refund-state.ts';
import type { AttentionCause, RefundStatus } from '../domain/status.ts';
import { type AuditEntry, auditRows } from './audit.ts';
import { type Database, type Json, type Page, type PageRequest, pageOf, type Tables } from './database.ts';
import { fromStored, readableOf, toStored } from './stored.ts';
import type { ThreadEntry } from './thread.ts';

interface RefundsTable extends Omit<Refund, 'state'> {
  seq: Generated<number>;
  idempotencyKey: string | null;
  requestHash: string;
  state: Json<unknown>;
  busy: boolean;
  live: boolean;
  attentionCause: AttentionCause | null;
  reason: string | null;
  total: number | null;
  currency: string | null;
  waybill: string | null;
  nextAlarmAt: Date | null;
  sweptAt: Generated<Date>;
}

declare module './database.ts' {
  interface Tables {
    refunds: RefundsTable;
  }
}

export function toRefund(row: Selectable<RefundsTable>): Refund {
  const { id, workflowId, runId, version, customerId, orderId, conversationId, openedBy, policyVersion } = row;
  const { status, statusSince, createdAt, updatedAt } = row;
  const identity = { id, workflowId, runId, version, customerId, orderId, conversationId, openedBy, policyVersion };
  return { ...identity, status, statusSince, createdAt, updatedAt, state: fromStored(RefundState, row.state) };
}

type Fixed = 'id' | 'workflowId' | 'customerId' | 'openedBy' | 'createdAt' | 'requestHash';

function changingColumns(refund: Refund): Omit<Insertable<RefundsTable>, Fixed> {
  const { runId, version, orderId, conversationId, policyVersion, status, statusSince, updatedAt } = refund;
  const { attention, quoted, trip, alarms } = refund.state;
  const alarm = nextAlarm(alarms);
  return {
    runId,
    version,
    orderId,
    conversationId,
    policyVersion,
    status,
    statusSince,
    updatedAt,
    state: toStored(RefundState, refund.state),
    busy: isBusy(refund),
    live: isLive(refund),
    nextAlarmAt: alarm ? new Date(alarm.at) : null,
    attentionCause: attention?.cause ?? null,
    reason: quoted?.reason ?? null,
    total: quoted?.terms.total ?? null,
    currency: quoted?.terms.currency ?? null,
    waybill: trip.shipment?.trackingNumber ?? trip.booking?.trackingNumber ?? null,
  };
}

/** What makes a second request the same as a first. */
export interface Origin {
  idempotencyKey: string | null;
  requestHash: string;
}

/** False if a refund with the same id, workflow or idempotency key is there already. */
export async function insertRefund(db: Database, refund: Refund, origin: Origin): Promise<boolean> {
  const inserted = await db
    .insertInto('refunds')
    .values({ ...refund, ...changingColumns(refund), ...origin })
    .onConflict((conflict) => conflict.doNothing())
    .returning('id')
    .executeTakeFirst();
  return inserted !== undefined;
}

export async function findByOrigin(
  db: Database,
  origin: { workflowId: string } | { customerId: string; idempotencyKey: string },
): Promise<{ refund: Refund; requestHash: string } | undefined> {
  const row = await db
    .selectFrom('refunds')
    .selectAll()
    .where((eb) => eb.and(origin))
    .executeTakeFirst();
  return row && { refund: toRefund(row), requestHash: row.requestHash };
}

export async function findRefund(db: Database, id: string): Promise<Refund | undefined> {
  const row = await db.selectFrom('refunds').selectAll().where('id', '=', id).executeTakeFirst();
  return row && toRefund(row);
}

/** "No key update" lets others go on inserting rows that refer to this refund, commands above all. */
export async function lockRefund(tx: Database, id: string): Promise<Refund | undefined> {
  const row = await tx.selectFrom('refunds').selectAll().where('id', '=', id).forNoKeyUpdate().executeTakeFirst();
  return row && toRefund(row);
}

/**
 * A compare-and-set: it throws if the row is no longer at the version before this one. What was said and done goes in
 * the same statement, since round trips are most of what a change costs.
 */
export async function updateRefund(
  tx: Database,
  refund: Refund,
  { thread = [], trail = [] }: { thread?: readonly ThreadEntry[]; trail?: readonly AuditEntry[] } = {},
): Promise<void> {
  const messages = thread.map((entry) => ({ ...entry, refundId: refund.id }));
  let query: QueryCreator<Tables> = tx;
  if (thread.length > 0) query = query.with('said', (db) => db.insertInto('refundMessages').values(messages));
  if (trail.length > 0) query = query.with('done', (db) => db.insertInto('audit').values(auditRows(trail)));
  await query
    .updateTable('refunds')
    .set(changingColumns(refund))
    .where('id', '=', refund.id)
    .where('version', '=', refund.version - 1)
    .returning('id')
    .executeTakeFirstOrThrow();
}

/** Keeps what was read for the step under way, unless the refund has moved on meanwhile. It is no change of its own. */
export async function keepLookup(db: Database, refund: Refund, lookup: Lookup): Promise<Refund> {
  const state = { ...refund.state, lookup };
  await db
    .updateTable('refunds')
    .set({ state: toStored(RefundState, state) })
    .where('id', '=', refund.id)
    .where('version', '=', refund.version)
    .execute();
  return { ...refund, state };
}

export interface RefundFilter {
  customerId?: string;
  orderId?: string;
  conversationId?: string;
  status?: RefundStatus;
}

export async function listRefunds(
  db: Database,
  { limit, cursor, ...filter }: RefundFilter & PageRequest,
): Promise<Page<Refund>> {
  const rows = await db
    .selectFrom('refunds')
    .selectAll()
    .where((eb) => eb.and(filter))
    .$if(cursor !== undefined, (query) => query.where('seq', '<', Number(cursor)))
    .orderBy('seq', 'desc')
    .limit(limit + 1)
    .execute();
  return pageOf(rows, limit, toRefund);
}

export async function refundsOfOrder(db: Database, orderId: string): Promise<Refund[]> {
  return readableOf(await db.selectFrom('refunds').selectAll().where('orderId', '=', orderId).execute(), toRefund);
}

/** Held until the transaction ends, and taken after the order's lock. */
export async function lockWaybill(tx: Database, waybill: string): Promise<void> {
  await sql`select pg_advisory_xact_lock(hashtextextended(bare_waybill(${waybill}), 2))`.execute(tx);
}

/** The other refunds that came back under a waybill, however it is punctuated. */
export async function othersWithWaybill(db: Database, waybill: string, refundId: string): Promise<Refund[]> {
  const rows = await db
    .selectFrom('refunds')
    .selectAll()
    .where(sql<boolean>`bare_waybill(waybill) = bare_waybill(${waybill})`)
    .where('id', '!=', refundId)
    .limit(100)
    .execute();
  return rows.map(toRefund);
}

export interface SweepCutoffs {
  /** For a refund that is waiting. */
  resting: Date;
  /** For one that has work to do or a deadline behind it, and should therefore have changed by now. */
  busy: Date;
}

/** Live refunds that have not been looked at for a while. Taking them marks them, so that workers share the work. */
export async function takeForSweep(db: Database, cutoffs: SweepCutoffs, limit: number): Promise<Refund[]> {
  const due = db
    .selectFrom('refunds')
    .select('id')
    .where('live', '=', true)
    .where('sweptAt', '<', cutoffs.busy)
    .where((eb) =>
      eb.or([
        eb('sweptAt', '<', cutoffs.resting),
        eb('busy', '=', true).and('updatedAt', '<', cutoffs.busy),
        eb('nextAlarmAt', '<', cutoffs.busy),
      ]),
    )
    .orderBy('sweptAt')
    .limit(limit)
    .forNoKeyUpdate()
    .skipLocked();
  const rows = await db
    .updateTable('refunds')
    .set({ sweptAt: new Date() })
    .where('id', 'in', due)
    .returningAll()
    .execute();
  return readableOf(rows, toRefund);
}

/** Has the next sweep look at a refund. */
export async function sweepNext(db: Database, id: string): Promise<void> {
  await db
    .updateTable('refunds')
    .set({ sweptAt: new Date(0) })
    .where('id', '=', id)
    .execute();
}
