import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { RefundDesk } from '../api/client.ts';
import { freePort } from '../cli/embedded/ports.ts';
import { findTemporalCli } from '../cli/embedded/temporal-cli.ts';
import { startTemporalServer } from '../cli/embedded/temporal-server.ts';
import { Teardown } from '../cli/lifetime.ts';
import { openDatabase } from '../store/database.ts';
import { startPostgres } from '../test/setup/postgres.ts';
import { finished, type Launched, launch } from '../test/setup/product.ts';
import { connectToTemporal } from '../workers/temporal.ts';

interface Process {
  pid: number;
  kill(): Promise<unknown>;
  stop(): Promise<unknown>;
}

interface ClusterOptions {
  workers?: number;
  apis?: number;
  env?(apiUrls: string[], directory: string): Record<string, string>;
  nodeOptions?: string[];
  /** The folder of an earlier release, which runs until `upgrade`. */
  release?: string;
}

export type Cluster = Awaited<ReturnType<typeof startCluster>>;

/** A process that can be killed and started again under the same name, until it is stopped for good. */
async function member<P extends Process>(name: string, start: () => Promise<P>) {
  let restarted = Promise.resolve();
  let stopped = false;
  const self = {
    name,
    process: await start(),
    crash(downMs: number): Promise<void> | undefined {
      if (stopped) return undefined;
      restarted = self.process.kill().then(async () => {
        self.process = await sleep(downMs).then(start);
      });
      return restarted;
    },
    async stop(): Promise<void> {
      stopped = true;
      await restarted.catch(() => undefined);
      await self.process.stop();
    },
  };
  return self;
}

/** A killed PostgreSQL's backends hold its shared memory a moment longer, and a new one refuses to start till then. */
async function restartable<T>(start: () => Promise<T>): Promise<T> {
  for (let attempt = 1; ; attempt += 1) {
    try {
      return await start();
    } catch (error) {
      if (attempt === 30) throw error;
      await sleep(500);
    }
  }
}

const killable = <S extends { pid: number; exited: Promise<unknown> }>(server: S) => ({
  ...server,
  async kill() {
    process.kill(server.pid, 'SIGKILL');
    await server.exited;
  },
});

/**
 * The production processes from dist/, on PostgreSQL proper and a Temporal server that both sync every commit.
 * `env` is a function of the APIs' addresses. All of it is on loopback and ends with `stop` or Ctrl-C.
 */
export async function startCluster(options: ClusterOptions = {}) {
  const { workers = 1, apis = 1, env = () => ({}), nodeOptions = [] } = options;
  let { release } = options;
  const teardown = new Teardown();
  const interrupted = () => teardown.run().then(() => process.exit(130));
  process.once('SIGINT', interrupted).once('SIGTERM', interrupted);
  const directory = mkdtempSync(join(tmpdir(), 'refund-desk-cluster-'));
  teardown.add(() => rmSync(directory, { recursive: true, force: true }));
  const log: Launched[] = [];
  const adopt = async <P extends Process>(name: string, start: () => Promise<P>) => {
    const adopted = await member(name, start);
    teardown.add(adopted.stop);
    return adopted;
  };

  try {
    const [cli, port, databasePort] = [
      await findTemporalCli(process.env.TEMPORAL_CLI),
      await freePort(),
      await freePort(),
    ];
    const postgres = await adopt('postgres', async () =>
      killable(await restartable(() => startPostgres(directory, databasePort))),
    );
    const temporal = await adopt('temporal', async () => killable(await startTemporalServer({ cli, directory, port })));
    const apiPorts: number[] = [];
    while (apiPorts.length < apis) apiPorts.push(await freePort());
    const urls = apiPorts.map((apiPort) => `http://127.0.0.1:${apiPort}`);
    const environment = {
      DATABASE_URL: postgres.process.url,
      TEMPORAL_ADDRESS: `127.0.0.1:${port}`,
      DATA_DIR: directory,
      API_KEY: crypto.randomUUID(),
      SANDBOX: 'all',
      ...env(urls, directory),
    };
    const command = (name: string, more?: object) =>
      launch(process.execPath, [...nodeOptions, 'dist/cli/main.js', name], { ...environment, ...more }, release);
    const service = (name: string, ready: RegExp, more?: object) =>
      restartable(async () => {
        const run = command(name, more);
        log.push(run);
        await run.prints(ready);
        return { run, pid: Number(run.child.pid), kill: () => run.killAll(), stop: () => run.killAll() };
      });

    const migrate = async () => {
      const migration = await finished(command('migrate'));
      if (migration.code !== 0) throw new Error(migration.stderr);
    };
    await migrate();
    const all = <T>(count: number, start: (index: number) => Promise<T>) =>
      Promise.all(Array.from({ length: count }, (_, index) => start(index)));
    const clientAt = (baseUrl: string) => new RefundDesk({ baseUrl, apiKey: environment.API_KEY });
    const cluster = {
      postgres,
      temporal,
      workers: await all(workers, (index) =>
        adopt(`worker ${index + 1}`, () => service('worker', /worker is running/)),
      ),
      apis: await all(apis, (index) =>
        adopt(`api ${index + 1}`, () => service('api', /listening/, { PORT: apiPorts[index] })),
      ),
      client: clientAt(String(urls[0])),
      clients: urls.map(clientAt),
      db: openDatabase(environment.DATABASE_URL, 2),
      temporalClient: await connectToTemporal({
        namespace: 'default',
        connection: { address: environment.TEMPORAL_ADDRESS },
      }),
      environment,
      /** What the product's processes logged at the level "error". */
      errors: () => log.flatMap((run) => run.stderr.split('\n').filter((line) => line.includes('"level":"error"'))),
      /** Migrates under the earlier release's processes, and then kills each for one of ours. */
      async upgrade(settings: Record<string, string>): Promise<void> {
        release = undefined;
        Object.assign(environment, settings);
        await migrate();
        await Promise.all([...cluster.workers, ...cluster.apis].map((one) => one.crash(0)));
      },
      stop: () => teardown.run(),
    };
    teardown.add(() => Promise.all([cluster.db.destroy(), cluster.temporalClient.connection.close()]));
    return cluster;
  } catch (error) {
    await teardown.run();
    throw error;
  }
}

/** Does `work` for each item, `width` at a time. */
export async function inParallel<T>(
  items: readonly T[],
  width: number,
  work: (item: T, index: number) => Promise<unknown>,
): Promise<void> {
  const queue = items.entries();
  await Promise.all(
    Array.from({ length: width }, async () => {
      for (const [index, item] of queue) await work(item, index);
    }),
  );
}
