import { setTimeout as sleep } from 'node:timers/promises';
import { z } from 'zod';
import { CODE_MINUTES, redeemGuestCode, sendGuestCode } from '../../admin/accounts/guests.ts';
import { mintCustomerToken } from '../../admin/accounts/keys.ts';
import type { Desk } from '../../cases/desk.ts';
import { GuestCodeRequest, GuestToken, GuestTokenRequest } from '../../domain/guest.ts';
import { Problem } from '../../domain/problem.ts';
import type { App } from '../app.ts';

const TOKEN_SECONDS = 2 * 3600;
/** Every answer takes this long, so its time says nothing of the order. */
const ANSWER_AFTER_MS = 300;

/** One subscriber has a whole /64 of IPv6 addresses. */
function callerAt(ip: string): string {
  if (ip.includes('.')) return ip.replace(/^::ffff:/i, '');
  const [head = [], tail = []] = ip.split('::').map((part) => part.split(':').filter(Boolean));
  const groups = [...head, ...new Array<string>(Math.max(0, 8 - head.length - tail.length)).fill('0'), ...tail];
  return String(groups.slice(0, 4).map((group) => Number.parseInt(group, 16)));
}

export function guestRoutes(app: App, desk: Desk): void {
  const config = { access: 'public' } as const;
  const sending = new Set<Promise<void>>();
  app.addHook('onClose', async () => void (await Promise.all(sending)));

  app.post(
    '/v1/guest-codes',
    {
      config,
      schema: {
        summary: "Send a code to an order's phone or e-mail",
        description: 'The answer is the same whether the order exists, the contact is right, or a limit is reached.',
        body: GuestCodeRequest,
        response: { 202: z.object({ expiresInSeconds: z.int() }) },
      },
    },
    async ({ body, ip }, reply) => {
      const answer = sleep(ANSWER_AFTER_MS, { expiresInSeconds: CODE_MINUTES * 60 });
      const work = sendGuestCode(desk, body, callerAt(ip)).finally(() => sending.delete(work));
      sending.add(work);
      return reply.status(202).send(await answer);
    },
  );

  app.post(
    '/v1/guest-tokens',
    {
      config,
      schema: {
        summary: 'Exchange a code for a token that sees one order',
        description: 'A code that is wrong, used, expired or out of tries is a 401.',
        body: GuestTokenRequest,
        response: { 200: GuestToken },
      },
    },
    async ({ body, ip }) => {
      const [, guest] = await Promise.all([sleep(ANSWER_AFTER_MS), redeemGuestCode(desk, body, callerAt(ip))]);
      if (!guest) throw new Problem('unauthenticated', 'The code is wrong or no longer valid');
      return { ...(await mintCustomerToken(desk.db, guest.customerId, TOKEN_SECONDS, guest.orderId)), ...guest };
    },
  );
}
