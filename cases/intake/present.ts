import { isDeepStrictEqual } from 'node:util';
import type { Offer } from '../../domain/claim.ts';
import type { Order } from '../../domain/order.ts';
import type { Parcels } from '../../domain/parcel.ts';
import { askedAt } from '../../domain/refund.ts';
import type { Quoted, RefundState } from '../../domain/refund-state.ts';
import type { QuoteRequest } from '../../domain/request.ts';
import { daysOfHistory } from '../../policies/by-customer.ts';
import { doubtsAtQuote } from '../../policies/doubts.ts';
import { explainQuote, explainRefusal } from '../../policies/explain.ts';
import { type QuoteInput, quote } from '../../policies/quote.ts';
import { namesASum, remedyAskedFor } from '../../policies/requests.ts';
import { withStandIns } from '../../policies/stand-ins.ts';
import { isCompensated } from '../../store/compensation.ts';
import { lockCredits } from '../../store/credits.ts';
import { keepQuoteInput } from '../../store/quote-inputs.ts';
import { historyOf } from '../by-customer/history.ts';
import { placeChargebacks } from '../chargebacks/record.ts';
import type { LockedRefund } from '../locked-refund.ts';
import { restOfParcel } from '../returns/instructions.ts';
import { givenTo, usesAllowances } from './circumstances.ts';

/**
 * A reason that is still missing here is one that could not change the outcome. A compensation or a reship is judged as
 * for a fault, since a change of mind gives neither.
 */
export function requestOf({ request: { orderId: _, reason, ...request } }: RefundState): QuoteRequest {
  const needsFault = ['compensation', 'reship'].includes(remedyAskedFor(request));
  return {
    ...request,
    reason: reason ?? (namesASum(request) ? 'goodwill' : needsFault ? 'defective' : 'changed_mind'),
  };
}

/** All that a quote depends on, read under the order's lock. */
export async function quoteInput(locked: LockedRefund, order: Order, parcels: Parcels): Promise<QuoteInput> {
  const { policy, state, refund } = locked;
  await placeChargebacks(locked.desk, locked.tx, order);
  const others = await locked.otherClaims(order.id);
  const compensated = await isCompensated(locked.tx, order.id);
  const limited = usesAllowances(requestOf(state), order);
  // Two orders' remedies must not both spend what is left of the customer's cap.
  if (limited || daysOfHistory(policy) > 0) await lockCredits(locked.tx, order.customerId);
  const asker = { customerId: order.customerId, now: askedAt(refund), ordersPlaced: state.intake.ordersPlaced };
  return {
    policy,
    order,
    others,
    products: state.intake.products,
    given: limited ? await givenTo(locked.tx, policy, order) : undefined,
    parcels,
    compensated,
    history: await historyOf(locked.tx, policy, asker),
    disputed: state.intake.disputed,
    now: askedAt(refund),
    request: requestOf(state),
  };
}

/** Every new set of terms, and every round of review, gets a new id, so that an old yes cannot apply to it. */
export function issueQuote(
  locked: LockedRefund,
  offer: Offer,
  basis: Pick<Quoted, 'order' | 'reason' | 'confirmed' | 'countered' | 'doubts' | 'restOfParcel'>,
): void {
  const { state } = locked;
  state.consent.quoteCount += 1;
  const id = `${locked.refund.id}-Q${state.consent.quoteCount}`;
  const { order, reason, confirmed, countered, doubts, restOfParcel } = basis;
  state.quoted = {
    id,
    terms: offer.terms,
    claim: offer.claim,
    order,
    reason,
    confirmed,
    countered,
    doubts,
    restOfParcel,
  };
  delete state.alarms.confirmation;
  locked.audit('quoted', { quote: { id, ...offer.terms } });
}

export function askForConfirmation(locked: LockedRefund, parcels: Parcels = {}): void {
  locked.move('awaiting_confirmation');
  // Saying the same quote again does not lengthen its life.
  if (!locked.state.alarms.confirmation) locked.setAlarm('confirmation');
  locked.say(...explainQuote(locked, locked.quoted, { parcels, received: locked.state.trip.received }));
}

/** Shows the customer what their request is owed, or why it is refused. */
export async function present(locked: LockedRefund, input: QuoteInput): Promise<void> {
  const { state } = locked;
  const { request, parcels = {} } = input;
  const offer = quote(input);
  const order = withStandIns(input.order, offer.claim, request.reason);
  await keepQuoteInput(locked.tx, locked.refund.id, input, offer.terms);
  state.intake.asked = [];
  if (
    state.quoted?.reason === request.reason &&
    state.quoted.order.id === order.id &&
    isDeepStrictEqual(state.quoted.terms, offer.terms)
  ) {
    state.quoted = { ...state.quoted, order, claim: offer.claim };
  } else {
    issueQuote(locked, offer, {
      order,
      reason: request.reason,
      confirmed: false,
      countered: false,
      doubts: [],
      restOfParcel: [],
    });
  }
  locked.quoted.doubts = doubtsAtQuote({ ...input, order, quoted: locked.quoted, state, parcels, now: locked.now });
  locked.quoted.restOfParcel = restOfParcel(locked, input.others);

  if (offer.terms.outcome !== 'refused') {
    askForConfirmation(locked, parcels);
    return;
  }
  if (locked.refund.status !== 'refused') {
    locked.move('refused');
    locked.setAlarm('dispute');
  }
  locked.say(...explainRefusal(locked, order, offer.terms, parcels, remedyAskedFor(request, order), request.covers));
}
