import { randomUUID } from 'node:crypto';
import { afterAll, describe, expect, it } from 'vitest';
import { requestOrderChange } from '../../cases/order-changes/request.ts';
import { startExampleShop } from '../../examples/shop/shop.ts';
import { insertChat } from '../../store/conversations.ts';
import { lastMessages } from '../../store/conversations-messages.ts';
import { insertChange } from '../../store/order-changes.ts';
import { useDesk } from '../setup/desk.ts';
import { anOrder, movesOn, soon } from '../setup/refunds.ts';
import { asCustomer, asStaff, rowsHolding } from './access-callers.ts';

const example = await startExampleShop();
afterAll(() => example.close());
const { WEBHOOK_URL, WEBHOOK_SECRET } = example.env;
const running = useDesk({ env: { WEBHOOK_URL, WEBHOOK_SECRET } });

async function shelf(stock, source = running.desk.providers.orders) {
  const sku = randomUUID();
  await running.client.products.put({ sku, productId: sku, name: 'Cap', price: 900, currency: 'CNY', stock });
  return {
    sku,
    act: (action, quantity = 2, key = 'a') =>
      source.replace({ key: sku + key, orderId: sku, action, lines: [{ sku, quantity }] }),
    stock: async () => (await running.client.products.get(sku)).stock,
    ledger: async () => (await running.client.sandbox.ledger(sku)).replacements,
  };
}

describe.concurrent('products', () => {
  it("offers a customer their own order's variants, or a search in its currency", async () => {
    const { products } = await asCustomer(running, 'C-1');
    const skus = async (q) => (await products.forOrder('ORD004', q)).items.map(({ sku }) => sku);
    expect(await skus()).toEqual(['SKU-1005-41', 'SKU-1005-42', 'SKU-1005-43', 'SKU-1005-44']);
    expect(await skus('鞋 42')).toEqual(['SKU-1005-42', 'SKU-1016', 'SKU-1017']);
    for (const q of ['%', 'shoes', 'null', '尺码']) expect(await skus(q)).toEqual([]);
    await expect(products.forOrder('11111')).rejects.toMatchObject({ status: 404 });
  });

  it.for([
    ['reserve reserve release release', 'done done done done', 3, 'released'],
    ['reserve cancel cancel release reserve', 'done done done ask_staff done', 5, 'cancelled'],
    ['reserve release cancel', 'done done ask_staff', 3, 'released'],
    ['cancel reserve', 'done out_of_stock', 5, undefined],
    ['release reserve release', 'ask_staff done ask_staff', 3, 'reserved'],
  ])('answers %s with %s', async ([actions, answers, left, state]) => {
    const { act, stock, ledger } = await shelf(5);
    const got = [];
    for (const action of actions.split(' ')) got.push(await act(action));
    expect([got.join(' '), await stock(), (await ledger())[0]?.state]).toEqual([answers, left, state]);
  });

  it('gives the last units to one of many, and takes back what is not released', async () => {
    const { sku, act, stock, ledger } = await shelf(3);
    const keys = ['a', 'b', 'c', 'd'];
    const answers = await Promise.all([...keys, ...keys].map((key) => act('reserve', 2, key)));
    expect(answers.filter((answer) => answer === 'done')).toHaveLength(2);
    const key = keys[answers.indexOf('done')];
    expect([await act('release', 1, key), await stock()]).toEqual(['done', 2]);
    expect(await ledger()).toEqual([{ key: sku + key, lines: [{ sku, quantity: 1 }], state: 'released' }]);
  });

  it('keeps count outside the sandbox, and leaves the goods to staff', async () => {
    const { act, stock } = await shelf(3, running.desk.providers.orderCheck);
    expect([await act('reserve'), await act('reserve'), await stock()]).toEqual(['ask_staff', 'ask_staff', 1]);
    expect([await act('reserve', 2, 'b'), await act('cancel', 2, 'b')]).toEqual(['out_of_stock', 'done']);
    expect([await act('cancel'), await stock()]).toEqual(['ask_staff', 3]);
  });
});

it('reserves once when the answer is lost', async () => {
  const { act, stock } = await shelf(5);
  await running.client.sandbox.setFault({ target: 'replacements', mode: 'commit_then_fail', count: 1 });
  await expect(act('reserve')).rejects.toThrow('replacements_unavailable');
  expect([await act('reserve'), await stock()]).toEqual(['done', 3]);
});

async function anOrderThatIs(status, more = {}) {
  const customerId = randomUUID();
  const { id: orderId } = await running.client.orders.put({
    ...anOrder(),
    customerId,
    status,
    deliveredAt: undefined,
    ...more,
  });
  const ask = (kind, rest = {}, { by = running.client, ...options } = {}) =>
    by.orderChanges.request({ customerId, orderId, kind, ...rest }, options);
  return { customerId, orderId, ask, ledger: () => running.client.sandbox.ledger(orderId) };
}
const to = { name: 'Wren Alder', address: '48 Quince Street, Portland' };

describe.concurrent('order changes', () => {
  it('changes an address once, tells the shop by webhook, and erases it', async () => {
    const { customerId, orderId, ask, ledger } = await anOrderThatIs('pending');
    const moved = { address: '7 Medlar Lane' };
    const [first, second] = await Promise.all(
      [1, 2].map(() => ask('change_address', { to: moved }, { idempotencyKey: 'k' })),
    );
    expect(first).toMatchObject({ id: second.id, state: 'done', reply: expect.stringContaining('已修改') });
    expect((await ledger()).orderChanges).toEqual([{ key: first.id, kind: 'change_address', outcome: 'done' }]);
    await expect(ask('hold', {}, { idempotencyKey: 'k' })).rejects.toMatchObject({ code: 'idempotency_conflict' });
    const states = () =>
      [...example.events.values()].filter(({ data }) => data.orderId === orderId).map(({ data }) => data.state);
    await soon(() => expect(states().sort()).toEqual(['done', 'requested']));
    await running.client.customers.erase(customerId);
    expect(await rowsHolding(running.desk.db, 'Medlar')).toEqual([]);
  });

  it("lets a customer lift their own hold, and nobody else's", async () => {
    const { customerId, ask } = await anOrderThatIs('pending');
    const by = await asCustomer(running, customerId);
    await expect(ask('release_hold', {}, { by })).rejects.toMatchObject({ code: 'wrong_state' });
    for (const kind of ['hold', 'release_hold']) expect((await ask(kind, {}, { by })).state).toBe('done');
    await ask('hold', {}, { by: await asStaff(running, 'holder', 'agent') });
    await ask('hold', {}, { by });
    await expect(ask('release_hold', {}, { by })).rejects.toMatchObject({ status: 403 });
  });

  it('lifts no hold on goods that have since been cancelled and refunded', async () => {
    const { customerId, orderId, ask } = await anOrderThatIs('pending');
    await ask('hold');
    expect((await movesOn(running).confirmed({ id: orderId, customerId })).status).toBe('completed');
    await expect(ask('release_hold')).rejects.toMatchObject({ code: 'order_conflict' });
  });

  it('calls a parcel back once, unless it has been signed for', async () => {
    const shipment = { carrier: 'SF', trackingNumber: 'SF700001' };
    const { ask, ledger } = await anOrderThatIs('shipped', { shipment });
    expect((await ask('change_address', { to })).state).toBe('too_late');
    const { id, ...change } = await ask('intercept');
    expect(change).toMatchObject({ state: 'done', shipments: [shipment] });
    expect([(await ask('intercept')).id, (await ledger()).orderChanges.length]).toEqual([id, 1]);
    await running.client.sandbox.setParcel('SF700002', { state: 'signed' });
    const signed = await anOrderThatIs('shipped', { shipment: { ...shipment, trackingNumber: 'SF700002' } });
    expect((await signed.ask('intercept')).state).toBe('too_late');
  });

  it.for([
    ['pending', 'intercept', {}, 409],
    ['cancelled', 'hold', {}, 409],
    ['shipped', 'intercept', { trackingNumber: 'SF9' }, 400],
    ['pending', 'change_address', {}, 400],
    ['pending', 'change_address', { to: { name: 'W', city: 'Bath' } }, 400],
    ['pending', 'hold', { customerId: 'C-2' }, 404],
  ])('refuses, on a %s order, %s with %j', async ([status, kind, rest, code]) => {
    const { orderId, ask } = await anOrderThatIs(status);
    await expect(ask(kind, rest)).rejects.toMatchObject({ status: code });
    expect((await running.client.orderChanges.list(orderId)).items).toEqual([]);
  });

  it("gives staff a suspicious order's latest address, and tells the chat their result", async () => {
    const { client, desk } = running;
    const { customerId, orderId, ask, ledger } = await anOrderThatIs('pending', { flags: ['suspicious'] });
    const earlier = await ask('change_address', { to: { address: '1 Wrong Road' } });
    const chat = await insertChat(desk.db, {
      id: randomUUID(),
      audience: 'customer',
      personId: customerId,
      locale: 'en',
    });
    const asker = { actor: `customer:${customerId}`, conversationId: chat.id, locale: 'en' };
    const { id, ticketId, reply } = await requestOrderChange(
      desk,
      { customerId, orderId, kind: 'change_address', to },
      asker,
    );
    expect(reply).toContain(ticketId);
    expect((await client.orderChanges.get(earlier.id)).state).toBe('superseded');
    expect((await client.tickets.list({ orderId, status: 'open' })).items).toMatchObject([{ details: { to } }]);
    await expect(client.tickets.resolve(ticketId)).rejects.toMatchObject({ status: 409 });
    await expect(client.customers.erase(customerId)).rejects.toMatchObject({ status: 409 });

    for (const _ of [1, 2]) await client.orderChanges.recordResult(id, 'declined');
    await expect(client.orderChanges.recordResult(id, 'done')).rejects.toMatchObject({ status: 409 });
    expect(await lastMessages(desk.db, chat.id, 5)).toMatchObject([{ text: expect.stringContaining('could not') }]);
    expect((await ledger()).calls).toEqual([]);
    await client.customers.erase(customerId);
    expect(await rowsHolding(desk.db, 'Wrong Road')).toEqual([]);
  });

  it('starts a request whose run never did', async () => {
    const { customerId, orderId } = await anOrderThatIs('pending');
    const row = {
      id: 'OC1',
      orderId,
      customerId,
      kind: 'hold',
      requestedBy: 'desk',
      locale: 'zh',
      updatedAt: new Date(0),
    };
    await insertChange(running.desk.db, row);
    await soon(async () => expect((await running.client.orderChanges.get('OC1')).state).toBe('done'));
  });
});

it('asks the shop twice, then staff, whose retry carries the same key', async () => {
  const { client } = running;
  const { ask, ledger } = await anOrderThatIs('pending');
  await client.sandbox.setFault({ target: 'orders', mode: 'commit_then_fail', count: 2 });
  const { id } = await ask('hold');
  await expect.poll(async () => (await client.orderChanges.get(id)).state).toBe('with_staff');
  expect([(await ask('hold')).id, (await ledger()).calls.length]).toEqual([id, 2]);
  const { ticketId } = await client.orderChanges.retry(id);
  await expect.poll(async () => (await client.tickets.get(ticketId)).status).toBe('resolved');
  expect((await ledger()).orderChanges).toEqual([{ key: id, kind: 'hold', outcome: 'done' }]);
});
