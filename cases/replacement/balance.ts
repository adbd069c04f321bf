import type { Balance, RefundState } from '../../domain/refund-state.ts';
import { daysOf } from '../../policies/explain.ts';
import { bookAgainstPayment } from '../../store/claims.ts';
import type { PayoutRow } from '../../store/payouts.ts';
import { schedule } from '../attention.ts';
import { book } from '../ledger/booking.ts';
import type { Due } from '../ledger/due.ts';
import type { LockedRefund } from '../locked-refund.ts';
import { notify } from '../notices.ts';

/** Of the balance that stands, all but `keep` is to go back. */
export function giveBackBalance(locked: LockedRefund, keep = 0): void {
  const standing = locked.state.replacement.balances.find(({ back }) => back === 0);
  if (standing) standing.back = Math.max(0, standing.amount - keep);
}

function owed({ replacement }: RefundState, payouts: readonly PayoutRow[]): Balance[] {
  return replacement.balances.filter(
    ({ id, back }) => back > 0 && !payouts.some(({ purpose, paymentId }) => purpose === 'balance' && paymentId === id),
  );
}

/** Calls for the door if a balance is to go back. Any other way to the door serves as well. */
export function seeToBalances(locked: LockedRefund): void {
  if (locked.state.replacement.balances.some(({ back }) => back > 0)) schedule(locked, 'reread_order');
}

/** A difference that has grown since it was paid goes back, and is asked for whole. */
export function awaitPayment(locked: LockedRefund): Promise<void> {
  const { policy, quoted, state, t } = locked;
  const due = { amount: locked.money(quoted.terms.due), days: String(daysOf(policy, 'balance')) };
  giveBackBalance(locked);
  seeToBalances(locked);
  state.replacement.due = quoted.terms.due;
  locked.move('awaiting_payment');
  locked.setAlarm('balance');
  locked.audit('balance_requested', { due: quoted.terms.due, currency: quoted.terms.currency });
  locked.say(t('ask_balance', due));
  return notify(locked, 'balance_due', due);
}

/** A balance that bought nothing is the customer's own money, so nothing about the order speaks against it. */
export const balanceDue: Due = {
  purpose: 'balance',
  isUnbooked: ({ state }, payouts) => owed(state, payouts).length > 0,
  objection: async () => undefined,

  async book(locked, facts) {
    const { refund, state, tx, t } = locked;
    for (const balance of owed(state, facts.payouts)) {
      const { id: paymentId, method, back: amount, reference: paymentReference, amount: paymentAmount } = balance;
      await bookAgainstPayment(tx, facts.order.id, balance, amount);
      const id = `${refund.id}-B${state.replacement.balances.indexOf(balance) + 1}`;
      const [payout] = await book(locked, facts, [
        { id, purpose: 'balance', paymentId, method, amount, paymentReference, paymentAmount },
      ]);
      locked.audit('balance_returned', { payoutId: id, amount });
      const news = t('balance_back', { amount: locked.money(amount) });
      // What the customer was last told still stands.
      locked.say(...(locked.said.length === 0 ? [state.reply] : []), news);
      if (payout?.state === 'manual') await locked.ticket('balance_payout', { payoutId: id, amount }, { part: id });
    }
  },
};
