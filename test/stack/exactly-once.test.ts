import { afterEach, describe, expect, test } from 'vitest';
import { SandboxTarget } from '../../domain/sandbox.ts';
import { bookAgainstPayment, takeClaim } from '../../store/claims.ts';
import { findRefund } from '../../store/refunds.ts';
import { useDesk } from '../setup/desk.ts';
import { daysAgo, movesOn } from '../setup/refunds.ts';

const shop = useDesk({ policy: { 'deadlines.payoutCheck': '200ms' } });
const { rested, put, open, confirm, confirmed, withdraw, retry, reaches, ledger, paid, tickets, keep } = movesOn(shop);
const pending = (more) => put({ status: 'pending', ...more });
const fault = (target, count, mode = 'fail') => shop.client.sandbox.setFault({ target, mode, count });
const calls = async (order, operation) =>
  (await ledger(order)).calls.filter((call) => call.operation === operation).map(({ ok }) => ok);

afterEach(() => Promise.all(SandboxTarget.options.map((target) => fault(target, 0))));

describe('races', () => {
  test('twenty simultaneous refunds of one unit pay once', async () => {
    const order = await pending();
    const opened = await Promise.all(Array.from({ length: 20 }, () => open(order)));
    await Promise.allSettled(opened.map(confirm));
    const statuses = (await Promise.all(opened.map(rested))).map(({ status }) => status);
    expect(statuses.toSorted()).toEqual(['completed', ...Array(19).fill('refused')]);
    expect(await paid(order)).toEqual([10_000]);
  });

  test('a doubled confirm pays once, and both callers are told so', async () => {
    const order = await pending();
    const refund = await open(order);
    const answers = [...(await Promise.all([confirm(refund), confirm(refund)])), await confirm(refund)];
    expect(answers.map(({ status }) => status)).toEqual(Array(3).fill('completed'));
    expect(await ledger(order)).toMatchObject({ payouts: [{}], sms: [{}] });
  });

  test('an idempotency key opens one refund, and only for the same request', async () => {
    const request = { customerId: 'C-1', orderId: (await pending()).id };
    const send = (body) => shop.client.refunds.open(body, { idempotencyKey: 'key-1' });
    const ids = (await Promise.all([send(request), send(request), send(request)])).map(({ id }) => id);
    expect(new Set(ids).size).toBe(1);
    await expect(send({ ...request, reason: 'damaged' })).rejects.toMatchObject({
      status: 409,
      code: 'idempotency_conflict',
    });
  });

  test('the database itself refuses a unit, the shipping or a payment twice over', async () => {
    const order = await pending({ shippingFee: 500 });
    const second = await open(order);
    const { db } = shop.desk;
    const { claim } = (await findRefund(db, (await confirmed(order)).id)).state.quoted;
    const take = (change) =>
      db
        .transaction()
        .execute((tx) => takeClaim(tx, { refundId: second.id, orderId: order.id }, { ...claim, ...change }));
    await expect(take({ draws: [], units: [] })).rejects.toThrow('no_more_than_is_left');
    await expect(take({ shipping: 0, units: [] })).rejects.toThrow('no_more_than_is_left');
    await expect(take({ shipping: 0, draws: [] })).rejects.toThrow('a_unit_is_held_once');
    await expect(bookAgainstPayment(db, order.id, order.payments[0], 1)).rejects.toThrow('no_more_than_was_paid');
  });
});

describe('a gateway', () => {
  test('that commits and then fails is asked, not paid again', async () => {
    const order = await pending();
    await fault('payments', 1, 'commit_then_fail');
    const refund = await confirmed(order);
    expect([refund.status, await paid(order), await calls(order, 'create')]).toEqual(['completed', [10_000], [false]]);
    await keep('commit-then-fail', refund);
  });

  test('that fails once gets the same key again', async () => {
    const order = await pending();
    await fault('payments', 1);
    const refund = await confirmed(order);
    expect(await ledger(order)).toMatchObject({ payouts: [{ key: `${refund.id}-P1-1` }] });
    expect(await calls(order, 'create')).toEqual([false, true]);
  });

  test('that keeps failing gets no more create calls until someone retries', async () => {
    const order = await pending();
    await fault('payments', 1000);
    const refund = await confirmed(order);
    const [ticket] = await tickets(refund);
    expect(refund).toMatchObject({
      status: 'needs_attention',
      attention: { cause: 'payout_failed' },
      reply: expect.stringContaining(ticket.id),
    });
    await keep('waiting-for-a-person', refund);
    await expect(withdraw(refund)).rejects.toMatchObject({ status: 409 });
    const byHand = { payoutId: refund.payouts[0].id, reference: 'BANK', checkedWithGateway: true };
    await expect(shop.client.refunds.recordManualPayout(refund.id, byHand)).rejects.toThrow('is unknown');

    await fault('payments', 0);
    await expect.poll(() => calls(order, 'query')).toContain(true);
    expect([(await rested(refund)).status, await calls(order, 'create'), (await ledger(order)).sms]).toEqual([
      'needs_attention',
      [false],
      [],
    ]);

    expect((await retry(refund)).status).toBe('completed');
    expect([await paid(order), await tickets(refund)]).toMatchObject([[10_000], [{ status: 'resolved' }]]);
    await keep('retry', refund);
  });

  test('that paid before it went down resumes the refund by itself', async () => {
    const order = await pending();
    await fault('payments', 1000, 'commit_then_fail');
    const refund = await confirmed(order);
    expect(refund.status).toBe('needs_attention');
    await fault('payments', 0);
    await reaches(refund, 'completed');
    expect([await paid(order), await calls(order, 'create')]).toEqual([[10_000], [false]]);
    await keep('found-paid', refund);
  });
});

describe('an SMS', () => {
  test('that fails does not stop the money, and the customer is told where to look', async () => {
    const order = await pending();
    await fault('sms', 1000);
    const refund = await confirmed(order);
    expect(refund).toMatchObject({ status: 'completed', reply: expect.stringMatching(/已退款[\s\S]*短信/) });
    expect(await ledger(order)).toMatchObject({ payouts: [{}], sms: [] });
    await keep('sms-failed', refund);
  });

  test('with an unknown outcome is not sent twice', async () => {
    const order = await pending();
    await fault('sms', 1, 'commit_then_fail');
    await confirmed(order);
    expect((await ledger(order)).sms).toHaveLength(1);
  });
});

describe('two failures', () => {
  test('of the order service call a person; one does not', async () => {
    const order = await pending();
    await fault('orders', 1);
    expect((await open(order)).status).toBe('awaiting_confirmation');
    await fault('orders', 1000);
    const refund = await open(order);
    expect([refund.attention.cause, await calls(order, 'read')]).toEqual([
      'order_service',
      [false, true, false, false],
    ]);
    await fault('orders', 0);
    expect((await retry(refund)).status).toBe('awaiting_confirmation');
    await keep('order-service-down', refund);
  });

  test('during confirmation keep the confirmation', async () => {
    const order = await pending();
    const refund = await open(order);
    await fault('orders', 2);
    expect((await confirm(refund)).status).toBe('needs_attention');
    expect((await confirm(refund)).status).toBe('needs_attention');
    expect([(await retry(refund)).status, await paid(order)]).toEqual(['completed', [10_000]]);
  });

  test('of the carrier call a person, and the customer can still withdraw', async () => {
    const order = await put({
      status: 'shipped',
      placedAt: daysAgo(3),
      shipment: { carrier: 'SF', trackingNumber: 'SF1' },
    });
    await fault('logistics', 2);
    const refund = await open(order, { reason: 'not_received' });
    expect(refund.attention.cause).toBe('logistics');
    expect([(await withdraw(refund)).status, await tickets(refund)]).toMatchObject([
      'withdrawn',
      [{ status: 'resolved' }],
    ]);
  });
});
