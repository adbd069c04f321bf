import { setTimeout as sleep } from 'node:timers/promises';
import type { GatewayDouble } from '../../test/doubles/gateway.ts';
import { type Cluster, inParallel } from '../cluster.ts';
import type { people } from './people.ts';
import { type Request, WAITS } from './plan.ts';

export const RELEASE = 'f9b62e0';

/** Has the earlier release take each request to its status, and counts where they then stand. */
export async function leaveWaiting(
  { client }: Cluster,
  requests: Request[],
  gateways: GatewayDouble[],
  { follow }: ReturnType<typeof people>,
): Promise<Record<string, number>> {
  for (const status of WAITS) {
    const own = requests.filter(({ waitsIn }) => waitsIn === status);
    for (const gateway of gateways) {
      if (status === 'paying') gateway.holdRefunds(true);
      if (status === 'needs_attention') gateway.inject('drop_before_commit', 'create', 10 * own.length);
    }
    await inParallel(own, 10, (request) => follow(request, [status]));
    // A refund is `paying` before its gateway has heard of it.
    const isSent = ({ refund }: Request) =>
      gateways.some((one) => one.books().some(({ key }) => key.startsWith(`${refund?.id}-`)));
    for (let waited = 0; status === 'paying' && !own.every(isSent) && waited < 60; waited += 1) await sleep(1000);
  }
  const waiting: Record<string, number> = {};
  for (const { refund } of requests) {
    const { status } = await client.refunds.get(refund?.id ?? '');
    waiting[status] = (waiting[status] ?? 0) + 1;
  }
  for (const gateway of gateways) gateway.clearFaults();
  return waiting;
}
