import { randomBytes } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import type { Locale } from '../../domain/fields.ts';
import type { Order } from '../../domain/order.ts';
import { ChangeRequest, type OrderChange } from '../../domain/order-change.ts';
import { notFound, Problem, parseInput } from '../../domain/problem.ts';
import type { ActorName } from '../../domain/staff.ts';
import { isInTime, parcelsUnderWay, requireSense } from '../../policies/order-changes.ts';
import { claimsOn } from '../../store/claims.ts';
import { findCustomer } from '../../store/customers.ts';
import { type Database, lockOrder } from '../../store/database.ts';
import {
  type Change,
  getChange,
  insertChange,
  listChanges,
  takeUnanswered,
  updateChange,
} from '../../store/order-changes.ts';
import { toJson } from '../../store/stored.ts';
import { ORDER_CHANGE_WORKFLOW } from '../../workflows/definitions.ts';
import type { Desk } from '../desk.ts';
import { inTime } from '../runs/delivery.ts';
import { ANSWER_WITHIN_MS, waitFor } from '../runs/waiting.ts';
import { auditChange, changeView, handToStaff, moveChange, notWithStaff, workOnChange } from './outcome.ts';

const MOST_ON_AN_ORDER = 50;

interface Asker {
  actor: ActorName;
  idempotencyKey?: string;
  /** The chat that is told an outcome which comes later. */
  conversationId?: string;
  locale?: Locale;
}

type Wish = Pick<Change, 'kind' | 'to' | 'shipments'>;

/** A hold and its release are one subject, on which the later request stands. */
const subjectOf = ({ kind }: Wish): string => (kind === 'release_hold' ? 'hold' : kind);
const asksFor = (change: Wish, { kind, to }: Wish): boolean =>
  change.kind === kind && isDeepStrictEqual(change.to, to && JSON.parse(toJson(to)));
const parcelsOf = ({ shipments }: Wish): string => toJson(shipments?.map(({ trackingNumber }) => trackingNumber) ?? []);

function requireOwnHold(earlier: Change[], orderId: string, actor: ActorName): void {
  const inForce = earlier.filter(
    (change) => subjectOf(change) === 'hold' && !['too_late', 'declined'].includes(change.state),
  );
  const lifted = inForce.findIndex(({ kind, state }) => kind === 'release_hold' && state === 'done');
  const holds = inForce.slice(0, lifted < 0 ? undefined : lifted).filter(({ kind }) => kind === 'hold');
  if (holds.length === 0) throw new Problem('wrong_state', `No hold was asked for on order ${orderId}`);
  if (actor.startsWith('customer:') && holds.some(({ requestedBy }) => requestedBy.startsWith('staff:')))
    throw new Problem('forbidden', `Staff put order ${orderId} on hold, and only the shop can lift that`);
}

/** The shop gets one request at a time on an order, so that they cannot overtake each other. */
function requireNoneUnderWay(earlier: Change[]): void {
  const busy = earlier.find(({ state }) => state === 'requested');
  if (busy) throw new Problem('wrong_state', `The shop has yet to answer ${busy.id} on this order; try again shortly`);
}

async function open(desk: Desk, tx: Database, order: Order, request: ChangeRequest, asker: Asker): Promise<Change> {
  const { orderId, customerId, kind, to, trackingNumber } = request;
  const { actor, idempotencyKey, conversationId } = asker;
  await lockOrder(tx, orderId);
  const earlier = await listChanges(tx, { orderId });
  const wish = { kind, to, shipments: kind === 'intercept' ? parcelsUnderWay(order, trackingNumber) : undefined };

  const keyed = earlier.find((change) => change.idempotencyKey === idempotencyKey);
  if (keyed && asksFor(keyed, wish)) return keyed;
  if (keyed)
    throw new Problem('idempotency_conflict', `This Idempotency-Key opened ${keyed.id} with a different request`);

  requireSense(order, await claimsOn(tx, orderId), request);
  const last = earlier.find((change) => subjectOf(change) === subjectOf(wish) && parcelsOf(change) === parcelsOf(wish));
  // A parcel is called back once; an address or a hold may have been changed at the shop since.
  const standing = kind === 'intercept' ? ['requested', 'with_staff', 'done'] : ['requested', 'with_staff'];
  if (last && asksFor(last, wish) && standing.includes(last.state)) return last;
  requireNoneUnderWay(earlier);
  if (kind === 'release_hold') requireOwnHold(earlier, orderId, actor);
  if (earlier.length >= MOST_ON_AN_ORDER)
    throw new Problem('too_large', `An order takes at most ${MOST_ON_AN_ORDER} requests for changes`);

  const id = `OC${randomBytes(8).toString('hex').toUpperCase()}`;
  const locale = asker.locale ?? (await findCustomer(tx, customerId))?.locale ?? desk.policy.shop.locale;
  const row = { id, orderId, customerId, requestedBy: actor, idempotencyKey, conversationId, locale };
  const change = await insertChange(tx, { ...row, ...wish });
  await auditChange(tx, change, actor);
  if (!isInTime(order, request)) return moveChange(desk, tx, change, { state: 'too_late' }, 'desk');
  // A new phone number alone does not take back a new street that staff have yet to enter.
  const isReplaced =
    last?.state === 'with_staff' && Object.entries(last.to ?? {}).every(([field]) => !isKept(field, to));
  if (isReplaced) await moveChange(desk, tx, last, { state: 'superseded' }, actor);
  // Redirecting the goods is how a stolen account is cashed in.
  const needsPerson = kind === 'change_address' && order.flags.includes('suspicious');
  return needsPerson ? handToStaff(desk, tx, change, 'task_if_suspicious') : change;
}

function isKept(field: string, to: Change['to']): boolean {
  return !to?.[field === 'name' || field === 'phone' ? field : 'address'];
}

async function startRun(desk: Desk, id: string): Promise<void> {
  await inTime(desk, () =>
    desk.temporal.workflow.start(ORDER_CHANGE_WORKFLOW, {
      workflowId: `order-change-${id}`,
      taskQueue: desk.taskQueue,
      args: [id],
      workflowIdConflictPolicy: 'USE_EXISTING',
      staticSummary: `Order change ${id}`,
    }),
  );
}

async function answerTo(desk: Desk, change: Change): Promise<OrderChange> {
  const { id } = change;
  if (change.state !== 'requested') return changeView(desk, change);
  const deadline = Date.now() + ANSWER_WITHIN_MS;
  await startRun(desk, id).catch(({ message: reason }: Error) =>
    desk.log.warn({ changeId: id, reason }, 'Temporal is unavailable; the sweep will start this'),
  );
  const answered = await waitFor(desk, id, deadline, async () => {
    const now = await getChange(desk.db, id);
    return now.state === 'requested' ? undefined : now;
  });
  const waiting = answered ?? (await updateChange(desk.db, id, 'requested', { followUp: true }));
  return changeView(desk, waiting ?? (await getChange(desk.db, id)));
}

/**
 * Asks the shop to change an order's address, hold it, let go of it or call its parcel back. It answers with the
 * outcome, or after 10 seconds with `requested`, and the work goes on.
 */
export async function requestOrderChange(desk: Desk, input: ChangeRequest, asker: Asker): Promise<OrderChange> {
  const request = parseInput(ChangeRequest, input);
  const order = await desk.providers.orderCheck.findOrder(request.orderId);
  if (order?.customerId !== request.customerId) throw notFound('order of this customer', request.orderId);
  return answerTo(desk, await desk.db.transaction().execute((tx) => open(desk, tx, order, request, asker)));
}

/** Sends a task to the shop again, under the same key. */
export async function retryOrderChange(desk: Desk, id: string, actor: ActorName): Promise<OrderChange> {
  const again = await workOnChange(desk, id, async (tx, change) => {
    if (change.state !== 'with_staff') throw await notWithStaff(tx, change);
    requireNoneUnderWay(await listChanges(tx, { orderId: change.orderId }));
    return moveChange(desk, tx, change, { state: 'requested' }, actor);
  });
  return answerTo(desk, again);
}

/** Starts the runs that never started, or that an operator ended. */
export async function sweepOrderChanges(desk: Desk): Promise<void> {
  for (const { id } of await takeUnanswered(desk.db, ANSWER_WITHIN_MS)) await startRun(desk, id);
}
