import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { afterAll, expect, test } from 'vitest';
import { IN_MINOR_UNITS, RefundDesk } from '../../api/client.ts';
import { shopFrom } from '../../providers/shop/connection.ts';
import { startStripe } from '../doubles/stripe.ts';
import { useDesk } from '../setup/desk.ts';
import { anOrder, movesOn } from '../setup/refunds.ts';

const stripe = await startStripe();
afterAll(() => stripe.close());

const running = useDesk(() => ({
  env: { ...stripe.env, SANDBOX: 'all' },
  policy: {
    amountUnits: { HUF: 'whole', COP: 'minor' },
    'shop.currency': 'HUF',
    'review.highValue': { HUF: 200_000, COP: 200_000, IDR: 200_000 },
  },
}));
const moves = movesOn(running);
const inMinorUnits = () => new RefundDesk({ ...running, headers: IN_MINOR_UNITS });

async function paidWith(currency, price, atStripe) {
  const reference = `pi_${currency}${price}`;
  stripe.addPayment({ reference, currency, amount: atStripe });
  return moves.put({
    currency,
    status: 'pending',
    price,
    payments: [{ id: 'P1', method: 'stripe', amount: price, reference }],
  });
}

const sentFor = ({ id }) => stripe.books().flatMap(({ key, amount }) => (key.startsWith(id) ? amount : []));

test.each([
  ['HUF', 'HUF 29,900.00', 2_990_000],
  ['COP', 'COP 299.00', 29_900],
])('with its unit set, 29900 %s is paid as %s', async (currency, shown, atStripe) => {
  const order = await paidWith(currency, 29_900, atStripe);
  expect(await running.client.orders.get(order.id)).toMatchObject({ lines: [{ unitPrice: 29_900 }] });
  const quoted = await moves.open(order);
  expect(quoted.reply).toContain(shown);
  const refund = await moves.confirm(quoted);
  expect(refund).toMatchObject({ status: 'completed', quote: { total: 29_900 }, payouts: [{ amount: 29_900 }] });
  expect(sentFor(refund)).toEqual([atStripe]);
  expect((await inMinorUnits().refunds.get(refund.id)).quote.total).toBe(atStripe);
});

test('without it, a supervisor is shown what would be paid, and that is what is paid', async () => {
  const refund = await moves.confirmed(await paidWith('IDR', 29_900, 29_900));
  expect(refund).toMatchObject({ status: 'awaiting_approval', quote: { reasons: ['unit_not_set'] } });
  const brief = await running.client.conversations.brief(refund.id, { locale: 'en' });
  expect(brief).toMatchObject({
    summary: expect.stringContaining('IDR 299.00'),
    checks: [expect.stringContaining('amountUnits')],
  });
  await moves.decide(refund, 'approve');
  expect(sentFor(refund)).toEqual([29_900]);
});

test('thresholds, limits, counter-offers, signals and the audit trail are in whole units too', async () => {
  const { staff, refunds } = running.client;
  await staff.put({ id: 'sup-small', name: 'Small', role: 'supervisor', active: true, approvalLimit: 200_000 });
  const limitSeenBy = async (client) =>
    (await client.staff.list()).items.find(({ id }) => id === 'sup-small').approvalLimit;
  expect([await limitSeenBy(running.client), await limitSeenBy(inMinorUnits())]).toEqual([200_000, 20_000_000]);

  const byApi = await moves.confirmed(await paidWith('HUF', 200_000, 20_000_000));
  const countered = await moves.decide(byApi, 'counter', { amount: 1500, supervisor: 'sup-small' });
  expect(countered).toMatchObject({ quote: { total: 1500 }, decisions: [{ amount: 1500 }] });
  expect((await moves.events(byApi)).find(({ event }) => event === 'decided').data.amount).toBe(1500);
  expect(sentFor(await moves.confirm(countered))).toEqual([150_000]);

  const bySignal = await moves.confirmed(await paidWith('HUF', 200_001, 20_000_100));
  await expect(moves.decide(bySignal, 'approve', { supervisor: 'sup-small' })).rejects.toMatchObject({ status: 403 });
  await moves
    .handle(bySignal)
    .signal('decision', { verdict: 'counter', supervisor: 'sup-1', quoteId: bySignal.quote.id, amount: 700 });
  await moves.reaches(bySignal, 'awaiting_confirmation');
  expect((await refunds.get(bySignal.id)).reply).toContain('HUF 700.00');
});

test("the shop's own system is read, and asked for credit, in its unit", async ({ onTestFinished }) => {
  const order = anOrder({ currency: 'HUF', price: 29_900 });
  const asked = [];
  const server = createServer(async (request, response) => {
    if (request.method === 'PUT') asked.push(await json(request));
    response.end(JSON.stringify(request.method === 'PUT' ? { outcome: 'paid' } : order));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  const settings = { SHOP_URL: `http://127.0.0.1:${server.address().port}`, SHOP_API_KEY: 'a-key-of-the-shop' };
  const shop = shopFrom(settings, running.desk.providers.orders, running.desk.wholeCurrencies);
  expect((await shop.orders.findOrder(order.id)).payments).toMatchObject([{ amount: 2_990_000 }]);
  const owner = { key: 'K-1', orderId: order.id, customerId: 'C-1', paymentId: 'P1', currency: 'HUF' };
  await shop.wallet.store_credit.create({ ...owner, amount: 50_000, paymentAmount: 50_000 });
  expect(asked).toMatchObject([{ amount: 500, currency: 'HUF' }]);
});
