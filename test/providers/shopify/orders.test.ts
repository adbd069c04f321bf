import { readdirSync } from 'node:fs';
import { NoDeprecatedCustomRule, parse, specifiedRules, validate } from 'graphql';
import { describe, expect, it } from 'vitest';
import { checkProviders } from '../../../admin/diagnosis/services.ts';
import { diagnosisOf } from '../../../admin/diagnosis/wording.ts';
import { priceOrder } from '../../../policies/amounts.ts';
import { shopifyApi } from '../../../providers/shopify/api.ts';
import { shopifyFrom } from '../../../providers/shopify/connection.ts';
import { ownAmounts } from '../../../providers/shopify/notes.ts';
import { orderNamed } from '../../../providers/shopify/order-queries.ts';
import { toOrder } from '../../../providers/shopify/to-order.ts';
import { costOf, SCHEMA } from '../../doubles/shopify.ts';
import { numberOf } from '../../doubles/shopify-store.ts';
import { expectBadSetting, failureCode } from '../shop/failures.ts';
import { openShopify, unitsOf } from './bench.ts';

it("sends only what Shopify's published schema allows, with nothing deprecated and at a cost that it takes", async () => {
  const folder = new URL('../../../providers/shopify/', import.meta.url);
  const modules = await Promise.all(readdirSync(folder).map((name) => import(new URL(name, folder).href)));
  const tables = modules.flatMap(Object.entries).filter(([name]) => /_(QUERIES|OPERATIONS)$/.test(name));
  const documents = tables.flatMap(([, table]) => Object.values(table)).map(({ text }) => parse(text));
  const faultsOf = (document) => validate(SCHEMA, document, [...specifiedRules, NoDeprecatedCustomRule]).map(String);
  expect(documents.length).toBeGreaterThan(20);
  expect(documents.flatMap(faultsOf)).toEqual([]);
  const costs = documents.map(({ definitions: [operation] }) => [operation.name.value, costOf(operation)]);
  expect(costs.filter(([, cost]) => cost > 1000)).toEqual([]);
  expect(faultsOf(parse('{ order(id: 1) { colour totalPrice } }'))).toHaveLength(2);
});

describe('an order of Shopify', () => {
  const lines = [
    { price: 19.99, quantity: 2, discount: 4, tax: 3.6 },
    { price: 5, tax: 0.5 },
  ];

  it.each([
    [false, [360, 50], 660, 5468],
    [true, [0, 0], 600, 4998],
  ])("balances in the buyer's currency, with taxesIncluded %s", async (taxesIncluded, taxes, shippingFee, paid) => {
    const { store, orders } = await openShopify();
    const made = store.addOrder({
      lines,
      shipping: 6,
      shippingTax: 0.6,
      tip: 3,
      taxesIncluded,
      presentmentCurrencyCode: 'EUR',
    });
    const order = await orders.findOrder(made.name);
    expect(order).toMatchObject({
      currency: 'EUR',
      status: 'pending',
      lines: taxes.map((tax) => ({ tax })),
      shippingFee,
      fees: [{ kind: 'tip', amount: 300 }],
      payments: [{ method: 'shopify', amount: paid }],
    });
    expect(priceOrder(order).balanced).toBe(true);
  });

  const COD = { status: 'PENDING', manualPaymentGateway: true };
  it.each([
    [{ payments: [{ kind: 'AUTHORIZATION' }] }, undefined, { status: 'unpaid' }],
    [
      { payments: [{ status: 'FAILURE' }, { kind: 'AUTHORIZATION' }, { kind: 'CAPTURE' }] },
      undefined,
      { payments: [{ amount: 2000 }] },
    ],
    [{ payments: [COD] }, undefined, { status: 'unpaid' }],
    [{ payments: [COD] }, {}, { flags: ['payment_unconfirmed'], payments: [{ method: 'manual' }] }],
    [{ lines: [{ price: 1500 }], presentmentCurrencyCode: 'JPY' }, undefined, { lines: [{ unitPrice: 1500 }] }],
    [{ risk: { recommendation: 'CANCEL' } }, undefined, { flags: ['suspicious'] }],
    [{ cancelledAt: '2026-01-01T00:00:00Z' }, undefined, { status: 'cancelled' }],
    [{}, { number: '1Z9' }, { status: 'shipped', lines: [{ shipment: { carrier: 'UPS', trackingNumber: '1Z9' } }] }],
    [
      {},
      { deliveredAt: '2026-01-01T00:00:00Z' },
      { status: 'delivered', lines: [{ deliveredAt: '2026-01-01T00:00:00Z' }] },
    ],
    [{}, { daysAgo: 45 }, { status: 'delivered', lines: [{ deliveredAt: undefined }] }],
    [{}, { daysAgo: 45, displayStatus: 'NOT_DELIVERED' }, { status: 'shipped' }],
    [{}, { status: 'CANCELLED' }, { status: 'pending' }],
  ])('made as %j and shipped as %j reads as %j', async (fields, parcel, expected) => {
    const { store, orders } = await openShopify();
    const order = store.addOrder(fields);
    if (parcel) store.ship(order, parcel);
    expect(await orders.findOrder(order.name)).toMatchObject(expected);
  });

  it.each([
    ['some units have yet to leave', [{ most: 1 }]],
    ['its units left in two parcels', [{ most: 2, deliveredAt: '2026-01-01T00:00:00Z' }, {}]],
    ['its fulfilment is two boxes', [{ trackingInfo: [{ number: '1Z1' }, { number: '1Z2' }] }]],
  ])('gives a line no waybill whose refusal would pay for it all, if %s', async (_, parcels) => {
    const { store, orders } = await openShopify();
    const made = store.addOrder({ lines: [{ quantity: 3 }] });
    for (const parcel of parcels) store.ship(made, parcel);
    expect((await orders.findOrder(made.name)).lines).toMatchObject([{ status: 'shipped', shipment: undefined }]);
  });

  it.each([
    [false, 23],
    [true, 20],
  ])('balances with dutiesIncluded %s', async (dutiesIncluded, amount) => {
    const { store, orders } = await openShopify();
    const originalTotalDutiesSet = { presentmentMoney: { amount: '3.0' } };
    const { name } = store.addOrder({ dutiesIncluded, originalTotalDutiesSet, payments: [{ amount }] });
    expect(priceOrder(await orders.findOrder(name)).balanced).toBe(true);
  });

  async function refundedElsewhere(env, { name }, payouts) {
    const order = await orderNamed(shopifyApi(env)(), name);
    return toOrder(order, ownAmounts(order, payouts)).payments.map((payment) => payment.refundedElsewhere);
  }
  const PAYOUTS = [{ id: 'R1-P1', amount: 800, reference: null }];

  it.each([
    ['R1-P1-1=8', 0],
    ['R1-P1=5 R1-P1=3', 0],
    ['R1-P1-1=8! R1-P1-2=8', 0],
    ['R1-P1=11', 300],
    ['R1-P1-1=8 R1-P1=8', 800],
    ['R1-P1-1=8 R1-P1-1=8', 800],
    ['R2-P1-1=8', 800],
  ])('with a payout of 8.00 and the refunds %s, where ! failed, has %i refunded elsewhere', async (made, expected) => {
    const { store, env } = await openShopify();
    const order = store.addOrder();
    for (const [key, amount, failed] of made.split(' ').map((refund) => refund.split(/[=]|(?=!)/))) {
      store.refundsAre = failed ? 'FAILURE' : 'SUCCESS';
      store.refundByHand(order, amount, `Refund Desk ${key}`);
    }
    expect(await refundedElsewhere(env, order, PAYOUTS)).toEqual([expected]);
  });

  it('counts all of a refund as store credit, over the payments that have something left', async () => {
    const { store, env } = await openShopify();
    const order = store.addOrder({ lines: [{ price: 60 }], payments: [{ amount: 10 }, { amount: 50 }] });
    store.refundByHand(order, '8.00', 'Refund Desk R1-P1-1');
    store.refundAsCredit(order, '30.00');
    expect(await refundedElsewhere(env, order, PAYOUTS)).toEqual([200, 2800]);
  });

  it('is read over all its pages, each line with its own status', async () => {
    const { store, orders } = await openShopify();
    const made = store.addOrder({ lines: Array(80).fill({}) });
    store.ship(made, { lines: made.lines.slice(0, 75) });
    const order = await orders.findOrder(made.name);
    expect(order.lines.map(({ status }) => status)).toEqual([
      ...Array(75).fill('shipped'),
      ...Array(5).fill('pending'),
    ]);
    expect(await orders.stopShipment({ key: 'R-stop', orderId: made.name, lines: [unitsOf(made.lines[79])] })).toBe(
      'stopped',
    );
  });

  it('answers to its exact name alone, and is listed for its customer alone', async () => {
    const { store, orders, operations } = await openShopify();
    const customer = store.addCustomer({
      firstName: 'Ada',
      locale: 'fr',
      defaultEmailAddress: { emailAddress: 'a@example.com' },
    });
    const names = [6, 5, 4, 3, 2, 1].map((daysAgo) => store.addOrder({ customer, daysAgo }).name);
    const guest = store.addOrder({ name: 'A "1" OR\\', customer: null, phone: '+12025550100' });
    for (const loose of [names[0].slice(1), '#', '" OR name:"1']) expect(await orders.findOrder(loose)).toBeUndefined();
    const id = `shopify:${numberOf(customer.id)}`;
    expect((await orders.listOrders(id, 5)).map((order) => order.id)).toEqual(names.toReversed().slice(0, 5));
    expect(await orders.findCustomer(id)).toEqual({ id, name: 'Ada', email: 'a@example.com', locale: 'en', tags: [] });
    const { customerId } = await orders.findOrder(guest.name);
    expect(await orders.findCustomer(customerId)).toMatchObject({ phone: '+12025550100' });
    expect(await orders.listOrders(customerId, 5)).toHaveLength(1);
    store.addOrder({ customer, lines: [] });
    expect(await orders.listOrders(id, 50)).toHaveLength(6);
    const asked = operations.length;
    expect([
      await orders.listOrders(numberOf(customer.id), 5),
      await orders.findCustomer('c-1'),
      operations.length,
    ]).toEqual([[], undefined, asked]);
  });
});

describe('work on an unshipped order', () => {
  it('stops its units once, though the reply is lost, and none if some have left', async () => {
    const { store, orders, failNext } = await openShopify();
    const order = store.addOrder({ lines: [{ quantity: 3 }, {}] });
    const stop = (key, ...lines) => orders.stopShipment({ key, orderId: order.name, lines });
    failNext('Hold', 'commit_then_fail');
    await failureCode(stop('R1-stop', unitsOf(order.lines[0])));
    expect(await stop('R1-stop', unitsOf(order.lines[0]))).toBe('stopped');
    expect(store.ship(order, { lines: [order.lines[0]] })).toMatchObject([{ quantity: 2 }]);
    expect(await stop('R2-stop', unitsOf(order.lines[1]), unitsOf(order.lines[0], 2))).toBe('already_shipped');
    expect(order.consignments[0].status()).toBe('OPEN');
    order.consignments[0].requestStatus = 'ACCEPTED';
    expect(await stop('R3-stop', unitsOf(order.lines[1]))).toBe('ask_staff');
  });

  it("lifts a hold, and neither a stop nor the shop's own hold", async () => {
    const { store, orders } = await openShopify();
    const order = store.addOrder({ lines: [{}, {}] });
    const change = (kind) => orders.changeOrder({ key: 'OC1', orderId: order.name, kind });
    await orders.stopShipment({ key: 'R1-stop', orderId: order.name, lines: [unitsOf(order.lines[0])] });
    expect([await change('hold'), await change('hold'), store.ship(order)]).toEqual(['done', 'done', []]);
    order.consignments[0].fulfillmentHolds.push({ id: 'gid://shopify/FulfillmentHold/1', heldByRequestingApp: false });
    expect(await change('release_hold')).toBe('done');
    expect(order.consignments.map(({ fulfillmentHolds }) => fulfillmentHolds.map(({ handle }) => handle))).toEqual([
      [undefined],
      ['R1-stop'],
    ]);
    expect(await change('intercept')).toBe('ask_staff');
  });

  it('changes an address that comes in its fields, within the country', async () => {
    const { store, orders } = await openShopify();
    const order = store.addOrder();
    const change = (to) => orders.changeOrder({ key: 'OC1', orderId: order.name, kind: 'change_address', to });
    const to = { address: '2 New Road', city: 'Bend', province: 'OR', country: 'US' };
    for (const hard of [{ address: '2 New Road, Bend' }, { ...to, country: 'CA' }])
      expect(await change(hard)).toBe('ask_staff');
    expect([await change(to), await change({ phone: '+12025550100' })]).toEqual(['done', 'done']);
    expect(order.shippingAddress).toMatchObject({ lastName: 'Quill', address1: '2 New Road', phone: '+12025550100' });
    store.ship(order);
    expect(await change(to)).toBe('too_late');
  });
});

it("finds a SKU's variants at the order's country's price, and none that shares its SKU", async () => {
  const { store, orders } = await openShopify();
  const { product } = store.addVariant({ sku: 'CAP', local: { DE: { amount: '18.5', currencyCode: 'EUR' } } });
  store.addVariant({ sku: 'CAP-L', size: 'L', stock: -2, product });
  for (const sku of ['CAPE', 'TWIN', 'TWIN']) store.addVariant({ sku, title: 'Rain cape' });
  const order = { currency: 'EUR', market: 'DE' };
  expect(await orders.findProducts(order, ['CAP', 'TWIN', 'NONE'])).toMatchObject([
    { sku: 'CAP', price: 1850, currency: 'EUR', stock: 5, options: { Size: 'M' } },
    { sku: 'CAP-L', currency: 'USD', stock: 0 },
  ]);
  expect(await orders.searchProducts({ currency: 'USD' }, '"Rain" -cape')).toMatchObject([
    { sku: 'CAPE', price: 2000 },
  ]);
});

describe('the connection', () => {
  it('waits out a short throttle, and fails on a long one', async () => {
    const { orders, failNext, operations } = await openShopify();
    const throttled = (requestedQueryCost) => ({
      errors: [{ message: 'Throttled', extensions: { code: 'THROTTLED' } }],
      extensions: { cost: { requestedQueryCost, throttleStatus: { currentlyAvailable: 0, restoreRate: 100 } } },
    });
    failNext('Scopes', throttled(900), throttled(10));
    expect(await failureCode(orders.probe())).toBe('THROTTLED');
    await orders.probe();
    expect(operations).toEqual(['Scopes', 'Scopes', 'Scopes', 'Personal']);
  });

  it("fails its probe if the app has the scopes, and may not read buyers' details", async () => {
    const { orders, failNext } = await openShopify();
    const message = 'This app is not approved to access the MailingAddress object.';
    failNext('Personal', { data: { orders: null }, errors: [{ message, extensions: { code: 'ACCESS_DENIED' } }] });
    expect(await failureCode(orders.probe())).toBe('no_access_to_protected_customer_data');
  });

  it('keeps its token until Shopify refuses it, and names the scopes that it lacks', async () => {
    const { store, orders, grants, revokeTokens } = await openShopify();
    expect([await orders.probe(), await orders.missingRights(), grants()]).toEqual([undefined, undefined, 1]);
    revokeTokens();
    expect(await failureCode(orders.probe())).toBe('http_401');
    store.scopes = store.scopes.filter((scope) => !/read_all_orders|write_orders/.test(scope));
    expect(await failureCode(orders.probe())).toBe('missing_scopes (write_orders)');
    expect(await orders.missingRights()).toBe('missing_scopes (read_all_orders)');
  });

  it.each([
    [{ SHOPIFY_CLIENT_SECRET: 'wrong' }, 'failed', 'SHOPIFY_CLIENT_SECRET'],
    [{ SHOPIFY_ACCESS_TOKEN: 'shpat_1', SHOPIFY_CLIENT_SECRET: '' }, 'warning', 'SHOPIFY_WEBHOOK_SECRET'],
  ])('with %j, has the doctor name the setting to mend', async (more, status, setting) => {
    const { orders, env } = await openShopify();
    await orders.probe();
    const { payments } = shopifyFrom({ ...env, ...more });
    const { checks } = diagnosisOf(await checkProviders({ orders, payouts: { shopify: payments } }), 'en');
    expect(checks.find(({ name }) => name === 'payments')).toMatchObject({
      status,
      remedy: expect.stringContaining(setting),
    });
  });

  it('is off without its settings, and names a wrong one', () => {
    expect(shopifyFrom({ SHOPIFY_CLI_NO_ANALYTICS: '1' })).toBeUndefined();
    expectBadSetting(
      () => shopifyFrom({ SHOPIFY_STORE: 's3cret.example.com', SHOPIFY_ACCESS_TOKEN: 't' }),
      'SHOPIFY_STORE',
      's3cret',
    );
    expect(() => shopifyFrom({ SHOPIFY_STORE: 'https://a.myshopify.com/' })).toThrow('SHOPIFY_CLIENT_ID');
  });
});
