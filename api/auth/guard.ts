import type { FastifyRequest } from 'fastify';
import { CUSTOMER_TOKEN_PREFIX, KEY_PREFIX } from '../../admin/accounts/keys.ts';
import { digestOf, sameSecret } from '../../admin/accounts/secrets.ts';
import { sessionOf } from '../../admin/accounts/sessions.ts';
import { spend, subjectOf } from '../../admin/accounts/throttle.ts';
import { Problem } from '../../domain/problem.ts';
import type { Database } from '../../store/database.ts';
import { asGuestOf } from '../../store/guest-scope.ts';
import { presentKey } from '../../store/keys.ts';
import { findCustomerToken } from '../../store/sessions.ts';
import { type Caller, isAmong } from '../access.ts';
import type { App } from '../app.ts';
import { sessionToken } from './cookie.ts';
import type { ApiSettings } from './settings.ts';

function onlyReads({ method }: FastifyRequest): boolean {
  return method === 'GET' || method === 'HEAD';
}

async function bearerOf(db: Database, authorization: string, apiKey: string): Promise<Caller | undefined> {
  const token = /^Bearer +(.+)$/i.exec(authorization)?.[1];
  if (!token) return undefined;
  if (sameSecret(token, apiKey)) return { kind: 'backend', id: 'API_KEY', relaysDecisions: true };
  if (token.startsWith(CUSTOMER_TOKEN_PREFIX)) {
    const held = await findCustomerToken(db, digestOf(token));
    return held && { kind: 'customer', id: held.customerId, guestOrderId: held.guestOrderId ?? undefined };
  }
  const key = token.startsWith(KEY_PREFIX) ? await presentKey(db, digestOf(token)) : undefined;
  return key && { kind: 'backend', id: key.id, relaysDecisions: key.relaysDecisions };
}

async function signedInStaff(db: Database, request: FastifyRequest): Promise<Caller | undefined> {
  const token = sessionToken(request);
  const session = token && (await sessionOf(db, token));
  if (!session) return undefined;
  if (!onlyReads(request) && !sameSecret(String(request.headers['x-csrf-token']), session.csrfToken))
    throw new Problem('forbidden', 'X-CSRF-Token: send the csrfToken that GET /v1/session gives');
  return { kind: 'staff', id: session.staff.id, role: session.staff.role };
}

function limitCustomer(db: Database, request: FastifyRequest, settings: ApiSettings): Promise<void> {
  const [scope, limit] = onlyReads(request)
    ? ['reads', settings.CUSTOMER_READS_PER_MINUTE]
    : ['changes', settings.CUSTOMER_WRITES_PER_MINUTE];
  return spend(db, { subject: subjectOf('customer', request.caller.id), scope, limit, windowSeconds: 60, of: scope });
}

export function guardRoutes(app: App, db: Database, apiKey: string, settings: ApiSettings): void {
  app.decorateRequest('caller');
  app.addHook('onRoute', ({ config, method, url }) => {
    if (!config?.access) throw new Error(`${method} ${url} does not say who may use it`);
  });
  // Before the body is read, so that a stranger cannot make us take in an upload.
  app.addHook('onRequest', async (request) => {
    const { access = 'public' } = request.routeOptions.config;
    if (access === 'public') return;
    const { authorization = '' } = request.headers;
    // A bad token never falls back on the cookie: the chat may be open in a browser where staff are signed in.
    const caller = /^Bearer\b/i.test(authorization)
      ? await bearerOf(db, authorization, apiKey)
      : await signedInStaff(db, request);
    if (!caller) {
      const detail = 'Send a valid key or token as "Authorization: Bearer <API_KEY>", or sign in';
      throw new Problem('unauthenticated', detail);
    }
    request.caller = caller;
    if (caller.kind === 'customer') await limitCustomer(db, request, settings);
    if (isAmong(caller, access)) return;
    const needsRelay = caller.kind === 'backend' && access.includes('relay');
    throw new Problem(
      'forbidden',
      needsRelay ? 'This route takes a key that may relay decisions' : 'These credentials may not use this route',
    );
  });
  // After the body is read, whose events would not carry the scope on.
  app.addHook('preValidation', ({ caller }, _reply, done) =>
    asGuestOf(caller?.kind === 'customer' ? caller.guestOrderId : undefined, done),
  );
}
