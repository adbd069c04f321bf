import { setMaxListeners } from 'node:events';
import { NativeConnection, Runtime, Worker } from '@temporalio/worker';
import type { Logger } from 'pino';
import type { Desk } from '../cases/desk.ts';
import { modelQueueOf } from '../workflows/definitions.ts';
import { channelPart } from './channels.ts';
import { connectionPart } from './connections.ts';
import { conversationPart } from './conversations.ts';
import { refundPart } from './refunds.ts';
import { retentionPart } from './retention.ts';
import type { TemporalTarget } from './temporal.ts';

export interface WorkerOptions {
  temporal: TemporalTarget;
  bundlePath: string;
  /** Across all workers. */
  modelCallsPerSecond?: number;
}

export interface RunningWorker {
  /** Rejects if the worker fails by itself. */
  done: Promise<void>;
  /** Lets calls that are under way finish, so that a deploy uses up nobody's attempts. */
  stop(): Promise<void>;
}

/** Longer than the slowest call to a provider. */
const GRACE_MS = 45_000;

/** A waiting refund needs no memory here: it is replayed when its signal comes. */
const CACHED_WORKFLOWS = 200;

/** Our activities log their own failures, and the model's queue has no workflows. */
const EXPECTED = /^(Activity failed|No workflows registered)/;

/** Once for each process, before any worker. We handle signals ourselves. */
export function installRuntime(log: Logger, metricsAddress?: string): void {
  const forward =
    (level: 'warn' | 'error') =>
    (message: string, meta: Record<string, unknown> = {}): void => {
      if (!EXPECTED.test(message)) log[level]({ workflowId: meta.workflowId, error: meta.error }, message);
    };
  const drop = (): void => undefined;
  const levels = { trace: drop, debug: drop, info: drop, warn: forward('warn'), error: forward('error') };
  Runtime.install({
    shutdownSignals: [],
    logger: {
      ...levels,
      log: (level, message, meta) => levels[level.toLowerCase() as keyof typeof levels](message, meta),
    },
    telemetryOptions: {
      logging: { filter: { core: 'ERROR', other: 'ERROR' }, forward: {} },
      metrics: metricsAddress ? { prometheus: { bindAddress: metricsAddress } } : undefined,
    },
  });
}

export async function startWorker(
  desk: Desk,
  { temporal, bundlePath, modelCallsPerSecond }: WorkerOptions,
): Promise<RunningWorker> {
  const parts = [
    refundPart(desk),
    conversationPart(desk),
    connectionPart(desk),
    channelPart(desk),
    retentionPart(desk),
  ];
  const connection = await NativeConnection.connect(temporal.connection);
  const shared = { connection, namespace: temporal.namespace, shutdownGraceTime: GRACE_MS };
  const workers = [
    await Worker.create({
      ...shared,
      taskQueue: desk.taskQueue,
      workflowBundle: { codePath: bundlePath },
      activities: Object.assign({}, ...parts.map((part) => part.activities)),
      maxCachedWorkflows: CACHED_WORKFLOWS,
    }),
    await Worker.create({
      ...shared,
      taskQueue: modelQueueOf(desk.taskQueue),
      activities: Object.assign({}, ...parts.map((part) => part.modelActivities)),
      maxTaskQueueActivitiesPerSecond: desk.model && modelCallsPerSecond,
    }),
  ];
  const stopping = new AbortController();
  // Every chore sleeps on it.
  setMaxListeners(0, stopping.signal);
  const running = [
    ...workers.map((worker) => worker.run()),
    ...parts.flatMap((part) => part.chores?.(stopping.signal) ?? []),
  ];
  return {
    done: Promise.all(running).then(() => undefined),
    async stop() {
      stopping.abort();
      for (const worker of workers) if (worker.getState() === 'RUNNING') worker.shutdown();
      await Promise.allSettled(running);
      await connection.close();
    },
  };
}
