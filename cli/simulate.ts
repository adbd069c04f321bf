import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Comparison, Period, SimulatedQuote, Simulation, SimulationProgress } from '../api/client.ts';
import { formatMoney } from '../domain/money.ts';
import { loadPolicy, policyText } from '../policies/load.ts';
import type { Policy } from '../policies/policy.ts';
import { lockDataDir } from './embedded/data-dir.ts';
import { CommandError } from './failure.ts';
import { Teardown } from './lifetime.ts';
import { runningDesk } from './running.ts';
import { loadSettings, type Settings } from './settings.ts';

export interface SimulateFlags extends Period {
  json?: boolean;
}

const PROGRESS_EVERY_MS = 1000;
const CASES_SHOWN = 20;

type OnProgress = (progress: SimulationProgress) => void;

function progressPrinter(): OnProgress {
  let printedAt = 0;
  return ({ done, total }) => {
    if (done < total && Date.now() - printedAt < PROGRESS_EVERY_MS) return;
    printedAt = Date.now();
    console.error(`${done} of ${total} cases`);
  };
}

/** The database of a `start` that has stopped. Its folder stays locked, since it admits one process. */
async function openEmbedded({ DATA_DIR }: Settings, teardown: Teardown): Promise<string> {
  const directory = join(DATA_DIR, 'postgres');
  if (!existsSync(directory))
    throw new CommandError(`There are no past requests in ${DATA_DIR}; set DATA_DIR or DATABASE_URL to where they are`);
  teardown.add(lockDataDir(DATA_DIR).release);
  const { url, stop } = await (await import('./embedded/postgres.ts')).startEmbeddedDatabase(directory);
  teardown.add(stop);
  return url;
}

async function onDatabase(
  settings: Settings,
  proposed: Policy,
  period: Period,
  onProgress: OnProgress,
): Promise<Simulation> {
  const inForce = loadPolicy(settings.POLICY_DIR);
  const span = (await import('../admin/reports/period.ts')).spanOf(period, inForce.shop.timeZone);
  const teardown = new Teardown();
  try {
    const url = settings.DATABASE_URL ?? (await openEmbedded(settings, teardown));
    const db = await (await import('../workers/desk.ts')).connectToDatabase({ url, poolSize: 1 });
    teardown.add(() => db.destroy());
    if ((await (await import('../store/migrate.ts')).pendingMigrations(db)).length > 0)
      throw new CommandError(
        `The database is not up to date; run "refund-desk ${settings.DATABASE_URL ? 'migrate' : 'start'}"`,
      );
    return await (await import('../admin/reports/simulate.ts')).simulate(db, { inForce, proposed, span, onProgress });
  } finally {
    await teardown.run();
  }
}

function shifts({ before, after }: Comparison): [string, string][] {
  const counts = (['automatic', 'reviews', 'refusals'] as const).map(
    (name) => [name, before[name], after[name], String] as const,
  );
  const money = before.money.map(
    ({ currency, total }, index) =>
      [
        `offered in ${currency}`,
        total,
        after.money[index]?.total ?? 0,
        (amount: number) => formatMoney(amount, currency),
      ] as const,
  );
  return [...money, ...counts].map(([name, was, is, show]) => [
    name,
    was === is ? `${show(was)}, unchanged` : `${show(was)} → ${show(is)} (${is > was ? '+' : ''}${show(is - was)})`,
  ]);
}

function describe(simulation: Simulation): string[] {
  const { cases, changed, changedCount, skipped, unsureCount, byCategory, byReason } = simulation;
  const section = (title: string, rows: readonly (readonly [string, string])[]): string[] =>
    rows.length > 0 ? ['', title, ...rows.map(([name, value]) => `  ${name.padEnd(20)} ${value}`)] : [];
  const share = (name: string, group: Comparison): [string, string][] =>
    group.changedCount > 0 ? [[name, `${group.changedCount} of ${group.cases}`]] : [];
  const side = ({ outcome, kind, total }: SimulatedQuote, currency: string): string =>
    outcome === 'refused' ? outcome : `${outcome} ${kind} ${formatMoney(total, currency)}`;
  const first = changed
    .slice(0, CASES_SHOWN)
    .map(
      ({ refundId, before, after, currency }) =>
        [refundId, `${side(before, currency)} → ${side(after, currency)}`] as const,
    );
  return [
    `Cases: ${cases} quoted again, ${changedCount} changed, ${skipped} skipped for lack of stored inputs.`,
    ...(unsureCount > 0
      ? [`In ${unsureCount}, nobody asked the goods' condition, which would now matter. They count as unopened.`]
      : []),
    ...section('In force → proposed', shifts(simulation)),
    ...section(
      'Changed, by category',
      byCategory.flatMap((group) => share(group.category, group)),
    ),
    ...section(
      'Changed, by reason',
      byReason.flatMap((group) => share(group.reason, group)),
    ),
    ...section(
      changedCount > CASES_SHOWN ? `The first ${CASES_SHOWN} changed cases (--json lists more)` : 'Changed cases',
      first,
    ),
  ];
}

export async function simulateFolder(directory: string, { json, ...period }: SimulateFlags): Promise<void> {
  // Checked here first, so that an error names the file by its path.
  const proposed = loadPolicy(directory);
  const settings = loadSettings();
  const onProgress = progressPrinter();
  const simulation = await (runningDesk(settings)?.simulations.run(
    { policy: policyText(directory), ...period },
    { onProgress },
  ) ?? onDatabase(settings, proposed, period, onProgress));
  console.log(json ? JSON.stringify(simulation) : describe(simulation).join('\n'));
}
