import type { Desk } from '../../cases/desk.ts';
import type { Provider } from '../../providers/provider.ts';
import { SANDBOX } from '../../providers/sandbox/calls.ts';
import type { Providers } from '../../providers/selection.ts';
import { channelFailures } from '../../store/channel-sessions.ts';
import type { Database } from '../../store/database.ts';
import { backlogOf } from '../../store/outbox.ts';
import type { Connections } from '../connections/setup.ts';
import type { AgentParts } from './agent-parts.ts';
import { check, timed, unprobed } from './check.ts';
import { type CheckName, type Finding, STATUS_OF } from './findings.ts';

const OVERDUE_AFTER_MS = 60_000;
/** It makes several calls to the model, whose own check holds one call to 3 seconds. */
const ORDER_CHECKER = { withinMs: Number.POSITIVE_INFINITY, patienceMs: 15_000 };
const BENEATH_ORDER_CHECKER: readonly CheckName[] = [
  'settings',
  'database',
  'temporal',
  'model',
  'policy',
  'knowledge',
  'instructions',
  'skill',
];

/** One line for each provider of a part, though it may serve several methods. */
function checkPart(name: CheckName, routes: readonly (Provider | undefined)[]): Promise<Finding>[] {
  const given = routes.filter((route) => route !== undefined);
  if (given.length === 0) return [Promise.resolve(unprobed({ name }, 'not_set'))];
  return given
    .filter((route, index) => given.findIndex((other) => other.name === route.name) === index)
    .map((provider) =>
      check({ name, subject: provider.name }, async () => {
        await provider.probe();
        const detail = await provider.missingRights?.();
        if (detail) return { code: 'limited', detail };
        return { code: provider.name === SANDBOX ? 'sandbox' : 'ok' };
      }),
    );
}

export function checkProviders(
  { orders, sources = [orders], payouts, sms, logistics }: Providers,
  email?: Provider,
): Promise<Finding[]> {
  const { points, store_credit, coupon, ...gateways } = payouts;
  return Promise.all([
    ...checkPart('orders', sources),
    ...checkPart('payments', Object.values(gateways)),
    ...checkPart('wallet', [points, store_credit, coupon]),
    ...checkPart('sms', [sms]),
    ...checkPart('logistics', [logistics]),
    ...(email ? checkPart('email', [email]) : []),
  ]);
}

/** A channel that answers may still refuse one account or sender. That shows only while the database is up. */
export function checkChannels(db: Database, channels: readonly Provider[]): Promise<Finding[]> {
  return Promise.all(
    channels.map((channel) =>
      check({ name: 'channel', subject: channel.name }, async () => {
        await channel.probe();
        const failures = await channelFailures(db, channel.name).catch(() => []);
        return failures.length === 0 ? undefined : { code: 'backlog', detail: `${failures.length}, ${failures[0]}` };
      }),
    ),
  );
}

export async function checkModel(model: AgentParts['model']): Promise<Finding> {
  if (!model) return unprobed({ name: 'model' }, 'not_set');
  return check({ name: 'model', subject: model.name }, async () => ({
    code: (await model.probe()).callsTools ? 'ok' : 'no_tools',
  }));
}

/** Only if all that it rests on has passed, among the findings so far. */
export async function checkOrderChecker(found: readonly Finding[], open: () => Promise<Desk>): Promise<Finding> {
  const about = { name: 'order_checker' } as const;
  const blocked = found.some(({ name, code }) => BENEATH_ORDER_CHECKER.includes(name) && STATUS_OF[code] === 'failed');
  if (blocked) return unprobed(about, 'not_checked');
  const probe = async (): Promise<void> => {
    const desk = await open();
    await desk.agentParts.probeOrderChecker(desk);
  };
  return timed(about, probe, ORDER_CHECKER);
}

/** Judged by what is waiting, since a trial delivery would reach the shop and its staff. */
export function checkOutbox(db: Database, { webhook, robot }: Connections): Promise<Finding[]> {
  const channels = [...(webhook ? ['webhooks' as const] : []), ...(robot ? ['alerts' as const] : [])];
  return Promise.all(
    channels.map((name) =>
      check({ name }, async () => {
        const { count, failure } = await backlogOf(db, name, OVERDUE_AFTER_MS);
        return count === 0 ? undefined : { code: 'backlog', detail: failure ? `${count}, ${failure}` : `${count}` };
      }),
    ),
  );
}
