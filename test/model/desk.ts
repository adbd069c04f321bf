// The product without Temporal: its activities on a real database, called as the refund workflow calls them.
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { mock } from 'node:test';
import { MockActivityEnvironment } from '@temporalio/testing';
import { DefaultLogger } from '@temporalio/worker';
import { refundActivities } from '../../activities/refund.ts';
import { freePort } from '../../cli/embedded/ports.ts';
import { wholeCurrencies } from '../../policies/amount-units.ts';
import { DEFAULT_POLICY_DIR, parsePolicy } from '../../policies/load.ts';
import { loadMessages } from '../../policies/messages.ts';
import { Changes } from '../../store/changes.ts';
import { formerlyWhole } from '../../store/currencies.ts';
import { openDatabase } from '../../store/database.ts';
import { migrate } from '../../store/migrate.ts';
import { savePolicy } from '../../store/policies.ts';
import { saveStaff } from '../../store/staff.ts';
import { postgresBin, startPostgres } from '../setup/postgres.ts';
import { STAFF } from './oracle.ts';

/** More steps than any refund needs between two waits. */
const MOST_STEPS = 30;
const INSTANT_REFUNDS = 'instantRefund: { tiers: [gold], upTo: { CNY: 50000 } }';

async function startDatabase(directory) {
  if (postgresBin() && !process.env.TEST_EMBEDDED_DATABASE)
    return startPostgres(directory, await freePort(), ['fsync=off', 'synchronous_commit=off']);
  const { startEmbeddedDatabase } = await import('../../cli/embedded/postgres.ts');
  return startEmbeddedDatabase(join(directory, 'database'));
}

/** Lends a desk with a database of its own and a clock that stands still. A play gives it providers and a log. */
export async function withDesk(use) {
  const directory = mkdtempSync(join(tmpdir(), 'refund-desk-model-'));
  const server = await startDatabase(directory);
  const db = openDatabase(server.url, 1);
  try {
    const file = join(DEFAULT_POLICY_DIR, 'policy.yaml');
    const policy = parsePolicy(`${readFileSync(file, 'utf8')}\n${INSTANT_REFUNDS}`, file);
    await migrate(db);
    await savePolicy(db, policy);
    for (const member of STAFF) await saveStaff(db, member);
    mock.timers.enable({ apis: ['Date'] });
    return await use({
      db,
      approvalSignals: 'any',
      policyDirectory: DEFAULT_POLICY_DIR,
      policy,
      policies: new Map([[policy.version, policy]]),
      wholeCurrencies: wholeCurrencies(policy, await formerlyWhole(db)),
      messages: loadMessages(DEFAULT_POLICY_DIR),
      connections: {},
      changes: new Changes(),
    });
  } finally {
    mock.timers.reset();
    await db.destroy();
    await server.stop();
    rmSync(directory, { recursive: true, force: true });
  }
}

const failedOutside = (error) => error.type === 'ProviderFailure';

function twoAttempts(call) {
  return call().catch((error) => (failedOutside(error) ? call() : Promise.reject(error)));
}

/** Stands in for one refund's workflow. Each method answers with the refund's `Progress`. */
export function runOf(desk, { id, workflowId }) {
  const activities = refundActivities(desk);
  const environment = new MockActivityEnvironment(
    { isLocal: true, workflowExecution: { workflowId, runId: 'run' } },
    { logger: new DefaultLogger('ERROR') },
  );
  const call = (name, ...args) => twoAttempts(() => environment.run(activities[name], ...args));

  const orCallForHelp = (step, cause, work) =>
    work().catch((error) =>
      failedOutside(error) ? call('callForHelp', id, step, cause, error.message) : Promise.reject(error),
    );
  const simply = (cause, name) => (now) => orCallForHelp(now.step, cause, () => call(name, id));
  const withParcels = (step, finish) =>
    orCallForHelp(step, 'logistics', () => call('trackParcels', id).then(() => call(finish, id)));
  const onFreshOrder = (finish) => (now) =>
    orCallForHelp(
      now.step,
      'order_service',
      async () => (await call('rereadOrder', id)) ?? withParcels(now.step, finish),
    );
  const pay = ({ step, payouts }) =>
    orCallForHelp(step, 'payout_failed', async () => {
      for (const payout of payouts) {
        if (payout.action === 'send' && payout === payouts.at(-1)) return call('sendPayout', payout.id, id);
        if (payout.action === 'send') await call('sendPayout', payout.id);
        else await call('checkPayout', payout.id).catch((error) => failedOutside(error) || Promise.reject(error));
      }
      return call('settlePayouts', id, step);
    });
  const replacement = simply('replacement_failed', 'askAboutReplacement');
  const work = {
    understand: () => call('interpretWithoutModel', id),
    quote: ({ step }) =>
      orCallForHelp(step, 'order_service', async () =>
        (await call('lookUpOrder', id)).needsTracking ? withParcels(step, 'makeQuote') : call('makeQuote', id),
      ),
    confirm: onFreshOrder('confirmQuote'),
    book_pickup: simply('logistics', 'bookPickup'),
    cancel_pickup: simply('logistics', 'cancelPickup'),
    ask_carrier: simply('logistics', 'askCarrier'),
    reread_order: onFreshOrder('checkOrder'),
    stop_shipment: simply('order_service', 'stopShipment'),
    reserve: replacement,
    release: replacement,
    cancel_replacement: replacement,
    pay,
    check_payouts: pay,
  };

  return {
    takeUp: () => call('takeUp', { refundId: id }),
    handle: (commandId) => call('handleSignal', id, { name: 'command', place: commandId, payload: { commandId } }),
    ring: (alarm) => call('ring', id, alarm),
    /** Does the steps that are due until the refund has to wait. */
    async rest(start) {
      let now = start;
      for (let steps = 0; now.step || now.noticeId; steps += 1) {
        if (steps === MOST_STEPS) throw new Error(`The step ${now.step ?? 'of an SMS'} does not end`);
        now = await (now.step ? work[now.step](now) : call('sendSms', id, now.noticeId));
      }
      return now;
    },
  };
}
