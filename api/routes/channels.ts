import type { ZodTypeProvider } from 'fastify-type-provider-zod';
import { z } from 'zod';
import { linkSender, takeChannelCallback, unlinkSender } from '../../admin/connections/channels.ts';
import type { Desk } from '../../cases/desk.ts';
import { ChannelLink, ChannelName } from '../../domain/channel.ts';
import { Id } from '../../domain/fields.ts';
import { notFound } from '../../domain/problem.ts';
import { findLink, type Link } from '../../store/channel-links.ts';
import { actorOf } from '../access.ts';
import type { App } from '../app.ts';

const MAX_CALLBACK_BYTES = 64 * 1024;

function callbackRoutes(app: App, desk: Desk): void {
  app.removeAllContentTypeParsers();
  app.addContentTypeParser('*', { parseAs: 'buffer' }, (_request, body, done) => done(null, body));
  for (const name of ChannelName.options) {
    app.route({
      method: ['GET', 'POST'],
      url: `/v1/callbacks/${name}`,
      config: { access: 'public' },
      bodyLimit: MAX_CALLBACK_BYTES,
      schema: { summary: "Take a channel's signed word that it has messages. A GET is its check of this address" },
      handler: ({ query, body }) =>
        takeChannelCallback(desk, name, query, Buffer.isBuffer(body) ? body : Buffer.alloc(0)),
    });
  }
}

const shown = (link: Link): ChannelLink => ({ ...link, expiresAt: link.expiresAt?.toISOString() ?? null });

export async function channelRoutes(app: App, desk: Desk): Promise<void> {
  // Not for staff, who could then speak as a customer and approve as themselves.
  const config = { access: ['backend'] } as const;
  const url = '/v1/channels/:channel/senders/:sender';
  const params = z.object({ channel: ChannelName, sender: Id.describe("For WeCom, the customer's external_userid") });

  app.put(
    url,
    {
      config,
      schema: {
        summary: 'Say which customer a sender on a channel is',
        params,
        body: z.strictObject({ customerId: Id }),
        response: { 200: ChannelLink },
      },
    },
    async (request) => {
      const link = { ...request.params, ...request.body, guestOrderId: null, expiresAt: null };
      await linkSender(desk.db, link, actorOf(request));
      return link;
    },
  );

  app.get(
    url,
    { config, schema: { summary: 'Who a sender is', params, response: { 200: ChannelLink } } },
    async (request) => {
      const link = await findLink(desk.db, request.params);
      if (!link) throw notFound('linked sender', request.params.sender);
      return shown(link);
    },
  );

  app.delete(url, { config, schema: { summary: 'Make a sender nobody again', params } }, async (request, reply) => {
    await unlinkSender(desk.db, request.params, actorOf(request));
    return reply.status(204).send();
  });

  await app.register(async (scope) => callbackRoutes(scope.withTypeProvider<ZodTypeProvider>(), desk));
}
