import { sumBy } from '../../domain/money.ts';
import { isBooked } from '../../domain/refund.ts';
import { isSetAside } from '../../domain/refund-state.ts';
import type { Due } from './due.ts';
import { refundDue } from './refund.ts';

/** A replacement passes the door as money does, once any difference has been paid back. */
export const releaseDue: Due = {
  isUnbooked(refund, payouts) {
    const { quoted, replacement } = refund.state;
    const paid = sumBy(payouts, ({ purpose, state, amount }) =>
      purpose === 'refund' && state === 'paid' ? amount : 0,
    );
    return (
      refund.status === 'paying' && isBooked(refund) && isSetAside(replacement) && paid >= (quoted?.terms.total ?? 0)
    );
  },
  objection: refundDue.objection,

  async book(locked) {
    locked.state.replacement.state = 'releasing';
    locked.callFor('release');
  },
};
