import { execFileSync } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import type { OrderInput, Refund, RefundDesk, RefundStatus } from '../../api/client.ts';
import { inParallel, startCluster } from '../cluster.ts';
import { withBareWorker } from './bare.ts';
import { median, millisecondsOf } from './timing.ts';

const [WARM_UP, ROUNDS, PER_ROUND, AT_ONCE] = [3, 5, 100, 20];

function pendingOrder(): OrderInput {
  return {
    id: crypto.randomUUID(),
    customerId: 'C-1',
    currency: 'CNY',
    status: 'pending',
    placedAt: new Date().toISOString(),
    lines: [{ id: 'L1', name: '台灯', unitPrice: 10_000, quantity: 1 }],
    payments: [{ id: 'P1', method: 'wechat', amount: 10_000 }],
  };
}

export async function pendingOrders(client: RefundDesk, count: number): Promise<OrderInput[]> {
  const orders = Array.from({ length: count }, pendingOrder);
  await client.customers.put({ id: 'C-1', phone: '13800138000' });
  await inParallel(orders, 8, (order) => client.orders.put(order));
  return orders;
}

async function until({ refunds }: RefundDesk, answer: Promise<Refund>, status: RefundStatus): Promise<Refund> {
  let refund = await answer;
  for (let polls = 0; refund.status !== status; polls += 1) {
    if (polls === 600) throw new Error(`Refund ${refund.id} is ${refund.status}, not ${status}`);
    refund = await sleep(100).then(() => refunds.get(refund.id));
  }
  return refund;
}

const open = (client: RefundDesk, { id }: OrderInput) =>
  until(
    client,
    client.refunds.open({ customerId: 'C-1', orderId: id, reason: 'changed_mind' }),
    'awaiting_confirmation',
  );

export async function completeOne(client: RefundDesk, order: OrderInput): Promise<void> {
  const { id, quote } = await open(client, order);
  await until(client, client.refunds.confirm(id, quote?.id ?? ''), 'completed');
}

/** Rounds of each in turn, after some to warm up, so that a change in the machine's load falls on both. */
export async function throughput() {
  const cluster = await startCluster();
  const { client } = cluster;
  try {
    return await withBareWorker(cluster, async (start) => {
      const rounds = [];
      for (let round = 0; round < WARM_UP + ROUNDS; round += 1) {
        const orders = await pendingOrders(client, PER_ROUND);
        const perSecond = async (one: (order: OrderInput) => Promise<unknown>) =>
          (PER_ROUND * 1000) / (await millisecondsOf(() => inParallel(orders, AT_ONCE, one)));
        const bare = await perSecond(async () => (await start('eightActivities')).result());
        const refunds = await perSecond((order) => completeOne(client, order));
        if (round >= WARM_UP) rounds.push({ bare, refunds });
      }
      const [bare, refunds] = [median(rounds.map((round) => round.bare)), median(rounds.map((round) => round.refunds))];
      const each = rounds.map((round) => (round.refunds / round.bare).toFixed(2)).join(', ');
      const line = `${refunds.toFixed(1)} refunds a second against ${bare.toFixed(1)} bare workflows: ${(refunds / bare).toFixed(2)} × (at least 1); by round ${each}`;
      return { met: refunds / bare >= 1, line };
    });
  } finally {
    await cluster.stop();
  }
}

export async function memory() {
  // One customer opens them all.
  const cluster = await startCluster({ env: () => ({ CUSTOMER_TEXT_MIB: '100' }) });
  const { client } = cluster;
  const megabytes = () =>
    Number(execFileSync('ps', ['-o', 'rss=', '-p', String(cluster.workers[0]?.process.pid)])) / 1024;
  try {
    const idle = megabytes();
    let peak = idle;
    await inParallel(await pendingOrders(client, 5000), AT_ONCE, async (order, index) => {
      await open(client, order);
      if (index % 50 === 49) peak = Math.max(peak, megabytes());
    });
    return {
      met: peak <= 424,
      line: `a worker peaked at ${peak.toFixed(0)} MB with 5,000 refunds waiting, from ${idle.toFixed(0)} MB idle (at most 424)`,
    };
  } finally {
    await cluster.stop();
  }
}
