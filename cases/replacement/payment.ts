import { balanceIdOf } from '../../domain/claim.ts';
import type { CommandBody } from '../../domain/command.ts';
import { Problem } from '../../domain/problem.ts';
import { stageOf } from '../../domain/refund.ts';
import { reviseClaim } from '../../store/claims.ts';
import { resume } from '../attention.ts';
import type { LockedRefund } from '../locked-refund.ts';
import { proceed } from '../proceed.ts';
import { seeToBalances } from './balance.ts';

const MOST_BALANCES = 10;

/** Without its reference, a real gateway would take the refund from the order's own payment, or refuse it. */
function wayBack(
  { desk }: LockedRefund,
  { method, reference }: CommandBody<'balance'>,
): CommandBody<'balance'>['method'] {
  const needsReference = method !== 'points' && method !== 'store_credit';
  return needsReference && !reference && desk.providers.payouts[method]?.name !== 'sandbox' ? 'manual' : method;
}

/** The shop's checkout has collected the difference. One that comes late, or twice, goes back. */
export async function takeBalance(locked: LockedRefund, paid: CommandBody<'balance'>): Promise<void> {
  const { refund, state, tx } = locked;
  const { due, balances } = state.replacement;
  const { amount, reference } = paid;
  if (due === undefined) throw locked.wrongState('record a balance that was not asked for');
  const awaited = stageOf(refund) === 'awaiting_payment';
  // Only a new reference tells a second payment from the same one reported again.
  const repeated = reference ? balances.find((each) => each.reference === reference) : !awaited && balances.at(-1);
  if (repeated && repeated.amount === amount) return;
  if (amount !== due)
    throw new Problem('invalid_request', `amount: must be ${due} (${locked.money(due)}), the difference that is due`);
  if (repeated || (reference && locked.quoted.order.payments.some((payment) => payment.reference === reference)))
    throw new Problem('invalid_request', 'reference: is that of another payment');
  if (balances.length >= MOST_BALANCES) throw new Problem('too_large', `An exchange takes ${MOST_BALANCES} balances`);

  const balance = { id: balanceIdOf(refund.id, balances.length + 1), method: wayBack(locked, paid), amount, reference };
  balances.push({ ...balance, back: awaited ? 0 : amount });
  locked.audit('balance_received', { ...paid, currency: locked.quoted.terms.currency, awaited });
  if (!awaited) return seeToBalances(locked);

  await resume(locked, { quietly: true });
  locked.quoted.claim.balance = balance;
  await reviseClaim(tx, refund.id, locked.quoted.claim);
  locked.say(locked.t('balance_received', { amount: locked.money(amount) }));
  await proceed(locked);
}
