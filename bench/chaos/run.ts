import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { DEFAULT_POLICY_DIR } from '../../policies/load.ts';
import { startAlipay } from '../../test/doubles/alipay.ts';
import { startStripe } from '../../test/doubles/stripe.ts';
import { startWechat } from '../../test/doubles/wechat.ts';
import { startWecom } from '../../test/doubles/wecom.ts';
import { buildRelease } from '../../test/setup/release.ts';
import { type Cluster, inParallel, startCluster } from '../cluster.ts';
import { channelOn } from './channel.ts';
import { check } from './checker.ts';
import { killProcesses, meddleWithRuns, settlePending, upsetGateways, upsetShop } from './mischief.ts';
import { type Outside, people } from './people.ts';
import { type Case, planRefunds, planWaiting, randomFrom } from './plan.ts';
import { type Shop, sandboxShop } from './shop.ts';
import { NOT_ON_SHOPIFY, shopifyShop, startShopify } from './shopify.ts';
import { leaveWaiting, RELEASE } from './upgrade.ts';

const AT_ONCE = 30;
const LONGEST_RUN_MS = 40 * 60_000;
const QUIET_WITHIN_MS = 180_000;

const INSTANT_REFUNDS = 'instantRefund: { tiers: [gold], upTo: { CNY: 50000 } }';

/** A release's default policy, but for two waits that a run could not sit out. */
function hastyPolicy(source: string, folder: string, dispute: string, more = ''): string {
  cpSync(source, folder, { recursive: true });
  const file = join(folder, 'policy.yaml');
  const rules = readFileSync(file, 'utf8')
    .replace(/dispute: \w+/, `dispute: ${dispute}`)
    .replace(/payoutCheck: \w+/, 'payoutCheck: 2s');
  writeFileSync(file, `${rules}\n${more}\n`);
  return folder;
}

async function stock({ client }: Cluster, cases: Case[], shop: Shop): Promise<void> {
  await client.staff.put({ id: 'sup-1', name: 'Supervisor', role: 'supervisor' });
  await inParallel(cases, 4, shop.put);
  await inParallel([...new Set(cases.map(({ order }) => order.customerId))], 4, (id) =>
    client.customers.put({ id, phone: '13800138000', ...(id.startsWith('GOLD') && { tier: 'gold' }) }),
  );
}

/** With the faults over, staff resume what needs attention until nothing is left to do, or the time for it is up. */
async function recover(
  { db, temporalClient }: Cluster,
  { cases, gateways, shop }: Outside,
  { follow }: ReturnType<typeof people>,
): Promise<void> {
  const requests = cases.flatMap((one) => one.requests);
  await shop.recover();
  for (const gateway of gateways) {
    gateway.clearFaults();
    gateway.setCallbacks('once');
    // Stripe replays a 500 under the same key for a day.
    gateway.expireKeys();
    await settlePending(gateway);
  }
  for (const until = Date.now() + QUIET_WITHIN_MS; Date.now() < until; await sleep(1000)) {
    const live = new Set(
      (await db.selectFrom('refunds').select('id').where('live', '=', true).execute()).map(({ id }) => id),
    );
    await inParallel(
      requests.filter(({ refund }) => refund && live.has(refund.id)),
      AT_ONCE,
      (request) => follow(request, ['paying']),
    );
    const unhandled = await db.selectFrom('commands').select('id').where('handledAt', 'is', null).execute();
    const { count } = await temporalClient.workflow.count(`WorkflowType = 'refund' AND ExecutionStatus = 'Running'`);
    if (live.size + unhandled.length + count === 0) return;
  }
}

interface ChaosOptions {
  seed: number;
  refunds: number;
  kills: number;
  breakKey?: boolean;
  /** Half of the refunds begin on 0.1.0. */
  upgrade?: boolean;
  /** The orders are a Shopify store's. */
  shopify?: boolean;
  report(driven: number, faults: Record<string, number>): void;
}

/** The seed fixes the orders, the conduct of each request and the choice of faults; their timing is the machine's. */
export async function runChaos({ seed, refunds, kills, breakKey = false, upgrade, shopify, report }: ChaosOptions) {
  const startedAt = Date.now();
  const release = upgrade ? buildRelease(RELEASE) : undefined;
  const earlier = planWaiting(randomFrom(seed + 5), upgrade ? Math.ceil(refunds / 2) : 0);
  const later = planRefunds(randomFrom(seed), refunds - earlier.length, shopify ? NOT_ON_SHOPIFY : [], earlier.length);
  // In turn, so that kills fall on both.
  const cases = [...earlier.flatMap((one, index) => [one, later[index] ?? []].flat()), ...later.slice(earlier.length)];
  const requests = cases.flatMap((one) => one.requests);
  const gateways = await Promise.all(
    [startWechat, startAlipay, startStripe].map((start) => start({ currency: 'CNY' })),
  );
  const store = shopify ? await startShopify() : undefined;
  const apiUrls: string[] = [];
  let rung = 0;
  const wecom = await startWecom(() => String(apiUrls[rung++ % apiUrls.length]));
  const policy = (directory: string) =>
    hastyPolicy(DEFAULT_POLICY_DIR, join(directory, 'policy'), '1s', INSTANT_REFUNDS);
  let cluster: Cluster | undefined;
  try {
    cluster = await startCluster({
      workers: 2,
      apis: 2,
      release,
      nodeOptions: breakKey ? ['--import', fileURLToPath(new URL('break-key.mjs', import.meta.url))] : [],
      env: (urls, directory) => {
        for (const [index, gateway] of gateways.entries())
          gateway.setCallbacks('once', `${urls[index % 2]}/v1/callbacks/${gateway.name}`);
        apiUrls.push(...urls);
        const POLICY_DIR = release
          ? hastyPolicy(join(release, 'policies', 'default'), join(directory, 'earlier-policy'), '2m')
          : policy(directory);
        return Object.assign({ POLICY_DIR }, wecom.settings, store?.env, ...gateways.map(({ env }) => env));
      },
    });
    const shop = store ? shopifyShop(cluster.client, store) : sandboxShop(cluster.client, gateways);
    const outside = { shop, channel: channelOn(wecom), gateways, cases };
    const crowd = people(cluster, outside, randomFrom(seed + 1), startedAt + LONGEST_RUN_MS);
    let waitingAtUpgrade: Record<string, number> | undefined;
    if (upgrade) {
      await stock(cluster, earlier, shop);
      waitingAtUpgrade = await leaveWaiting(
        cluster,
        earlier.flatMap((one) => one.requests),
        gateways,
        crowd,
      );
      await cluster.upgrade({ POLICY_DIR: policy(cluster.environment.DATA_DIR) });
    }
    await stock(cluster, later, shop);
    // So that even the shortest run meets the fault that a wrong key turns into a second payout.
    for (const gateway of gateways) gateway.inject('drop_after_commit', 'create');

    const faults: Record<string, number> = {};
    const tally = (name: string) => {
      faults[name] = (faults[name] ?? 0) + 1;
    };
    let driven = 0;
    const progress = () => driven / requests.length;
    const recent = () =>
      requests
        .slice(0, driven + AT_ONCE)
        .flatMap(({ refund }) => refund ?? [])
        .slice(-AT_ONCE);
    const drive = inParallel(cases, Math.min(AT_ONCE, Math.ceil(refunds / 4)), async (one) => {
      await crowd.followAll(one, ['needs_attention', 'paying']);
      driven += one.requests.length;
      report(driven, faults);
    }).finally(() => {
      driven = requests.length;
    });
    const outcomes = await Promise.allSettled([
      drive,
      killProcesses(cluster, randomFrom(seed + 2), progress, kills, tally),
      meddleWithRuns(cluster, randomFrom(seed + 3), progress, recent, tally),
      upsetGateways(gateways, randomFrom(seed + 4), progress, tally),
      upsetShop(shop, randomFrom(seed + 6), progress, tally),
    ]);
    for (const outcome of outcomes) if (outcome.status === 'rejected') throw outcome.reason;

    // With a broken key nothing can be reconciled, and every retry would only pay again.
    if (!breakKey) await recover(cluster, outside, crowd);
    const result = await check(cluster, outside);
    const resumed = requests.filter(({ sent }) => sent.has('retry')).length;
    return {
      ...result,
      waitingAtUpgrade,
      faults,
      resumed,
      errors: cluster.errors(),
      seconds: Math.round((Date.now() - startedAt) / 1000),
    };
  } finally {
    await cluster?.stop();
    await Promise.all([...gateways, wecom, store].map((double) => double?.close()));
  }
}
