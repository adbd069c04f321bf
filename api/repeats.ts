import { createHash } from 'node:crypto';
import type { FastifyRequest } from 'fastify';
import { z } from 'zod';
import type { Sender } from '../admin/queues/ticket-talk.ts';
import { text } from '../domain/fields.ts';
import { actorOf } from './access.ts';

export const KEYED = z.looseObject({
  'idempotency-key': text(255).optional().describe('The same request with the same key is carried out once'),
});

/** The same for a request that its caller sends again with its `Idempotency-Key`; undefined if it has none. */
export function digestOfRequest(request: FastifyRequest): string | undefined {
  const key = request.headers['idempotency-key'];
  if (!key) return undefined;
  return createHash('sha256')
    .update(JSON.stringify([actorOf(request), request.url, key, request.body]))
    .digest('hex');
}

export function senderOf(request: FastifyRequest): Sender {
  return { actor: actorOf(request), digest: digestOfRequest(request) };
}
