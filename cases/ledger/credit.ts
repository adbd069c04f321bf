import { randomBytes } from 'node:crypto';
import { formatMoney } from '../../domain/money.ts';
import type { Order } from '../../domain/order.ts';
import { notFound } from '../../domain/problem.ts';
import type { Refund } from '../../domain/refund.ts';
import type { Quoted } from '../../domain/refund-state.ts';
import { doubtsAboutOrder } from '../../policies/doubts.ts';
import { toMs } from '../../policies/policy.ts';
import { creditFor, isOpenToAlternatives } from '../../policies/store-credit.ts';
import { claimsOn } from '../../store/claims.ts';
import { type Credit, creditsOf, insertCredit, lockCredits, moveCredit } from '../../store/credits.ts';
import type { Database } from '../../store/database.ts';
import type { PayoutRow } from '../../store/payouts.ts';
import { resolveRefundTickets } from '../../store/tickets.ts';
import type { Desk } from '../desk.ts';
import type { LockedRefund } from '../locked-refund.ts';
import { getRefund } from '../work.ts';
import { book } from './booking.ts';
import type { Due } from './due.ts';

/** The refusal that a refund stands at, if store credit or an exchange may follow it. */
export function remediableRefusal({ status, state: { quoted } }: Refund): Quoted | undefined {
  return status === 'refused' && quoted && isOpenToAlternatives(quoted.terms) ? quoted : undefined;
}

/** Take the customer's lock first, so that two refunds cannot both spend what is left of the cap. */
async function amountOn(
  desk: Desk,
  tx: Database,
  refund: Refund,
  order: Order,
  credits: readonly Credit[],
): Promise<number> {
  if (order.customerId !== refund.customerId) return 0;
  const others = (await claimsOn(tx, order.id)).filter(({ refundId }) => refundId !== refund.id);
  return creditFor(desk.policy, { order, lines: refund.state.request.lines, others, credits, now: new Date() });
}

/** Offers store credit for a refusal. An order gets it once, so this may be the credit that it has had. */
export async function offerCredit(desk: Desk, refundId: string): Promise<Credit | undefined> {
  const refund = await getRefund(desk, refundId);
  const { customerId } = refund;
  const order = remediableRefusal(refund)?.order;
  if (!order) return undefined;
  return desk.db.transaction().execute(async (tx) => {
    await lockCredits(tx, customerId);
    const credits = await creditsOf(tx, customerId);
    const earlier = credits.find(({ orderId, status }) => orderId === order.id && status !== 'lapsed');
    const amount = await amountOn(desk, tx, refund, order, credits);
    if (earlier && (earlier.status !== 'offered' || (earlier.amount === amount && earlier.refundId === refundId)))
      return earlier;
    if (earlier) await moveCredit(tx, earlier, { status: 'lapsed' });
    if (amount === 0) return undefined;
    const id = `CR${randomBytes(10).toString('hex').toUpperCase()}`;
    const offer = { id, customerId, orderId: order.id, refundId, amount, currency: order.currency };
    return insertCredit(tx, { ...offer, offeredAt: new Date() });
  });
}

async function ownCredit(
  { tx, refund }: LockedRefund,
  id: string | undefined,
): Promise<{ credit: Credit; rest: Credit[] }> {
  await lockCredits(tx, refund.customerId);
  const credits = await creditsOf(tx, refund.customerId);
  const credit = credits.find((each) => each.id === id && each.refundId === refund.id);
  if (!credit) throw notFound('offer', id ?? '');
  return { credit, rest: credits.filter((each) => each !== credit) };
}

/** The customer's yes to an offer. Whether it still stands is for the door to say. */
export async function acceptCredit(locked: LockedRefund, offerId: string): Promise<void> {
  const { credit } = await ownCredit(locked, offerId);
  const { ledger, attention } = locked.state;
  if (ledger.creditId === offerId || (credit.status !== 'offered' && credit.status !== 'accepted')) return;
  if (attention) throw locked.wrongState('accept store credit');
  if (credit.status === 'offered' && remediableRefusal(locked.refund)?.order.id !== credit.orderId)
    return void (await moveCredit(locked.tx, credit, { status: 'lapsed' }));
  ledger.creditId = offerId;
  locked.callFor('reread_order');
}

function isInTime({ desk, now }: LockedRefund, { offeredAt }: Credit): boolean {
  return now.getTime() - offeredAt.getTime() < toMs(desk.policy.deadlines.dispute);
}

/** A yes that came in time does not lapse while the door is shut. */
export async function keepCredit(locked: LockedRefund): Promise<void> {
  const { creditId } = locked.state.ledger;
  const credit = creditId && (await ownCredit(locked, creditId)).credit;
  if (credit && credit.status === 'offered' && isInTime(locked, credit))
    await moveCredit(locked.tx, credit, { status: 'accepted', acceptedAt: locked.now });
}

export const creditDue: Due = {
  purpose: 'credit',
  isUnbooked: ({ state: { ledger } }, payouts) =>
    ledger.creditId !== undefined && !payouts.some(({ id }) => id === ledger.creditId),

  async objection(locked, { order, parcels }) {
    const { desk, tx, refund, policy, state, now } = locked;
    const { quoted } = state;
    const { credit, rest } = await ownCredit(locked, state.ledger.creditId);
    const stands =
      (isInTime(locked, credit) || credit.status !== 'offered') &&
      !(quoted && doubtsAboutOrder({ policy, quoted, state, order, parcels, now }).length > 0) &&
      (await amountOn(desk, tx, refund, order, rest)) >= credit.amount;
    if (stands) return undefined;
    return async () => {
      state.ledger.creditId = undefined;
      await moveCredit(tx, credit, { status: 'lapsed', acceptedAt: null });
      locked.audit('credit_lapsed', { key: credit.id });
      if (credit.status === 'with_staff') locked.say(locked.t('credit_withheld'));
      // So that the same offer is not made again.
      if (quoted && refund.status === 'refused') quoted.order = order;
    };
  },

  async book(locked, facts) {
    const { credit } = await ownCredit(locked, locked.state.ledger.creditId);
    const { id, orderId, amount, currency } = credit;
    await book(locked, facts, [{ id, purpose: 'credit', paymentId: id, method: 'store_credit', amount }]);
    await moveCredit(locked.tx, credit, { status: 'accepted', acceptedAt: credit.acceptedAt ?? locked.now });
    locked.audit('credit_accepted', { key: id, orderId, amount, currency });
  },
};

/** Has the offer say what became of its payout. */
export async function followCredit(locked: LockedRefund, payouts: readonly PayoutRow[]): Promise<void> {
  const { tx, state } = locked;
  const payout = payouts.find(({ id }) => id === state.ledger.creditId);
  if (payout?.state !== 'paid' && payout?.state !== 'manual') return;
  const { credit } = await ownCredit(locked, payout.id);
  const { id: key, orderId, amount, currency } = credit;
  if (payout.state === 'manual') {
    const ticketId = await locked.ticket('store_credit', { key, payoutId: key, amount, currency });
    await moveCredit(tx, credit, { status: 'with_staff', ticketId });
  } else if (credit.status !== 'booked') {
    await moveCredit(tx, credit, { status: 'booked' });
    await resolveRefundTickets(tx, credit.refundId, ['store_credit']);
    locked.audit('credit_booked', { key, orderId, amount, currency });
    // Otherwise the chat, which is waiting for this, says so.
    if (credit.status === 'with_staff') locked.say(locked.t('credit_added', { amount: formatMoney(amount, currency) }));
  }
}
