import type { Generated, Insertable, Selectable, Updateable } from 'kysely';
import { sql } from 'kysely';
import type { Locale } from '../domain/fields.ts';
import { type ChangeKind, type OrderChange, ShopChange } from '../domain/order-change.ts';
import { notFound } from '../domain/problem.ts';
import type { ActorName } from '../domain/staff.ts';
import type { Database, Json } from './database.ts';
import { fromStored, toStored } from './stored.ts';
import { fromNow } from './turns.ts';

const Details = ShopChange.pick({ to: true, shipments: true });
type Details = Pick<ShopChange, 'to' | 'shipments'>;

interface ChangesTable {
  id: string;
  orderId: string;
  customerId: string;
  kind: ChangeKind;
  details: Json<unknown>;
  state: Generated<OrderChange['state']>;
  requestedBy: ActorName;
  idempotencyKey: string | null;
  locale: Locale;
  conversationId: string | null;
  /** Whoever asked has been told to wait, so the outcome must go after them. */
  followUp: Generated<boolean>;
  ticketId: string | null;
  seq: Generated<number>;
  createdAt: Generated<Date>;
  updatedAt: Generated<Date>;
}

declare module './database.ts' {
  interface Tables {
    orderChanges: ChangesTable;
  }
}

export type Change = Omit<Selectable<ChangesTable>, 'details'> & Details;

function toChange({ details, ...row }: Selectable<ChangesTable>): Change {
  return { ...row, ...fromStored(Details, details) };
}

export async function insertChange(
  tx: Database,
  { to, shipments, ...row }: Omit<Insertable<ChangesTable>, 'details'> & Details,
): Promise<Change> {
  const insert = tx.insertInto('orderChanges').values({ ...row, details: toStored(Details, { to, shipments }) });
  return toChange(await insert.returningAll().executeTakeFirstOrThrow());
}

export async function getChange(db: Database, id: string): Promise<Change> {
  const row = await db.selectFrom('orderChanges').selectAll().where('id', '=', id).executeTakeFirst();
  if (!row) throw notFound('order change', id);
  return toChange(row);
}

/** Newest first. */
export async function listChanges(db: Database, of: { orderId: string } | { customerId: string }): Promise<Change[]> {
  const query = db.selectFrom('orderChanges').selectAll();
  const rows = await query
    .where((eb) => eb.and(of))
    .orderBy('seq', 'desc')
    .execute();
  return rows.map(toChange);
}

/** Undefined unless it was in the state `from`, so that of two who act at once only one does. */
export async function updateChange(
  tx: Database,
  id: string,
  from: OrderChange['state'],
  change: Updateable<ChangesTable>,
): Promise<Change | undefined> {
  const row = await tx
    .updateTable('orderChanges')
    .set({ ...change, updatedAt: sql`now()` })
    .where('id', '=', id)
    .where('state', '=', from)
    .returningAll()
    .executeTakeFirst();
  return row && toChange(row);
}

/** Those that the shop has not answered for `ms`. Each is taken once in that time, however many workers ask. */
export function takeUnanswered(db: Database, ms: number): Promise<{ id: string }[]> {
  return db
    .updateTable('orderChanges')
    .set({ updatedAt: sql`now()` })
    .where(sql<boolean>`state = 'requested'`)
    .where('updatedAt', '<', fromNow(-ms))
    .returning('id')
    .execute();
}

export async function eraseChanges(tx: Database, customerId: string): Promise<void> {
  await tx
    .updateTable('orderChanges')
    .set({ details: sql`details - 'to'`, idempotencyKey: null, conversationId: null })
    .where('customerId', '=', customerId)
    .execute();
}
