import { randomUUID } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { RefundDesk } from '../../api/client.ts';
import { ring } from '../../cases/alarms.ts';
import { wake } from '../../cases/runs/delivery.ts';
import { workOn } from '../../cases/work.ts';
import { claimsOn, reviseClaim } from '../../store/claims.ts';
import { useDesk } from '../setup/desk.ts';
import { daysAgo, line, movesOn } from '../setup/refunds.ts';

const shop = useDesk({ policy: { 'deadlines.payoutCheck': '1h' } });
const moves = movesOn(shop);
const { open, confirm, confirmed, photo, decide, receive, retry, withdraw, paid, ledger, tickets, rested } = moves;

const unique = (prefix) => `${prefix}${randomUUID().slice(0, 8).toUpperCase()}`;
async function put(more = {}) {
  const customerId = more.customerId ?? unique('C');
  await shop.client.customers.put({ id: customerId, phone: '13800138000', locale: 'en' });
  return moves.put({ ...more, customerId });
}
const goodwill = (amount) => ({ reason: 'goodwill', amount });
const balance = (refund, amount, reference) =>
  rested(shop.client.refunds.recordBalance(refund.id, { method: 'alipay', amount, reference }));
const dispatch = (refund, trackingNumber = unique('SF1')) =>
  rested(shop.client.refunds.recordDispatch(refund.id, { carrier: '顺丰', trackingNumber }));
const replacements = async (order) => (await ledger(order)).replacements.map(({ state, lines }) => [state, lines]);
const payouts = ({ payouts }) => payouts.map(({ purpose, method, amount }) => [purpose, method, amount]);

/** A sweater in M and L, a cheaper and a dearer product, and an order of sweaters in M. */
async function sweaters({ quantity = 1, stock = 5, ...more } = {}) {
  const id = unique('K');
  const sku = Object.fromEntries(['M', 'L', 'cheap', 'dear'].map((name) => [name, `${id}-${name}`]));
  const prices = { M: 25_900, L: 25_900, cheap: 19_900, dear: 39_900 };
  for (const [name, price] of Object.entries(prices)) {
    const productId = name.length === 1 ? id : sku[name];
    await shop.client.products.put({ sku: sku[name], productId, name, price, currency: 'CNY', stock });
  }
  const order = await put({ lines: [line('L1', 25_900, { sku: sku.M, quantity })], ...more });
  const swap = (name, count = quantity) => ({
    remedy: 'exchange',
    reason: 'wrong_size',
    lines: [{ lineId: 'L1', quantity: count, forSku: sku[name] }],
  });
  return { order, sku, swap };
}

async function due(refund, alarm) {
  const rung = await workOn(shop.desk, refund.id, 'desk', (locked) => {
    locked.state.alarms[alarm] = daysAgo(1);
    return ring(locked, alarm);
  });
  await wake(shop.desk, rung);
  return rested(refund);
}

describe.concurrent('compensation', () => {
  test('half a spoiled box is asked about, photographed and paid, and the other half stays claimable', async () => {
    const order = await put({ lines: [line('L1', 29_900, { category: 'food' })], shippingFee: 1200 });
    const asked = await open(order, { reason: 'spoiled' });
    expect(asked).toMatchObject({ status: 'collecting', asking: ['share'], remedy: 'compensation' });
    const half = await photo(await confirm(await rested(shop.client.refunds.amend(asked.id, { share: 50 }))));
    expect(half).toMatchObject({ status: 'completed', quote: { kind: 'compensation', total: 14_950, shipping: 0 } });

    const rest = await photo(await confirmed(order, { reason: 'spoiled', share: 100 }));
    expect(rest.quote).toMatchObject({ total: 16_150, shipping: 1200, lines: [{ paidBefore: 14_950 }] });
    expect(rest.quote.reasons.toSorted()).toEqual(['claimed_before', 'over_allowance']);
    await decide(rest, 'approve');
    expect(await paid(order)).toEqual([14_950, 16_150]);
    expect((await open(order)).quote.reasons).toEqual(['nothing_left']);
  });

  test('goodwill holds its units until it is paid, and leaves the right to the rest', async () => {
    const order = await put({ price: 59_900 });
    const [first, second] = [await open(order, goodwill(5000)), await open(order, goodwill(5000))];
    await confirm(first);
    await expect(confirm(second)).rejects.toMatchObject({ code: 'stale_quote' });
    const again = await confirm(await rested(second));
    expect(again).toMatchObject({ status: 'awaiting_approval', quote: { reasons: ['over_allowance'] } });
    expect((await open(order)).quote.reasons).toEqual(['nothing_left']);
    await withdraw(again);
    expect((await open(order, goodwill(100))).reply).toContain('on top of the ¥50.00');
    expect((await open(order, { reason: 'goodwill', covers: 'shipping' })).reply).toContain('no shipping was charged');
    const returned = await open(order);
    expect(returned.reply).toContain('¥50.00');
    await receive(await confirm(returned));
    expect(await paid(order)).toEqual([5000, 54_900]);
  });

  test.for(['compensation', 'reship'])('a %s with no reason is refused before the goods ship', async (remedy) => {
    const refused = await open(await put({ status: 'pending' }), { remedy, reason: undefined });
    expect(refused).toMatchObject({ status: 'refused', quote: { reasons: ['not_shipped'] } });
  });

  test("a customer's cap counts their other orders", async () => {
    const { customerId } = await put();
    const outcomes = [];
    for (let count = 0; count < 5; count += 1)
      outcomes.push((await confirmed(await put({ customerId }), goodwill(5000))).status);
    expect(outcomes).toEqual([...Array(4).fill('completed'), 'awaiting_approval']);
  });

  test('a counter-offer that lets the goods stay takes only what it pays', async () => {
    const order = await put({ price: 600_000, shippingFee: 1200 });
    const review = await photo(await confirmed(order, { reason: 'damaged' }));
    const done = await confirm(await decide(review, 'counter', { amount: 100_000, requireReturn: false }));
    expect(done).toMatchObject({ status: 'completed', quote: { kind: 'refund_only', total: 100_000 } });
    expect(await shop.client.orders.quote(order.id, { reason: 'defective' })).toMatchObject({ total: 501_200 });
  });

  test('a customer names no sum, and does not inherit one for another order', async () => {
    const order = await put();
    const other = await put({ customerId: order.customerId });
    const { token } = await shop.client.customers.createToken(order.customerId);
    const { refunds } = new RefundDesk({ baseUrl: shop.baseUrl, apiKey: token });
    const request = { customerId: order.customerId, orderId: order.id, ...goodwill(100) };
    await expect(refunds.open(request)).rejects.toMatchObject({ status: 403 });
    const offered = await open(order, goodwill(100));
    await expect(refunds.amend(offered.id, { amount: 5000 })).rejects.toMatchObject({ status: 403 });
    const moved = await rested(refunds.amend(offered.id, { orderId: other.id }));
    expect(moved).toMatchObject({ status: 'collecting', asking: ['reason'], quote: null });
  });

  test('the database refuses claims that draw more than a unit or the shipping has', async () => {
    const order = await put({ shippingFee: 1200 });
    const first = await confirmed(order, goodwill(1000));
    await confirmed(order, { reason: 'goodwill', covers: 'shipping', amount: 500 });
    await confirmed(order, { reason: 'defective' });
    const { refundId, ...claim } = (await claimsOn(shop.desk.db, order.id)).find((c) => c.refundId === first.id);
    for (const more of [{ draws: [{ ...claim.draws[0], each: 1001 }] }, { shipping: 1 }])
      await expect(reviseClaim(shop.desk.db, refundId, { ...claim, ...more })).rejects.toThrow('no_more_than_is_left');
  });
});

describe.concurrent('exchange and reship', () => {
  test('a size up is reserved, released on receipt, dispatched, and then stands for the unit', async () => {
    const { order, sku, swap } = await sweaters({ deliveredAt: daysAgo(40), placedAt: daysAgo(45) });
    const asked = await open(order, { remedy: 'exchange', reason: 'wrong_size' });
    expect(asked.asking).toEqual(['variant']);
    const late = await confirm(await rested(shop.client.refunds.amend(asked.id, { lines: swap('L').lines })));
    expect(late).toMatchObject({ status: 'awaiting_approval', quote: { reasons: ['window_passed'], due: 0 } });
    expect(await replacements(order)).toEqual([['reserved', [{ sku: sku.L, quantity: 1 }]]]);
    expect((await open(order, { reason: 'defective' })).quote.reasons).toEqual(['nothing_left']);

    const ready = await receive(await decide(late, 'approve'));
    expect(ready.status).toBe('awaiting_dispatch');
    await due(ready, 'dispatch');
    expect(await tickets(ready)).toMatchObject([{ kind: 'dispatch_overdue', status: 'open' }]);
    const waybill = unique('SF1');
    expect((await dispatch(ready, waybill)).reply).toContain(waybill);
    expect((await dispatch(ready, waybill)).status).toBe('completed');
    expect(await replacements(order)).toEqual([['released', [{ sku: sku.L, quantity: 1 }]]]);
    expect((await ledger(order)).sms.at(-1).text).toContain(waybill);
    await moves.keep('exchange', ready);

    await shop.client.sandbox.setParcel(waybill, { state: 'signed', lastMovedAt: daysAgo(31) });
    expect((await shop.client.orders.quote(order.id, { reason: 'changed_mind' })).reasons).toEqual(['window_passed']);
    await shop.client.sandbox.setParcel(waybill, { state: 'signed', lastMovedAt: daysAgo(0) });
    const back = await confirmed(order);
    expect(back.return.expected).toMatchObject([{ sku: sku.L, name: 'L' }]);
    await receive(back);
    expect(await paid(order)).toEqual([25_900]);
  });

  test('a dearer product waits for its balance; a second goes back, and a return gives back both payments', async () => {
    const { order, swap } = await sweaters();
    const waiting = await confirmed(order, swap('dear'));
    expect(waiting).toMatchObject({ status: 'awaiting_payment', quote: { due: 14_000, total: 0 } });
    await expect(balance(waiting, 13_999, 'A')).rejects.toMatchObject({ status: 400 });
    expect((await balance(waiting, 14_000, 'A')).status).toBe('awaiting_return');
    expect((await balance(waiting, 14_000, 'A')).payouts).toEqual([]);
    expect(payouts(await balance(waiting, 14_000, 'B'))).toEqual([['balance', 'alipay', 14_000]]);
    await dispatch(await receive(waiting));
    await moves.keep('exchange-with-balance', waiting);

    const back = await receive(await confirmed(order));
    expect(payouts(back)).toEqual([
      ['refund', 'wechat', 25_900],
      ['refund', 'alipay', 14_000],
    ]);
    expect(back.quote).toMatchObject({ total: 39_900, adjustment: 0 });
  });

  test('a balance goes back when the exchange is withdrawn, or has expired before it came', async () => {
    const { order, swap } = await sweaters();
    const gone = await withdraw(await balance(await confirmed(order, swap('dear')), 14_000, 'A'));
    const expired = await due(await confirmed(order, swap('dear')), 'balance');
    const late = await balance(expired, 14_000, 'B');
    expect([gone, late].map(({ status }) => status)).toEqual(['withdrawn', 'expired']);
    expect(await paid(order)).toEqual([14_000, 14_000]);
    expect((await replacements(order)).map(([state]) => state)).toEqual(['cancelled', 'cancelled']);
    expect((await open(order)).quote.total).toBe(25_900);
  });

  test('only the units that came are replaced, and the rest of the balance goes back', async () => {
    const { order, sku, swap } = await sweaters({ quantity: 3 });
    const posted = await balance(await confirmed(order, swap('dear')), 42_000, 'A');
    const short = await receive(posted, { ok: false, note: 'two', lines: [{ lineId: 'L1', quantity: 2 }] });
    await dispatch(await decide(short, 'approve'));
    expect(await replacements(order)).toEqual([['released', [{ sku: sku.dear, quantity: 2 }]]]);
    expect(await paid(order)).toEqual([14_000]);
    expect((await open(order)).quote.total).toBe(25_900 + 2 * 39_900);
  });

  test('a cheaper product pays the difference on receipt, and a counter-offer cancels the replacement', async () => {
    const { order, swap } = await sweaters({ quantity: 2 });
    const cheaper = await receive(await confirmed(order, swap('cheap', 1)));
    expect(cheaper.status).toBe('awaiting_dispatch');
    const worn = await receive(await confirmed(order, swap('L', 1)), { ok: false, note: 'worn' });
    const offered = await decide(worn, 'counter', { amount: 10_000 });
    expect(offered.reply).toContain('no replacement is sent');
    const done = await confirm(offered);
    expect(done).toMatchObject({ status: 'completed', quote: { kind: 'return', outbound: [] } });
    expect((await replacements(order)).map(([state]) => state).sort()).toEqual(['cancelled', 'released']);
    expect(await paid(order)).toEqual([6000, 10_000]);
  });

  test('the last one in stock goes to one customer, and the other is offered what there is', async () => {
    const { order, sku, swap } = await sweaters({ quantity: 2, stock: 1 });
    await confirmed(order, swap('L', 1));
    const { quote, reply } = await open(order, swap('L', 1));
    expect(quote).toMatchObject({ reasons: ['out_of_stock'], excluded: [{ inStock: [{ sku: sku.M }] }] });
    expect(reply).toContain('In stock now: M');
    await shop.client.products.put({ sku: sku.dear, productId: 'x', name: 'x', price: 1, currency: 'USD', stock: 1 });
    await expect(open(order, swap('dear', 1))).rejects.toMatchObject({ status: 400 });
  });

  test('a lost parcel is sent again after review, and refunding the second one is reviewed too', async () => {
    const shipment = { carrier: '顺丰', trackingNumber: unique('SF1') };
    const { order, sku } = await sweaters({ status: 'shipped', shipment });
    const ready = await decide(await confirmed(order, { remedy: 'reship', reason: 'not_received' }), 'approve');
    expect(await tickets(ready)).toMatchObject([{ kind: 'carrier_claim', details: { amount: 25_900 } }]);
    await dispatch(ready);
    expect(await replacements(order)).toEqual([['released', [{ sku: sku.M, quantity: 1 }]]]);
    const back = await decide(await confirmed(order), 'approve');
    expect(back).toMatchObject({ return: { atDoor: false }, quote: { reasons: ['claimed_before'], total: 25_900 } });
  });

  test('a chargeback is shown to the warehouse after a release, and sends an exchange to review before one', async () => {
    const { order, swap } = await sweaters({ quantity: 2 });
    await receive(await confirmed(order, swap('L', 1)));
    const second = await confirmed(order, swap('L', 1));
    const due = async () => (await shop.client.returns.dispatches({ q: order.id })).items;
    expect(await due()).toMatchObject([{ chargeback: false }]);
    const [{ id: paymentId, amount }] = order.payments;
    await shop.client.orders.putDispute(order.id, 'CB', { paymentId, amount, state: 'lost' });
    expect(await due()).toMatchObject([{ chargeback: true }]);
    expect((await receive(second)).reply).toContain('review it before the replacement can go');
  });

  test('a size can be changed before the order ships', async () => {
    const { order, swap } = await sweaters({ status: 'pending' });
    expect((await confirmed(order, swap('L'))).status).toBe('awaiting_dispatch');
    expect((await ledger(order)).calls.filter(({ operation }) => operation.startsWith('stop'))).toHaveLength(1);
  });
});

test('each request about a replacement stops after two failures, and happens once when retried', async () => {
  const { order, swap } = await sweaters({ quantity: 2 });
  const failing = async (move) => {
    await shop.client.sandbox.setFault({ target: 'replacements', mode: 'commit_then_fail', count: 2 });
    const stopped = await move();
    expect(stopped).toMatchObject({ status: 'needs_attention', attention: { cause: 'replacement_failed' } });
    return retry(stopped);
  };
  const reserved = await failing(() => confirmed(order, swap('L', 1)));
  expect((await failing(() => receive(reserved))).status).toBe('awaiting_dispatch');
  const second = await confirmed(order, swap('L', 1));
  expect((await failing(() => withdraw(second))).status).toBe('withdrawn');
  expect((await replacements(order)).map(([state]) => state).sort()).toEqual(['cancelled', 'released']);
});
