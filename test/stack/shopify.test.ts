import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { afterAll, describe, expect, it } from 'vitest';
import { checkProviders } from '../../admin/diagnosis/services.ts';
import { startExampleShop } from '../../examples/shop/shop.ts';
import { startShopify } from '../doubles/shopify.ts';
import { numberOf } from '../doubles/shopify-store.ts';
import { useDesk } from '../setup/desk.ts';
import { anOrder, movesOn } from '../setup/refunds.ts';

const [shopify, shop] = [await startShopify(), await startExampleShop()];
const { store } = shopify;
const running = useDesk({ env: { ...shopify.env, ...shop.env } });
const moves = movesOn(running);
afterAll(() => Promise.all([shopify.close(), shop.close()]));

const read = (order) => running.client.orders.get(order.name);
const idOf = ({ id }) => Number(numberOf(id));
const paid = (order) => order.refunds.map(({ money }) => money[0].amount);

async function announce(topic, payload, secret) {
  const response = await fetch(`${running.baseUrl}/v1/callbacks/shopify`, {
    method: 'POST',
    ...shopify.webhook(topic, payload, secret),
  });
  return response.status;
}

function delivered(fields) {
  const order = store.addOrder(fields);
  store.ship(order, { deliveredAt: new Date().toISOString() });
  return order;
}

describe.concurrent('with Shopify, a backend and the built-in store at once', () => {
  it('cancels an order in two parts, neither of which counts against the other', async () => {
    const order = store.addOrder({
      lines: [{ price: 30, tax: 3 }, {}],
      shipping: 5,
      payments: [{ amount: 48 }, { amount: 10, gateway: 'gift_card' }],
    });
    for (const line of order.lines) {
      const lines = [{ lineId: numberOf(line.id), quantity: 1 }];
      const refund = await moves.reaches(await moves.confirmed(await read(order), { lines }), 'completed');
      expect(refund.quote.reasons).toEqual([]);
    }
    expect(paid(order).reduce((total, amount) => total + Math.round(amount * 100), 0)).toBe(5800);
    expect(order.refunds.flatMap(({ input }) => input.refundLineItems ?? [])).toMatchObject(
      order.lines.map(({ id }) => ({ lineItemId: id, restockType: 'CANCEL' })),
    );
    expect(order.refunds.flatMap(({ input }) => input.shipping ?? [])).toEqual([{ fullRefund: true }]);
    expect(await read(order)).toMatchObject({
      status: 'pending',
      payments: [{ refundedElsewhere: 0 }, { refundedElsewhere: 0 }],
    });
  });

  it("counts a refund from Shopify's admin as made elsewhere, whatever its note says", async () => {
    const order = store.addOrder();
    store.refundByHand(order, '5.00', 'Refund Desk RF1-P1-1');
    expect((await moves.open(await read(order))).quote).toMatchObject({ total: 1500, reasons: ['refunded_elsewhere'] });
  });

  it.each([
    ['swapped for another', 50, undefined, 5000, []],
    ['refunded', 80, '30.00', 5000, ['books_mismatch', 'refunded_elsewhere']],
    ['not yet refunded', 80, undefined, 8000, []],
  ])('quotes an order with a line that staff removed and have %s', async (_, amount, refunded, total, reasons) => {
    const order = store.addOrder({ lines: [{ price: 30 }, { price: 50 }], payments: [{ amount }] });
    store.removeLine(order, order.lines[0]);
    if (refunded) store.refundByHand(order, refunded);
    const { quote } = await moves.open(await read(order));
    expect([quote.total, quote.lines.length, quote.reasons.toSorted()]).toEqual([total, total > 5000 ? 2 : 1, reasons]);
  });

  it('names no units for a compensation', async () => {
    const order = delivered({ lines: [{ price: 20 }], presentmentCurrencyCode: 'CNY' });
    const goodwill = { remedy: 'compensation', reason: 'goodwill', amount: 300, condition: undefined };
    await moves.reaches(await moves.confirmed(await read(order), goodwill), 'completed');
    expect([paid(order), order.lines[0].refundableQuantity]).toEqual([['3.00'], 1]);
  });

  it('finds an imported order', async () => {
    const body = readFileSync(new URL('../fixtures/import/own.csv', import.meta.url), 'utf8').replaceAll(
      'ORD-',
      'CSV-',
    );
    const headers = { authorization: `Bearer ${running.apiKey}`, 'content-type': 'text/csv' };
    await fetch(`${running.baseUrl}/v1/imports`, { method: 'POST', headers, body });
    expect(await running.client.orders.get('CSV-1001')).toMatchObject({ shippingFee: 800 });
  });

  it('leaves an order that was refunded from an import with that copy, once Shopify has it too', async () => {
    const imported = await moves.put({ id: '#9001' });
    await moves.confirmed(imported);
    // With one source, no origin is kept.
    await running.desk.db.deleteFrom('orderOrigins').where('orderId', '=', imported.id).execute();
    const live = delivered({ name: imported.id });
    expect((await moves.open(await read(live))).quote).toMatchObject({ total: 0, reasons: ['nothing_left'] });
  });

  it('holds a refund for as long as a dispute is open', async () => {
    const order = store.addOrder();
    const refund = await moves.open(await read(order));
    const dispute = store.addDispute(order, 20);
    expect(await announce('disputes/create', { id: idOf(dispute) }, 'forged')).toBe(400);
    expect(await announce('disputes/create', { id: idOf(dispute) })).toBe(204);
    await expect(moves.confirm(refund)).rejects.toMatchObject({ code: 'stale_quote' });
    await moves.decide(await moves.confirm(await moves.rested(refund)), 'approve');
    expect(paid(order)).toEqual([]);
    dispute.status = 'WON';
    await announce('disputes/update', { id: idOf(dispute) });
    await moves.reaches(refund, 'completed');
    expect(paid(order)).toEqual(['20.00']);
  });

  it('exchanges through a draft order, and hears of its dispatch', async () => {
    const { product } = store.addVariant({ sku: 'HAT-M' });
    const large = store.addVariant({ sku: 'HAT-L', size: 'L', product });
    const order = delivered({ lines: [{ sku: 'HAT-M' }] });
    const lines = [{ lineId: numberOf(order.lines[0].id), quantity: 1, forSku: 'HAT-L' }];
    const refund = await moves.confirmed(await read(order), { remedy: 'exchange', lines });
    expect(large.inventoryQuantity).toBe(4);
    await moves.reaches(await moves.receive(await moves.post(refund)), 'awaiting_dispatch');
    const { order: replacement, ...draft } = store.drafts.find(({ note }) => note.includes(order.name));
    expect(draft).toMatchObject({ appliedDiscount: { value: 100 }, shippingAddress: { address1: '1 Old Road' } });
    store.ship(replacement);
    await announce('orders/updated', { id: idOf(replacement), tags: replacement.tags.join(', ') });
    await moves.reaches(refund, 'completed');
    expect([large.inventoryQuantity, paid(order)]).toEqual([4, []]);
    await expect(read(replacement)).rejects.toMatchObject({ status: 404 });
  });

  it("keeps an order with its first source, and another's coupon from the backend's wallet", async () => {
    const { client } = running;
    const discounts = [{ id: 'D1', kind: 'coupon', amount: 500 }];
    const own = await client.orders.put(anOrder({ customerId: 'c-1', status: 'pending', discounts }));
    expect((await client.customers.orders('c-1')).items.map(({ id }) => id)).toEqual(
      expect.arrayContaining([own.id, 'SO-1001']),
    );
    const refund = await moves.confirmed(own);
    expect(refund.attention.cause).toBe('stop_unconfirmed');
    const { payouts } = await moves.rested(client.refunds.recordStop(refund.id, true));
    expect([payouts.map(({ provider }) => provider), shop.wallet.size]).toEqual([['staff', 'staff'], 0]);

    await client.orders.get('SO-1002');
    store.addOrder({ name: 'SO-1002' });
    expect(await client.orders.get('SO-1002')).toMatchObject({ customerId: 'c-1' });
  });
});

describe('when Shopify fails', () => {
  it('finds a refund whose reply was lost, and completes it on its webhook', async () => {
    const order = store.addOrder();
    store.refundsAre = 'PENDING';
    shopify.failNext('Refund', 'commit_then_fail');
    const refund = await moves.confirmed(await read(order));
    store.refundsAre = 'SUCCESS';
    expect(refund.payouts).toMatchObject([{ provider: 'shopify', state: 'pending' }]);
    order.refunds[0].money[0].status = 'SUCCESS';
    await announce('order_transactions/create', { order_id: idOf(order), kind: 'refund' });
    await moves.reaches(refund, 'completed');
    expect(paid(order)).toEqual(['20.00']);
  });

  it('does not take an imported copy for the order', async () => {
    const order = store.addOrder();
    await running.client.orders.put(anOrder({ id: order.name }));
    shopify.failNext('OrdersNamed', 'fail');
    await expect(read(order)).rejects.toMatchObject({ status: 502 });
    expect((await read(order)).currency).toBe('USD');
  });

  it.each([
    ['reserve! reserve release! release cancel', 'done done ask_staff', 3, ['COMPLETED']],
    ['reserve! reserve cancel! cancel release', 'done done ask_staff', 5, []],
    ['reserve! cancel reserve', 'done out_of_stock', 5, []],
  ])('answers %s, where ! loses the reply, with %s', async (steps, expected, stock, drafts) => {
    const [order, key] = [delivered(), randomUUID()];
    const variant = store.addVariant({ sku: key });
    const answers = [];
    for (const step of steps.split(' ')) {
      const action = step.replace('!', '');
      // A search that has yet to catch up makes the second reservation a second draft.
      store.searchLags = action === 'reserve';
      if (step !== action)
        shopify.failNext({ reserve: 'Reserve', release: 'Send', cancel: 'Unreserve' }[action], 'commit_then_fail');
      const asked = running.desk.providers.orders.replace({
        key,
        orderId: order.name,
        action,
        lines: [{ sku: key, quantity: 2 }],
      });
      if (step === action) answers.push(await asked);
      else await expect(asked).rejects.toThrow('http_504');
    }
    const left = store.drafts.filter(({ note }) => note.includes(order.name)).map(({ status }) => status);
    expect([answers.join(' '), variant.inventoryQuantity, left]).toEqual([expected, stock, drafts]);
  });

  it('is probed by the doctor, which warns of the 60 days', async () => {
    store.scopes = store.scopes.filter((scope) => scope !== 'read_all_orders');
    expect((await checkProviders(running.desk.providers)).filter(({ name }) => name === 'orders')).toMatchObject([
      { subject: 'shopify', code: 'limited', detail: 'missing_scopes (read_all_orders)' },
      { subject: 'shop', code: 'ok' },
      { subject: 'built-in', code: 'ok' },
    ]);
  });
});
