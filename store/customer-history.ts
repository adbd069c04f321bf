import { sql } from 'kysely';
import type { ReturnRecord } from '../domain/history.ts';
import type { Refund } from '../domain/refund.ts';
import type { Database } from './database.ts';
import { toRefund } from './refunds.ts';
import { readableOf } from './stored.ts';

const MOST_CASES = 1000;

/** A customer's cases that hold a claim, newest first. */
export async function claimedSince(db: Database, customerId: string, since: Date): Promise<Refund[]> {
  const rows = await db
    .selectFrom('refunds')
    .innerJoin('claims', 'claims.refundId', 'refunds.id')
    .selectAll('refunds')
    .where('customerId', '=', customerId)
    .where('refunds.createdAt', '>', since)
    .orderBy('refunds.seq', 'desc')
    .limit(MOST_CASES)
    .execute();
  return readableOf(rows, toRefund);
}

export function returnRecordOf(db: Database, customerId: string, currency: string): Promise<ReturnRecord> {
  const uninspected = sql`state #>> '{trip,advance}' in ('granted', 'paid') and state #>> '{trip,received}' = 'false'
    and currency = ${currency} and status not in ('rejected', 'expired')`;
  return db
    .selectFrom('refunds')
    .select([
      sql<number>`coalesce(sum(total) filter (where ${uninspected}), 0)::bigint`.as('uninspected'),
      sql<number>`count(state #> '{trip,debt}')`.as('debts'),
      sql<number>`count(*) filter (where state #>> '{trip,receipt,ok}' = 'true')`.as('passed'),
      sql<number>`count(*) filter (where state #>> '{trip,receipt,ok}' = 'false')`.as('failed'),
    ])
    .where('customerId', '=', customerId)
    .executeTakeFirstOrThrow();
}
