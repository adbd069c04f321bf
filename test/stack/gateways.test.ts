import { randomUUID } from 'node:crypto';
import Stripe from 'stripe';
import { afterAll, afterEach, beforeAll, describe, expect, it } from 'vitest';
import { loadAlerts } from '../../admin/connections/alert-phrases.ts';
import { takeCallback } from '../../admin/connections/callbacks.ts';
import { comparePayout, providerOf } from '../../admin/reconcile/compare.ts';
import { refundOrder } from '../../examples/shop/refund.ts';
import { startExampleShop } from '../../examples/shop/shop.ts';
import { payoutsOf } from '../../store/payouts.ts';
import { startAlipay } from '../doubles/alipay.ts';
import { startStripe } from '../doubles/stripe.ts';
import { startWechat } from '../doubles/wechat.ts';
import { recordLog, secretsIn, tracesOf } from '../providers/leaks.ts';
import { useDesk } from '../setup/desk.ts';
import { anOrder, line, movesOn } from '../setup/refunds.ts';

const shop = await startExampleShop();
const doubles = {
  wechat: await startWechat(),
  alipay: await startAlipay({ minimumGapMs: 3000 }),
  stripe: await startStripe(),
};
const { wechat, alipay, stripe } = doubles;
const env = { ...shop.env, ...wechat.env, ...alipay.env, ...stripe.env };
const running = useDesk({ env, policy: { 'deadlines.payoutCheck': '300ms' } });
const moves = movesOn(running);
let logged = [];

function register({ id: orderId, currency, payments }) {
  for (const { method, reference, amount } of payments)
    doubles[method]?.addPayment({ reference, orderId, amount, currency });
}

function restore() {
  for (const double of Object.values(doubles)) {
    double.clearFaults();
    double.setLowBalance(false);
    double.holdRefunds(false);
    double.revokeCredentials(false);
    double.setCallbacks('once', `${running.baseUrl}/v1/callbacks/${double.name}`);
  }
}

beforeAll(() => {
  logged = recordLog(running.desk);
  for (const order of shop.orders.values()) register(order);
  restore();
});
afterEach(restore);
afterAll(() => Promise.all([shop, wechat, alipay, stripe].map((server) => server.close())));

/** An unshipped order in the example shop, paid as in `{wechat: 6000, stripe: 4000}`. */
function paidBy(amounts, more = {}) {
  const payments = Object.entries(amounts).map(([method, amount]) => {
    return { id: method, method, amount, reference: `pi_${randomUUID().slice(0, 8)}` };
  });
  const order = anOrder({ customerId: 'c-1', status: 'pending', payments, ...more });
  shop.orders.set(order.id, order);
  register(order);
  return order;
}

const entries = (double, { id }) => double.books().filter(({ key }) => key.startsWith(id));
const books = (double, refund) =>
  entries(double, refund).map(({ key, amount, state }) => [key.slice(refund.id.length), amount, state]);
const keyAt = (double, refund) => entries(double, refund).at(-1).key;
const timesPaid = async (refund) => (await moves.events(refund)).filter(({ event }) => event === 'payout_paid').length;
const runEnded = (refund) => moves.handle(refund).result();

describe('the example shop', () => {
  it.each([
    ['wechat', 'SO-1001', 9800, []],
    ['alipay', 'SO-1002', 8300, ['coupons', 'points']],
    ['stripe', '#1003', 9800, []],
  ])('completes a refund by %s', async (gateway, orderId, amount, wallet) => {
    const opened = await refundOrder({ url: running.baseUrl, apiKey: running.apiKey }, shop.orders.get(orderId));
    const refund = await moves.reaches(opened, 'completed');
    expect(refund.sandbox).toBe(false);
    expect(books(doubles[gateway], refund)).toEqual([['-P1-1', amount, 'paid']]);
    expect(shop.stops.get(`${refund.id}-stop`)).toEqual({ outcome: 'stopped' });
    const given = [...shop.wallet.keys()].filter((key) => key.includes(refund.id));
    expect(given.map((key) => key.split('/')[0]).sort()).toEqual(wallet);
    const heard = () => [...shop.events.values()].map(({ data }) => data);
    await expect.poll(heard).toContainEqual(expect.objectContaining({ refundId: refund.id, orderId, to: 'completed' }));
  });

  it('finds its contract on a public route', async () => {
    const { paths } = await (await fetch(`${running.baseUrl}/shop-openapi.json`)).json();
    expect(paths).toHaveProperty(['/shipment-stops']);
  });
});

describe("Stripe's dispute, on an order that only the shop has", () => {
  async function tell({ payments: [{ reference, amount }] }, status, created) {
    const object = {
      object: 'dispute',
      id: `du_${reference}`,
      amount,
      currency: 'cny',
      payment_intent: reference,
      status,
    };
    const payload = JSON.stringify({ object: 'event', created, data: { object } });
    const signature = Stripe.webhooks.generateTestHeaderString({ payload, secret: stripe.env.STRIPE_WEBHOOK_SECRET });
    const headers = { 'stripe-signature': signature };
    const answer = await fetch(`${running.baseUrl}/v1/callbacks/stripe`, { method: 'POST', headers, body: payload });
    expect(answer.status).toBe(204);
  }

  it('holds a later refund until it is won, and an old event does not open it again', async () => {
    const order = paidBy({ stripe: 10_000 });
    await tell(order, 'needs_response', 1000);
    const refund = await moves.confirmed(order);
    expect([refund.hold?.reason, books(stripe, refund)]).toEqual(['chargeback', []]);
    await tell(order, 'won', 3000);
    await tell(order, 'under_review', 2000);
    await moves.reaches(refund, 'completed');
    expect((await running.client.orders.disputes(order.id)).items).toMatchObject([{ state: 'won' }]);
  });

  it('is lost once, though the shop reports it too', async () => {
    const order = paidBy({ stripe: 10_000 });
    const part = { payments: [{ ...order.payments[0], amount: 4000 }] };
    await tell(part, 'lost', 2000);
    await tell(part, 'needs_response', 1000);
    const details = { paymentId: 'stripe', amount: 4000, state: 'lost' };
    await running.client.orders.putDispute(order.id, `du_${order.payments[0].reference}`, details);
    expect(books(stripe, await moves.confirmed(order))).toEqual([['-P1-1', 6000, 'paid']]);
  });

  it('finds a refund that was paid before it', async () => {
    const order = paidBy({ stripe: 10_000 });
    const refund = await moves.reaches(await moves.confirmed(order), 'completed');
    await tell(order, 'needs_response', 1000);
    expect(await moves.tickets(refund)).toMatchObject([{ kind: 'chargeback', priority: 'urgent' }]);
  });
});

// A pending WeChat Pay refund is polled only after a minute, so in these it is the callback that completes it.
describe('a callback', () => {
  it('may come before the reply that it follows', async () => {
    wechat.setCallbacks('early');
    wechat.inject('unconfirmed');
    const refund = await moves.reaches(await moves.confirmed(paidBy({ wechat: 10_000 })), 'completed');
    expect(books(wechat, refund)).toEqual([['-P1-1', 10_000, 'paid']]);
  });

  it('may come twice', async () => {
    wechat.setCallbacks('twice');
    wechat.holdRefunds(true);
    const refund = await moves.confirmed(paidBy({ wechat: 10_000 }));
    expect(refund).toMatchObject({ status: 'paying', payouts: [{ state: 'pending' }] });
    const key = keyAt(wechat, refund);
    await wechat.settle(key, 'paid');
    await moves.reaches(refund, 'completed');
    expect((await wechat.deliverCallbacks()).filter((sent) => sent.key === key).map(({ status }) => status)).toEqual([
      204, 204,
    ]);
    expect(await timesPaid(refund)).toBe(1);
  });

  it('may come after the workflow has ended, and changes nothing', async () => {
    wechat.setCallbacks('late');
    const refund = await moves.reaches(await moves.confirmed(paidBy({ wechat: 10_000 })), 'completed');
    await runEnded(refund);
    expect((await wechat.deliverCallbacks()).at(-1)).toEqual({ key: keyAt(wechat, refund), status: 204 });
    expect(await moves.rested(refund)).toMatchObject({ status: 'completed', reply: refund.reply });
    await runEnded(refund);
    expect(await timesPaid(refund)).toBe(1);
  });

  it('is acknowledged while Temporal is silent, and acted on afterwards', async () => {
    wechat.setCallbacks('never');
    wechat.holdRefunds(true);
    const refund = await moves.confirmed(paidBy({ wechat: 10_000 }));
    await wechat.settle(keyAt(wechat, refund), 'paid');
    const temporal = { withDeadline: () => new Promise(() => undefined) };
    await takeCallback({ ...running.desk, temporal }, 'wechat', wechat.callbackFor(keyAt(wechat, refund)));
    await moves.reaches(refund, 'completed');
  });

  it('may never come', async () => {
    stripe.setCallbacks('never');
    stripe.holdRefunds(true);
    const refund = await moves.confirmed(paidBy({ stripe: 10_000 }));
    expect(refund.status).toBe('paying');
    await stripe.settle(keyAt(stripe, refund), 'paid');
    await moves.reaches(refund, 'completed');
  });

  it('is refused if altered, and acknowledged if it is about a refund that is not ours', async () => {
    const post = async (gateway, request) =>
      (await fetch(`${running.baseUrl}/v1/callbacks/${gateway}`, { method: 'POST', ...request })).status;
    for (const double of [wechat, stripe]) {
      const [{ reference }] = paidBy({ [double.name]: 10_000 }).payments;
      const payout = {
        key: 'theirs-1',
        paymentReference: reference,
        paymentAmount: 10_000,
        amount: 1,
        currency: 'CNY',
      };
      await running.desk.providers.payouts[double.name].create(payout);
      const { headers, body } = double.callbackFor(payout.key);
      expect(await post(double.name, { headers, body })).toBe(204);
      expect(await post(double.name, { headers, body: `${body} ` })).toBe(400);
      expect(await post(double.name, {})).toBe(400);
    }
    expect([await post('alipay', {}), await post('constructor', {})]).toEqual([404, 404]);
  });
});

describe('a payout', () => {
  it('waits out the gap between two refunds of one payment, without a refused request', async () => {
    const order = paidBy({ alipay: 10_000 }, { lines: [line('L1', 6000), line('L2', 4000)] });
    const quoted = [];
    for (const lineId of ['L1', 'L2']) quoted.push(await moves.open(order, { lines: [{ lineId, quantity: 1 }] }));
    const creates = () => alipay.requests().filter((operation) => operation === 'create').length;
    const before = creates();
    for (const refund of await Promise.all(quoted.map(moves.confirm))) await moves.reaches(refund, 'completed');
    expect(creates() - before).toBe(2);
  });

  it.each([
    ['wechat', 'NOT_ENOUGH', '-P1-1'],
    ['alipay', 'ACQ.SELLER_BALANCE_NOT_ENOUGH', '-P1-1'],
    ['stripe', 'balance_insufficient', '-P1-2'],
  ])('stops on a low balance at %s, and pays once on retry', async (gateway, code, key) => {
    doubles[gateway].setLowBalance(true);
    const refund = await moves.confirmed(paidBy({ [gateway]: 10_000 }));
    expect(refund.attention).toMatchObject({ cause: 'payout_declined', code });
    doubles[gateway].setLowBalance(false);
    await moves.reaches(await moves.retry(refund), 'completed');
    expect(books(doubles[gateway], refund)).toEqual([[key, 10_000, 'paid']]);
  });

  it('is found, not paid again, when its reply was lost and Stripe has since forgotten the key', async () => {
    stripe.setCallbacks('never');
    const refund = await moves.open(paidBy({ stripe: 10_000 }));
    stripe.inject('drop_after_commit');
    stripe.inject('unconfirmed', 'query');
    stripe.inject('error_before_commit', 'query', 1000);
    expect((await moves.confirm(refund)).attention.cause).toBe('payout_failed');
    stripe.expireKeys();
    stripe.clearFaults();
    await moves.reaches(refund, 'completed');
    expect(books(stripe, refund)).toEqual([['-P1-1', 10_000, 'paid']]);
  });

  it('is paid once when Stripe holds it for approval, though staff retry a day later', async () => {
    stripe.inject({ refuse: 'approval_required' });
    const refund = await moves.confirmed(paidBy({ stripe: 10_000 }));
    expect(refund.payouts).toMatchObject([{ state: 'declined', code: 'approval_required' }]);
    stripe.expireKeys();
    await moves.reaches(await moves.retry(refund), 'needs_attention');
    expect(books(stripe, refund)).toEqual([]);
    stripe.approveHeld();
    await moves.reaches(refund, 'completed');
    expect(books(stripe, refund)).toEqual([['-P1-1', 10_000, 'paid']]);
  });

  it('keeps its key when Alipay refuses a repeat of what it is still working on', async () => {
    alipay.holdRefunds(true);
    alipay.inject('drop_after_commit');
    const refund = await moves.reaches(await moves.confirmed(paidBy({ alipay: 10_000 })), 'needs_attention');
    expect(refund.payouts).toMatchObject([{ state: 'declined', code: 'ACQ.TRADE_HAS_CLOSE' }]);
    await alipay.settle(keyAt(alipay, refund), 'paid');
    await moves.reaches(refund, 'completed');
    expect(books(alipay, refund)).toEqual([['-P1-1', 10_000, 'paid']]);
  });

  it("is not paid by hand unchecked while Stripe's secret key has expired, and keeps its key for the retry", async () => {
    stripe.revokeCredentials(true);
    const refund = await moves.confirmed(paidBy({ stripe: 10_000 }));
    expect(refund.attention).toMatchObject({ cause: 'payout_declined', code: 'api_key_expired' });
    const byHand = running.client.refunds.recordManualPayout(refund.id, {
      payoutId: refund.payouts[0].id,
      reference: 'B1',
    });
    await expect(byHand).rejects.toMatchObject({ code: 'wrong_state' });
    stripe.revokeCredentials(false);
    await moves.reaches(await moves.retry(refund), 'completed');
    expect(books(stripe, refund)).toEqual([['-P1-1', 10_000, 'paid']]);
  });

  it('calls a person when it fails after its workflow has ended, and then pays under a new key', async () => {
    const refund = await moves.reaches(await moves.confirmed(paidBy({ stripe: 10_000 })), 'completed');
    await stripe.deliverCallbacks();
    await runEnded(await moves.rested(refund));
    await stripe.settle(keyAt(stripe, refund), 'failed');
    expect((await moves.reaches(refund, 'needs_attention')).attention.code).toBe('expired_or_canceled_card');
    await moves.reaches(await moves.retry(refund), 'completed');
    expect(books(stripe, refund)).toEqual([
      ['-P1-1', 10_000, 'failed'],
      ['-P1-2', 10_000, 'paid'],
    ]);
  });

  it('that is stuck may be paid by hand once finance has checked, and is reconciled if it then pays too', async () => {
    wechat.holdRefunds(true);
    const refund = await moves.confirmed(paidBy({ wechat: 10_000 }));
    const key = keyAt(wechat, refund);
    await wechat.settle(key, 'stuck');
    expect((await moves.reaches(refund, 'needs_attention')).attention.code).toBe('ABNORMAL');
    const byHand = { payoutId: refund.payouts[0].id, reference: 'B2', checkedWithGateway: true };
    await moves.reaches(await running.client.refunds.recordManualPayout(refund.id, byHand), 'completed');
    await wechat.settle(key, 'paid');
    const { desk } = running;
    const [payout] = await payoutsOf(desk.db, [refund.id]);
    const about = { payout, provider: providerOf(desk, payout) };
    const found = await comparePayout(desk, loadAlerts(desk.policyDirectory), about, async () => undefined);
    expect(found).toMatchObject([{ kind: 'paid_after_failing', key, provider: 'wechat' }]);
  });

  it('repeats only the part of a split payment that failed', async () => {
    doubles.alipay.inject({ refuse: 'ACQ.BUYER_NOT_EXIST' });
    const refund = await moves.confirmed(paidBy({ alipay: 6000, stripe: 4000 }));
    expect(refund).toMatchObject({ status: 'needs_attention', payouts: [{ state: 'failed' }, { state: 'paid' }] });
    await moves.reaches(await moves.retry(refund), 'completed');
    expect([...books(doubles.alipay, refund), ...books(stripe, refund)]).toEqual([
      ['-P1-2', 6000, 'paid'],
      ['-P2-1', 4000, 'paid'],
    ]);
  });

  it('leaves no secret or phone number behind when gateways fail', async () => {
    for (const double of Object.values(doubles)) {
      double.inject('error_after_commit');
      await moves.reaches(await moves.confirmed(paidBy({ [double.name]: 10_000 })), 'completed');
    }
    const traces = await tracesOf(running.desk, logged);
    expect(traces).toContain('ACQ.SYSTEM_ERROR');
    expect(traces).toContain('sendPayout');
    expect([...secretsIn(env), '13800138000'].filter((secret) => traces.includes(secret))).toEqual([]);
  });
});
