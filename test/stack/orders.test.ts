import { randomUUID } from 'node:crypto';
import { DateTime } from 'luxon';
import { afterAll, describe, expect, test } from 'vitest';
import { RefundDesk } from '../../api/client.ts';
import { ring } from '../../cases/alarms.ts';
import { briefNotes } from '../../cases/brief-notes.ts';
import { wake } from '../../cases/runs/delivery.ts';
import { getRefund, workOn } from '../../cases/work.ts';
import { startFaultyServer } from '../doubles/faulty-server.ts';
import { useDesk } from '../setup/desk.ts';
import { daysAgo, line, movesOn, soon } from '../setup/refunds.ts';

const webhooks = [];
const listener = await startFaultyServer(({ body }) => webhooks.push(JSON.parse(body)) && { status: 204, body: '' });
afterAll(() => listener.close());
const berlin = { name: 'Retouren', phone: '+49 30 0000000', address: 'Musterweg 1, Berlin' };
const running = useDesk({
  env: { WEBHOOK_URL: listener.url, WEBHOOK_SECRET: `whsec_${btoa('a secret of twenty-four bytes')}` },
  policy: {
    'markets.DE.returnAddress': berlin,
    instantRefund: { tiers: ['gold'], upTo: { CNY: 25_000 } },
    notWorthReturning: { upTo: { CNY: 1000 }, customerCap: { CNY: 1500 }, capDays: 30 },
    frequentReturner: { days: 30, percent: 75, minOrders: 4 },
    pickupFee: { CNY: 800 },
  },
});
const moves = movesOn(running);
const { open, confirm, confirmed, decide, post, receive, retry, reaches, rested, paid, ledger, tickets } = moves;

const unique = (prefix) => `${prefix}${randomUUID().slice(0, 8).toUpperCase()}`;
async function customer(tier) {
  const { id } = await running.client.customers.put({ id: unique('C'), phone: '13800138000', locale: 'en', tier });
  return id;
}
const put = async (more = {}) => moves.put({ ...more, customerId: more.customerId ?? (await customer()) });
const only = (lineId) => ({ lines: [{ lineId, quantity: 1 }] });
const waybill = () => ({ carrier: '顺丰', trackingNumber: unique('SF1') });
const carrierSays = (trackingNumber, state) =>
  running.client.sandbox.setParcel(trackingNumber, { state, collectedAt: daysAgo(0), lastMovedAt: daysAgo(0) });
const dispute = (order, state, amount = order.payments[0].amount, id = 'D1') =>
  running.client.orders.putDispute(order.id, id, { paymentId: 'P1', amount, state });
const ticketsOf = async (refund, kind) => (await tickets(refund)).filter((ticket) => ticket.kind === kind);
const heard = (order, type) =>
  webhooks.filter((event) => event.type === type && event.data.orderId === order.id).map(({ data }) => data);
const notesOn = async ({ id }) => briefNotes(running.desk, await getRefund(running.desk, id), 'en');

async function due(refund, alarm) {
  const rung = await workOn(running.desk, refund.id, 'desk', (locked) => {
    locked.state.alarms[alarm] &&= daysAgo(0.001);
    return ring(locked, alarm);
  });
  await wake(running.desk, rung);
  return rested(refund);
}

describe.concurrent('what cannot be read', () => {
  test('is left out of an order and named, and the rest is kept', async () => {
    const order = await put({
      lines: [line('L1', 5000, { status: 'picked' }), line('L2', 5000, { status: 'shipped', colour: 'red' })],
      discounts: [{ id: 'D1', kind: 'promotion', amount: 100, on: 'x' }],
      fees: 'none',
      market: 7,
      invoice: { number: 'FP-1', issuedAt: 'yesterday' },
    });
    expect(order.ignored.toSorted()).toEqual([
      'discounts[0].on',
      'fees',
      'invoice.issuedAt',
      'lines[0].status',
      'lines[1].colour',
      'market',
    ]);
    const { ignored: _, ...kept } = order;
    expect(await running.client.orders.get(order.id)).toEqual(kept);
    expect(kept).toMatchObject({ invoice: { number: 'FP-1' }, lines: [{}, { status: 'shipped' }] });
    expect(await running.client.orders.put(kept)).toEqual(kept);
  });

  test('is still refused in a field that 0.1.0 checked', async () => {
    await expect(put({ flags: ['gift'] })).rejects.toMatchObject({ problem: { status: 400 } });
  });

  test("leaves a customer's tier and tags as they were", async () => {
    const { customers } = running.client;
    const id = 'C-tiered';
    expect(await customers.put({ id, tier: 'gold', tags: ['vip'] })).toEqual({ id, tier: 'gold', tags: ['vip'] });
    const kept = { id, tier: 'gold', tags: ['vip'], ignored: ['tier', 'tags'] };
    expect(await customers.put({ id, tier: 3, tags: 'a, b' })).toEqual(kept);
    expect(await customers.put({ id, tier: null })).toEqual({ id, tags: ['vip'] });
    const own = new RefundDesk({ baseUrl: running.baseUrl, apiKey: (await customers.createToken(id)).token });
    expect(await own.customers.get(id)).not.toHaveProperty('tags');
  });
});

describe.concurrent('an order', () => {
  test('whose payment nobody has confirmed goes to review', async () => {
    const refund = await open(await put({ flags: ['payment_unconfirmed'] }));
    expect(refund.quote).toMatchObject({ outcome: 'review', reasons: ['payment_unconfirmed'] });
  });

  test('has its pending line stopped and its delivered one returned', async () => {
    const order = await put({ lines: [line('L1', 5000), line('L2', 7000, { status: 'pending' })] });
    const refund = await confirmed(order);
    expect(refund).toMatchObject({ status: 'awaiting_return', return: { expected: [{ lineId: 'L1' }] } });
    expect((await ledger(order)).calls.filter(({ operation }) => operation === 'stop')).toHaveLength(1);
    expect(await paid(order)).toEqual([]);
    await receive(refund);
    expect(await paid(order)).toEqual([12_000]);
  });

  test('that is pending is not paid on a stop once its line has a waybill', async () => {
    const order = await put({ status: 'pending', price: 600_000 });
    const refund = await confirmed(order);
    await running.client.orders.put({ ...order, lines: [{ ...order.lines[0], shipment: waybill() }] });
    expect((await decide(refund, 'approve')).status).not.toBe('completed');
    expect(await paid(order)).toEqual([]);
  });

  test('does not pay unseen for a pending line that left before it could be stopped', async () => {
    const lines = [line('L1', 500), line('L2', 400, { status: 'pending', category: 'virtual' })];
    const order = await put({ lines });
    const refund = await confirmed(order);
    await running.client.orders.put({ ...order, lines: [lines[0], { ...lines[1], status: 'delivered' }] });
    expect(await decide(refund, 'approve')).toMatchObject({ status: 'awaiting_approval' });
    expect(await paid(order)).toEqual([]);
  });

  test("goes back to its market's address, by its deadline, with its shipping", async () => {
    const refund = await confirmed(await put({ market: 'DE', shippingFee: 900 }));
    expect(refund).toMatchObject({ quote: { total: 10_900 }, return: { address: berlin } });
    expect(refund.reply).toMatch(/Within 14 days.*Musterweg/);
    expect(Date.parse(refund.deadline.at)).toBeGreaterThan(Date.parse(daysAgo(-13)));
  });

  test('has its invoice reversed once for each refund', async () => {
    const lines = [line('L1', 5000), line('L2', 7000)];
    const order = await put({ status: 'pending', lines, invoice: { number: 'FP-7' } });
    const first = await confirmed(order, only('L1'));
    await confirmed(order, only('L2'));
    expect(await ticketsOf(first, 'reverse_invoice')).toMatchObject([
      { details: { invoiceNumber: 'FP-7', amount: 5000 } },
    ]);
    const amounts = () => heard(order, 'invoice.reversal_requested').map(({ amount }) => amount);
    await soon(() => expect(amounts().toSorted()).toEqual([5000, 7000]));
  });
});

describe.concurrent('a chargeback', () => {
  const held = { status: 'paying', hold: { reason: 'chargeback' }, deadline: null, payouts: [] };

  test('holds an approved refund, stops its goods, outlasts a new order, and lets it go when the last is won', async () => {
    const order = await put({ status: 'pending', price: 600_000 });
    await dispute(order, 'open');
    await dispute(order, 'open', 100, 'D2');
    await running.client.orders.put(order);
    const inReview = await confirmed(order);
    expect((await notesOn(inReview)).concerns[0]).toContain('Chargeback D1');
    const refund = await decide(inReview, 'approve');
    expect(refund).toMatchObject({ ...held, reply: expect.stringContaining('chargeback') });
    expect((await ledger(order)).calls.filter(({ operation }) => operation === 'stop')).toHaveLength(1);
    await dispute(order, 'won');
    expect(await rested(refund)).toMatchObject(held);
    await dispute(order, 'won', 100, 'D2');
    expect(await reaches(refund, 'completed')).toMatchObject({ hold: null });
    expect(await paid(order)).toEqual([600_000]);
    expect(await ticketsOf(refund, 'chargeback')).toEqual([]);
    await soon(() => expect(heard(order, 'chargeback.changed')).toHaveLength(4));
    await soon(() => expect(heard(order, 'refund.hold_ended')).toHaveLength(1));
  });

  test('that is lost comes off the waiting refund, and off the units that are left', async () => {
    const order = await put({ status: 'pending', lines: [line('L1', 6000), line('L2', 4000)] });
    await dispute(order, 'open', 5000);
    const refund = await confirmed(order, only('L1'));
    await dispute(order, 'lost', 5000);
    const again = await reaches(refund, 'awaiting_approval');
    expect(again.quote.total).toBe(3000);
    await confirm(await decide(again, 'approve'));
    await confirmed(order, only('L2'));
    expect(await paid(order)).toEqual([3000, 2000]);
  });

  test('turns down a payment by hand, and holds a retry', async () => {
    const order = await put({ status: 'pending', payments: [{ id: 'P1', method: 'manual', amount: 10_000 }] });
    const refund = await confirmed(order);
    const byHand = () =>
      running.client.refunds.recordManualPayout(refund.id, { payoutId: refund.payouts[0].id, reference: 'B1' });
    await dispute(order, 'open');
    await expect(byHand()).rejects.toMatchObject({ problem: { code: 'order_conflict' } });
    expect(await ticketsOf(refund, 'paid_by_hand_too')).toMatchObject([{ details: { reference: 'B1' } }]);
    expect(await retry(refund)).toMatchObject({ ...held, payouts: [{ state: 'due' }] });
    await dispute(order, 'won');
    await reaches(refund, 'needs_attention');
    expect((await rested(byHand())).status).toBe('completed');
  });

  test.each([
    ['won', 5000, 'awaiting_dispatch', []],
    ['won', 3000, 'awaiting_dispatch', [2000]],
    ['lost', 5000, 'awaiting_approval', []],
  ])('that is then %s has held an exchange for one of %i', async (state, price, status, back) => {
    const [sku, other] = [unique('K'), unique('K')];
    for (const [each, cost] of [
      [sku, 5000],
      [other, price],
    ])
      await running.client.products.put({
        sku: each,
        productId: each,
        name: 'K',
        price: cost,
        currency: 'CNY',
        stock: 2,
      });
    const order = await put({ lines: [line('L1', 5000, { sku })], invoice: { number: 'FP-9' } });
    await dispute(order, 'open');
    const lines = [{ lineId: 'L1', quantity: 1, forSku: price === 5000 ? sku : other }];
    const refund = await receive(await confirmed(order, { remedy: 'exchange', lines }));
    expect(refund).toMatchObject({ ...held, replacement: { state: 'reserved' } });
    await dispute(order, state);
    await reaches(refund, status);
    expect(await paid(order)).toEqual(back);
    expect((await ticketsOf(refund, 'reverse_invoice')).map(({ details }) => details.amount)).toEqual(back);
  });

  test('after a refund raises one urgent ticket with the proof', async () => {
    const order = await put({ status: 'pending' });
    const refund = await confirmed(order);
    for (const state of ['open', 'open', 'lost']) await dispute(order, state);
    const proof = { refundId: refund.id, amount: 10_000, state: 'paid', reference: refund.payouts[0].reference };
    expect(await ticketsOf(refund, 'chargeback')).toMatchObject([
      { priority: 'urgent', details: { payouts: [proof] } },
    ]);
  });

  test('that makes no sense changes nothing', async () => {
    const order = await put();
    const { orders } = running.client;
    for (const wrong of [{ paymentId: 'P9' }, { amount: 10_001 }, { amount: 0 }, { state: 'closed' }]) {
      const sent = orders.putDispute(order.id, 'D1', { paymentId: 'P1', amount: 100, state: 'open', ...wrong });
      await expect(sent).rejects.toMatchObject({ problem: { status: 400 } });
    }
    await expect(dispute({ ...order, id: 'none' }, 'open')).rejects.toMatchObject({ problem: { status: 404 } });
    expect(await orders.disputes(order.id)).toEqual({ items: [] });
  });
});

describe.concurrent('an instant refund', () => {
  async function collected(customerId, more, meanwhile) {
    const order = await put({ customerId, ...more });
    const refund = await confirmed(order);
    await meanwhile?.(order);
    const { trackingNumber } = waybill();
    await carrierSays(trackingNumber, 'moving');
    await post(refund, trackingNumber);
    // The carrier is asked at once, and then not for hours.
    const { db } = running.desk;
    const next = () =>
      db.selectFrom('refunds').select(['nextAlarmAt', 'busy']).where('id', '=', refund.id).executeTakeFirst();
    await soon(async () =>
      expect(await next()).toSatisfy(({ nextAlarmAt, busy }) => !busy && nextAlarmAt > Date.now() + 3_600_000),
    );
    return { order, refund: await rested(refund) };
  }
  const waiting = (paidInAdvance) => ({ status: 'awaiting_receipt', return: { paidInAdvance } });

  test('pays on collection within the cap, keeps its units, and closes without paying again', async () => {
    const gold = await customer('gold');
    const first = await collected(gold, { price: 20_000, invoice: { number: 'FP-8' } });
    expect(first.refund).toMatchObject({ ...waiting(true), actions: [] });
    expect((await open(first.order)).quote.reasons).toEqual(['nothing_left']);
    expect((await collected(gold)).refund).toMatchObject(waiting(false));
    expect((await receive(first.refund)).status).toBe('completed');
    expect(await paid(first.order)).toEqual([20_000]);
    expect(await ticketsOf(first.refund, 'reverse_invoice')).toHaveLength(1);
    expect((await collected(gold)).refund).toMatchObject(waiting(true));
  });

  test('that fails inspection is a debt for what is missing, and the last', async () => {
    const gold = await customer('gold');
    const { order, refund } = await collected(gold, { lines: [line('L1', 4000, { quantity: 2 })] });
    const closed = await receive(refund, { ok: false, note: 'one only', lines: [{ lineId: 'L1', quantity: 1 }] });
    expect(closed).toMatchObject({ status: 'completed', return: { debt: 4000 } });
    expect(await ticketsOf(refund, 'instant_refund_debt')).toMatchObject([{ details: { amount: 4000 } }]);
    expect((await open(order)).quote.reasons).toEqual(['nothing_left']);
    expect((await collected(gold)).refund).toMatchObject(waiting(false));
  });

  test('whose goods do not come is a debt, until they do', async () => {
    const { order, refund } = await collected(await customer('gold'));
    expect(await due(refund, 'receipt')).toMatchObject({ status: 'awaiting_receipt', return: { debt: 10_000 } });
    await soon(() =>
      expect(heard(order, 'refund.debt_raised')).toMatchObject([{ amount: 10_000, cause: 'not_arrived' }]),
    );
    expect(await receive(refund)).toMatchObject({ status: 'completed', return: { debt: null } });
    expect(await ticketsOf(refund, 'instant_refund_debt')).toMatchObject([{ status: 'resolved' }]);
  });

  test.each([
    ['another tier', 'silver', undefined],
    ['an order with a chargeback', 'gold', (order) => dispute(order, 'open')],
    ['an order that has changed', 'gold', (order) => running.client.orders.put({ ...order, flags: ['suspicious'] })],
  ])('is not for %s', async (_, tier, meanwhile) => {
    const { order, refund } = await collected(await customer(tier), {}, meanwhile);
    expect(refund).toMatchObject(waiting(false));
    expect(await paid(order)).toEqual([]);
  });
});

describe.concurrent("a customer's history", () => {
  test('caps what is not worth returning, even for two quotes made together', async () => {
    const customerId = await customer();
    const [one, two] = [
      await open(await put({ customerId, price: 900 })),
      await open(await put({ customerId, price: 900 })),
    ];
    expect(await confirm(one)).toMatchObject({ status: 'completed', quote: { kind: 'refund_only' } });
    await expect(confirm(two)).rejects.toMatchObject({ problem: { code: 'stale_quote', quote: { kind: 'return' } } });
  });

  test('sends a frequent returner to review, with the returns in the brief', async () => {
    const customerId = await customer();
    const orders = await Promise.all([1, 2, 3, 4].map(() => put({ customerId })));
    for (const order of orders.slice(0, 2)) expect((await confirmed(order)).status).toBe('awaiting_return');
    expect((await running.client.orders.quote(orders[2].id, { reason: 'changed_mind' })).reasons).toEqual([
      'frequent_returner',
    ]);
    const refund = await confirmed(orders[2]);
    expect(refund).toMatchObject({ status: 'awaiting_approval', quote: { reasons: ['frequent_returner'] } });
    expect((await notesOn(refund)).concerns.join(' ')).toMatch(
      new RegExp(`days: 2, for .*200.00.*: 4.*${orders[0].id}`),
    );
  });
});

describe.concurrent('the pickup fee', () => {
  const date = DateTime.now().setZone('Asia/Shanghai').plus({ days: 1 }).toISODate();
  const pickup = { date, from: '09:00', to: '12:00', name: '张三', phone: '13800138000', address: '上海市示例路 2 号' };
  const book = (refund, more) => rested(running.client.refunds.bookPickup(refund.id, { ...pickup, ...more }));

  test('needs a yes, and comes off once however often the courier is rebooked', async () => {
    const order = await put();
    const refund = await confirmed(order);
    expect(refund.return.pickupFee).toBe(800);
    for (const agreedFee of [undefined, 799])
      await expect(book(refund, { agreedFee })).rejects.toMatchObject({ problem: { status: 400 } });
    await book(refund, { agreedFee: 800 });
    expect((await book(refund, { agreedFee: 5000, to: '13:00' })).quote).toMatchObject({
      total: 9200,
      adjustment: -800,
    });
    expect((await receive(refund)).status).toBe('completed');
    expect(await paid(order)).toEqual([9200]);
  });

  test('is dropped if the customer posts the goods after all', async () => {
    const order = await put();
    await receive(await post(await book(await confirmed(order), { agreedFee: 800 })));
    expect(await paid(order)).toEqual([10_000]);
  });

  test("is not taken for the shop's own fault", async () => {
    const refund = await moves.photo(await confirmed(await put(), { reason: 'defective' }));
    expect(await book(refund)).toMatchObject({ quote: { total: 10_000 }, return: { pickupFee: 0, pickup: { date } } });
  });
});
