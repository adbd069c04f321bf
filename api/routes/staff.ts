import { z } from 'zod';
import { createKey, revokeKey } from '../../admin/accounts/keys.ts';
import { putStaff, resetPassword } from '../../admin/accounts/staff.ts';
import type { Desk } from '../../cases/desk.ts';
import { ApiKey, KeyRequest, NewApiKey, Password, StaffAccount } from '../../domain/account.ts';
import { Problem } from '../../domain/problem.ts';
import { StaffDetails, StaffMember } from '../../domain/staff.ts';
import { listAccounts } from '../../store/accounts.ts';
import { listKeys } from '../../store/keys.ts';
import { actorOf, KEYHOLDERS, SUPPORT } from '../access.ts';
import { type App, ById, listed } from '../app.ts';
import { digestOfRequest, KEYED } from '../repeats.ts';

const config = { access: KEYHOLDERS };

export function staffRoutes(app: App, { db }: Desk): void {
  app.get(
    '/v1/staff',
    { config: { access: SUPPORT }, schema: { summary: 'List staff', response: { 200: listed(StaffAccount) } } },
    async () => ({ items: await listAccounts(db) }),
  );

  app.put(
    '/v1/staff/:id',
    {
      config,
      schema: {
        summary: 'Add or change a member of staff; deactivating them ends their sessions',
        params: ById,
        body: StaffDetails,
        response: { 200: StaffMember },
      },
    },
    (request) => putStaff(db, { id: request.params.id, ...request.body }, actorOf(request)),
  );

  app.put(
    '/v1/staff/:id/password',
    {
      config,
      schema: {
        summary: "Set or generate another person's password, which ends their sessions",
        params: ById,
        body: z.strictObject({ password: Password.optional() }),
        response: { 200: z.object({ password: z.string().optional().describe('If it was generated') }) },
      },
    },
    async (request) => {
      const { params, body } = request;
      if (actorOf(request) === `staff:${params.id}`)
        throw new Problem('invalid_request', 'id: change your own at PUT /v1/session/password, with the current one');
      return resetPassword(db, params.id, body.password, actorOf(request));
    },
  );
}

export function keyRoutes(app: App, { db }: Desk): void {
  app.get(
    '/v1/keys',
    { config, schema: { summary: 'List backend keys, API_KEY aside', response: { 200: listed(ApiKey) } } },
    async () => ({ items: await listKeys(db) }),
  );

  app.post(
    '/v1/keys',
    {
      config,
      schema: { summary: 'Create a backend key', headers: KEYED, body: KeyRequest, response: { 200: NewApiKey } },
    },
    (request) => createKey(db, request.body, actorOf(request), digestOfRequest(request)),
  );

  app.delete(
    '/v1/keys/:id',
    { config, schema: { summary: 'Revoke a backend key', params: ById, response: { 200: ApiKey } } },
    (request) => revokeKey(db, request.params.id, actorOf(request)),
  );
}
