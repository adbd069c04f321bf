import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { sql } from 'kysely';
import { beforeEach, expect, test } from 'vitest';
import { NEEDS_POSTGRES, policyFolder, useDesk } from '../setup/desk.ts';
import { finished, launch } from '../setup/product.ts';
import { daysAgo, line, movesOn } from '../setup/refunds.ts';

const running = useDesk();
const moves = movesOn(running);
const textWith = (changes) => readFileSync(join(policyFolder(changes), 'policy.yaml'), 'utf8');
const tried = (changes, more) =>
  running.client.http.json('POST', '/v1/simulations', { body: { policy: textWith(changes), ...more } });
const delivered = (days, more) => moves.put({ placedAt: daysAgo(days + 1), deliveredAt: daysAgo(days), ...more });
const LONGER = { 'categories.general.windowDays': 60 };
const past = {};

const HISTORY = {
  plain: async () => moves.confirmed(await delivered(2)),
  dear: async () => moves.open(await delivered(2, { currency: 'USD', price: 30_000 })),
  twiceRefused: async () => {
    const order = await delivered(45, { price: 20_000 });
    return [await moves.open(order), await moves.open(order)];
  },
  neverAsked: async () => moves.open(await delivered(45, { price: 3000 }), { condition: undefined }),
  disputed: async () => {
    const refund = await moves.open(await delivered(45, { price: 4000 }));
    return moves.rested(running.client.refunds.dispute(refund.id, '出差了'));
  },
  // The first takes the shirt, so the second is quoted for the lamp alone.
  inTurn: async () => {
    const order = await delivered(20, {
      customerId: 'C-2',
      lines: [line('shirt', 5000, { category: 'apparel' }), line('lamp', 700)],
    });
    const first = await moves.confirmed(order, { lines: [{ lineId: 'shirt', quantity: 1 }] });
    return [first, await moves.open(order, { reason: 'defective' })];
  },
  erased: async () => {
    await running.client.customers.put({ id: 'C-gone' });
    await moves.withdraw(await moves.open(await delivered(2, { customerId: 'C-gone' })));
    await running.client.customers.erase('C-gone');
  },
  neverQuoted: () => moves.rested(running.client.refunds.open({ customerId: 'C-1', message: '想退款' })),
};

// Not in `beforeAll`, where a move cannot poll.
beforeEach(async () => {
  if (past.plain) return;
  await Promise.all(Object.entries(HISTORY).map(async ([name, play]) => Object.assign(past, { [name]: await play() })));
});

const changes = ({ changed }) =>
  Object.fromEntries(
    changed.map(({ refundId, before, after }) => [
      refundId,
      `${before.outcome} ${before.total} → ${after.outcome} ${after.total}`,
    ]),
  );

test('the policy in force changes nothing, and gives what was in fact quoted', async () => {
  const { simulations } = running.client;
  const progress = [];
  const result = await simulations.run(await simulations.policy(), { onProgress: (step) => progress.push(step) });
  expect(result).toMatchObject({ cases: 8, skipped: 2, changed: [], changedCount: 0, after: result.before });
  expect(result.before).toEqual({
    money: expect.arrayContaining([
      { currency: 'CNY', total: 19_700, inReview: 4000 },
      { currency: 'USD', total: 30_000, inReview: 0 },
    ]),
    automatic: 4,
    reviews: 1,
    refusals: 3,
  });
  expect(progress).toEqual([{ done: 10, total: 10 }]);
});

test('a longer window grants refused goods once, ends a dispute, and says where the condition was never asked', async () => {
  const stored = () =>
    sql`select (select count(*) from policies), (select md5(string_agg(state::text, '' order by id)) from refunds),
      (select max(id) from audit), (select sum(total) from quote_inputs)`.execute(running.desk.db);
  const was = await stored();
  const result = await tried(LONGER);
  expect(changes(result)).toEqual({
    [past.twiceRefused[0].id]: 'refused 0 → auto 20000',
    [past.neverAsked.id]: 'refused 0 → auto 3000',
    [past.disputed.id]: 'review 4000 → auto 4000',
  });
  expect(result.unsure.map(({ refundId }) => refundId)).toEqual([past.neverAsked.id]);
  expect(result.after).toMatchObject({ reviews: 0, refusals: 1 });
  expect(result.byCategory).toMatchObject([
    { category: 'general', cases: 7, changedCount: 3, unsureCount: 1 },
    { category: 'apparel', changedCount: 0 },
  ]);
  expect((await stored()).rows).toEqual(was.rows);
});

test("what an order's earlier case would not have got is left for its later one", async () => {
  const result = await tried({ 'categories.apparel.windowDays': 7, 'review.highValue.USD': 30_000 });
  expect(changes(result)).toEqual({
    [past.inTurn[0].id]: 'auto 5000 → refused 0',
    [past.inTurn[1].id]: 'auto 700 → review 5700',
    [past.dear.id]: 'auto 30000 → review 30000',
  });
  expect(result.byCategory[0]).toMatchObject({ category: 'apparel', changedCount: 2 });
});

test("a rule by customer that was never on finds the customer's cases of the time", async () => {
  const result = await tried({ frequentReturner: { days: 30, count: 2 } });
  expect(result.changed.find(({ refundId }) => refundId === past.inTurn[1].id)).toMatchObject({
    before: { outcome: 'auto' },
    after: { outcome: 'review', reasons: ['frequent_returner'] },
  });
  // That customer's first case had none before it, whatever came later.
  expect(result.changed.map(({ refundId }) => refundId)).not.toContain(past.inTurn[0].id);
});

test('each request is judged as of its own time, within the period, and an unreadable one is skipped', async () => {
  const run = (query) => query.execute(running.desk.db);
  // 250 copies, so that the run crosses batches, of a request made nine days after a delivery in 2020.
  await run(sql`
    insert into refunds (id, workflow_id, version, customer_id, opened_by, request_hash, policy_version, status, status_since, state, busy, live, created_at, updated_at)
    select 'RF-' || n, 'w-' || n, 1, 'C-many', 'desk', '', ${running.desk.policy.version}, 'expired', now(), '{}', false, false, '2020-01-10T04:00Z', now()
    from generate_series(1, 250) as n`);
  await run(sql`
    insert into quote_inputs select 'RF-' || n, 'O-' || n % 220, '2020-01-10T04:00Z', quoted_at + n * interval '1 second',
      case n when 1 then '{}' else jsonb_set(input, '{order,deliveredAt}', '"2020-01-01T04:00:00Z"') end, outcome, total
    from quote_inputs, generate_series(1, 250) as n where refund_id = ${past.plain.id}`);
  const day = { from: '2020-01-10', to: '2020-01-10' };
  expect(await tried({ 'categories.general.windowDays': 9 }, day)).toMatchObject({
    cases: 249,
    skipped: 1,
    changedCount: 0,
  });
  expect(await tried({ 'categories.general.windowDays': 8 }, day)).toMatchObject({
    changedCount: 249,
    after: { refusals: 249 },
  });
  expect(await tried(LONGER, { to: '2020-01-09' })).toMatchObject({ cases: 0, skipped: 0, before: { money: [] } });
  await run(
    sql`with gone as (delete from quote_inputs where refund_id like 'RF-%') delete from refunds where id like 'RF-%'`,
  );
});

test('a bad policy gets its line and reason', async () => {
  const refusal = (body) => running.client.simulations.run(body).catch((error) => error.problem);
  const policy = textWith({ 'categories.general.windowDays': 3 });
  const line = policy.split('\n').findIndex((text) => text.includes('windowDays: 3')) + 1;
  expect(await refusal({ policy })).toMatchObject({
    status: 400,
    detail: expect.stringContaining(
      `policy.yaml, line ${line}: categories.general.windowDays: jurisdiction CN requires at least 7`,
    ),
    problems: [{ line }],
  });
  const laughs = `a: &a [1,1,1,1,1,1,1,1,1]\n${[...'bcdefghi'].map((name, at) => `${name}: &${name} [${`*${'abcdefgh'[at]},`.repeat(9)}]`).join('\n')}`;
  for (const bad of ['', 'a: [', '- 1', '['.repeat(20_000), laughs, 'x'.repeat(100_001), 7])
    expect((await refusal({ policy: bad })).status).toBe(400);
  expect((await refusal({ policy: textWith({}), from: '2020-02-02', to: '2020-02-01' })).status).toBe(400);
});

test('desk simulate reads the database itself when no desk is running here', async ({ skip }) => {
  skip(...NEEDS_POSTGRES);
  const env = { ...running.environment, DATA_DIR: policyFolder() };
  const { code, stdout, stderr } = await finished(
    launch(process.execPath, ['dist/cli/main.js', 'simulate', policyFolder(LONGER)], env),
  );
  expect([code, stderr]).toEqual([0, '10 of 10 cases\n']);
  expect(stdout).toContain('8 quoted again, 3 changed, 2 skipped');
  expect(stdout).toMatch(/offered in CNY +¥197\.00 → ¥427\.00 \(\+¥230\.00\)/);
});
