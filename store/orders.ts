import { sql } from 'kysely';
import { Order } from '../domain/order.ts';
import type { Database, Json } from './database.ts';
import { fromStored, readableOf, toStored } from './stored.ts';

declare module './database.ts' {
  interface Tables {
    orders: { id: string; customerId: string; placedAt: Date; body: Json<unknown> };
  }
}

export async function saveOrder(db: Database, order: Order): Promise<void> {
  const row = { customerId: order.customerId, placedAt: new Date(order.placedAt), body: toStored(Order, order) };
  await db
    .insertInto('orders')
    .values({ id: order.id, ...row })
    .onConflict((conflict) => conflict.column('id').doUpdateSet(row))
    .execute();
}

export async function findOrder(db: Database, id: string): Promise<Order | undefined> {
  const row = await db.selectFrom('orders').select('body').where('id', '=', id).executeTakeFirst();
  return row && fromStored(Order, row.body);
}

export async function listOrders(db: Database, customerId: string, limit: number): Promise<Order[]> {
  const rows = await db
    .selectFrom('orders')
    .select(['id', 'body'])
    .where('customerId', '=', customerId)
    .orderBy('placedAt', 'desc')
    .limit(limit)
    .execute();
  return readableOf(rows, (row) => fromStored(Order, row.body));
}

/** The orders that went out under a waybill. */
export async function orderIdsByWaybill(db: Database, trackingNumber: string): Promise<string[]> {
  const rows = await db
    .selectFrom('orders')
    .select('id')
    .where(sql<boolean>`jsonb_path_query_array(body, '$.**.trackingNumber') ? ${trackingNumber}`)
    .execute();
  return rows.map((row) => row.id);
}

/** Each stored order's customer, by the order's id. */
export async function ownersOf(db: Database, ids: readonly string[]): Promise<Map<string, string>> {
  const rows = await db
    .selectFrom('orders')
    .select(['id', 'customerId'])
    .where(sql<boolean>`id = any(${ids})`)
    .execute();
  return new Map(rows.map(({ id, customerId }) => [id, customerId]));
}
