import { parse } from 'csv-parse/sync';
import { sql } from 'kysely';
import { beforeAll, beforeEach, describe, expect, test } from 'vitest';
import { textCell } from '../../admin/reports/csv.ts';
import { useDesk } from '../setup/desk.ts';
import { line, movesOn } from '../setup/refunds.ts';
import { asCustomer, asStaff } from './access-callers.ts';

const running = useDesk();
const moves = movesOn(running);
const refusal = (call) =>
  call.then(
    () => 'accepted',
    (error) => error.problem ?? error,
  );
const ids = (page, key = 'id') => page.items.map((item) => item[key]);
const pending = { status: 'pending' };
let [customer, agent, supervisor, warehouse] = [];

beforeAll(async () => {
  [customer, agent, supervisor, warehouse] = await Promise.all([
    asCustomer(running, 'C-1'),
    asStaff(running, 'agent-9', 'agent'),
    asStaff(running, 'sup-9', 'supervisor', { approvalLimit: 650_000 }),
    asStaff(running, 'warehouse-9', 'warehouse'),
  ]);
});

test('the queue puts the overdue first, then the pressing, then the oldest, and says what one may not decide', async () => {
  const oldest = await moves.confirmed(await moves.put({ price: 700_000 }));
  const order = await moves.put({ price: 600_000 });
  const opened = await moves.rested(
    supervisor.refunds.open({ customerId: 'C-1', orderId: order.id, reason: 'changed_mind', condition: 'unopened' }),
  );
  const own = await moves.rested(supervisor.refunds.confirm(opened.id, opened.quote.id));
  const unshipped = await moves.confirmed(await moves.put({ price: 600_000, ...pending }));
  const overdue = await moves.confirmed(await moves.put({ price: 600_000 }));
  await sql`update refunds set state = state #- '{alarms,approvalEscalation}' where id = ${overdue.id}`.execute(
    running.desk.db,
  );

  const { items, total } = await supervisor.queues.reviews();
  expect(items.map(({ id, urgency, cannotDecide }) => [id, urgency, cannotDecide])).toEqual([
    [overdue.id, 'overdue', null],
    [unshipped.id, 'pressing', null],
    [oldest.id, 'normal', 'over_limit'],
    [own.id, 'normal', 'opened_it'],
  ]);
  expect(items[0]).toMatchObject({
    quoteId: overdue.quote.id,
    reasons: ['high_value'],
    total: 600_000,
    customerName: '演示客户一',
  });
  expect([total, (await agent.queues.counts()).reviews]).toEqual([4, 4]);
  expect((await moves.events(own)).find(({ event }) => event === 'opened').actor).toBe('staff:sup-9');
});

test('a short return goes from the warehouse to a review, and each sees only their part', async () => {
  const discounts = [{ id: 'D1', kind: 'promotion', amount: 3000 }];
  const order = await moves.put({
    lines: [line('L1', 10_000, { quantity: 3 })],
    discounts,
    shippingFee: 800,
    flags: ['suspicious'],
  });
  const asked = await moves.confirmed(order, { lines: [{ lineId: 'L1', quantity: 2 }] });
  const refund = await moves.post(await moves.decide(asked, 'approve', { note: 'watch this one' }), 'SF77001');

  for (const q of [' sf 77001', order.id, '8000', '+86 138 0013 8000'])
    expect(ids(await warehouse.returns.find({ q }), 'refundId'), q).toContain(refund.id);
  expect(ids(await warehouse.returns.find({ q: '8001' }))).toEqual([]);
  expect((await warehouse.returns.find()).items).toMatchObject([
    { receivable: true, phoneEnding: '8000', expected: [{ quantity: 2 }] },
  ]);
  const receipt = { ok: false, note: 'one is a brick', lines: [{ lineId: 'L1', quantity: 1 }] };
  expect(await warehouse.refunds.recordReceipt(refund.id, receipt)).toMatchObject({
    quote: null,
    reply: '',
    decisions: [],
  });
  const failed = await moves.rested(refund);

  const review = await supervisor.refunds.review(refund.id);
  expect(review).toMatchObject({
    order: { flags: ['suspicious'] },
    inspection: { note: 'one is a brick', lines: [{ quantity: 2, arrived: 1 }], arrivedValue: 9000 },
    maxCounter: 18_800,
    cannotDecide: null,
  });
  expect(review.earlierRefunds.map(({ id }) => id)).toHaveLength(4);
  expect((await refusal(moves.decide(failed, 'counter', { amount: 18_801 }))).code).toBe('invalid_counter');

  const seen = JSON.stringify([
    await customer.refunds.get(refund.id),
    await customer.refunds.list(),
    await customer.refunds.thread(refund.id),
    await customer.customers.orders('C-1'),
    await refusal(customer.refunds.withdraw(refund.id)),
  ]);
  for (const secret of ['suspicious', 'sup-1', 'watch this one', 'one is a brick', '/namespaces/']) {
    expect(JSON.stringify(review)).toContain(secret);
    expect(seen).not.toContain(secret);
  }
  expect((await customer.customers.order('C-1', order.id)).lines).toMatchObject([{ quantity: 3, free: 2 }]);
  expect((await moves.decide(failed, 'counter', { amount: 18_800 })).quote.total).toBe(18_800);
});

test('a late or unknown parcel opens one ticket, and the warehouse sees no other kind', async () => {
  const refund = await moves.confirmed(await moves.put());
  const late = { trackingNumber: 'YT1', refundId: refund.id };
  expect((await refusal(warehouse.returns.reportStray(late))).status).toBe(409);
  await moves.withdraw(refund);
  expect((await warehouse.returns.find({ q: refund.orderId })).items).toMatchObject([{ receivable: false }]);
  expect(await warehouse.returns.reportStray(late)).toMatchObject({ kind: 'late_parcel', orderId: refund.orderId });
  const unknown = await warehouse.returns.reportStray({ trackingNumber: 'yt 2', note: '无面单' });
  expect((await warehouse.returns.reportStray({ trackingNumber: 'YT2' })).id).toBe(unknown.id);
  expect((await warehouse.tickets.notes(unknown.id)).items).toMatchObject([
    { text: '无面单', author: 'staff:warehouse-9' },
  ]);
  expect((await refusal(agent.tickets.reply(unknown.id, 'hello'))).status).toBe(409);

  const paid = await moves.confirmed(await moves.put(pending));
  await moves.rested(customer.refunds.dispute(paid.id, '金额不对'));
  const [ticket] = await moves.tickets(paid);
  expect(ids(await warehouse.tickets.list(), 'kind')).toEqual(['unknown_parcel', 'late_parcel']);
  expect((await refusal(warehouse.tickets.notes(ticket.id))).status).toBe(404);
  expect((await refusal(agent.tickets.assign(ticket.id, 'warehouse-9'))).status).toBe(400);

  await agent.tickets.assign(ticket.id, 'agent-9');
  await agent.tickets.addNote(ticket.id, '内部备注');
  await agent.tickets.reply(ticket.id, '已核实，金额无误');
  expect(ids(await agent.tickets.list({ owner: 'agent-9' }))).toEqual([ticket.id]);
  await agent.tickets.resolve(ticket.id, '内部结论');
  expect((await refusal(supervisor.tickets.resolve(ticket.id))).status).toBe(409);
  expect((await customer.refunds.thread(paid.id)).items.at(-2)).toMatchObject({
    author: 'desk',
    text: `工单 ${ticket.id} 的回复：已核实，金额无误`,
  });
  const own = await customer.customers.tickets('C-1');
  expect(own.items).toMatchObject([{ id: ticket.id, status: 'resolved', replies: [{ text: '已核实，金额无误' }] }]);
  expect(JSON.stringify(own)).not.toMatch(/内部|agent-9/);
  const byAgent = (await moves.events(paid)).filter(({ actor }) => actor === 'staff:agent-9').map(({ event }) => event);
  expect(byAgent).toEqual(['ticket_assigned', 'ticket_noted', 'ticket_replied', 'ticket_resolved']);
});

test('a freight claim over the limit waits in its own queue', async () => {
  const refund = await moves.post(await moves.photo(await moves.confirmed(await moves.put(), { reason: 'defective' })));
  const claim = { amount: 9900, evidenceId: refund.evidenceIds[0] };
  await moves.rested(customer.refunds.claimFreight(refund.id, claim));
  expect((await supervisor.queues.freightClaims()).items).toMatchObject([
    { id: refund.id, ...claim, cannotDecide: null },
  ]);
  await moves.rested(supervisor.refunds.decideFreight(refund.id, { verdict: 'reject', supervisor: 'sup-9' }));
  expect((await supervisor.queues.freightClaims()).items).toEqual([]);
});

test('after an outage, retry-all pays each refund once and leaves finance its own', async () => {
  const byHand = await moves.confirmed(
    await moves.put({ ...pending, payments: [{ id: 'P1', method: 'manual', amount: 10_000 }] }),
  );
  await running.client.sandbox.setFault({ target: 'payments', mode: 'fail', count: 1000 });
  const orders = await Promise.all([1, 2, 3].map(() => moves.put(pending)));
  const stuck = await Promise.all(orders.map((order) => moves.confirmed(order)));
  await running.client.sandbox.setFault({ target: 'payments', mode: 'fail', count: 0 });
  expect((await agent.queues.attention()).items).toMatchObject([
    { cause: 'manual_payout', count: 1, retryable: false },
    { cause: 'payout_failed', count: 3, retryable: true },
  ]);
  expect((await refusal(agent.tickets.resolve(stuck[0].attention.ticketId))).status).toBe(409);
  expect((await customer.refunds.get(stuck[0].id)).payouts).toMatchObject([{ state: 'pending', code: null }]);

  expect(await agent.queues.retryAll('payout_failed', 2)).toMatchObject({ retried: 2, failed: 0, remaining: 1 });
  await Promise.all([agent.queues.retryAll('payout_failed'), supervisor.queues.retryAll('payout_failed')]);
  for (const refund of stuck) await moves.reaches(refund, 'completed');
  for (const order of orders) expect(await moves.paid(order)).toEqual([10_000]);

  expect((await refusal(agent.queues.retryAll('manual_payout'))).status).toBe(400);
  const { items } = await supervisor.queues.manualPayouts();
  expect(items).toMatchObject([{ refundId: byHand.id, amount: 10_000, customerId: 'C-1' }]);
  await moves.rested(supervisor.refunds.recordManualPayout(byHand.id, { payoutId: items[0].id, reference: 'BANK-1' }));
  expect(await agent.queues.counts()).toMatchObject({ attention: 0, manualPayouts: 0 });
});

test('staff find a customer by phone, name, e-mail or order', async () => {
  for (const q of ['9000', '演示客户二', 'Customer-2@example.com', '11111', 'c-2'])
    expect(ids(await agent.customers.find(q)), q).toEqual(['C-2']);
  expect(ids(await agent.customers.find('%'))).toEqual([]);
});

describe('reports', () => {
  const LONG_ID = '2026120112345678901';
  const period = { from: '2020-03-01', to: '2020-03-03' };
  const refunds = [];

  async function payFour() {
    await running.client.customers.put({ id: 'C-7', name: '=HYPERLINK("x"),张三' });
    const days = [
      // The last second of 1 March in Shanghai, the first of the 2nd, and two on the 3rd.
      ['2020-03-01T15:59:59Z', { id: LONG_ID, lines: [line('A', 1000, { quantity: 2 }), line('B', 500)] }],
      ['2020-03-01T16:00:00Z', { lines: [line('A', 1000)], shipment: { carrier: 'SF', trackingNumber: 'OUT42' } }],
      ['2020-03-03T01:00:00Z', { lines: [line('B', 500)], flags: ['suspicious'] }],
      ['2020-03-03T02:00:00Z', { lines: [line('A', 700)], currency: 'USD' }],
    ];
    for (const [at, order] of days) {
      const refund = await moves.confirmed(await moves.put({ customerId: 'C-7', ...pending, ...order }));
      if (order.flags) await moves.decide(refund, 'approve');
      await sql`update refunds set status_since = ${at}, created_at = ${at}::timestamptz - interval '1 hour' where id = ${refund.id}`.execute(
        running.desk.db,
      );
      await sql`update payouts set paid_at = ${at} where refund_id = ${refund.id}`.execute(running.desk.db);
      refunds.push(refund.id);
    }
  }

  // Not in `beforeAll`, where a move cannot poll.
  beforeEach(async () => {
    if (refunds.length === 0) await payFour();
  });

  test("the overview counts by the shop's days, and keeps currencies apart", async () => {
    const overview = await agent.reports.overview(period);
    expect(overview).toMatchObject({ opened: 4, completed: 4, handledAlone: 3, shareHandledAlone: 0.75 });
    expect(overview.timeToPayout).toEqual({ count: 4, medianSeconds: 3600, p90Seconds: 3600 });
    expect(overview.currencies).toMatchObject([
      {
        currency: 'CNY',
        amount: 4000,
        byDay: [{ day: '2020-03-01', amount: 2500 }, { amount: 1000 }, { amount: 500 }],
        byReason: [{ reason: 'changed_mind', refunds: 3, amount: 4000 }],
        byProduct: [
          { name: '商品A', units: 3, refunds: 2, amount: 3000 },
          { name: '商品B', units: 2, amount: 1000 },
        ],
      },
      { currency: 'USD', amount: 700, byDay: [{ refunds: 0 }, { refunds: 0 }, { refunds: 1 }] },
    ]);
    const { timeToDecision, currencies } = await agent.reports.overview();
    expect([timeToDecision.count > 0, timeToDecision.medianSeconds > 0, currencies[0].byDay.length]).toEqual([
      true,
      true,
      30,
    ]);
    for (const wrong of [{ from: '2020-01-01' }, { from: '2020-03-02', to: '2020-03-01' }, { to: '0000-01-01' }])
      expect((await refusal(agent.reports.overview(wrong))).status).toBe(400);
  });

  test('search finds by refund, order and waybill, and pages without gaps', async () => {
    expect(ids(await agent.reports.search({ q: refunds[2].toLowerCase() }))).toEqual([refunds[2]]);
    expect(ids(await agent.reports.search({ q: LONG_ID }))).toEqual([refunds[0]]);
    expect(ids(await agent.reports.search({ q: 'OUT42' }))).toEqual([refunds[1]]);
    for (const query of [period, { q: 'C-7', status: 'completed' }]) {
      const first = await agent.reports.search({ ...query, limit: 3 });
      const second = await agent.reports.search({ ...query, limit: 3, cursor: first.nextCursor });
      expect([...ids(first), ...ids(second), second.nextCursor]).toEqual([...refunds.toReversed(), null]);
    }
  });

  test('the export keeps Chinese and long ids, makes no formula, and runs past one batch', async () => {
    const bytes = Buffer.from(await (await supervisor.reports.csv(period)).arrayBuffer());
    expect([...bytes.subarray(0, 3)]).toEqual([0xef, 0xbb, 0xbf]);
    expect(parse(bytes, { bom: true, columns: true }).at(-1)).toMatchObject({
      订单号: `${LONG_ID}\t`,
      客户: `'=HYPERLINK("x"),张三`,
      商品: '商品A × 2, 商品B × 1',
      金额: '25.00',
      状态更新时间: '2020-03-01 23:59:59',
    });
    for (const text of ['+1', '-2+3', '@a', ' =1', '\t=1', '\r=1', '＝1', 'a;=1', 'a\n=1', 'a;"=1'])
      expect(textCell(text), text).not.toMatch(/(^|[;\t\r\n])[\s"]*[=+\-@＝]/);

    await sql`
      insert into refunds (id, workflow_id, version, customer_id, opened_by, request_hash, policy_version, status, status_since, state, busy, live, created_at, updated_at)
      select 'RF-' || n, 'w-' || n, 1, 'C-many', 'desk', '', ${running.desk.policy.version}, 'expired', now(), '{}', false, false, '2021-01-01T04:00Z', now()
      from generate_series(1, 1100) as n`.execute(running.desk.db);
    const csv = await supervisor.reports.csv({ from: '2021-01-01', to: '2021-01-01', locale: 'en' });
    const exported = parse(await csv.text(), { bom: true, columns: true }).map((row) => row.Refund);
    expect([exported.length, new Set(exported).size]).toEqual([1100, 1100]);
  });
});
