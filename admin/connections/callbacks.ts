import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { recordChargeback } from '../../cases/chargebacks/record.ts';
import type { Desk } from '../../cases/desk.ts';
import { post } from '../../cases/runs/submit.ts';
import { getRefund } from '../../cases/work.ts';
import { payoutIdOf } from '../../domain/payout.ts';
import { Problem } from '../../domain/problem.ts';
import type { ActorName } from '../../domain/staff.ts';
import type { Callback, GatewayNews } from '../../providers/payments/port.ts';
import { ProviderFailure } from '../../providers/provider.ts';
import { findCommand } from '../../store/commands.ts';
import { findPayout, type PayoutRow } from '../../store/payouts.ts';

/** WeChat Pay gives us five seconds, which a Temporal that is down would use up. */
const WAIT_FOR_TEMPORAL_MS = 1000;

/** Has the refund ask its gateway again. It returns once that is stored, and the sweep delivers it if need be. */
export async function postNews(desk: Desk, payout: PayoutRow, actor: ActorName): Promise<void> {
  const commandId = randomUUID();
  const command = { type: 'payout_news', body: { payoutId: payout.id } } as const;
  const posted = post(desk, await getRefund(desk, payout.refundId), { command, actor, commandId });
  const done = new AbortController();
  const stored = sleep(WAIT_FOR_TEMPORAL_MS, undefined, { signal: done.signal }).then(
    async () => (await findCommand(desk.db, commandId)) ?? posted,
  );
  await Promise.race([posted, stored]).finally(() => done.abort());
}

function verify(desk: Desk, gateway: string, callback: Callback): GatewayNews | undefined {
  const route = Object.values(desk.providers.payouts).find(({ name }) => name === gateway);
  if (!route?.readCallback) throw new Problem('not_found', `No callbacks are set up for "${gateway}"`);
  try {
    return route.readCallback(callback);
  } catch (error) {
    if (!(error instanceof ProviderFailure)) throw error;
    desk.log.warn({ gateway, code: error.code }, 'A callback was refused');
    throw new Problem('invalid_request', `The callback cannot be verified: ${error.code}`);
  }
}

/** News of a refund that is not ours is taken and dropped, or else the gateway would go on sending it. */
export async function takeCallback(desk: Desk, gateway: string, callback: Callback): Promise<void> {
  const news = verify(desk, gateway, callback);
  if (news && !('key' in news)) return recordChargeback(desk, news, `gateway:${gateway}`);
  const payout = news && (await findPayout(desk.db, payoutIdOf(news.key)));
  if (payout?.provider === gateway) await postNews(desk, payout, `gateway:${gateway}`);
}
