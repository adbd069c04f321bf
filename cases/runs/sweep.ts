import { canWithdraw, isBusy, nextAlarm, type Refund } from '../../domain/refund.ts';
import { toMs } from '../../policies/policy.ts';
import { takeUndelivered } from '../../store/commands.ts';
import { findByOrigin, takeForSweep } from '../../store/refunds.ts';
import { unlessUnreadable } from '../../store/stored.ts';
import { REFUND_WORKFLOW } from '../../workflows/definitions.ts';
import { resume } from '../attention.ts';
import type { Desk } from '../desk.ts';
import { endUnpaid } from '../end.ts';
import { getRefund, workOn } from '../work.ts';
import { checkRun, deliver, inTime, startRun, wake } from './delivery.ts';

const BATCH = 100;
/** Long enough that a worker which is merely busy is not given more to do. */
const BUSY_FOR_MS = 10_000;
const RESTING_FOR_MS = 600_000;
/** Temporal's list of workflows lags behind the workflows themselves. */
const LISTING_LAG_MS = 30_000;

/** Nobody resumed it, so its units go back to the order. */
function releaseAbandoned(desk: Desk, id: string): Promise<Refund> {
  return workOn(desk, id, 'desk', async (locked) => {
    const { refund, state, policy, now } = locked;
    // A courier who is booked may have the goods.
    if (!state.attention || !canWithdraw(refund) || state.trip.booking) return;
    if (now.getTime() - Date.parse(state.attention.since) < toMs(policy.deadlines.stopped)) return;
    await resume(locked, { quietly: true });
    await endUnpaid(locked, 'expired');
  });
}

async function tend(desk: Desk, found: Refund): Promise<void> {
  if (found.version === 0) return startRun(desk, found);
  const refund = await checkRun(desk, found);
  const { attention } = refund.state;
  // A customer's message starts a run too, which then only waits for the person who has not come.
  if (attention && (refund.runId === null || attention.cause === 'run_stopped')) {
    const released = await releaseAbandoned(desk, refund.id);
    if (released.state.attention) return;
    if (released.runId !== null) await wake(desk, released);
    else if (isBusy(released)) await startRun(desk, released);
    return;
  }
  if (refund.runId !== null) return;
  // It has ended but for an SMS, a reservation or the time to dispute, which a new run can see to without anyone's say.
  const overdue = Date.parse(nextAlarm(refund.state.alarms)?.at ?? '') <= Date.now();
  if (isBusy(refund) || overdue) await startRun(desk, refund);
}

/** Refunds whose run an operator has just ended or reset: found in seconds, without asking about every open run. */
async function recentlyStopped(desk: Desk, since: Date): Promise<Refund[]> {
  const query = [
    `WorkflowType = '${REFUND_WORKFLOW}' AND TaskQueue = '${desk.taskQueue}'`,
    `ExecutionStatus IN ('Terminated', 'Canceled', 'Failed', 'TimedOut')`,
    `CloseTime > '${new Date(since.getTime() - LISTING_LAG_MS).toISOString()}'`,
  ].join(' AND ');
  const { workflowService, options } = desk.temporal;
  const { executions } = await inTime(desk, () =>
    workflowService.listWorkflowExecutions({ namespace: options.namespace, query, pageSize: 1000 }),
  );
  const refunds: Refund[] = [];
  for (const { execution } of executions) {
    const found = await findByOrigin(desk.db, { workflowId: execution?.workflowId ?? '' }).catch((error: unknown) =>
      unlessUnreadable(error, execution?.workflowId),
    );
    if (found && found.refund.runId === execution?.runId) refunds.push(found.refund);
  }
  return refunds;
}

/**
 * Mends what a crash or an operator left between PostgreSQL and Temporal: starts refunds that never started, delivers
 * commands that were never handled, and calls a person for a run that has died. Any number of workers may run it.
 */
export async function sweep(
  desk: Desk,
  { since, restingForMs = RESTING_FOR_MS }: { since: Date; restingForMs?: number },
): Promise<void> {
  const each = async <T>(
    items: readonly T[],
    refundIdOf: (item: T) => string,
    work: (item: T) => Promise<void>,
  ): Promise<void> => {
    for (const item of items) {
      await work(item).catch((error: Error) =>
        desk.log.warn({ refundId: refundIdOf(item), reason: error.message }, 'The sweep will try this again'),
      );
    }
  };
  // First, since it fails at once if Temporal is down, before anything has been marked as swept.
  const stopped = await recentlyStopped(desk, since);
  const now = Date.now();
  const cutoffs = { resting: new Date(now - restingForMs), busy: new Date(now - Math.min(BUSY_FOR_MS, restingForMs)) };
  await each(
    [...stopped, ...(await takeForSweep(desk.db, cutoffs, BATCH))],
    (refund) => refund.id,
    (refund) => tend(desk, refund),
  );
  await each(
    await takeUndelivered(desk.db, BUSY_FOR_MS, BATCH),
    (command) => command.refundId,
    async (command) => deliver(desk, await getRefund(desk, command.refundId), command),
  );
}
