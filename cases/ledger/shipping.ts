import { sumBy } from '../../domain/money.ts';
import { shippingPaid } from '../../domain/order.ts';
import { isBooked } from '../../domain/refund.ts';
import { doubtsAboutOrder, exceedsPayments } from '../../policies/doubts.ts';
import { withParts, withShipping } from '../../policies/revisions.ts';
import { reviseClaim } from '../../store/claims.ts';
import { schedule } from '../attention.ts';
import type { LockedRefund } from '../locked-refund.ts';
import { book, drawOnPayments, isUnpaid, partsOf } from './booking.ts';
import type { Due } from './due.ts';

/** The refund that held the order's shipping has let it go, and this one, paid already, may qualify for it. */
export function inheritShipping(locked: LockedRefund): void {
  if (!isBooked(locked.refund) || locked.quoted.claim.shipping >= shippingPaid(locked.quoted.order)) return;
  locked.state.ledger.shippingDue = true;
  schedule(locked, 'reread_order');
}

/** Nobody confirmed or approved it, so on an order that has changed it is left to a person. */
export const shippingDue: Due = {
  purpose: 'shipping',
  isUnbooked: ({ state }) => state.ledger.shippingDue,

  async objection(locked, { order, parcels, payouts }) {
    const { policy, quoted, state, now } = locked;
    const own = payouts.filter(({ purpose }) => purpose === 'shipping');
    const others = await locked.otherClaims(order.id);
    if (
      isBooked(locked.refund) &&
      doubtsAboutOrder({ policy, quoted, state, order, parcels, now }).length === 0 &&
      !exceedsPayments(order, quoted.claim, others, own.filter(isUnpaid))
    )
      return undefined;

    return async (withheld) => {
      state.ledger.shippingDue = false;
      if (!isBooked(locked.refund)) return;
      await locked.ticket('shipping_withheld', { amount: shippingPaid(quoted.order) });
      if (withheld.length === 0) return;
      const shipping = Math.max(0, quoted.claim.shipping - sumBy(withheld, ({ amount }) => amount));
      state.quoted = {
        ...quoted,
        ...withParts(quoted.order, quoted, { shipping, parts: [...quoted.claim.parts, ...partsOf(withheld, -1)] }),
      };
      await reviseClaim(locked.tx, locked.refund.id, state.quoted.claim);
    };
  },

  async book(locked, facts) {
    locked.state.ledger.shippingDue = false;
    const { offer, added } = withShipping(await locked.standing());
    if (added.length === 0) return;
    const amount = offer.terms.total - locked.quoted.terms.total;
    locked.state.quoted = { ...locked.quoted, ...offer };
    await reviseClaim(locked.tx, locked.refund.id, offer.claim);
    await book(locked, facts, await drawOnPayments(locked, facts.order, 'shipping', added));
    locked.audit('shipping_added', { amount });
    locked.say(locked.t('shipping_added', { amount: locked.money(amount) }));
  },
};
