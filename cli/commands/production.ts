import { setFlagsFromString } from 'node:v8';
import { Command } from 'commander';
import type { Desk } from '../../cases/desk.ts';
import type { DeskOptions } from '../../workers/desk.ts';
import type { Metrics } from '../../workers/metrics.ts';
import { requireFreePorts } from '../embedded/ports.ts';
import { stopRequested, Teardown } from '../lifetime.ts';
import { loadEnvironment, loadSettings, type Settings } from '../settings.ts';

interface Production {
  desk: Desk;
  settings: Settings;
  options: DeskOptions;
  teardown: Teardown;
}

/** Runs `use` against DATABASE_URL and TEMPORAL_ADDRESS, and closes all that it opened. */
export async function inProduction<T>(use: (production: Production) => Promise<T>): Promise<T> {
  const environment = loadEnvironment();
  const settings = loadSettings(environment);
  const options = (await import('../desk-options.ts')).deskOptions(settings, environment, 'production');
  const { openDesk, closeDesk } = await import('../../workers/desk.ts');
  const teardown = new Teardown();
  try {
    const desk = await openDesk(options);
    teardown.add(() => closeDesk(desk));
    return await use({ desk, settings, options, teardown });
  } finally {
    await teardown.run();
  }
}

async function metricsFor({
  desk,
  settings: { HOST, METRICS_PORT },
  teardown,
}: Production): Promise<Metrics | undefined> {
  if (!METRICS_PORT) return undefined;
  await requireFreePorts(HOST, { METRICS_PORT });
  const metrics = await (await import('../../workers/metrics.ts')).serveMetrics(desk, HOST, METRICS_PORT);
  teardown.add(metrics.stop);
  return metrics;
}

export function workerCommand(): Command {
  return new Command('worker').description('run a worker; needs DATABASE_URL').action(() => {
    // On a large machine, V8 otherwise lets garbage grow to four times what is in use before it collects.
    setFlagsFromString('--heap-growing-percent=30');
    const stopped = stopRequested();
    return inProduction(async (production) => {
      const { desk, settings, options, teardown } = production;
      const { installRuntime, startWorker } = await import('../../workers/worker.ts');
      const { BUILT_BUNDLE: bundlePath } = await import('../../workers/bundle.ts');
      installRuntime(
        desk.log,
        settings.TEMPORAL_METRICS_PORT ? `${settings.HOST}:${settings.TEMPORAL_METRICS_PORT}` : undefined,
      );
      const worker = await startWorker(desk, {
        temporal: options.temporal,
        bundlePath,
        modelCallsPerSecond: settings.LLM_CALLS_PER_SECOND,
      });
      teardown.add(worker.stop);
      await metricsFor(production);
      desk.log.info({ taskQueue: desk.taskQueue, sandbox: desk.providers.sandboxed }, 'The worker is running');
      await Promise.race([stopped, worker.done]);
    });
  });
}

export function apiCommand(): Command {
  return new Command('api').description('run the HTTP API; needs DATABASE_URL and API_KEY').action(() => {
    const stopped = stopRequested();
    return inProduction(async (production) => {
      const { desk, settings, options, teardown } = production;
      const { buildServer } = await import('../../api/server.ts');
      const { required } = await import('../desk-options.ts');
      const app = await buildServer(desk, { apiKey: required(settings, 'API_KEY'), environment: options.environment });
      teardown.add(() => app.close());
      const metrics = await metricsFor(production);
      app.addHook('onResponse', async ({ method, routeOptions }, { statusCode: status, elapsedTime }) =>
        metrics?.timeRequest({ method, route: routeOptions.url ?? 'none', status }, elapsedTime / 1000),
      );
      await requireFreePorts(settings.HOST, { PORT: settings.PORT });
      await app.listen({ host: settings.HOST, port: settings.PORT });
      await stopped;
    });
  });
}

export function migrateCommand(): Command {
  return new Command('migrate').description('bring the database at DATABASE_URL up to date').action(async () => {
    const url = (await import('../desk-options.ts')).required(loadSettings(), 'DATABASE_URL');
    const db = await (await import('../../workers/desk.ts')).connectToDatabase({ url, poolSize: 1 });
    try {
      const applied = await (await import('../../store/migrate.ts')).migrate(db);
      console.log(applied.length > 0 ? `Applied ${applied.join(', ')}` : 'The database is up to date');
    } finally {
      await db.destroy();
    }
  });
}
