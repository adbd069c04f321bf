import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { recordChargeback } from '../../cases/chargebacks/record.ts';
import type { Desk } from '../../cases/desk.ts';
import { post } from '../../cases/runs/submit.ts';
import { getRefund } from '../../cases/work.ts';
import type { Command } from '../../domain/command.ts';
import { payoutIdOf } from '../../domain/payout.ts';
import { Problem } from '../../domain/problem.ts';
import { isLive, type Refund } from '../../domain/refund.ts';
import type { ActorName } from '../../domain/staff.ts';
import type { Callback, FetchedNews, GatewayNews, NewsToFetch } from '../../providers/payments/port.ts';
import { ProviderFailure } from '../../providers/provider.ts';
import { findCommand } from '../../store/commands.ts';
import { findPayout, type PayoutRow } from '../../store/payouts.ts';
import { findRefund } from '../../store/refunds.ts';

/** WeChat Pay gives us five seconds, which a Temporal that is down would use up. */
const WAIT_FOR_TEMPORAL_MS = 1000;

/** It returns once the command is stored, and the sweep delivers it if need be. */
async function postSoon(desk: Desk, refund: Refund, command: Command, actor: ActorName): Promise<void> {
  const commandId = randomUUID();
  const posted = post(desk, refund, { command, actor, commandId });
  const done = new AbortController();
  const stored = sleep(WAIT_FOR_TEMPORAL_MS, undefined, { signal: done.signal }).then(
    async () => (await findCommand(desk.db, commandId)) ?? posted,
  );
  await Promise.race([posted, stored]).finally(() => done.abort());
}

/** Has the refund ask its gateway again. */
export async function postNews(desk: Desk, payout: PayoutRow, actor: ActorName): Promise<void> {
  await postSoon(
    desk,
    await getRefund(desk, payout.refundId),
    { type: 'payout_news', body: { payoutId: payout.id } },
    actor,
  );
}

function verify(desk: Desk, gateway: string, callback: Callback): GatewayNews | NewsToFetch | undefined {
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
async function takeNews(desk: Desk, gateway: string, news: FetchedNews): Promise<void> {
  const actor = `gateway:${gateway}` as const;
  if ('replacementKey' in news) {
    const refund = await findRefund(desk.db, news.replacementKey.replace(/-replacement\d*$/, ''));
    const isAwaited = refund && isLive(refund) && !refund.state.quoted?.claim.sent;
    return isAwaited ? postSoon(desk, refund, { type: 'dispatch', body: news.shipment }, actor) : undefined;
  }
  if (!('key' in news)) return recordChargeback(desk, news, actor);
  const payout = await findPayout(desk.db, payoutIdOf(news.key));
  if (payout?.provider === gateway) await postNews(desk, payout, actor);
}

export async function takeCallback(desk: Desk, gateway: string, callback: Callback): Promise<void> {
  const news = verify(desk, gateway, callback);
  if (!news) return;
  for (const each of 'fetch' in news ? await news.fetch() : [news]) await takeNews(desk, gateway, each);
}
