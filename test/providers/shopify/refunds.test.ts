import { describe, expect, it } from 'vitest';
import { numberOf } from '../../doubles/shopify-store.ts';
import { declined } from '../payments/bench.ts';
import { payoutContract } from '../payments/contract.ts';
import { failureCode } from '../shop/failures.ts';
import { openShopify, payoutOn, unitsOf } from './bench.ts';

payoutContract('shopify', async () => {
  const { store, payments, operations, failNext } = await openShopify();
  const order = store.addOrder({ lines: [{ price: 299.99 }] });
  return {
    route: payments,
    payout: payoutOn(order, 10_205),
    paid: async () =>
      order.refunds.map(({ note, money }) => ({ key: note.split(' ')[2], amount: Math.round(money[0].amount * 100) })),
    creates: async () => operations.filter((name) => name === 'Refund').length,
    failNext: async (on, mode) => failNext(on === 'create' ? 'Refund' : 'Order', mode),
  };
});

describe('a refund at Shopify', () => {
  it('is not made again once its key is forgotten, and is never "not found" on an order out of sight', async () => {
    const { store, payments } = await openShopify();
    const order = store.addOrder({ daysAgo: 61 });
    await payments.create(payoutOn(order, 500));
    store.keys.clear();
    expect([(await payments.create(payoutOn(order, 500))).outcome, order.refunds.length]).toEqual(['paid', 1]);
    store.scopes = [];
    expect(await failureCode(payments.query(payoutOn(order, 500)))).toContain('read_all_orders');
  });

  it('follows its transaction, and names its goods once over two attempts', async () => {
    const { store, payments } = await openShopify();
    const order = store.addOrder({ lines: [{ quantity: 2 }], shipping: 10, shippingTax: 2 });
    store.ship(order);
    const payout = payoutOn(order, 2600, {
      goods: { refundId: 'R1', lines: [unitsOf(order.lines[0])], shipping: 600 },
    });
    store.refundsAre = 'PENDING';
    expect((await payments.create(payout)).outcome).toBe('pending');
    Object.assign(order.refunds[0].money[0], { status: 'FAILURE', errorCode: 'EXPIRED_CARD' });
    expect(await payments.query(payout)).toEqual(declined('EXPIRED_CARD', true));
    await payments.create({ ...payout, key: 'R1-P1-2' });
    const [first, second] = order.refunds.map(({ input }) => input);
    expect(first).toMatchObject({
      refundLineItems: [{ quantity: 1, restockType: 'NO_RESTOCK' }],
      shipping: { amount: '5.00' },
    });
    expect([second.refundLineItems, second.shipping]).toEqual([undefined, undefined]);
  });

  it('takes a refusal as final only when nothing may be under way', async () => {
    const { store, payments, failNext } = await openShopify();
    const order = store.addOrder();
    store.refundByHand(order, '15.00');
    const payout = payoutOn(order, 1000);
    expect(await payments.create(payout)).toEqual(declined('refused_transactions', true));
    order.transactions.push({ ...order.transactions[1], id: 'gid://shopify/OrderTransaction/1', status: 'UNKNOWN' });
    expect(await payments.create(payout)).toEqual(declined('refused_transactions', false));
    const error = (code) => ({ errors: [{ message: 'No', extensions: { code } }] });
    failNext('Refund', error('IDEMPOTENCY_CONCURRENT_REQUEST'), error('ACCESS_DENIED'), error('INTERNAL_SERVER_ERROR'));
    expect(await payments.create(payout)).toEqual({ outcome: 'pending' });
    expect(await payments.create(payout)).toEqual(declined('ACCESS_DENIED', false));
    expect(await failureCode(payments.create(payout))).toBe('INTERNAL_SERVER_ERROR');
  });

  it("sends nothing for another order's payment, another currency, a disputed order or what staff have paid", async () => {
    const { store, payments, operations } = await openShopify();
    const [order, other] = [store.addOrder(), store.addOrder()];
    for (const wrong of [{ orderId: other.name }, { currency: 'EUR' }])
      expect(await payments.create(payoutOn(order, 100, wrong))).toEqual(declined('not_a_payment_of_this_order', true));
    store.addDispute(order, 20);
    expect(await payments.create(payoutOn(order, 100))).toEqual(declined('dispute_open', false));
    store.refundByHand(other, '1.00', 'Refund Desk R1-P1');
    expect(await payments.create(payoutOn(other, 100))).toEqual(declined('paid_by_hand_at_shopify', true));
    expect(operations).not.toContain('Refund');
  });

  it.each([
    ['before', 'fail'],
    ['after', 'commit_then_fail'],
  ])('leaves the other units to ship, with a failure %s the refund', async (_, fault) => {
    const { store, orders, payments, failNext, webhook } = await openShopify();
    const order = store.addOrder({ lines: [{ quantity: 3 }] });
    const lines = [unitsOf(order.lines[0])];
    await orders.stopShipment({ key: 'R1-stop', orderId: order.name, lines });
    const payout = payoutOn(order, 2000, { goods: { refundId: 'R1', lines, shipping: 0 } });
    failNext('Refund', fault);
    await failureCode(payments.create(payout));
    if (fault === 'fail') await payments.create(payout);
    else await payments.readCallback(webhook('refunds/create', { order_id: Number(numberOf(order.id)) })).fetch();
    expect(order.refunds[0].input.refundLineItems).toMatchObject([{ quantity: 1, restockType: 'CANCEL' }]);
    expect(store.ship(order).map(({ quantity }) => quantity)).toEqual([1, 1]);
  });

  it('cancels the stopped unit, though the rest of its line has shipped since', async () => {
    const { store, orders, payments } = await openShopify();
    const order = store.addOrder({ lines: [{ quantity: 3 }] });
    const lines = [unitsOf(order.lines[0])];
    await orders.stopShipment({ key: 'R1-stop', orderId: order.name, lines });
    store.ship(order);
    await payments.create(payoutOn(order, 2000, { goods: { refundId: 'R1', lines, shipping: 0 } }));
    expect([order.lines[0].unfulfilledQuantity(), store.ship(order)]).toEqual([0, []]);
  });

  it.each([
    [1, 2],
    [2, 1],
    [3, 0],
  ])('of %i units, where one of three has left, leaves %i to be sent', async (quantity, toSend) => {
    const { store, payments } = await openShopify();
    const order = store.addOrder({ lines: [{ quantity: 3 }] });
    store.ship(order, { most: 1 });
    const goods = { refundId: 'R1', lines: [unitsOf(order.lines[0], quantity)], shipping: 0 };
    await payments.create(payoutOn(order, 2000 * quantity, { goods }));
    const [line] = order.lines;
    expect([line.unfulfilledQuantity(), line.refundableQuantity]).toEqual([toSend, 3 - quantity]);
  });
});

it('believes no webhook without its signature, and of a signed one only which record to read', async () => {
  const { store, payments, webhook } = await openShopify();
  const order = store.addOrder();
  const dispute = store.addDispute(order, 12.5, 'LOST');
  const payload = { id: Number(numberOf(dispute.id)), status: 'won', amount: '1.00' };
  const signed = webhook('disputes/update', payload);
  expect(await payments.readCallback(signed).fetch()).toMatchObject([
    { orderId: order.name, state: 'lost', amount: 1250, references: [order.transactions[0].id] },
  ]);
  for (const forged of [
    webhook('disputes/update', payload, 'other'),
    { ...signed, body: Buffer.from('{}') },
    { ...signed, headers: {} },
  ])
    expect(() => payments.readCallback(forged)).toThrow('shopify: bad_signature');
  expect(payments.readCallback(webhook('order_transactions/create', { order_id: 1, kind: 'sale' }))).toBeUndefined();
});
