import type { Claim } from '../../domain/claim.ts';
import type { Doubt } from '../../domain/doubt.ts';
import type { Order, OrderLine } from '../../domain/order.ts';
import type { Parcels } from '../../domain/parcel.ts';
import type { Exclusion, RefusalCode, ReviewCode, Terms } from '../../domain/quote.ts';
import type { Quoted, RefundState } from '../../domain/refund-state.ts';
import type { Reason } from '../../domain/request.ts';
import { claimedBefore } from '../allowances.ts';
import { type PricedOrder, worthOf } from '../amounts.ts';
import type { Asking } from '../asking.ts';
import type { Basis } from '../basis.ts';
import type { LineVerdict, Situation } from '../eligibility.ts';
import { waybillOf } from '../goods.ts';
import type { Slice } from '../left.ts';
import type { Voice } from '../messages.ts';
import { grantsWithdrawal, type Policy } from '../policy.ts';

/** A confirmed refund beside its order and parcels as they are now. */
export interface Today {
  policy: Policy;
  quoted: Quoted;
  state: RefundState;
  order: Order;
  parcels: Parcels;
  now: Date;
  /** The order's other claims. */
  others?: readonly Claim[];
  /** Of its parcels that came back unopened: what staff are to send again, and which the warehouse found fault with. */
  resent?: readonly { lineId: string; trackingNumber: string }[];
  failedParcels?: readonly string[];
}

export type Verdict = LineVerdict & Pick<Exclusion, 'days'>;

export type Pricing = Omit<Basis, 'units' | 'kind' | 'fault'> & { review: ReviewCode[] };

/** All that sets one way of making good apart from the others. */
export interface Remedy {
  /** For a refund: whether it suits the lines that qualify. Of those that do, the first in the table is taken. */
  suits?(situation: Situation, accepted: readonly OrderLine[]): boolean;
  /** Why the request as a whole cannot be had. */
  refusal?(input: Asking): RefusalCode | undefined;
  /** Whether some units qualify. `held` is their line as the customer has it, which may be a replacement. */
  judge(input: Asking, held: OrderLine, bought: { line: OrderLine; slice: Slice; priced: PricedOrder }): Verdict;
  /** The refusals that no dispute waives. */
  firmRefusals?: readonly RefusalCode[];
  /** What stands against the line's units, the last of `slices`, now that it is known how many they are. */
  shortage?(input: Asking, slices: readonly Slice[], line: OrderLine): Omit<Exclusion, 'lineId'> | undefined;
  /** What is asked for the units that qualify, and what goes back with them. */
  price(input: Asking, priced: PricedOrder, slices: readonly Slice[]): Pricing;
  /** The goods never left: it asks for no photo, and is quoted afresh if they turn out to have. */
  beforeShipping: boolean;
  goodsComeBack: boolean;
  /** The customer goes without the goods, so any that have not left the shop are stopped. */
  givesUpGoods(reason: Reason): boolean;
  /** What speaks against paying for a line that the shop has not stopped. Only a supervisor can waive it. */
  doubt(today: Today, line: OrderLine): Doubt['what'] | undefined;
  /** What a quote says is to become of the goods. */
  explain(voice: Voice, order: Order, terms: Terms): string[];
}

/** The grounds on which shipping and fees go back with these units: a merchant fault, but shipping not for gifts alone. */
export function grounds(
  { policy, request }: Asking,
  priced: PricedOrder,
  slices: readonly Slice[],
): Pick<Claim, 'shippingGround' | 'feeGround'> {
  if (policy.reasons[request.reason].fault !== 'merchant')
    return { shippingGround: null, feeGround: 'always_returned' };
  const onlyGifts = priced.goods > 0 && worthOf(priced, slices) === 0;
  return { shippingGround: onlyGifts ? null : 'merchant_fault', feeGround: 'all' };
}

/** A refund takes all that its units have left. Where the law lets a customer withdraw, shipping follows the last unit. */
export function refundPrice(input: Asking, priced: PricedOrder, slices: readonly Slice[]): Pricing {
  const { shippingGround, feeGround } = grounds(input, priced, slices);
  const byLaw = grantsWithdrawal(input.policy) ? 'withdrawal' : null;
  return {
    shippingGround: shippingGround ?? byLaw,
    feeGround,
    restoresCoupons: true,
    review: claimedBefore(slices, ['reship']),
  };
}

export function isBeingResent({ resent = [] }: Today, lineId: string, waybill: string): boolean {
  return resent.some((each) => each.lineId === lineId && each.trackingNumber === waybill);
}

export function waybillAsQuoted({ quoted: { order } }: Today, line: OrderLine): string {
  return waybillOf(order, order.lines.find(({ id }) => id === line.id) ?? line);
}
