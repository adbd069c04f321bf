import { isDeepStrictEqual } from 'node:util';
import { isAmong } from '../../domain/doubt.ts';
import { Problem } from '../../domain/problem.ts';
import { holdsUnits } from '../../domain/refund.ts';
import type { Lookup } from '../../domain/refund-state.ts';
import { endedUnpaid } from '../../domain/status.ts';
import { doubtsAtQuote } from '../../policies/doubts.ts';
import { quote } from '../../policies/quote.ts';
import { withStandIns } from '../../policies/stand-ins.ts';
import { takeClaim } from '../../store/claims.ts';
import { refuseCommand } from '../../store/commands.ts';
import { backToReview } from '../ledger/turn-back.ts';
import type { LockedRefund } from '../locked-refund.ts';
import { proceed } from '../proceed.ts';
import { collect } from './collect.ts';
import { quoteInput } from './present.ts';

function accept(locked: LockedRefund): void {
  const { quoted } = locked;
  quoted.confirmed = true;
  const { total, cash, currency, due } = quoted.terms;
  locked.state.consent.agreed = { total, cash, currency, due };
  locked.state.consent.beforeCounter = undefined;
  locked.state.consent.confirmedQuoteIds.push(quoted.id);
  locked.audit('confirmed', { quoteId: quoted.id, total: quoted.terms.total });
}

/** The customer's yes. Unless the refund holds its units already, as at a counter-offer, the order is read again first. */
export async function confirm(locked: LockedRefund, quoteId: string, commandId: string): Promise<void> {
  const { state, refund } = locked;
  const waiting = refund.status === 'awaiting_confirmation';
  const repeated = state.consent.confirmedQuoteIds.includes(quoteId) && state.quoted?.confirmed;
  if (repeated && !waiting && !endedUnpaid(refund.status)) return;
  if (state.quoted && state.quoted.id !== quoteId) {
    throw new Problem('stale_quote', `Quote "${quoteId}" is not this refund's current quote, ${state.quoted.id}`);
  }
  // Confirmed already, and held up before the order could be read again.
  if (state.attention?.resume.step === 'confirm') return;
  if (!waiting) throw locked.wrongState('confirm');

  if (holdsUnits(refund)) {
    accept(locked);
    return proceed(locked);
  }
  locked.audit('confirmation_received', { quoteId });
  locked.callFor('confirm');
  state.commandId = commandId;
}

/** Quotes again under the order's lock. Only if nothing differs are the units taken. */
export async function takeUnits(locked: LockedRefund, lookup: Lookup): Promise<void> {
  const { state, quoted } = locked;
  const { order: read, parcels, products = [] } = lookup;
  state.intake.products = products;
  state.intake.ordersPlaced = lookup.ordersPlaced;
  const commandId = state.commandId;
  state.commandId = undefined;

  const linesExist = (state.request.lines ?? []).every(({ lineId }) => read?.lines.some((line) => line.id === lineId));
  const offer = read && linesExist && quote(await quoteInput(locked, read, parcels));
  if (read && offer && isDeepStrictEqual(offer.terms, quoted.terms)) {
    const order = withStandIns(read, offer.claim, quoted.reason);
    const doubts = doubtsAtQuote({ policy: locked.policy, quoted, state, order, parcels, now: locked.now });
    state.quoted = { ...quoted, claim: offer.claim, order };
    await takeClaim(locked.tx, { refundId: locked.refund.id, orderId: order.id }, offer.claim);
    accept(locked);
    // The same terms may stand on a parcel that has since arrived, or been sent again.
    if (doubts.some((doubt) => !isAmong(doubt, quoted.doubts)))
      return backToReview(locked, { order, payouts: [] }, doubts);
    return proceed(locked);
  }

  const detail = `The order has changed since quote ${quoted.id}; see the refund's current quote`;
  if (commandId) await refuseCommand(locked.tx, commandId, { code: 'stale_quote', detail });
  locked.say(locked.t('quote_changed'));
  await collect(locked, lookup);
}
