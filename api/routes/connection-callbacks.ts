import { z } from 'zod';
import { takeCallback } from '../../admin/connections/callbacks.ts';
import type { Desk } from '../../cases/desk.ts';
import type { App } from '../app.ts';

/** Give these a scope of their own: every body in it stays as bytes, since signatures cover them. */
export function callbackRoutes(app: App, desk: Desk): void {
  const config = { access: 'public' } as const;
  app.removeAllContentTypeParsers();
  app.addContentTypeParser('*', { parseAs: 'buffer' }, (_request, body, done) => done(null, body));

  app.post(
    '/v1/callbacks/:gateway',
    {
      config,
      schema: {
        summary: "Take a gateway's signed news of a refund or a dispute",
        params: z.object({ gateway: z.string().max(64).describe('wechat, stripe or shopify') }),
      },
    },
    async ({ params, headers, body }, reply) => {
      await takeCallback(desk, params.gateway, { headers, body: Buffer.isBuffer(body) ? body : Buffer.alloc(0) });
      return reply.status(204).send();
    },
  );

  // Nothing in it is believed, so it needs no signature: a refund asks Kuaidi100 for itself.
  app.post(
    '/v1/callbacks/kuaidi100',
    {
      config,
      schema: {
        summary: 'Acknowledge an update of a pickup, which Kuaidi100 would otherwise send again',
        response: { 200: z.object({ result: z.boolean(), returnCode: z.string(), message: z.string() }) },
      },
    },
    () => ({ result: true, returnCode: '200', message: '成功' }),
  );
}
