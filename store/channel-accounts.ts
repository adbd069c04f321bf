import { type Generated, type Selectable, sql } from 'kysely';
import type { Database } from './database.ts';
import { fromNow } from './turns.ts';

/** One of the shop's accounts on a channel, and how far its messages have been read. */
interface AccountsTable {
  channel: string;
  account: string;
  cursor: string | null;
  token: string | null;
  tokenAt: Generated<Date>;
  dueAt: Generated<Date>;
  failure: string | null;
  leasedUntil: Generated<Date>;
  createdAt: Generated<Date>;
}

declare module './database.ts' {
  interface Tables {
    channelAccounts: AccountsTable;
  }
}

export type Account = Selectable<AccountsTable>;
type Named = Pick<Account, 'channel' | 'account'>;

/** Notes that there is something to fetch. */
export async function ringAccount(db: Database, account: Named, token: string | undefined): Promise<void> {
  const news = { dueAt: fromNow(0), ...(token && { token, tokenAt: fromNow(0) }) };
  await db
    .insertInto('channelAccounts')
    .values({ ...account, ...news })
    .onConflict((conflict) => conflict.columns(['channel', 'account']).doUpdateSet(news))
    .execute();
}

/** Taking an account sets its next look, so a callback that comes during the fetch makes it due again. */
export function takeDueAccounts(db: Database, channel: string, leaseMs: number): Promise<Account[]> {
  return db
    .updateTable('channelAccounts')
    .set({ leasedUntil: fromNow(leaseMs), dueAt: fromNow(leaseMs) })
    .where('channel', '=', channel)
    .where(sql<boolean>`greatest(due_at, leased_until) <= now()`)
    .returningAll()
    .execute();
}

/** False if another worker has moved the cursor, having taken over from one that seemed dead. */
export async function moveCursor(
  tx: Database,
  { channel, account, cursor }: Account,
  next: string | null,
): Promise<boolean> {
  const moved = await tx
    .updateTable('channelAccounts')
    .set({ cursor: next })
    .where((eb) => eb.and({ channel, account }))
    .where('cursor', 'is not distinct from', cursor)
    .returning('account')
    .executeTakeFirst();
  return moved !== undefined;
}

/** It is looked at again after `dueInMs`, or at once if it was rung meanwhile. */
export async function releaseAccount(
  db: Database,
  { channel, account }: Named,
  dueInMs: number,
  failure: string | null = null,
): Promise<void> {
  const dueAt = sql<Date>`case when due_at = leased_until then ${fromNow(dueInMs)} else due_at end`;
  await db
    .updateTable('channelAccounts')
    .set({ leasedUntil: fromNow(0), dueAt, failure })
    .where((eb) => eb.and({ channel, account }))
    .execute();
}
