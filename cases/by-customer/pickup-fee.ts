import type { PickupRequest } from '../../domain/parcel.ts';
import { Problem } from '../../domain/problem.ts';
import { pickupFeeFor } from '../../policies/by-customer.ts';
import { priceAgain } from '../../policies/revisions.ts';
import { reviseClaim } from '../../store/claims.ts';
import type { LockedRefund } from '../locked-refund.ts';

export function requireAgreedFee(locked: LockedRefund, { agreedFee = 0 }: PickupRequest): void {
  const fee = pickupFeeFor(locked.policy, locked.quoted);
  if (agreedFee >= fee) return;
  throw new Problem(
    'invalid_request',
    `agreedFee: a pickup takes ${locked.money(fee)} off this refund. Send return.pickupFee as agreedFee once the customer agrees`,
  );
}

/** The fee stands for as long as a courier is booked. Agreeing to it was the customer's yes to the lower amount. */
export async function followPickupFee(locked: LockedRefund): Promise<void> {
  const { policy, quoted, state, tx, refund } = locked;
  const { trip, consent } = state;
  const fee = trip.booking ? Math.min(pickupFeeFor(policy, quoted), trip.pickup?.agreedFee ?? 0) : 0;
  const more = fee - (quoted.claim.pickupFee ?? 0);
  if (more === 0 || quoted.claim.paying) return;

  const { total, cash, outcome, reasons } = quoted.terms;
  const offer = { terms: { ...quoted.terms, total: total - more }, claim: { ...quoted.claim, pickupFee: fee } };
  const { terms, claim } = priceAgain({ ...(await locked.standing()), offer }, quoted.countered);
  state.quoted = { ...quoted, claim, terms: { ...terms, outcome, reasons } };
  await reviseClaim(tx, refund.id, claim);
  consent.agreed &&= {
    ...consent.agreed,
    total: Math.min(consent.agreed.total, total - more),
    cash: Math.min(consent.agreed.cash, cash - more),
  };
  locked.audit('pickup_fee_set', { amount: fee, total: terms.total });
  const amount = locked.money(terms.total);
  locked.say(
    fee > 0
      ? locked.t('pickup_fee_taken', { fee: locked.money(fee), amount })
      : locked.t('pickup_fee_dropped', { amount }),
  );
}
