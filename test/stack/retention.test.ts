import { sql } from 'kysely';
import { expect, test } from 'vitest';
import { applyRetention, retentionFrom } from '../../admin/privacy/retention.ts';
import { openTicket } from '../../store/tickets.ts';
import { useDesk } from '../setup/desk.ts';
import { line, movesOn } from '../setup/refunds.ts';

const running = useDesk({ env: { KEEP_PHOTOS_DAYS: '30' } });
const moves = movesOn(running);
const run = async (query) => (await query.execute(running.desk.db)).rows;

test.each(['0', '-1', '1.5', '6m', '1e3', '99999'])('a retention of %s is refused', (days) =>
  expect(() => retentionFrom({ KEEP_TRACES_DAYS: days })).toThrow(/^KEEP_TRACES_DAYS: expected a whole number of days/),
);

test('old records go, each kind by its own setting, but nothing that an open case, ticket or chat needs', async () => {
  const { client, desk } = running;
  const { conversations } = client;
  const only = (lineId) => ({ reason: 'defective', lines: [{ lineId, quantity: 1 }] });
  const returned = async (order) => {
    order ??= await moves.put();
    return moves.receive(await moves.post(await moves.photo(await moves.confirmed(order, only('L1')))));
  };
  const chat = async (...texts) => {
    const { id } = await conversations.create({ customerId: 'C-1' });
    for (const text of texts) await conversations.send(id, text);
    return id;
  };
  const twoLines = await moves.put({ lines: [line('L1', 1000), line('L2', 1000)] });
  const [pending, waiting] = [await moves.put({ status: 'pending' }), await moves.put({ status: 'pending' })];
  const [old, recent, ticketed, charged, sibling, open, ...chats] = await Promise.all([
    returned(),
    returned(),
    returned(),
    returned(),
    returned(twoLines),
    moves.confirmed(twoLines, only('L2')).then(moves.photo),
    chat('你好', '我的订单'),
    chat(`${pending.id} 退款`, '确认'),
    chat('你好'),
    chat('转人工'),
    chat(`${waiting.id} 退款`),
    chat('我要投诉，客服态度很差'),
  ]);
  const [idle, refunded, active, ...needed] = chats;
  const ticket = {
    kind: 'repair',
    subjectKey: 'x',
    priority: 'normal',
    summary: '',
    details: {},
    orderId: ticketed.orderId,
  };
  await openTicket(desk.db, ticket, 'desk');
  const body = { paymentId: 'P1', amount: 10_000, state: 'open' };
  await client.http.json('PUT', `/v1/orders/${charged.orderId}/disputes/D1`, { body });
  await run(
    sql`update tickets set status = 'resolved', resolved_at = '2020-01-01' where order_id = ${charged.orderId}`,
  );
  await expect.poll(() => run(sql`select from refunds where status = 'completed' and live`)).toEqual([]);

  const age = sql`- interval '40 days'`;
  await run(sql`update refunds set updated_at = updated_at ${age} where id <> ${recent.id}`);
  await run(sql`update conversations set updated_at = updated_at ${age} where id <> ${active}`);
  for (const table of ['evidence', 'refund_messages', 'commands', 'notices', 'conversation_turns'])
    await run(sql`update ${sql.table(table)} set created_at = created_at ${age}`);

  const books = () =>
    run(sql`select (select count(*) from payouts) as payouts, (select count(*) from payout_entries) as entries,
    (select count(*) from audit where event <> 'retention_applied') as audit, (select count(*) from quote_inputs) as inputs`);
  const kept = await books();
  const refunds = [old, recent, ticketed, charged, sibling, open];
  const holding = async (table) => {
    const rows = await run(sql`select distinct refund_id from ${sql.table(table)}`);
    return refunds.map(({ id }) => rows.some(({ refundId }) => refundId === id));
  };
  const having = (read) =>
    Promise.all(
      chats.map((id) =>
        read(id).then(
          ({ items }) => items.length > 0,
          ({ status }) => status,
        ),
      ),
    );
  const [ALL, BUT_OLD] = [refunds.map(() => true), refunds.map((refund) => refund !== old)];

  await applyRetention(desk.db, retentionFrom({ KEEP_PHOTOS_DAYS: '', KEEP_TRANSCRIPTS_DAYS: '41' }));
  expect([await holding('evidence'), await holding('refund_messages')]).toEqual([ALL, ALL]);

  await running.withoutWorker(() => run(sql`delete from turns where name = 'retention'`));
  await expect.poll(() => holding('evidence')).toEqual(BUT_OLD);
  await expect(client.refunds.photo(old.id, old.evidenceIds[0])).rejects.toMatchObject({ status: 404 });

  await applyRetention(desk.db, { KEEP_TRACES_DAYS: 30, KEEP_EVENTS_DAYS: 30 });
  expect(await having((id) => conversations.traces(id))).toEqual([false, false, true, ...needed.map(() => true)]);
  expect(await having((id) => conversations.messages(id))).toEqual(chats.map(() => true));
  expect([await holding('commands'), await holding('refund_messages')]).toEqual([BUT_OLD, ALL]);
  expect(await run(sql`select from conversation_turns where conversation_id = ${idle} and state ? 'steps'`)).toEqual(
    [],
  );

  await applyRetention(desk.db, { KEEP_TRANSCRIPTS_DAYS: 30 });
  expect(await having((id) => conversations.messages(id))).toEqual([404, false, true, ...needed.map(() => true)]);
  expect([await holding('refund_messages'), await books()]).toEqual([BUT_OLD, kept]);

  expect(await client.refunds.review(old.id)).toMatchObject({ refund: { status: 'completed', payouts: old.payouts } });
  expect((await conversations.send(refunded, '退款到哪了')).reply).toContain(pending.id);
  expect((await moves.rested(client.refunds.dispute(old.id, '少退了'))).reply).toMatch(/T-\d+/);
});
