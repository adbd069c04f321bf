import type { Offer } from '../domain/claim.ts';
import type { History } from '../domain/history.ts';
import type { Exclusion, RefusalCode } from '../domain/quote.ts';
import { priceOrder, worthOf } from './amounts.ts';
import type { Asking } from './asking.ts';
import { isFrequentReturner, isNotWorthReturning } from './by-customer.ts';
import { orderRefusal } from './eligibility.ts';
import { policyFor } from './markets.ts';
import { offerFor, withReview } from './offer.ts';
import { kindOf, REMEDIES } from './remedies/table.ts';
import { remedyAskedFor, requireKnownLines } from './requests.ts';
import { orderReview } from './review.ts';
import { select } from './selection.ts';
import { joined } from './units.ts';

export interface QuoteInput extends Asking {
  /** The customer has taken store credit for this order already. */
  compensated?: boolean;
  /** The customer's other cases, if the policy has a rule that goes by them. */
  history?: History;
}

/** What a request is owed. Pure: the same input gives the same offer. */
export function quote(asked: QuoteInput): Offer {
  const input = { ...asked, policy: policyFor(asked.policy, asked.order) };
  const { policy, order, request, others, disputed } = input;
  requireKnownLines(order, request.lines);
  const priced = priceOrder(order);
  const { fault } = policy.reasons[request.reason];

  const refuse = (codes: RefusalCode[], excluded: Exclusion[] = []): Offer => {
    const basis = { units: [], shippingGround: null, restoresCoupons: false, kind: 'refund_only' as const, fault };
    const { terms, claim } = offerFor(policy, priced, others, basis);
    return { claim, terms: { ...terms, outcome: 'refused', reasons: [...new Set(codes)], kind: null, excluded } };
  };

  const wanted = remedyAskedFor(request, order);
  const rules = REMEDIES[wanted === 'refund' ? 'return' : wanted];
  const ofOrder = orderRefusal(input);
  const waived = ofOrder === 'not_refundable' && (disputed || wanted !== 'refund');
  const refusal = (waived ? undefined : ofOrder) ?? rules.refusal?.(input);
  if (refusal) return refuse([refusal]);

  const { accepted, slices, excluded, review } = request.covers
    ? { accepted: [], slices: [], excluded: [], review: [] }
    : select(input, priced, rules);
  if (accepted.length === 0 && !request.covers) {
    return refuse(excluded.length > 0 ? excluded.map(({ reason }) => reason) : ['nothing_left'], excluded);
  }

  const usual = wanted === 'refund' ? kindOf(input, accepted) : wanted;
  const stays = usual === 'return' && !disputed && isNotWorthReturning(input, accepted, worthOf(priced, slices));
  const kind = stays ? 'refund_only' : usual;
  const { review: ofRemedy, ...basis } = REMEDIES[kind].price(input, priced, slices);
  const { terms, claim } = offerFor(policy, priced, others, { units: joined(slices), kind, fault, ...basis });
  return withReview({ claim, terms: { ...terms, excluded } }, [
    ...review,
    ...ofRemedy,
    ...orderReview(policy, priced, fault, [...others, claim]),
    ...(input.compensated ? ['compensated' as const] : []),
    ...(isFrequentReturner(input, terms) ? ['frequent_returner' as const] : []),
    ...(disputed ? ['disputed' as const] : []),
  ]);
}
