import { sql } from 'kysely';
import type { Database } from './database.ts';

declare module './database.ts' {
  interface Tables {
    orderOrigins: { orderId: string; source: string };
  }
}

/** The names of the sources that these orders were first found in, by order. */
export async function originsOf(db: Database, orderIds: readonly string[]): Promise<Map<string, string>> {
  const rows = await db
    .selectFrom('orderOrigins')
    .selectAll()
    .where(sql<boolean>`order_id = any(${orderIds})`)
    .execute();
  return new Map(rows.map(({ orderId, source }) => [orderId, source]));
}

export async function saveOrigin(db: Database, orderId: string, source: string): Promise<void> {
  await db
    .insertInto('orderOrigins')
    .values({ orderId, source })
    .onConflict((conflict) => conflict.column('orderId').doUpdateSet({ source }))
    .execute();
}

export interface LedgerPayout {
  id: string;
  amount: number;
  reference: string | null;
}

/** What the ledger counts against an order, for a source that shows our refunds among its own. */
export function payoutsOnOrder(db: Database, orderId: string): Promise<LedgerPayout[]> {
  return db
    .selectFrom('payouts')
    .select(['id', 'amount', 'reference'])
    .where('orderId', '=', orderId)
    .where('state', '!=', 'withheld')
    .execute();
}
