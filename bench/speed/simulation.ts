import { execFile } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { sql } from 'kysely';
import type { OrderInput, RefundRequest } from '../../api/client.ts';
import { type Cluster, startCluster } from '../cluster.ts';
import { completeOne, pendingOrders } from './refunds.ts';
import { median, millisecondsOf } from './timing.ts';

const LARGE = Number(process.env.BENCH_CASES ?? 100_000);
const SMALL = LARGE / 10;
const [MAX_RATIO, MAX_GROWTH, REFUNDS] = [12, 1.25, 9];

const daysAgo = (days: number): string => new Date(Date.now() - days * 86_400_000).toISOString();

/** Days since delivery, the goods' category and price, and the request. */
const SAMPLES: readonly [number, string, number, Partial<RefundRequest>][] = [
  [2, 'general', 9900, { reason: 'changed_mind', condition: 'unopened' }],
  [20, 'apparel', 19_900, { reason: 'wrong_size', condition: 'opened' }],
  [45, 'general', 5900, { reason: 'changed_mind' }],
  [5, 'electronics', 349_900, { reason: 'defective' }],
  [3, 'food', 4500, { reason: 'spoiled', share: 50 }],
];

/** Three lines, a coupon, shipping and two payments. */
function orderOf(id: string, days: number, category: string, unitPrice: number): OrderInput {
  const lines = [unitPrice, 1500, 700].map((price, n) => ({
    id: `L${n}`,
    name: `商品${n}`,
    category,
    unitPrice: price,
    quantity: 1,
  }));
  const payments: OrderInput['payments'] = [
    { id: 'P1', method: 'wechat', amount: unitPrice + 1500 },
    { id: 'P2', method: 'points', amount: 500, points: 500 },
  ];
  const dates = { placedAt: daysAgo(days + 2), deliveredAt: daysAgo(days) };
  const charges = { shippingFee: 800, discounts: [{ id: 'D1', kind: 'coupon', amount: 1000 }] };
  return { id, customerId: 'C-1', currency: 'CNY', status: 'delivered', ...dates, lines, ...charges, payments };
}

/** Copies of the samples' own inputs, opened a minute apart from 2020. Every tenth shares its order with the one before. */
async function grow({ db }: Cluster, from: number, to: number): Promise<void> {
  for (let first = from; first < to; first += 10_000) {
    await sql`
      with copies as (
        select n, 'COPY-' || n as id, 'ORD-' || n - (n % 10 = 9)::int as order_id, timestamptz '2020-01-01 00:00Z' + n * interval '1 minute' as at
        from generate_series(${first}::int, ${Math.min(to, first + 10_000) - 1}) as n
      ), opened as (
        insert into refunds (id, workflow_id, version, customer_id, order_id, opened_by, request_hash, policy_version, status, status_since, state, busy, live, created_at, updated_at)
        select id, id, 1, 'C-copy', order_id, 'desk', '', (select version from policies), 'expired', at, '{}', false, false, at, at from copies
      )
      insert into quote_inputs select id, copies.order_id, asked_at, at, input, outcome, total
      from copies join quote_inputs on quote_inputs.order_id = 'SAMPLE-' || (n - (n % 10 = 9)::int) % ${SAMPLES.length}`.execute(
      db,
    );
  }
  await sql`analyze refunds, quote_inputs`.execute(db);
}

/** Through the API of a production process, with the table grown from one size to the other. */
export async function simulation(): Promise<{ met: boolean; line: string }> {
  const cluster = await startCluster();
  const { client } = cluster;
  const megabytes = async (): Promise<number> =>
    Number((await promisify(execFile)('ps', ['-o', 'rss=', '-p', String(cluster.apis[0]?.process.pid)])).stdout) / 1024;
  try {
    const orders = await pendingOrders(client, 3 * REFUNDS);
    for (const [n, [days, category, price, request]] of SAMPLES.entries()) {
      const { id } = await client.orders.put(orderOf(`SAMPLE-${n}`, days, category, price));
      await client.refunds.open({ customerId: 'C-1', orderId: id, ...request });
    }
    const inForce = (await client.simulations.policy()).policy;
    const policy = inForce.replace('windowDays: 30', 'windowDays: 60').replace('CNY: 500000', 'CNY: 300000');
    const request = { policy, to: '2020-12-31' };

    const measure = async (size: number): Promise<{ ms: number; peak: number }> => {
      let [peak, running] = [0, true];
      const watching = (async () => {
        for (; running; await sleep(250)) peak = Math.max(peak, await megabytes());
      })();
      const ms = await millisecondsOf(async () => {
        const { cases, changedCount } = await client.simulations.run(request).finally(() => {
          running = false;
        });
        if (cases !== size || changedCount < size / 5)
          throw new Error(`${cases} of ${size} cases ran, and ${changedCount} changed`);
      });
      await watching;
      return { ms, peak };
    };
    const refundMs = async (): Promise<number> => {
      const times = [];
      for (const order of orders.splice(0, REFUNDS)) times.push(await millisecondsOf(() => completeOne(client, order)));
      return median(times);
    };

    await grow(cluster, 0, SMALL);
    // The first run warms the process up.
    const [, ...smalls] = [await measure(SMALL), await measure(SMALL), await measure(SMALL), await measure(SMALL)];
    const small = { ms: median(smalls.map(({ ms }) => ms)), peak: Math.max(...smalls.map(({ peak }) => peak)) };
    await grow(cluster, SMALL, LARGE);
    const large = await measure(LARGE);

    await refundMs();
    const alone = await refundMs();
    const leaving = new AbortController();
    const simulating = (async () => {
      while (!leaving.signal.aborted)
        await client.simulations.run(request, { signal: leaving.signal }).catch((error) => {
          if (!leaving.signal.aborted) throw error;
        });
    })();
    const [meanwhile] = await Promise.all([refundMs().finally(() => leaving.abort()), simulating]);

    const [ratio, growth] = [large.ms / small.ms, large.peak / small.peak];
    const rows = [
      `${LARGE} cases take ${(large.ms / 1000).toFixed(1)} s, ${ratio.toFixed(2)} × the time of ${SMALL} (at most ${MAX_RATIO})`,
      `the API peaks at ${large.peak.toFixed(0)} MB against ${small.peak.toFixed(0)} MB: ${growth.toFixed(2)} × (at most ${MAX_GROWTH})`,
      `a refund takes ${meanwhile.toFixed(0)} ms meanwhile and ${alone.toFixed(0)} ms otherwise: ${(meanwhile / alone).toFixed(2)} ×`,
    ];
    return { met: ratio <= MAX_RATIO && growth <= MAX_GROWTH, line: rows.join('\n  ') };
  } finally {
    await cluster.stop();
  }
}
