import { sql } from 'kysely';
import type { Database, Tables } from './database.ts';
import { asGuestOf, guestOrderId } from './guest-scope.ts';
import { fromNow } from './turns.ts';

/** Someone who has shown that one order is theirs. */
export interface Guest {
  orderId: string;
  customerId: string;
}

declare module './database.ts' {
  interface Tables {
    guestCodes: Guest & { orderKey: string; digest: string; triesLeft: number; expiresAt: Date };
    guestRefunds: { refundId: string; orderId: string; opened: boolean };
  }
}

/** It replaces the order's last code. */
export async function saveGuestCode(
  db: Database,
  code: Omit<Tables['guestCodes'], 'expiresAt'>,
  lifeMs: number,
): Promise<void> {
  await sql`
    delete from guest_codes where order_key in (
      select order_key from guest_codes where expires_at < now() limit 100 for update skip locked
    )`.execute(db);
  const row = { ...code, expiresAt: fromNow(lifeMs) };
  await db
    .insertInto('guestCodes')
    .values(row)
    .onConflict((conflict) => conflict.column('orderKey').doUpdateSet(row))
    .execute();
}

/** One statement, so that racing guesses each use up a try, and a right one uses up all. */
export async function tryGuestCode(db: Database, orderKey: string, digest: string): Promise<Guest | undefined> {
  const row = await db
    .updateTable('guestCodes')
    .set({ triesLeft: sql`case when digest = ${digest} then 0 else tries_left - 1 end` })
    .where('orderKey', '=', orderKey)
    .where('triesLeft', '>', 0)
    .where('expiresAt', '>', fromNow(0))
    .returningAll()
    .executeTakeFirst();
  return row?.digest === digest ? { orderId: row.orderId, customerId: row.customerId } : undefined;
}

/** A workflow reads a guest's words later, and must then see no more than the guest. */
export async function keepOnGuestsOrder(db: Database, refundId: string, opened: boolean): Promise<void> {
  const orderId = guestOrderId();
  if (orderId === undefined) return;
  await db
    .insertInto('guestRefunds')
    .values({ refundId, orderId, opened })
    .onConflict((conflict) => conflict.doNothing())
    .execute();
}

export async function withinRefund<T>(db: Database, refundId: string, work: () => Promise<T>): Promise<T> {
  const row = await db.selectFrom('guestRefunds').select('orderId').where('refundId', '=', refundId).executeTakeFirst();
  return asGuestOf(row?.orderId ?? guestOrderId(), work);
}

export async function withinChat<T>(db: Database, id: string, work: () => Promise<T>): Promise<T> {
  const row = await db.selectFrom('conversations').select('guestOrderId').where('id', '=', id).executeTakeFirst();
  return asGuestOf(row?.guestOrderId, work);
}
