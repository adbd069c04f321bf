import { randomUUID } from 'node:crypto';
import type { Command } from '../../domain/command.ts';
import { notFound, Problem } from '../../domain/problem.ts';
import { isBusy, isLive, type Refund } from '../../domain/refund.ts';
import type { QuoteRequest } from '../../domain/request.ts';
import type { ActorName } from '../../domain/staff.ts';
import { requireKnownLines, requireSameCurrency } from '../../policies/requests.ts';
import { ProviderFailure } from '../../providers/provider.ts';
import { appendAudit } from '../../store/audit.ts';
import { deliverNext, findCommand, insertCommand, outcomeOf, type StoredCommand } from '../../store/commands.ts';
import type { Database } from '../../store/database.ts';
import { keepOnGuestsOrder } from '../../store/guests.ts';
import { sweepNext } from '../../store/refunds.ts';
import { apply, auditDataFor } from '../commands.ts';
import type { Desk } from '../desk.ts';
import { findOpened, type Opening, openRefund } from '../intake/open.ts';
import { getRefund, wouldChange } from '../work.ts';
import { deliver, startRun } from './delivery.ts';
import { ANSWER_WITHIN_MS, waitFor } from './waiting.ts';

export interface Answer {
  refund: Refund;
  /** False if the refund was still at work when the time was up. Nothing is lost: it carries on. */
  atRest: boolean;
}

function leaveToSweep(desk: Desk, refundId: string, mark: () => Promise<void>): (error: Error) => Promise<void> {
  return ({ message: reason }) => {
    desk.log.warn({ refundId, reason }, 'Temporal is unavailable; the sweep will deliver this');
    return mark();
  };
}

/** Refuses an order, line or SKU that a caller names wrongly. If the shop cannot be asked, the workflow will do so. */
export async function requireOwnOrder(
  desk: Desk,
  customerId: string,
  { orderId, lines }: { orderId?: string | null } & Pick<QuoteRequest, 'lines'>,
): Promise<void> {
  if (!orderId) return;
  try {
    const order = await desk.providers.orderCheck.findOrder(orderId);
    if (order?.customerId !== customerId) throw notFound('order of this customer', orderId);
    requireKnownLines(order, lines);
    const wanted = lines?.flatMap(({ forSku }) => forSku ?? []) ?? [];
    if (wanted.length > 0)
      requireSameCurrency(order, { lines }, await desk.providers.orderCheck.findProducts(order, wanted));
  } catch (error) {
    if (!(error instanceof ProviderFailure)) throw error;
  }
}

export async function whenAtRest(desk: Desk, id: string, deadline: number): Promise<Answer> {
  const rested = await waitFor(desk, id, deadline, async () => {
    const refund = await getRefund(desk, id);
    return isBusy(refund) ? undefined : refund;
  });
  return { refund: rested ?? (await getRefund(desk, id)), atRest: rested !== undefined };
}

/** Opens a refund and answers once it first has to wait for someone. */
export async function startRefund(desk: Desk, opening: Opening): Promise<Answer> {
  const deadline = Date.now() + ANSWER_WITHIN_MS;
  const earlier = await findOpened(desk, opening);
  if (!earlier) await requireOwnOrder(desk, opening.request.customerId, opening.request);
  const refund = earlier ?? (await openRefund(desk, opening));
  if (refund.version === 0)
    await startRun(desk, refund).catch(leaveToSweep(desk, refund.id, () => sweepNext(desk.db, refund.id)));
  return whenAtRest(desk, refund.id, deadline);
}

/** A refund that has ended answers from the database, so that a late or repeated command starts no run. */
async function needsRun(desk: Desk, refund: Refund, { id, actor, command }: StoredCommand): Promise<boolean> {
  if (isLive(refund)) return true;
  try {
    return await wouldChange(desk, refund.id, actor, (locked) => apply(locked, command, id));
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    const data = auditDataFor(command, { code: error.code, detail: error.message });
    await appendAudit(desk.db, [{ refundId: refund.id, actor, event: 'command_refused', data }]);
    throw error;
  }
}

export interface Submission {
  command: Command;
  actor: ActorName;
  /** Makes the submission idempotent: the same id is carried out once. */
  commandId?: string;
  /** Stores what the command refers to, in the same transaction. */
  alongside?: (tx: Database) => Promise<void>;
}

/** Commits a command as a row and signals its id. Undefined if there is nothing for it to do. */
export async function post(
  desk: Desk,
  refund: Refund,
  { command, actor, commandId, alongside }: Submission,
): Promise<string | undefined> {
  const stored = { id: commandId ?? randomUUID(), refundId: refund.id, actor, command };
  if (commandId && (await findCommand(desk.db, commandId))) return commandId;
  if (!(await needsRun(desk, refund, stored))) return undefined;
  await keepOnGuestsOrder(desk.db, refund.id, false);
  if (alongside) await desk.db.transaction().execute((tx) => alongside(tx).then(() => insertCommand(tx, stored)));
  else await insertCommand(desk.db, stored);
  await deliver(desk, refund, stored).catch(leaveToSweep(desk, refund.id, () => deliverNext(desk.db, stored.id)));
  return stored.id;
}

/** Posts a command and answers once the refund next has to wait. It throws the Problem that refused the command. */
export async function submit(desk: Desk, refund: Refund, submission: Submission): Promise<Answer> {
  const deadline = Date.now() + ANSWER_WITHIN_MS;
  const commandId = await post(desk, refund, submission);
  if (!commandId) return { refund, atRest: true };
  const outcome = await waitFor(desk, refund.id, deadline, async () => {
    const { handledAt, busy, refusal } = await outcomeOf(desk.db, commandId);
    return handledAt && (refusal || !busy) ? { refusal } : undefined;
  });
  if (outcome?.refusal) throw new Problem(outcome.refusal.code, outcome.refusal.detail);
  return { refund: await getRefund(desk, refund.id), atRest: outcome !== undefined };
}
