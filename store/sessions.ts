import { sql } from 'kysely';
import type { StaffMember } from '../domain/staff.ts';
import type { Database, Tables } from './database.ts';

declare module './database.ts' {
  interface Tables {
    staffSessions: { digest: string; staffId: string; expiresAt: Date };
    customerTokens: { digest: string; customerId: string; guestOrderId: string | null; expiresAt: Date };
  }
}

export async function insertSession(tx: Database, session: Tables['staffSessions']): Promise<void> {
  await tx.deleteFrom('staffSessions').where('expiresAt', '<', new Date()).execute();
  await tx.insertInto('staffSessions').values(session).execute();
}

/** With the person as they are now, so that a new role or limit applies at once. */
export function findSession(db: Database, digest: string): Promise<(StaffMember & { expiresAt: Date }) | undefined> {
  return db
    .selectFrom('staffSessions')
    .innerJoin('staff', 'id', 'staffId')
    .selectAll('staff')
    .select('expiresAt')
    .where('digest', '=', digest)
    .where('expiresAt', '>', new Date())
    .where('active', '=', true)
    .executeTakeFirst();
}

export async function endSessions(db: Database, which: { digest: string } | { staffId: string }): Promise<void> {
  await db
    .deleteFrom('staffSessions')
    .where((eb) => eb.and(which))
    .execute();
}

export async function insertCustomerToken(db: Database, token: Tables['customerTokens']): Promise<void> {
  await sql`
    delete from customer_tokens where digest in (
      select digest from customer_tokens where expires_at < now() limit 100 for update skip locked
    )`.execute(db);
  await db.insertInto('customerTokens').values(token).execute();
}

export function findCustomerToken(db: Database, digest: string): Promise<Tables['customerTokens'] | undefined> {
  return db
    .selectFrom('customerTokens')
    .selectAll()
    .where('digest', '=', digest)
    .where('expiresAt', '>', new Date())
    .executeTakeFirst();
}

/** Reads a token for the last time. */
export function spendCustomerToken(db: Database, digest: string): Promise<Tables['customerTokens'] | undefined> {
  return db
    .deleteFrom('customerTokens')
    .where('digest', '=', digest)
    .where('expiresAt', '>', new Date())
    .returningAll()
    .executeTakeFirst();
}
