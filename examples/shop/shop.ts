import { createHash, timingSafeEqual } from 'node:crypto';
import Fastify from 'fastify';
import { Webhook } from 'standardwebhooks';
import type { OrderInput } from '../../domain/order.ts';
import type { ShopChange } from '../../domain/order-change.ts';
import { CUSTOMERS, sampleOrders } from './data.ts';
import { serveProducts } from './products.ts';

// Public, so this shop listens on loopback only.
const API_KEY = 'example-shop-key';
const WEBHOOK_SECRET = `whsec_${btoa('example-shop-webhook-secret')}`;

export interface ExampleShop {
  /** The settings that connect Refund Desk to this shop. */
  env: Record<'SHOP_URL' | 'SHOP_API_KEY' | 'SHOP_SERVES' | 'WEBHOOK_URL' | 'WEBHOOK_SECRET', string>;
  orders: Map<string, OrderInput>;
  /** By key. */
  stops: Map<string, { outcome: string }>;
  /** By key. */
  changes: Map<string, ShopChange & { outcome: string }>;
  /** By "points/KEY", "coupons/KEY" or "credits/KEY". */
  wallet: Map<string, unknown>;
  /** By webhook id. */
  events: Map<string, unknown>;
  close(): Promise<void>;
}

type ById = { Params: { id: string }; Querystring: { limit?: string } };
type ByKey = { Params: { kind: string; key: string } };
const digest = (text = ''): Buffer => createHash('sha256').update(text).digest();

/** The side that Refund Desk calls. Port 0 takes a free one. */
export async function startExampleShop(port = 0, onEvent?: (event: unknown) => void): Promise<ExampleShop> {
  const orders = new Map(sampleOrders().map((order) => [order.id, order]));
  const stops: ExampleShop['stops'] = new Map();
  const changes: ExampleShop['changes'] = new Map();
  const wallet: ExampleShop['wallet'] = new Map();
  const events: ExampleShop['events'] = new Map();
  const app = Fastify({ routerOptions: { maxParamLength: 2000 }, forceCloseConnections: true });
  app.setNotFoundHandler((_, reply) => reply.code(404).send({ code: 'no_such_route' }));

  app.register(async (api) => {
    api.addHook('onRequest', async ({ headers }, reply) => {
      if (!timingSafeEqual(digest(headers.authorization), digest(`Bearer ${API_KEY}`))) await reply.code(401).send();
    });
    const none = { code: 'not_found' };
    api.get('/health', async () => ({}));
    api.get<ById>('/orders/:id', async ({ params }, reply) => orders.get(params.id) ?? reply.code(404).send(none));
    api.get<ById>('/customers/:id', async ({ params }, reply) => {
      return CUSTOMERS.find(({ id }) => id === params.id) ?? reply.code(404).send(none);
    });
    api.get<ById>('/customers/:id/orders', async ({ params, query }) => {
      const own = [...orders.values()].filter((order) => order.customerId === params.id);
      own.sort((a, b) => Date.parse(b.placedAt) - Date.parse(a.placedAt));
      return { orders: own.slice(0, Number(query.limit ?? 20)) };
    });
    serveProducts(api);

    // A real shop stores each key in the same transaction as its effect. It stops the units, and refunds nothing.
    type Stop = { Body: { key: string; orderId: string; lines: { lineId: string }[] } };
    api.post<Stop>('/shipment-stops', async ({ body: { key, orderId, lines } }) => {
      const order = orders.get(orderId);
      const statuses = lines.map(({ lineId }) => order?.lines.find(({ id }) => id === lineId)?.status ?? order?.status);
      const left = statuses.includes('shipped') || statuses.includes('delivered');
      const outcome = left ? 'already_shipped' : statuses.every((each) => each === 'pending') ? 'stopped' : 'ask_staff';
      if (!stops.has(key)) stops.set(key, { outcome });
      return stops.get(key);
    });
    api.post<{ Body: ShopChange }>('/order-changes', async ({ body }) => {
      const status = orders.get(body.orderId)?.status;
      const inTime = body.kind === 'intercept' ? status === 'shipped' : status === 'pending' || status === 'unpaid';
      if (!changes.has(body.key)) changes.set(body.key, { ...body, outcome: inTime ? 'done' : 'too_late' });
      return { outcome: changes.get(body.key)?.outcome };
    });
    api.put<ByKey>('/wallet/:kind/:key', async ({ params: { kind, key }, body }) => {
      if (!wallet.has(`${kind}/${key}`)) wallet.set(`${kind}/${key}`, body);
      return { outcome: 'paid' };
    });
    api.get<ByKey>('/wallet/:kind/:key', async ({ params: { kind, key } }, reply) => {
      return wallet.has(`${kind}/${key}`) ? { outcome: 'paid' } : reply.code(404).send(none);
    });
  });

  app.register(async (hooks) => {
    // The signature covers the bytes as sent, so the body is not parsed first.
    hooks.addContentTypeParser('application/json', { parseAs: 'buffer' }, (_, body, done) => done(null, body));
    hooks.post<{ Body: Buffer }>('/webhooks', async ({ body, headers }, reply) => {
      let event: unknown;
      try {
        event = new Webhook(WEBHOOK_SECRET).verify(body, headers as Record<string, string>);
      } catch {
        return reply.code(401).send();
      }
      const id = String(headers['webhook-id']);
      if (!events.has(id)) onEvent?.(event);
      events.set(id, event);
      return reply.code(204).send();
    });
  });

  const url = await app.listen({ port, host: '127.0.0.1' });
  const env = {
    SHOP_URL: url,
    SHOP_API_KEY: API_KEY,
    SHOP_SERVES: 'all',
    WEBHOOK_URL: `${url}/webhooks`,
    WEBHOOK_SECRET,
  };
  return { env, orders, stops, changes, wallet, events, close: () => app.close() };
}
