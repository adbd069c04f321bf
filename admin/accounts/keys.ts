import { randomBytes } from 'node:crypto';
import type { ApiKey, CustomerToken, KeyRequest, NewApiKey } from '../../domain/account.ts';
import { notFound } from '../../domain/problem.ts';
import type { ActorName } from '../../domain/staff.ts';
import { appendAudit } from '../../store/audit.ts';
import type { Database } from '../../store/database.ts';
import { insertKey, markRevoked } from '../../store/keys.ts';
import { insertCustomerToken } from '../../store/sessions.ts';
import { digestOf, newSecret } from './secrets.ts';

export const KEY_PREFIX = 'rdk_';
export const CUSTOMER_TOKEN_PREFIX = 'rdc_';

export function createKey(
  db: Database,
  { name, relaysDecisions = false }: KeyRequest,
  actor: ActorName,
): Promise<NewApiKey> {
  const [id, key] = [`key-${randomBytes(6).toString('hex')}`, newSecret(KEY_PREFIX)];
  return db.transaction().execute(async (tx) => {
    await appendAudit(tx, [{ refundId: null, actor, event: 'key_created', data: { id, relaysDecisions } }]);
    return { ...(await insertKey(tx, { id, digest: digestOf(key), name, relaysDecisions, createdBy: actor })), key };
  });
}

export function revokeKey(db: Database, id: string, actor: ActorName): Promise<ApiKey> {
  return db.transaction().execute(async (tx) => {
    const key = await markRevoked(tx, id);
    if (!key) throw notFound('key', id);
    await appendAudit(tx, [{ refundId: null, actor, event: 'key_revoked', data: { id } }]);
    return key;
  });
}

/** Stored rather than signed: every API process honours it with no shared secret, and erasure can revoke it. */
export async function mintCustomerToken(
  db: Database,
  customerId: string,
  ttlSeconds: number,
  guestOrderId: string | null = null,
): Promise<CustomerToken> {
  const [token, expiresAt] = [newSecret(CUSTOMER_TOKEN_PREFIX), new Date(Date.now() + ttlSeconds * 1000)];
  await insertCustomerToken(db, { digest: digestOf(token), customerId, guestOrderId, expiresAt });
  return { token, customerId, expiresAt: expiresAt.toISOString() };
}
