import { beforeAll, expect, test } from 'vitest';
import { insertChat } from '../../store/conversations.ts';
import { useDesk } from '../setup/desk.ts';
import { anOrder, PHOTO } from '../setup/refunds.ts';
import { asCustomer, asStaff, withBearer } from './access-callers.ts';

const KEYS = ['key', 'relay'];
const PEOPLE = ['agent', 'supervisor', 'warehouse', 'admin'];
const SUPPORT = [...KEYS, 'agent', 'supervisor', 'admin'];
const OWNERS = [...KEYS, 'admin'];
const ANYONE = ['nobody', 'forged', 'customer', ...KEYS, ...PEOPLE];

/**
 * Who gets past the door, by what the route is for; written from the roles' jobs, not from the routes' code. The first
 * rule that fits applies, so a new route of a known family needs no edit.
 */
const RULES = [
  // Pages and descriptions hold no data; gateways sign their callbacks; the demo has its own guard.
  [/^GET \/(healthz|readyz|[\w-]*openapi\.json|v1\/shop|favicon.*|(console|chat|guest|embed|assets)\b.*)?$/, ANYONE],
  [/^POST \/v1\/(session$|guest-|callbacks\/)|^GET \/v1\/callbacks\/|^\w+ \/v1\/demo\//, ANYONE],
  [/ \/v1\/session\b/, PEOPLE],
  [/ \/v1\/me$/, ['customer', ...KEYS, ...PEOPLE]],

  // Whatever leads to an approval, or to being someone else.
  [/^GET \/v1\/staff$/, SUPPORT],
  [/ \/v1\/(staff|keys)\b/, ['relay', 'admin']],
  [/ \/v1\/refunds\/:id\/(freight-)?decision$/, ['relay', 'supervisor']],
  [/ \/v1\/(customer-tokens$|channels\/)/, KEYS],

  // What a customer may ask about their own order.
  [/ \/v1\/orders\/:id\/products$|\/v1\/order-changes(\/:id)?$/, [...SUPPORT, 'customer']],
  [/ \/v1\/order-changes\//, SUPPORT],
  [/^GET \/v1\/products\//, SUPPORT],

  // The shop's records and machinery.
  [/^PUT \/v1\/products\//, OWNERS],
  [/^PUT \/v1\/orders\/:id\/disputes\//, OWNERS],
  [/^PUT \/v1\/(customers|orders)\/:id$|\/erase$/, OWNERS],
  [/ \/(metrics|v1\/(imports|sandbox|diagnosis|reconciliations))\b/, OWNERS],
  [/\/manual-payout$|\.csv$| \/v1\/simulations\b/, [...OWNERS, 'supervisor']],

  // Goods.
  [/\/dispatch$/, [...SUPPORT, 'warehouse']],
  [/\/receipt$|^POST \/v1\/returns\//, [...OWNERS, 'warehouse']],
  [/^POST \/v1\/tickets(\/:id\/replies)?$/, SUPPORT],
  [/ \/v1\/(returns|dispatches|tickets)\b|\/stop-result$/, [...SUPPORT, 'warehouse']],
  [/^GET \/v1\/refunds\/:id$|\/v1\/refunds\/:id\/evidence\b/, [...SUPPORT, 'warehouse', 'customer']],

  // What is said about customers rather than to them.
  [/ \/v1\/(queues|reports|quotes|orders|handovers|assistant)\b|^GET \/v1\/customers$/, SUPPORT],
  [/\/(audit|review|brief|traces|retry|balance)$/, SUPPORT],

  // Whatever is said in a chat is the customer's own word; staff answer through the handover.
  [/^POST \/v1\/conversations\/:id\/|\/answers$/, [...KEYS, 'customer']],

  // A customer's own, which support may also do for them.
  [
    / \/v1\/refunds(\/:id\/(messages|details|confirm|dispute|withdraw|pickup|shipment|freight-claim))?$/,
    [...SUPPORT, 'customer'],
  ],
  [/ \/v1\/(conversations\b|customers\/:\w+($|\/(orders|tickets|memory)\b))/, [...SUPPORT, 'customer']],
];

const running = useDesk({ env: { CUSTOMER_WRITES_PER_MINUTE: '1000' } });
const headers = {
  nobody: {},
  forged: { authorization: 'Bearer rdk_forged', cookie: 'refund_desk_session=rds_forged' },
};
let routes = [];
let things = {};
let ownTicketId = '';

/** From the router itself, so that a route that is left out of the description is tried too. */
function routesOf(app) {
  const branch = [];
  return app
    .printRoutes({ commonPrefix: false })
    .split('\n')
    .flatMap((row) => {
      const [, indent, piece, methods = ''] = /^(.*?)[├└]── (\S+)(?: \((.*)\))?/.exec(row) ?? [];
      if (piece === undefined) return [];
      branch.splice(indent.length / 4, Infinity, piece);
      // The router shows a parameter with two names as ":id|:customerId", and a wildcard without its prefix.
      const path = branch.join('').replace(/\|:\w+/g, '');
      const listed = methods.split(', ').filter((method) => method && method !== 'HEAD');
      return path.startsWith('/') ? listed.map((method) => ({ method, path, name: `${method} ${path}` })) : [];
    });
}

function allowedTo({ name }) {
  const rule = RULES.find(([pattern]) => pattern.test(name));
  if (!rule) throw new Error(`Nothing says who may use ${name}: add it to RULES in test/stack/access.test.ts`);
  return rule[1];
}

/** Each parameter is filled by the word before it, with something of customer C-1 if there is one. */
function urlOf({ path }) {
  if (path.endsWith('/answers')) return `/v1/customers/C-1/tickets/${ownTicketId}/answers`;
  return path.replace(/([\w-]+)\/:\w+/g, (_, kind) => `${kind}/${encodeURIComponent(things[kind] ?? 'unknown')}`);
}

const send = (who, { method }, url, payload) =>
  running.app.inject({
    method,
    url,
    payload,
    headers: { ...headers[who], ...(payload && { 'content-type': 'application/json' }) },
  });

beforeAll(async () => {
  const { client, app, apiKey } = running;
  const { id: orderId } = await client.orders.put(anOrder());
  const { id } = await client.refunds.open({
    customerId: 'C-1',
    orderId,
    reason: 'changed_mind',
    condition: 'unopened',
  });
  const refund = await client.refunds.addPhoto(id, new Blob([PHOTO]));
  const ticket = await client.returns.reportStray({ trackingNumber: 'SF1' });
  const chat = await insertChat(running.desk.db, { id: 'chat-1', audience: 'customer', personId: 'C-1', locale: 'zh' });
  const change = await client.orderChanges.request({ customerId: 'C-1', orderId, kind: 'hold' });
  const own = await client.tickets.open({ customerId: 'C-1', kind: 'question', text: 'hello' });
  ownTicketId = own.id;
  things = {
    'order-changes': change.id,
    customers: 'C-1',
    orders: refund.orderId,
    refunds: refund.id,
    evidence: refund.evidenceIds[0],
    tickets: ticket.id,
    conversations: chat.id,
    handovers: chat.id,
  };
  const callers = {
    relay: withBearer(running, apiKey),
    key: withBearer(running, (await client.keys.create({ name: 'plain' })).key),
    customer: await asCustomer(running, 'C-1'),
    stranger: await asCustomer(running, 'C-2'),
  };
  for (const role of PEOPLE) callers[role] = await asStaff(running, `a-${role}`, role);
  for (const [who, caller] of Object.entries(callers)) headers[who] = caller.headers;
  routes = routesOf(app);
});

test('the route list has all that the API describes', () => {
  const shape = (name) => name.replace(/:\w+|\{\w+\}/g, ':');
  const described = Object.entries(running.app.swagger().paths).flatMap(([path, methods]) =>
    path.startsWith('/v1/') ? Object.keys(methods).map((method) => shape(`${method.toUpperCase()} ${path}`)) : [],
  );
  const listed = routes.filter(({ path }) => path.startsWith('/v1/')).map(({ name }) => shape(name));
  expect(described.length).toBeGreaterThan(50);
  expect(listed).toEqual(expect.arrayContaining(described));
});

test('every route lets in those whose job it is, and nobody else', async () => {
  const wrong = [];
  for (const route of routes) {
    const allowed = allowedTo(route);
    for (const who of ANYONE) {
      // A body that cannot be parsed gets past the door and no further, so nothing changes.
      const { statusCode } = await send(who, route, urlOf(route), route.method === 'GET' ? undefined : '{');
      const refusal = who === 'nobody' || who === 'forged' ? 401 : 403;
      const right = allowed.includes(who) ? ![401, 403, 429, 500].includes(statusCode) : statusCode === refusal;
      if (!right)
        wrong.push(
          `${route.name} as ${who}: ${statusCode}, expected ${allowed.includes(who) ? 'to be let in' : refusal}`,
        );
    }
  }
  expect(wrong).toEqual([]);
});

test('no change is made with a cookie alone', async () => {
  const wrong = [];
  for (const route of routes.filter((route) => route.method !== 'GET' && allowedTo(route) !== ANYONE)) {
    const who = allowedTo(route).find((name) => PEOPLE.includes(name)) ?? 'admin';
    const { statusCode } = await running.app.inject({
      method: route.method,
      url: urlOf(route),
      headers: { cookie: headers[who].cookie },
    });
    if (statusCode !== 403) wrong.push(`${route.name}: ${statusCode}`);
  }
  expect(wrong).toEqual([]);
});

/** The least that a route's schema takes, about C-1's things wherever it can name them. */
function bodyFor({ method, path }) {
  const known = {
    customerId: 'C-1',
    orderId: things.orders,
    evidenceId: things.evidence,
    kind: 'hold',
    date: '2099-01-01',
    from: '09:00',
    to: '11:00',
  };
  const [, operations] = Object.entries(running.app.swagger().paths).find(
    ([described, methods]) =>
      described.replace(/\{\w+\}/g, ':') === path.replace(/:\w+/g, ':') && methods[method.toLowerCase()],
  );
  const schema = operations[method.toLowerCase()].requestBody?.content['application/json']?.schema;
  if (!schema) return undefined;
  const fields = Object.entries(schema.properties ?? {}).filter(
    ([name]) => schema.required?.includes(name) || name === 'customerId',
  );
  const sample = ({ enum: values, type }) => values?.[0] ?? { integer: 1, boolean: true }[type] ?? 'hello';
  return JSON.stringify(Object.fromEntries(fields.map(([name, field]) => [name, known[name] ?? sample(field)])));
}

test("another customer's things are as unknown as those that do not exist", async () => {
  const wrong = [];
  const open = routes.filter((route) => allowedTo(route) !== ANYONE && allowedTo(route).includes('customer'));
  for (const route of open) {
    const url = `${urlOf(route)}${route.method === 'GET' ? `?customerId=C-1&orderId=${things.orders}` : ''}`;
    const body = bodyFor(route);
    const { statusCode, payload } = await send('stranger', route, url, body);
    const isList = route.method === 'GET' && !route.path.includes(':');
    const leaks = Object.values(things).some((id) => payload.includes(`"${id}"`));
    if (leaks || !(statusCode === 404 || (isList && statusCode === 200))) {
      wrong.push(
        `${route.name} as another customer: ${statusCode} ${payload.slice(0, 200)} (for a 400, teach bodyFor its fields)`,
      );
    }
    // The same request from the owner finds something, so that 404 was for the stranger alone.
    if (!url.includes('unknown') && (await send('customer', route, url, body)).statusCode === 404)
      wrong.push(`${route.name} as its owner: 404`);
  }
  expect(open.length).toBeGreaterThan(15);
  expect(wrong).toEqual([]);
});

test("a customer cannot put a refund in another's chat", async () => {
  const body = { customerId: 'C-2', conversationId: things.conversations };
  expect((await send('stranger', { method: 'POST' }, '/v1/refunds', JSON.stringify(body))).statusCode).toBe(404);
  const own = await send('customer', { method: 'POST' }, '/v1/refunds', JSON.stringify({ ...body, customerId: 'C-1' }));
  expect(own.json().conversationId).toBe(things.conversations);
});
