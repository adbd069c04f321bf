import { setTimeout as sleep } from 'node:timers/promises';
import type { Client } from '@temporalio/client';
import type { Refund } from '../../api/client.ts';
import type { GatewayDouble } from '../../test/doubles/gateway.ts';
import type { Cluster } from '../cluster.ts';
import type { Random } from './plan.ts';
import type { Shop } from './shop.ts';

const GATEWAY_FAULTS = [
  'drop_before_commit',
  'drop_after_commit',
  'error_before_commit',
  'error_after_commit',
  'proxy_error_after_commit',
  'stall_after_commit',
  'hang_before_commit',
  'rate_limit',
] as const;

/** The share of the refunds that has been driven. Each kind of mischief ends when it reaches 1. */
type Progress = () => number;
type Tally = (deed: string) => void;

export async function killProcesses(
  { postgres, temporal, workers, apis }: Cluster,
  random: Random,
  progress: Progress,
  kills: number,
  tally: Tally,
): Promise<void> {
  // In turn, so that even a short run kills one of each kind.
  const victims = [workers[0], apis[0], postgres, temporal, workers[1], apis[1]];
  for (let killed = 0; killed < kills; killed += 1) {
    const at = (killed + 0.2 + random() * 0.6) / kills;
    while (progress() < at * 0.95) await sleep(100);
    const victim = victims[killed % victims.length];
    if (!victim) throw new Error('The cluster needs two workers and two APIs');
    tally(`kill ${victim.name.split(' ')[0]}`);
    await victim.crash(random() * 1000);
  }
}

async function reset(client: Client, workflowId: string, random: Random): Promise<void> {
  const handle = client.workflow.getHandle(workflowId);
  const { runId } = await handle.describe();
  const { events } = await client.workflow.getHandle(workflowId, runId).fetchHistory();
  const point = random.of((events ?? []).filter((event) => event.workflowTaskCompletedEventAttributes));
  await client.workflowService.resetWorkflowExecution({
    namespace: 'default',
    workflowExecution: { workflowId, runId },
    workflowTaskFinishEventId: point.eventId,
    requestId: crypto.randomUUID(),
  });
}

/** An operator at the Web UI. Only what Temporal carried out is counted. */
export async function meddleWithRuns(
  { temporalClient }: Cluster,
  random: Random,
  progress: Progress,
  recent: () => Refund[],
  tally: Tally,
): Promise<void> {
  while (progress() < 1) {
    await sleep(1000 + random() * 3000);
    const workflowId = random.of(recent())?.workflowId;
    if (!workflowId) continue;
    const handle = temporalClient.workflow.getHandle(workflowId);
    const deed = random.of(['reset', 'reset', 'terminate', 'cancel']);
    const doIt = (): Promise<unknown> =>
      deed === 'reset' ? reset(temporalClient, workflowId, random) : handle[deed]();
    await temporalClient.withDeadline(Date.now() + 3000, doIt).then(
      () => tally(deed),
      () => undefined,
    );
  }
}

export async function upsetShop(shop: Shop, random: Random, progress: Progress, tally: Tally): Promise<void> {
  while (progress() < 1) {
    await shop.upset(random).then(
      () => tally('shop fault'),
      () => undefined,
    );
    await sleep(3000 + random() * 5000);
  }
}

export async function settlePending(gateway: GatewayDouble): Promise<void> {
  gateway.holdRefunds(false);
  await Promise.all(
    gateway
      .books()
      .filter(({ state }) => state === 'pending')
      .map(({ key }) => gateway.settle(key, 'paid')),
  );
}

export async function upsetGateways(
  gateways: GatewayDouble[],
  random: Random,
  progress: Progress,
  tally: Tally,
): Promise<void> {
  while (progress() < 1) {
    const gateway = random.of(gateways);
    const fault = random.of(GATEWAY_FAULTS);
    gateway.inject(fault, 'create');
    tally('gateway fault');
    if (random() < 0.3) gateway.inject('drop_before_commit', 'query');
    gateway.setCallbacks(random.of(['never', 'never', 'early', 'twice', 'once']));
    gateway.holdRefunds(random() < 0.2);
    await sleep(1000 + random() * 3000);
    await settlePending(gateway);
  }
}
