import { randomBytes } from 'node:crypto';
import type { ApiKey, CustomerToken, KeyRequest, NewApiKey } from '../../domain/account.ts';
import { notFound, Problem } from '../../domain/problem.ts';
import type { ActorName } from '../../domain/staff.ts';
import { appendAudit } from '../../store/audit.ts';
import type { Database } from '../../store/database.ts';
import { insertKey, markRevoked, replaceUnusedSecret } from '../../store/keys.ts';
import { once } from '../../store/once.ts';
import { insertCustomerToken } from '../../store/sessions.ts';
import { digestOf, newSecret } from './secrets.ts';

export const KEY_PREFIX = 'rdk_';
export const CUSTOMER_TOKEN_PREFIX = 'rdc_';

/**
 * A secret is not stored, so a request that is sent again, as `request` tells, gets the same key with a new one. The lost
 * secret stops working, unless it has been used, which shows that it was not lost.
 */
export function createKey(
  db: Database,
  { name, relaysDecisions = false }: KeyRequest,
  actor: ActorName,
  request?: string,
): Promise<NewApiKey> {
  const key = newSecret(KEY_PREFIX);
  const digest = digestOf(key);
  return db.transaction().execute(async (tx) => {
    const made = await once(tx, request, async () => {
      const id = `key-${randomBytes(6).toString('hex')}`;
      await appendAudit(tx, [{ refundId: null, actor, event: 'key_created', data: { id, relaysDecisions } }]);
      return (await insertKey(tx, { id, digest, name, relaysDecisions, createdBy: actor })).id;
    });
    const unused = await replaceUnusedSecret(tx, made, digest);
    if (!unused) throw new Problem('idempotency_conflict', `This request made ${made}, which has been used or revoked`);
    return { ...unused, key };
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
