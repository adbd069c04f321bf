import type { Locale } from '../domain/fields.ts';
import { Payout } from '../domain/payout.ts';
import { canAmend, canStillDispute, canWithdraw, nextAlarm, type Refund } from '../domain/refund.ts';
import { isInstant } from '../domain/refund-state.ts';
import { RefundAction, type RefundView } from '../domain/refund-view.ts';
import { pickupFeeFor } from '../policies/by-customer.ts';
import type { Policy } from '../policies/policy.ts';
import { remedyOf } from '../policies/remedies/table.ts';
import { remedyAskedFor } from '../policies/requests.ts';
import { type PayoutRow, payoutsOf } from '../store/payouts.ts';
import { type Desk, policyOf } from './desk.ts';
import { freightBar } from './ledger/freight.ts';
import { expectedGoods } from './returns/instructions.ts';

export function workflowUrl(desk: Desk, workflowId: string): string | null {
  if (!desk.temporalUiUrl) return null;
  const path = ['namespaces', desk.temporal.options.namespace, 'workflows', workflowId]
    .map(encodeURIComponent)
    .join('/');
  return `${desk.temporalUiUrl.replace(/\/$/, '')}/${path}`;
}

function actionsOf(desk: Desk, refund: Refund): RefundAction[] {
  const { status, state } = refund;
  const disputable = canStillDispute(refund);
  const toPost = status === 'awaiting_return' && !state.trip.atDoor;
  const possible: Record<RefundAction, boolean> = {
    details: canAmend(refund),
    confirm: status === 'awaiting_confirmation',
    evidence: status === 'awaiting_evidence' || status === 'awaiting_approval',
    dispute: disputable || status === 'awaiting_confirmation' || status === 'rejected' || status === 'completed',
    withdraw: canWithdraw(refund),
    pickup: toPost && desk.providers.logistics?.pickups !== undefined,
    shipment: toPost || (status === 'awaiting_receipt' && !isInstant(state.trip)),
    freight_claim: freightBar(refund) === undefined,
  };
  return RefundAction.options.filter((action) => possible[action]);
}

function returnOf(policy: Policy, { state }: Refund): RefundView['return'] {
  const { quoted, trip } = state;
  if (!quoted || (!remedyOf(quoted.terms).goodsComeBack && !trip.received)) return null;
  const { booking } = trip;
  const pickup = trip.bookedFor ?? trip.pickup;
  const booked = booking &&
    pickup && {
      carrier: booking.carrier,
      trackingNumber: booking.trackingNumber,
      pickupCode: booking.pickupCode,
      date: pickup.date,
      from: pickup.from,
      to: pickup.to,
    };
  return {
    address: policy.shop.returnAddress,
    atDoor: trip.atDoor,
    expected: expectedGoods({ policy, quoted, state }),
    restOfParcel: quoted.restOfParcel,
    pickup: booked ?? null,
    pickupFee: quoted.claim.pickupFee || pickupFeeFor(policy, quoted),
    paidInAdvance: trip.advance === 'paid',
    debt: trip.debt ?? null,
    shipment: trip.shipment ?? null,
    received: trip.received,
    receipt: trip.receipt ?? null,
  };
}

function replacementOf({ state: { replacement, quoted } }: Refund): RefundView['replacement'] {
  if (!replacement.state) return null;
  return {
    state: replacement.state,
    lines: replacement.state === 'released' ? (quoted?.terms.outbound ?? []) : replacement.lines,
    shipment: quoted?.claim.sent?.shipment ?? null,
    balances: replacement.balances.map(({ method, amount, reference }) => ({ method, amount, reference })),
  };
}

function conditionsOf(
  desk: Desk,
  policy: Policy,
  { status, state: { quoted, trip } }: Refund,
  locale: Locale,
): string[] {
  if (!quoted?.terms.kind || trip.received || !status.startsWith('awaiting_')) return [];
  return remedyOf(quoted.terms).explain(
    { policy, locale, t: desk.messages.refund[locale] },
    quoted.order,
    quoted.terms,
  );
}

function toView(desk: Desk, refund: Refund, policy: Policy, payouts: readonly PayoutRow[]): RefundView {
  const { id, workflowId, status, customerId, orderId, conversationId, policyVersion, version, state } = refund;
  const { quoted, attention } = state;
  const { carrierCheck: _carrier, payoutCheck: _gateway, ...deadlines } = state.alarms;
  return {
    id,
    workflowId,
    workflowUrl: workflowUrl(desk, workflowId),
    status,
    customerId,
    orderId,
    conversationId,
    reason: state.request.reason ?? null,
    condition: state.request.condition ?? null,
    remedy: remedyAskedFor(state.request, quoted?.order),
    share: state.request.share ?? null,
    requestedLines: state.request.lines ?? null,
    quote: quoted ? { id: quoted.id, ...quoted.terms } : null,
    conditions: { zh: conditionsOf(desk, policy, refund, 'zh'), en: conditionsOf(desk, policy, refund, 'en') },
    reply: state.reply,
    locale: state.locale,
    asking: state.intake.asked,
    actions: actionsOf(desk, refund),
    deadline: nextAlarm(deadlines) ?? null,
    counterOffer: quoted?.countered ?? false,
    decisions: state.review.decisions,
    evidenceIds: state.review.evidenceIds,
    return: returnOf(policy, refund),
    replacement: replacementOf(refund),
    freightClaim: state.ledger.freightClaim ?? null,
    payouts: payouts.map((payout) => Payout.parse(payout)),
    attention: attention
      ? { cause: attention.cause, code: attention.code, ticketId: attention.ticketId, since: attention.since }
      : null,
    hold: state.ledger.heldSince ? { reason: 'chargeback', since: state.ledger.heldSince } : null,
    sandbox:
      payouts.length > 0
        ? payouts.some(({ provider }) => provider === 'sandbox')
        : desk.providers.sandboxed.includes('payments'),
    policyVersion,
    version,
    statusSince: refund.statusSince.toISOString(),
    createdAt: refund.createdAt.toISOString(),
    updatedAt: refund.updatedAt.toISOString(),
  };
}

export async function viewsOf(desk: Desk, refunds: readonly Refund[]): Promise<RefundView[]> {
  const paying = refunds.filter(({ state }) => state.ledger.hasPayouts).map(({ id }) => id);
  const payouts = await payoutsOf(desk.db, paying);
  const views: RefundView[] = [];
  for (const refund of refunds) {
    const own = payouts.filter(({ refundId }) => refundId === refund.id);
    views.push(toView(desk, refund, await policyOf(desk, refund), own));
  }
  return views;
}

export async function viewOf(desk: Desk, refund: Refund): Promise<RefundView> {
  const payouts = await payoutsOf(desk.db, refund.state.ledger.hasPayouts ? [refund.id] : []);
  return toView(desk, refund, await policyOf(desk, refund), payouts);
}
