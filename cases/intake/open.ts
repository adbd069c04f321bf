import { createHash, randomInt } from 'node:crypto';
import { DateTime } from 'luxon';
import type { Amendment } from '../../domain/command.ts';
import type { Locale } from '../../domain/fields.ts';
import { detectLocale } from '../../domain/language.ts';
import { Problem } from '../../domain/problem.ts';
import type { Refund } from '../../domain/refund.ts';
import { RefundState } from '../../domain/refund-state.ts';
import type { RefundRequest } from '../../domain/request.ts';
import type { ActorName } from '../../domain/staff.ts';
import { requireSense } from '../../policies/requests.ts';
import { appendAudit } from '../../store/audit.ts';
import { findCustomer } from '../../store/customers.ts';
import { keepOnGuestsOrder } from '../../store/guests.ts';
import { findByOrigin, insertRefund } from '../../store/refunds.ts';
import { addToThread } from '../../store/thread.ts';
import type { Desk } from '../desk.ts';

/** No I, L, O or U, so that an id can be read out over the phone. */
const ALPHABET = '0123456789ABCDEFGHJKMNPQRSTVWXYZ';

/** Random rather than counted: payout keys are made from it, and a gateway remembers keys longer than a database. */
function newRefundId(desk: Desk): string {
  const day = DateTime.now().setZone(desk.policy.shop.timeZone).toFormat('yyMMdd');
  return `RF${day}${Array.from({ length: 10 }, () => ALPHABET[randomInt(ALPHABET.length)]).join('')}`;
}

export interface Opening {
  request: RefundRequest;
  actor: ActorName;
  idempotencyKey?: string;
  /** Given when a backend started the workflow itself. */
  workflowId?: string;
  conversationId?: string;
  locale?: Locale;
  /** What the customer's words left open. */
  unclear?: Pick<Amendment, 'amongOrders' | 'amongLines'>;
}

/** A request that 0.1.0 could have taken has the hash that it was stored with then. */
function hashOf(request: RefundRequest): string {
  const { customerId, orderId, reason, lines, condition, message, remedy, share, amount, covers } = request;
  const unlessEmpty = (...values: unknown[]): unknown[] => (values.some(Boolean) ? values : []);
  const counts = lines?.map(({ lineId, quantity, forSku, heldSku }) => [
    lineId,
    quantity,
    ...unlessEmpty(forSku, heldSku),
  ]);
  return createHash('sha256')
    .update(
      JSON.stringify([
        customerId,
        orderId,
        reason,
        counts,
        condition,
        message,
        ...unlessEmpty(remedy, share, amount, covers),
      ]),
    )
    .digest('hex');
}

/** The refund that an earlier request with the same key or workflow id opened. */
export async function findOpened(
  desk: Desk,
  { request, idempotencyKey, workflowId }: Opening,
): Promise<Refund | undefined> {
  const origin = workflowId ? { workflowId } : idempotencyKey && { customerId: request.customerId, idempotencyKey };
  const earlier = origin && (await findByOrigin(desk.db, origin));
  if (!earlier) return undefined;
  if (earlier.requestHash === hashOf(request)) return earlier.refund;
  const key = workflowId ? 'workflow id' : 'Idempotency-Key';
  throw new Problem('idempotency_conflict', `This ${key} opened refund ${earlier.refund.id} with a different request`);
}

async function draft(desk: Desk, opening: Opening): Promise<Refund> {
  const { customerId, message, ...request } = opening.request;
  const id = /^refund-([A-Za-z0-9-]{1,40})$/.exec(opening.workflowId ?? '')?.[1] ?? newRefundId(desk);
  const locale =
    opening.locale ??
    detectLocale(message ?? '') ??
    (await findCustomer(desk.db, customerId))?.locale ??
    desk.policy.shop.locale;
  const { amongOrders, amongLines } = opening.unclear ?? {};
  const now = new Date();
  return {
    id,
    workflowId: opening.workflowId ?? `refund-${id}`,
    runId: null,
    version: 0,
    customerId,
    orderId: null,
    conversationId: opening.conversationId ?? null,
    openedBy: opening.actor,
    policyVersion: desk.policy.version,
    status: 'collecting',
    statusSince: now,
    createdAt: now,
    updatedAt: now,
    state: RefundState.parse({
      step: message ? 'understand' : 'quote',
      locale,
      request,
      intake: {
        unread: message && { text: message, first: true },
        listedOrders: amongOrders,
        listedLines: amongLines,
        itemsUnclear: amongLines !== undefined,
      },
    }),
  };
}

/** Writes the refund's row, once for each idempotency key. It does not start the workflow. */
export async function openRefund(desk: Desk, opening: Opening): Promise<Refund> {
  const { request, actor, idempotencyKey = null } = opening;
  requireSense(desk.policy, request);
  const refund = await draft(desk, opening);
  const inserted = await desk.db.transaction().execute(async (tx) => {
    if (!(await insertRefund(tx, refund, { idempotencyKey, requestHash: hashOf(request) }))) return false;
    await keepOnGuestsOrder(tx, refund.id, true);
    await addToThread(tx, refund.id, request.message ? [{ author: 'customer', text: request.message }] : []);
    await appendAudit(tx, [
      { refundId: refund.id, actor, event: 'opened', data: { policyVersion: refund.policyVersion } },
    ]);
    return true;
  });
  const opened = inserted ? refund : await findOpened(desk, opening);
  if (!opened) throw new Problem('idempotency_conflict', `There is a refund ${refund.id} already`);
  return opened;
}
