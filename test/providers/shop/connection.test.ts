import { readFileSync } from 'node:fs';
import { Validator } from '@seriousme/openapi-schema-validator';
import { afterEach, beforeEach, describe, expect, it } from 'vitest';
import { type ExampleShop, startExampleShop } from '../../../examples/shop/shop.ts';
import { type Shop, shopFrom } from '../../../providers/shop/connection.ts';
import { shopOpenApi } from '../../../providers/shop/openapi.ts';
import { type FaultyServer, startFaultyServer } from '../../doubles/faulty-server.ts';
import { expectBadSetting, failureCode } from './failures.ts';

let example: ExampleShop;
let proxy: FaultyServer;
let shop: Shop;
const store = { findProducts: async () => ['built-in'], replace: async () => 'ask_staff' };
const connect = (env = {}) => shopFrom({ ...example.env, SHOP_URL: `${proxy.url}/desk/`, ...env }, store) as Shop;
const mugs = (action, quantity = 2, key = 'r1') => ({
  key,
  orderId: 'SO-1004',
  action,
  lines: [{ sku: 'MUG-1', quantity }],
});
const sample = (change = {}) => ({ ...structuredClone(example.orders.get('SO-1001')), ...change });
const stop = { key: 'r1-stop', orderId: 'SO-1001', lines: [{ lineId: '1', quantity: 1 }] };
const owner = { orderId: '#1003', customerId: 'c-2' };
const payout = {
  ...owner,
  key: 'r1-p2-1',
  paymentId: 'p2',
  paymentAmount: 900,
  amount: 500,
  currency: 'CNY',
  points: 50,
};

beforeEach(async () => {
  example = await startExampleShop();
  proxy = await startFaultyServer(async ({ method, url, headers, body }) => {
    const reply = await fetch(example.env.SHOP_URL + url.pathname.replace('/desk', '') + url.search, {
      method,
      headers: { authorization: String(headers.authorization), 'content-type': String(headers['content-type']) },
      body: body || undefined,
    });
    return { status: reply.status, body: await reply.text() };
  });
  shop = connect();
});
afterEach(() => Promise.all([proxy.close(), example.close()]));

describe('reading', () => {
  it.each(['#1003', 'a/b?c=d&e', '100%', '订单 一', '../health', '单'.repeat(128)])('finds order %s', async (id) => {
    example.orders.set(id, sample({ id }) as never);
    expect(await shop.orders.findOrder(id)).toMatchObject({ id, shippingFee: 0, refundable: true });
  });

  it.each(['SO-9', '..', '.', '', '\ud800'])('has nothing under %j', async (id) => {
    expect(await shop.orders.findOrder(id)).toBeUndefined();
    expect(await shop.orders.findCustomer(id)).toBeUndefined();
    expect(await shop.orders.listOrders(id, 5)).toEqual([]);
  });

  it('reads customers and stock', async () => {
    expect(await shop.orders.findCustomer('c-2')).toMatchObject({ id: 'c-2', locale: 'en' });
    const [mug] = await shop.stock.findStock({ name: '杯 mug' });
    expect(mug?.warehouses.map(({ quantity }) => quantity)).toEqual([12, 0]);
    expect(await shop.stock.findStock({ sku: 'MUG-1' })).toEqual([mug]);
    expect(await shop.stock.findStock({ sku: 'x&name=Mug' })).toEqual([]);
  });

  it('lists the newest orders, even from a shop that neither sorts nor limits', async () => {
    const ids = async () => (await shop.orders.listOrders('c-1', 2)).map(({ id }) => id);
    expect(await ids()).toEqual(['SO-1002', 'SO-1001']);
    proxy.failNext({ body: { orders: [...example.orders.values()].filter((order) => order.customerId === 'c-1') } });
    expect(await ids()).toEqual(['SO-1002', 'SO-1001']);
  });

  it('takes nulls, unknown fields and a byte-order mark', async () => {
    proxy.failNext({ body: `\ufeff${JSON.stringify(sample({ deliveredAt: null, discounts: null, note: 'x' }))}` });
    expect(await shop.orders.findOrder('SO-1001')).toMatchObject({ id: 'SO-1001', discounts: [] });
  });

  it("gives no order under another spelling, and nobody else's", async () => {
    proxy.failNext({ body: sample() }, { body: sample() }, { body: { orders: [sample()] } });
    expect(await shop.orders.findOrder('so-1001')).toBeUndefined();
    expect(await failureCode(shop.orders.findOrder('SO-1002'))).toContain('id: is not the one');
    expect(await failureCode(shop.orders.listOrders('c-2', 5))).toContain('orders[0].customerId');
  });

  it('names the field that is malformed', async () => {
    proxy.failNext(
      { body: sample({ payments: [{ id: 'p1', method: 'wechat', amount: 98.5 }] }) },
      { body: { id: 'c-1', phone: 13800138000 } },
      { body: { outcome: 'ok' } },
      { body: { outcome: 'declined', code: 'closed' } },
    );
    expect(await failureCode(shop.orders.findOrder('SO-1001'))).toContain('payments[0].amount');
    expect(await failureCode(shop.orders.findCustomer('c-1'))).toContain('phone');
    expect(await failureCode(shop.orders.stopShipment(stop))).toContain('outcome');
    expect(await failureCode(shop.wallet.points?.create(payout))).toContain('final');
  });

  it.each([
    ['http_500', 'fail'],
    ['http_404', { status: 404, body: '<h1>Not Found</h1>' }],
    ['http_302', { status: 302, headers: { location: '/desk/health' } }],
    ['expected JSON', { body: '<html>' }],
    ['reply_over_10_mib', { body: ' '.repeat(11 * 1024 * 1024) }],
  ] as const)('fails with %s, and never takes it for "not found"', async (code, fault) => {
    proxy.failNext(fault, fault);
    expect(await failureCode(shop.orders.findOrder('SO-1001'))).toContain(code);
    expect(await failureCode(shop.wallet.points?.query(payout))).toContain(code);
    expect(proxy.requests).toHaveLength(2);
  });
});

describe('writing', () => {
  it('gets the same answer to the same stop', async () => {
    proxy.failNext('commit_then_drop');
    await failureCode(shop.orders.stopShipment(stop));
    example.orders.set('SO-1001', sample({ status: 'shipped' }) as never);
    expect(await shop.orders.stopShipment(stop)).toBe('stopped');
    expect(await shop.orders.stopShipment({ ...stop, key: 'r2-stop' })).toBe('already_shipped');
    expect(JSON.parse(proxy.requests[0]?.body ?? '')).toEqual(stop);
  });

  it.each([
    ['points', 'points', { paymentId: 'p2', points: 50, amount: 500, currency: 'CNY' }],
    ['coupon', 'coupons', { discountId: 'p2' }],
    ['store_credit', 'credits', { paymentId: 'p2', amount: 500, currency: 'CNY' }],
  ] as const)('gives %s once, though the reply is lost', async (kind, folder, fields) => {
    const route = shop.wallet[kind];
    expect(await route?.query(payout)).toEqual({ outcome: 'not_found' });
    proxy.failNext('commit_then_drop');
    await failureCode(route?.create(payout));
    expect(await route?.query(payout)).toEqual({ outcome: 'paid' });
    expect(await route?.create(payout)).toEqual({ outcome: 'paid' });
    expect([...example.wallet]).toEqual([[`${folder}/r1-p2-1`, { ...owner, ...fields }]]);
  });

  it("passes on the shop's refusal, and keeps the key alive after a wrong credential", async () => {
    const refusal = { outcome: 'declined', code: 'account_closed', final: true };
    proxy.failNext({ body: refusal });
    expect(await shop.wallet.points?.create(payout)).toEqual(refusal);
    const stranger = connect({ SHOP_API_KEY: 's3cret' });
    expect(await stranger.wallet.points?.create(payout)).toEqual({
      outcome: 'declined',
      code: 'http_401',
      final: false,
    });
    expect(await failureCode(stranger.orders.probe())).toBe('http_401');
    expect(example.wallet.size).toBe(0);
  });
});

describe('products and replacements', () => {
  const stock = async () => (await shop.orders.findProducts(sample(), ['MUG-1']))[0].stock;

  it('finds variants once each, however many SKUs are asked for', async () => {
    const skus = ['MUG-1', ...Array.from({ length: 30 }, (_, n) => `x&q=${n}`), 'MUG-2'];
    expect((await shop.orders.findProducts(sample(), skus)).map(({ sku }) => sku)).toEqual(['MUG-1', 'MUG-2']);
    expect(await shop.orders.findProducts(sample(), [])).toEqual([]);
    expect(proxy.requests).toHaveLength(2);
    expect(await shop.orders.searchProducts(sample(), '壶 tea')).toMatchObject([{ sku: 'POT-1' }]);
  });

  it('reserves once though the reply is lost, and takes back what is not released', async () => {
    proxy.failNext('commit_then_drop');
    await failureCode(shop.orders.replace(mugs('reserve')));
    expect([await shop.orders.replace(mugs('reserve')), await stock()]).toEqual(['done', 10]);
    expect([await shop.orders.replace(mugs('release', 1)), await stock()]).toEqual(['done', 11]);
    expect([await shop.orders.replace(mugs('cancel')), await stock()]).toEqual(['ask_staff', 11]);
    expect(await shop.orders.replace(mugs('reserve', 12, 'r2'))).toBe('out_of_stock');
  });

  it('calls no route that the shop was not said to serve', async () => {
    const { orders } = connect({ SHOP_SERVES: '' });
    expect(await orders.findProducts(sample(), ['MUG-1'])).toEqual(['built-in']);
    expect(await orders.replace(mugs('reserve'))).toBe('ask_staff');
    expect(await connect({ SHOP_SERVES: 'products' }).orders.replace(mugs('reserve'))).toBe('ask_staff');
    const release = { key: 'c1', orderId: 'SO-1001', kind: 'release_hold' };
    expect(await connect({ SHOP_SERVES: 'intercept' }).orders.changeOrder(release)).toBe('ask_staff');
    expect(proxy.requests).toEqual([]);
    expect(await connect({ SHOP_SERVES: 'hold' }).orders.changeOrder(release)).toBe('done');
  });
});

describe('settings', () => {
  it('offers only what is set', () => {
    expect(shopFrom({ SHOP_NAME: 'Mugs', SHOP_URL: '' })).toBeUndefined();
    expect(Object.keys(connect({ SHOP_WALLET: 'points, coupon' }).wallet)).toEqual(['points', 'coupon']);
    expect(connect({ SHOP_WALLET: 'none' }).wallet).toEqual({});
  });

  it.each([
    ['SHOP_URL', ''],
    ['SHOP_URL', 'localhost:4000'],
    ['SHOP_URL', 'http://desk:s3cret@127.0.0.1'],
    ['SHOP_URL', 'http://127.0.0.1/?key=s3cret'],
    ['SHOP_API_KEY', 's3cret\nmore'],
    ['SHOP_WALLET', 'points,s3cret'],
    ['SHOP_SERVES', 'products,s3cret'],
  ])('names a wrong %s', (name, value) => expectBadSetting(() => connect({ [name]: value }), name, value && 's3cret'));
});

describe('the OpenAPI document', () => {
  it('is valid OpenAPI 3.1, in which a field with a default is optional', async () => {
    const validator = new Validator();
    expect(await validator.validate(shopOpenApi())).toEqual({ valid: true });
    expect(validator.version).toBe('3.1');
    const required = ['id', 'customerId', 'currency', 'status', 'placedAt', 'lines', 'payments'];
    expect(validator.resolveRefs()).toMatchObject({ components: { schemas: { Order: { required } } } });
  });

  it('is published as it stands (after a change, run examples/shop/write-openapi.ts)', () => {
    const published = readFileSync(new URL('../../../examples/shop/shop-openapi.json', import.meta.url), 'utf8');
    expect(JSON.parse(published)).toEqual(shopOpenApi());
  });

  it('lists exactly the requests that are made', async () => {
    const { orders, stock, wallet } = shop;
    await Promise.all([
      orders.probe(),
      orders.findOrder('ID'),
      orders.findCustomer('ID'),
      orders.listOrders('ID', 1),
      orders.stopShipment(stop),
      orders.findProducts(sample(), ['x']),
      orders.replace(mugs('reserve')),
      orders.changeOrder({ key: 'c1', orderId: 'ID', kind: 'hold' }),
      stock.findStock({ sku: 'x' }),
      ...Object.values(wallet).flatMap((route) => [route.create(payout), route.query(payout)]),
    ]);
    const made = proxy.requests.map(({ method, url }) => `${method.toLowerCase()} ${url.pathname}`);
    const listed = Object.entries(shopOpenApi().paths as object).flatMap(([path, item]) =>
      Object.keys(item).map((method) => `${method} /desk${path.replace('{id}', 'ID').replace('{key}', payout.key)}`),
    );
    expect(made.sort()).toEqual(listed.sort());
  });
});
