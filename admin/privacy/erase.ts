import type { Erasure } from '../../domain/account.ts';
import type { CustomerDetails } from '../../domain/customer.ts';
import { Problem } from '../../domain/problem.ts';
import { isLive, type Refund } from '../../domain/refund.ts';
import type { RefundState } from '../../domain/refund-state.ts';
import type { ActorName } from '../../domain/staff.ts';
import { endedUnpaid, isSettled } from '../../domain/status.ts';
import { Waybill } from '../../domain/waybill.ts';
import { appendAudit } from '../../store/audit.ts';
import { creditIsOwed } from '../../store/compensation.ts';
import { eraseConversations } from '../../store/conversations.ts';
import { findCustomer } from '../../store/customers.ts';
import type { Database } from '../../store/database.ts';
import {
  ERASED,
  eraseContact,
  eraseRefundRecords,
  eraseTickets,
  eraseTraces,
  eraseUnreadable,
  lockRefundsOf,
  orderIdsOf,
  withWorkOutstanding,
} from '../../store/erasure.ts';
import { eraseMentions, type Marks } from '../../store/erasure-mentions.ts';
import { eraseChanges, listChanges } from '../../store/order-changes.ts';
import { updateRefund } from '../../store/refunds.ts';

function whyStillNeeded(refund: Refund, hasWork: boolean): string | undefined {
  const { status, state } = refund;
  if (!isSettled(status)) return `is ${status}`;
  if (state.alarms.dispute) return `can be disputed until ${state.alarms.dispute}`;
  if (state.ledger.freightClaim?.state === 'awaiting_approval' && !endedUnpaid(status))
    return 'has a freight claim under review';
  return hasWork || isLive(refund) ? 'has a payout, notice or command outstanding' : undefined;
}

/** What is left says what was owed, decided and paid, and nothing that anyone wrote or where they live. */
function withoutWords({ state, orderId }: Refund): RefundState {
  const { receipt, booking, shipment } = state.trip;
  // The number stays so that it cannot be used again, unless 0.1.0 took words for one.
  const trackingNumber = Waybill.shape.trackingNumber.safeParse(shipment?.trackingNumber).data ?? ERASED;
  return {
    ...state,
    reply: '',
    request: { ...state.request, orderId: orderId ?? undefined },
    intake: { ...state.intake, unread: undefined, mentions: [] },
    lookup: undefined,
    review: {
      ...state.review,
      evidenceIds: [],
      decisions: state.review.decisions.map(({ note: _note, ...decision }) => decision),
    },
    trip: {
      ...state.trip,
      pickup: undefined,
      shipment: shipment && { carrier: ERASED, trackingNumber },
      booking: booking && { ...booking, pickupCode: undefined },
      receipt: receipt && (receipt.ok ? { ok: true } : { ...receipt, note: ERASED }),
    },
  };
}

async function marksOf(tx: Database, id: string, refunds: readonly Refund[], atShop?: CustomerDetails): Promise<Marks> {
  const records = [await findCustomer(tx, id), atShop].filter((record) => record !== undefined);
  const moves = (await listChanges(tx, { customerId: id })).flatMap(({ to }) => to ?? []);
  const pickups = [...refunds.flatMap(({ state }) => state.trip.pickup ?? []), ...moves];
  return {
    names: [...records, ...pickups].flatMap(({ name }) => name ?? []),
    phones: [...records, ...pickups].flatMap(({ phone }) => phone ?? []),
    addresses: [...records.flatMap(({ email }) => email ?? []), ...pickups.flatMap(({ address }) => address ?? [])],
    ids: [id, ...(await orderIdsOf(tx, id)), ...refunds.flatMap((refund) => [refund.id, refund.orderId ?? refund.id])],
  };
}

/** All or nothing. Orders, claims, payouts and the audit trail stay: they are the shop's books. */
export function eraseCustomer(
  db: Database,
  customerId: string,
  actor: ActorName,
  atShop?: CustomerDetails,
): Promise<Erasure> {
  return db.transaction().execute(async (tx) => {
    const refunds = await lockRefundsOf(tx, customerId);
    const ids = refunds.map(({ id }) => id);
    const outstanding = await withWorkOutstanding(tx, ids);
    const live = refunds.flatMap((refund) => {
      const why = whyStillNeeded(refund, outstanding.has(refund.id));
      return why ? [{ id: refund.id, why }] : [];
    });
    if (live.length > 0) {
      const reasons = live.map(({ id, why }) => `refund ${id} ${why}`).join('; ');
      throw new Problem('wrong_state', `Cannot erase "${customerId}" yet: ${reasons}`, {
        refundIds: live.map(({ id }) => id),
      });
    }

    if (await creditIsOwed(tx, customerId))
      throw new Problem(
        'wrong_state',
        `Cannot erase "${customerId}" yet: store credit that they accepted is still to be added`,
      );

    const change = (await listChanges(tx, { customerId })).find(({ state }) =>
      ['requested', 'with_staff'].includes(state),
    );
    if (change)
      throw new Problem(
        'wrong_state',
        `Cannot erase "${customerId}" yet: order change ${change.id} is ${change.state}`,
      );

    await eraseConversations(tx, customerId);
    await eraseTraces(tx, customerId);
    await eraseUnreadable(tx, customerId, ids);
    for (const refund of refunds) {
      const change = { conversationId: null, version: refund.version + 1, updatedAt: new Date() };
      await updateRefund(tx, { ...refund, ...change, state: withoutWords(refund) });
    }
    await eraseRefundRecords(tx, customerId);
    await eraseTickets(tx, customerId);
    await eraseMentions(tx, await marksOf(tx, customerId, refunds, atShop));
    await eraseChanges(tx, customerId);
    await eraseContact(tx, customerId);
    const erasure = { customerId, refunds: refunds.length };
    await appendAudit(tx, [{ refundId: null, actor, event: 'customer_erased', data: erasure }]);
    return erasure;
  });
}
