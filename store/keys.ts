import { type Generated, type Insertable, type Selectable, sql } from 'kysely';
import type { ApiKey } from '../domain/account.ts';
import type { Database } from './database.ts';

interface KeysTable extends Pick<ApiKey, 'id' | 'name' | 'relaysDecisions' | 'createdBy'> {
  digest: string;
  createdAt: Generated<Date>;
  lastUsedAt: Date | null;
  revokedAt: Date | null;
}

declare module './database.ts' {
  interface Tables {
    apiKeys: KeysTable;
  }
}

function toKey({ digest: _digest, createdAt, lastUsedAt, revokedAt, ...key }: Selectable<KeysTable>): ApiKey {
  return {
    ...key,
    createdAt: createdAt.toISOString(),
    lastUsedAt: lastUsedAt?.toISOString() ?? null,
    revokedAt: revokedAt?.toISOString() ?? null,
  };
}

export async function insertKey(tx: Database, key: Insertable<KeysTable>): Promise<ApiKey> {
  return toKey(await tx.insertInto('apiKeys').values(key).returningAll().executeTakeFirstOrThrow());
}

export async function replaceUnusedSecret(tx: Database, id: string, digest: string): Promise<ApiKey | undefined> {
  const row = await tx
    .updateTable('apiKeys')
    .set({ digest })
    .where('id', '=', id)
    .where('lastUsedAt', 'is', null)
    .where('revokedAt', 'is', null)
    .returningAll()
    .executeTakeFirst();
  return row && toKey(row);
}

export async function listKeys(db: Database): Promise<ApiKey[]> {
  return (await db.selectFrom('apiKeys').selectAll().orderBy('createdAt').execute()).map(toKey);
}

export async function markRevoked(tx: Database, id: string): Promise<ApiKey | undefined> {
  const row = await tx
    .updateTable('apiKeys')
    .set({ revokedAt: sql`coalesce(revoked_at, now())` })
    .where('id', '=', id)
    .returningAll()
    .executeTakeFirst();
  return row && toKey(row);
}

/** Finds a key that stands. Its use is noted once a minute, so that a busy backend does not queue on the row. */
export async function presentKey(db: Database, digest: string): Promise<ApiKey | undefined> {
  const row = await db
    .selectFrom('apiKeys')
    .selectAll()
    .where('digest', '=', digest)
    .where('revokedAt', 'is', null)
    .executeTakeFirst();
  if (!row) return undefined;
  if (Date.now() - (row.lastUsedAt?.getTime() ?? 0) > 60_000)
    await db.updateTable('apiKeys').set({ lastUsedAt: new Date() }).where('id', '=', row.id).execute();
  return toKey(row);
}
