import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { parse } from 'csv-parse/sync';
import { sql } from 'kysely';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { payoutPages } from '../../admin/reports/payouts.ts';
import { fromDecimal, sumBy } from '../../domain/money.ts';
import { openDatabase } from '../../store/database.ts';
import { migrate } from '../../store/migrate.ts';
import { startStripe } from '../doubles/stripe.ts';
import { NEEDS_POSTGRES, servers, useDesk } from '../setup/desk.ts';
import { createDatabase, withClient } from '../setup/postgres.ts';
import { anOrder, daysAgo, line, movesOn } from '../setup/refunds.ts';

const stripe = await startStripe({ acceptAnyPayment: true });
const running = useDesk({
  env: { ...stripe.env, SANDBOX: 'all' },
  policy: { 'shop.timeZone': 'America/Havana', 'deadlines.payoutCheck': '300ms' },
});
const moves = movesOn(running);
afterAll(stripe.close);

const run = (query) => query.execute(running.desk.db);
const rowsOf = async (period) => (await running.client.reports.payouts({ ...period, limit: 200 })).items;
const csvOf = async (blob) => parse(await (await blob).text(), { bom: true, columns: true });
const day = (from, to = from) => ({ from, to });
/** Stripe stands in for every gateway here, since it can fail a payout that it has paid. */
function put(more) {
  const order = anOrder(more);
  const byCard = (payment) => ({ ...payment, method: 'stripe', reference: `pi_${randomUUID().slice(0, 8)}` });
  const payments = order.payments.map((payment) => (payment.method === 'wechat' ? byCard(payment) : payment));
  return running.client.orders.put({ ...order, payments });
}
const cancelled = async (more) => moves.confirmed(await put({ status: 'pending', ...more }));
const paidAt = (refund, at) =>
  run(sql`update payouts set paid_at = ${at} where refund_id = ${refund.id} and state = 'paid'`);
const byHand = (refund, reference) => {
  const payoutId = refund.payouts.find(({ state }) => state === 'manual').id;
  return moves.rested(running.client.refunds.recordManualPayout(refund.id, { payoutId, reference }));
};

test('the export, the overview and the ledger agree on a month with every kind of payout', async () => {
  const { client } = running;
  const work = {
    async sofa() {
      const payments = [{ id: 'P1', method: 'wechat', amount: 700_000 }];
      const lines = [line('S', 630_000, { name: '沙发', sku: 'SOFA', tax: 70_000 })];
      const refund = await moves.confirmed(await put({ lines, payments }));
      return moves.confirm(await moves.decide(refund, 'counter', { amount: 350_050, requireReturn: false }));
    },
    split: () =>
      cancelled({
        lines: [line('A', 1000, { quantity: 3, tax: 391 }), line('B', 777, { tax: 101 })],
        shippingFee: 800,
        discounts: [{ id: 'D1', kind: 'coupon', amount: 500 }],
        payments: [
          { id: 'P1', method: 'wechat', amount: 3569 },
          { id: 'P2', method: 'points', amount: 1000, points: 1000 },
        ],
      }),
    partPaid: () =>
      cancelled({
        payments: [
          { id: 'P1', method: 'wechat', amount: 6000 },
          { id: 'P2', method: 'manual', amount: 4000 },
        ],
      }),
    async postage() {
      const posted = await moves.post(await moves.photo(await moves.confirmed(await put(), { reason: 'defective' })));
      await moves.receive(posted);
      const evidenceId = posted.evidenceIds[0];
      await moves.rested(client.refunds.claimFreight(posted.id, { amount: 2500, evidenceId }));
      return byHand(
        await moves.rested(client.refunds.decideFreight(posted.id, { verdict: 'approve', supervisor: 'sup-1' })),
        '=1+1',
      );
    },
    async credit() {
      const order = await put({ placedAt: daysAgo(50), deliveredAt: daysAgo(45) });
      const { id } = await client.conversations.create({ customerId: 'C-1' });
      const { refundIds } = await client.conversations.send(id, `${order.id} 不想要了，没拆封，退款`);
      const { messages } = await client.conversations.send(id, '能给点补偿吗');
      await client.conversations.acceptOffer(id, messages.find(({ offer }) => offer).offer.id);
      return moves.rested({ id: refundIds[0] });
    },
    rejected: async () => moves.decide(await cancelled({ price: 600_000 }), 'reject', { note: '不符' }),
    dollars: async () =>
      byHand(
        await cancelled({ currency: 'USD', price: 700, payments: [{ id: 'P1', method: 'manual', amount: 700 }] }),
        'W-1',
      ),
  };
  const done = Object.fromEntries(
    await Promise.all(Object.entries(work).map(async ([name, job]) => [name, await job()])),
  );
  for (const refund of Object.values(done)) await paidAt(refund, '2021-06-15T16:00:00Z');
  const june = day('2021-06-01', '2021-06-30');

  const rows = await rowsOf(june);
  const of = (name) => rows.filter(({ refundId }) => refundId === done[name].id);
  expect(of('sofa')).toMatchObject([
    { amount: 350_050, tax: 35_005, approvedBy: 'sup-1', reference: done.sofa.payouts[0].reference, day: '2021-06-15' },
  ]);
  expect([
    sumBy(of('split'), (row) => row.tax),
    of('split')
      .map(({ tender }) => tender)
      .sort(),
  ]).toEqual([492, ['cash', 'points']]);
  expect(of('partPaid')).toMatchObject([{ amount: 6000, approvedBy: null }]);
  expect(of('postage')).toMatchObject([
    { purpose: 'refund', amount: 10_000, approvedBy: null },
    { purpose: 'freight', amount: 2500, tax: 0, provider: 'staff', reference: '=1+1', approvedBy: 'sup-1' },
  ]);
  expect(of('credit')).toMatchObject([{ purpose: 'credit', tender: 'credit', remedy: 'credit', amount: 1000 }]);

  const ledger = Object.values(done).flatMap(({ payouts }) =>
    payouts.filter(({ state, currency }) => state === 'paid' && currency === 'CNY'),
  );
  const paid = sumBy(ledger, ({ amount }) => amount);
  const csv = await csvOf(client.reports.payoutsCsv({ ...june, currency: 'CNY' }));
  const column = (name) => sumBy(csv, (row) => fromDecimal(row[name], 'CNY'));
  const [yuan, dollars] = (await client.reports.overview(june)).currencies;
  const totals = { amount: paid, cash: paid - 2000, inPoints: 1000, inCredit: 1000, tax: 35_497 };
  expect([paid, dollars.amount, yuan.refunds]).toEqual([374_119, 700, 5]);
  for (const [name, total] of Object.entries(totals)) {
    const parts = ['byDay', 'byReason', 'byRemedy', 'byMethod', 'byPurpose'].map((by) =>
      sumBy(yuan[by], (row) => row[name]),
    );
    expect(new Set([column(name), yuan[name], ...parts]), name).toEqual(new Set([total]));
  }
  expect(yuan.byProduct[0]).toEqual({ name: '沙发', sku: 'SOFA', refunds: 1, units: 1, amount: 350_050 });
  expect(sumBy(yuan.byProduct, ({ amount }) => amount)).toBe(paid - 800 - 2500 - 1000);
  expect(yuan.byProduct.find(({ name }) => name === '商品A').units).toBe(3);

  expect(csv.find(({ purpose }) => purpose === 'freight')).toMatchObject({
    reference: "'=1+1",
    paidAt: '2021-06-15T12:00:00.000-04:00',
  });
  expect((await csvOf(client.reports.payoutsCsv({ ...june, tender: 'points', locale: 'zh' })))[0]).toMatchObject({
    支付时间: '2021-06-15 12:00:00',
    退回方式: '积分',
    其中现金: '0.00',
    其中积分: '10.00',
  });
  const listed = await csvOf(client.reports.csv({ locale: 'en' }));
  const amountOf = (name) => listed.find(({ Refund }) => Refund === done[name].id).Amount;
  expect(['postage', 'rejected', 'partPaid'].map(amountOf)).toEqual(['125.00', '0.00', '100.00']);

  const behind = async (slice) =>
    (await client.reports.cases({ ...june, figure: 'settled', ...slice })).items.map(({ id }) => id);
  expect([await behind({ product: 'SOFA' }), await behind({ reason: 'defective' })]).toEqual([
    [done.sofa.id],
    [done.postage.id],
  ]);
  const first = await client.reports.payouts({ ...june, limit: 3 });
  expect([...first.items, ...(await rowsOf({ ...june, cursor: first.nextCursor }))]).toEqual(rows);

  await byHand(done.partPaid, 'BANK-7');
  expect(await rowsOf(june)).toEqual(rows);
  expect(await rowsOf({ from: '2022-01-01' })).toMatchObject([{ amount: 4000, method: 'manual', reference: 'BANK-7' }]);
});

test("a day is the shop's, also where its midnight is skipped or comes twice", async () => {
  // Havana's clocks went from 00:00 to 01:00 on 8 March 2020, and from 01:00 back to 00:00 on 1 November.
  const moments = [
    ['2020-03-08T04:59:59.999Z', '2020-03-07'],
    ['2020-03-08T05:00:00.000Z', '2020-03-08'],
    ['2020-03-09T04:00:00.000Z', '2020-03-09'],
    ['2020-11-01T03:59:59.999Z', '2020-10-31'],
    ['2020-11-01T04:00:00.000Z', '2020-11-01'],
    ['2020-11-02T04:59:59.999Z', '2020-11-01'],
  ];
  const refund = await cancelled();
  for (const [at, expected] of moments) {
    await paidAt(refund, at);
    expect(await rowsOf(day(expected)), at).toMatchObject([{ paidAt: at, day: expected }]);
    const [{ byDay }] = (await running.client.reports.overview(day('2020-03-01', '2020-11-30'))).currencies;
    expect(byDay.filter(({ amount }) => amount > 0)).toMatchObject([{ day: expected }]);
  }
  expect(await rowsOf(day('2020-10-01', '2020-10-31'))).toEqual([]);
  await expect(rowsOf(day('2020-10-02', '2020-10-01'))).rejects.toMatchObject({ status: 400 });
  await expect(running.client.reports.payoutsCsv(day('2020-10-02', '2020-10-01'))).rejects.toMatchObject({
    status: 400,
  });
});

test('a payout that fails later leaves its month alone and is reversed; one that fails the same day is not listed', async () => {
  stripe.setCallbacks('once', `${running.baseUrl}/v1/callbacks/stripe`);
  const [old, fresh] = await Promise.all([cancelled(), cancelled()]);
  await stripe.deliverCallbacks();
  for (const refund of [old, fresh]) await moves.reaches(refund, 'completed');
  await paidAt(old, '2019-05-31T20:00:00Z');
  const may = await rowsOf(day('2019-05-01', '2019-05-31'));
  const amounts = async (refund) =>
    (await rowsOf({ method: 'stripe' })).flatMap(({ refundId, amount, reversal }) =>
      refundId === refund.id ? [[amount, reversal]] : [],
    );
  const today = async () =>
    (await running.client.reports.overview()).currencies[0].byMethod.find(({ method }) => method === 'stripe');

  for (const refund of [old, fresh]) {
    await stripe.settle(`${refund.id}-P1-1`, 'failed');
    await moves.reaches(refund, 'needs_attention');
  }
  expect([await amounts(old), await amounts(fresh)]).toEqual([
    [
      [10_000, false],
      [-10_000, true],
    ],
    [],
  ]);
  expect(await today()).toMatchObject({ refunds: 0, cash: -10_000 });

  for (const refund of [old, fresh]) await moves.reaches(await moves.retry(refund), 'completed');
  expect([(await amounts(old)).length, await amounts(fresh)]).toEqual([3, [[10_000, false]]]);
  expect(await today()).toMatchObject({ refunds: 2, cash: 10_000 });
  expect([may.length, await rowsOf(day('2019-05-01', '2019-05-31'))]).toEqual([1, may]);
});

test("0.1.0's payouts are reported, with one that had failed after being paid, and its store credit", async ({
  skip,
}) => {
  skip(...NEEDS_POSTGRES);
  const url = await createDatabase(servers.postgresUrl, `reports-${randomUUID()}`);
  const dump = readFileSync(new URL('../fixtures/releases/0.1.0/database.sql.gz', import.meta.url));
  await withClient(url, (client) => client.query(gunzipSync(dump).toString()));
  await withClient(url, (client) =>
    client.query(`
      insert into tickets (kind, subject_key, status, priority, summary, details, customer_id, resolved_at) values
        ('store_credit', 'CR2', 'resolved', 'normal', '', '{}', 'C-1', '2026-01-03T12:00Z'),
        ('store_credit', 'CR3', 'open', 'normal', '', '{}', 'C-1', null);
      insert into credits (id, customer_id, order_id, refund_id, amount, currency, status, ticket_id, accepted_at)
        select 'CR' || n, 'C-1', 'O' || n, (select id from refunds where status = 'refused'), n * 100, 'CNY',
          case n when 1 then 'booked' else 'with_staff' end, (select id from tickets where subject_key = 'CR' || n), '2026-01-02T12:00Z'
        from generate_series(1, 3) as n;
      insert into audit (at, refund_id, actor, event, data)
        select at::timestamptz, refund_id, 'desk', event, jsonb_build_object('key', id || '-0', 'provider', 'stripe')
        from payouts, (values ('2026-01-04T12:00Z', 'payout_paid'), ('2026-01-05T12:00Z', 'payout_failed')) as events (at, event)
        where amount = 9800 order by 1`),
  );
  const db = openDatabase(url, 1);
  onTestFinished(() => db.destroy());
  await migrate(db);
  await sql`update tickets set status = 'resolved', resolved_at = '2026-01-06T12:00Z' where subject_key = 'CR3'`.execute(
    db,
  );
  const { items } = await (await payoutPages({ ...running.desk, db }, {}))({ limit: 50 });
  expect(items.map(({ day, amount, provider }) => [day, amount, provider])).toEqual([
    ['2026-01-02', 100, 'shop'],
    ['2026-01-03', 200, 'staff'],
    ['2026-01-04', 9800, 'stripe'],
    ['2026-01-05', -9800, 'stripe'],
    ['2026-01-06', 300, 'staff'],
    ['2026-12-25', 9800, 'sandbox'],
    ['2026-12-25', 10_000, 'sandbox'],
  ]);
});

test('an exchange moves no money but counts as a returned product, and a compensation as what it paid', async () => {
  const { client } = running;
  for (const sku of ['TEE-M', 'TEE-L'])
    await client.products.put({ sku, productId: 'TEE', name: 'T恤', price: 5000, currency: 'CNY', stock: 5 });
  const order = () =>
    put({
      lines: [line('L1', 5000, { name: 'T恤', sku: 'TEE-M', tax: 500 })],
      payments: [{ id: 'P1', method: 'wechat', amount: 5500 }],
    });
  const lines = [{ lineId: 'L1', quantity: 1, forSku: 'TEE-L' }];
  const [exchange, goodwill] = await Promise.all([
    moves
      .confirmed(await order(), { reason: 'wrong_size', remedy: 'exchange', lines })
      .then(moves.post)
      .then(moves.receive),
    moves.confirmed(await order(), { reason: 'goodwill', amount: 1100 }),
  ]);
  const body = { carrier: '顺丰', trackingNumber: 'SF1234567890' };
  await moves.rested(client.http.json('POST', `/v1/refunds/${exchange.id}/dispatch`, { body }));
  await run(sql`update refunds set status_since = '2016-01-01T12:00Z' where id = ${exchange.id}`);
  await paidAt(goodwill, '2016-01-01T12:00Z');

  const period = day('2016-01-01');
  expect(await rowsOf(period)).toMatchObject([{ remedy: 'compensation', amount: 1100, tax: 100 }]);
  expect((await client.reports.overview(period)).currencies).toMatchObject([
    {
      refunds: 2,
      amount: 1100,
      byRemedy: [
        { remedy: 'compensation', refunds: 1, amount: 1100 },
        { remedy: 'exchange', refunds: 1, amount: 0 },
      ],
      byProduct: [{ sku: 'TEE-M', refunds: 2, units: 2, amount: 1100 }],
    },
  ]);
  expect((await client.reports.cases({ ...period, figure: 'settled', remedy: 'exchange' })).items).toMatchObject([
    { id: exchange.id },
  ]);
});

test('the overview names products whose faults are rising, and opens their cases', async () => {
  const report = async (sku, at, reason = 'defective', order) => {
    order ??= await put({ lines: [line('L1', 1000, { sku, name: `${sku} 台灯` })] });
    const refund = await moves.open(order, { reason });
    await run(sql`update refunds set created_at = ${at} where id = ${refund.id}`);
    return { ...refund, order };
  };
  const [now, before] = ['2018-02-10T12:00Z', '2018-02-03T12:00Z'];
  const [first, second, , , withdrawn, once] = await Promise.all([
    report('RISING', now),
    report('RISING', now),
    report('STEADY', now),
    report('STEADY', now),
    report('ONCE', now),
    report('ONCE', now),
    report('STEADY', before),
    report('RISING', now, 'changed_mind'),
  ]);
  await Promise.all([moves.withdraw(withdrawn), report('ONCE', now, 'damaged', once.order)]);
  const week = day('2018-02-08', '2018-02-14');
  expect((await running.client.reports.overview(week)).risingFaults).toEqual([
    { name: 'RISING 台灯', sku: 'RISING', orders: 2, ordersBefore: 0, reason: 'defective' },
  ]);
  const { items } = await running.client.reports.cases({ ...week, figure: 'faults', product: 'RISING' });
  expect(items.map(({ id }) => id).sort()).toEqual([first.id, second.id].sort());
});

test('the overview counts chats that needed no person, and what was not understood, until it is erased', async () => {
  const { conversations, reports, customers } = running.client;
  const chat = async (...texts) => {
    const { id } = await conversations.create({ customerId: 'C-chatty' });
    for (const text of texts) await conversations.send(id, text);
    return id;
  };
  await customers.put({ id: 'C-chatty', name: '话多' });
  const answered = await chat('你好');
  const { tickets } = running.client;
  await tickets.reply((await tickets.open({ customerId: 'C-chatty', kind: 'other', text: '来电' })).id, '请问尺码？');
  await conversations.send(answered, '43码');
  const [fine, lost, handed, joined] = await Promise.all([
    chat('你好'),
    chat('Flurble wug zorp', 'flurble wug zorp!'),
    chat('转人工'),
    chat('你好'),
    chat(),
  ]);
  await conversations.handovers.take(joined, { staff: 'sup-1' });
  for (const id of [handed, joined]) await conversations.handovers.handBack(id, { staff: 'sup-1' });
  await run(sql`update conversations set created_at = '2017-01-01T12:00Z' where person_id = 'C-chatty'`);
  await run(sql`update conversation_turns set created_at = '2017-01-01T12:00Z' where conversation_id = ${lost}`);

  const period = day('2017-01-01');
  expect((await reports.overview(period)).chats).toEqual({
    count: 5,
    alone: 2,
    shareAlone: 0.4,
    notUnderstood: 2,
    commonest: [{ text: expect.stringMatching(/^flurble wug zorp/i), count: 2 }],
  });
  const behind = async (figure) => (await reports.chats({ ...period, figure })).items;
  expect((await behind('alone')).map(({ id }) => id).sort()).toEqual([fine, lost].sort());
  expect((await behind('with_person')).map(({ id }) => id).sort()).toEqual([answered, handed, joined].sort());
  expect(await behind('not_understood')).toMatchObject([
    { id: lost, customerName: '话多', notUnderstood: ['flurble wug zorp!', 'Flurble wug zorp'] },
  ]);
  const saying = async (text) => (await reports.chats({ ...period, figure: 'not_understood', text })).items.length;
  expect([await saying('FLURBLE WUG ZORP'), await saying('flurble')]).toEqual([1, 0]);
  await customers.erase('C-chatty');
  expect((await reports.overview(period)).chats).toMatchObject({ count: 0, shareAlone: null, commonest: [] });
});
