import { type Desk, policyAt } from '../../cases/desk.ts';
import { expectedGoods } from '../../cases/returns/instructions.ts';
import { viewOf } from '../../cases/view.ts';
import { getRefund } from '../../cases/work.ts';
import { MAX_AMOUNT } from '../../domain/money.ts';
import type { Refund } from '../../domain/refund.ts';
import type { StaffMember } from '../../domain/staff.ts';
import { priceOrder, worthOf } from '../../policies/amounts.ts';
import { atStake } from '../../policies/offer.ts';
import type { Policy } from '../../policies/policy.ts';
import { limitCovers } from '../../policies/review.ts';
import { counterWithin } from '../../policies/revisions.ts';
import { without } from '../../policies/units.ts';
import { claimsOn } from '../../store/claims.ts';
import { freightQueue, type Provenance, reviewQueue } from '../../store/queues.ts';
import { searchRefunds } from '../../store/search.ts';
import { threadOf } from '../../store/thread.ts';
import { listTickets } from '../../store/tickets.ts';
import type { DecisionBar, QueuedFreightClaim, Review, ReviewQueue } from '../../store/views/queues.ts';
import { knownCustomer } from './customers.ts';

const EARLIER_REFUNDS = 20;

/** A forecast for the page. The decision itself is judged again when it is made. */
async function barTo(
  desk: Desk,
  member: StaffMember | undefined,
  { openedBy, proxies, policyVersion, currency }: Provenance & { currency?: string | null },
  amount: number,
): Promise<DecisionBar | null> {
  if (!member) return null;
  if (member.role !== 'supervisor') return 'not_supervisor';
  if (openedBy === `staff:${member.id}`) return 'opened_it';
  if (proxies.includes(`staff:${member.id}`)) return 'acted_for_customer';
  const policy = await policyAt(desk, policyVersion);
  return limitCovers(policy, member.approvalLimit, amount, currency ?? policy.shop.currency) ? null : 'over_limit';
}

export async function reviewsFor(desk: Desk, member: StaffMember | undefined, limit: number): Promise<ReviewQueue> {
  const { items: rows, total } = await reviewQueue(desk.db, limit);
  const items: ReviewQueue['items'] = [];
  for (const row of rows) {
    // A row has the money alone, and a limit also counts goods that go out.
    const replaces = member?.approvalLimit != null && (row.kind === 'exchange' || row.kind === 'reship');
    const terms = replaces ? (await getRefund(desk, row.id)).state.quoted?.terms : undefined;
    items.push({ ...row, cannotDecide: await barTo(desk, member, row, terms ? atStake(terms) : (row.total ?? 0)) });
  }
  return { items, total };
}

export async function freightClaimsFor(
  desk: Desk,
  member: StaffMember | undefined,
  limit: number,
): Promise<QueuedFreightClaim[]> {
  const items: QueuedFreightClaim[] = [];
  for (const row of await freightQueue(desk.db, limit))
    items.push({ ...row, cannotDecide: await barTo(desk, member, row, row.amount) });
  return items;
}

function inspectionOf(policy: Policy, { state }: Refund): Review['inspection'] {
  const { quoted, trip } = state;
  if (!quoted || trip.receipt?.ok !== false) return null;
  const { note, lines: counted } = trip.receipt;
  const lines = expectedGoods({ policy, quoted, state }).map((line) => ({
    ...line,
    arrived: counted ? (counted.find(({ lineId }) => lineId === line.lineId)?.quantity ?? 0) : null,
  }));
  if (!counted) return { note, lines, arrivedValue: null };
  return { note, lines, arrivedValue: worthOf(priceOrder(quoted.order), without(quoted.claim.units, trip.missing)) };
}

/** The units and any shipping still unrefunded, as far as the order's payments have that much left. */
async function maxCounterOf(desk: Desk, policy: Policy, { id, status, state }: Refund): Promise<number | null> {
  if (status !== 'awaiting_approval' || !state.quoted) return null;
  const { order, terms, claim } = state.quoted;
  const others = (await claimsOn(desk.db, order.id)).filter(({ refundId }) => refundId !== id);
  const most = { amount: MAX_AMOUNT, missing: state.trip.missing };
  return counterWithin({ policy, order, offer: { terms, claim }, others }, most).terms.total;
}

export async function reviewOf(desk: Desk, refund: Refund, member: StaffMember | undefined): Promise<Review> {
  const { id, customerId, state } = refund;
  const {
    quoted,
    ledger: { freightClaim },
  } = state;
  const policy = await policyAt(desk, refund.policyVersion);
  const [view, customer, thread, refunds, tickets, maxCounter] = await Promise.all([
    viewOf(desk, refund),
    knownCustomer(desk, customerId),
    threadOf(desk.db, id),
    searchRefunds(desk.db, { customerId, limit: EARLIER_REFUNDS + 1 }),
    listTickets(desk.db, { refundId: id, limit: 50 }),
    maxCounterOf(desk, policy, refund),
  ]);
  const onlyFreight = refund.status !== 'awaiting_approval' && freightClaim?.state === 'awaiting_approval';
  const amount = onlyFreight ? freightClaim.amount : quoted ? atStake(quoted.terms) : 0;
  const provenance = { ...refund, proxies: state.review.proxies, currency: quoted?.terms.currency };
  const drawnOn = quoted?.order.payments.filter(({ id }) =>
    quoted.terms.payments.some(({ paymentId }) => paymentId === id),
  );
  return {
    refund: view,
    order: quoted?.order ?? null,
    customer,
    openedBy: refund.openedBy,
    thread: thread.map((entry) => ({ ...entry, createdAt: entry.createdAt.toISOString() })),
    inspection: inspectionOf(policy, refund),
    doubts: quoted?.doubts ?? [],
    maxCounter,
    cannotDecide: await barTo(desk, member, provenance, amount),
    cannotDecideFreight: await barTo(desk, member, provenance, freightClaim?.amount ?? 0),
    paidByHand: drawnOn?.some(({ method }) => !desk.providers.payouts[method]) ?? false,
    earlierRefunds: refunds.items.filter((other) => other.id !== id).slice(0, EARLIER_REFUNDS),
    tickets: tickets.items,
  };
}
