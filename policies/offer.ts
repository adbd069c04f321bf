import { type Claim, type ClaimedPart, type Draw, isOnBalance, type Offer, type Swap } from '../domain/claim.ts';
import { sumBy } from '../domain/money.ts';
import { type Order, shippingPaid } from '../domain/order.ts';
import type { Terms } from '../domain/quote.ts';
import { type PricedOrder, priceUnits } from './amounts.ts';
import type { Basis } from './basis.ts';
import { feesDue, shippingDue, sumOfFees } from './charges.ts';
import { couponActions } from './coupons.ts';
import {
  drawnFromBalances,
  drawsOn,
  leftOfBalance,
  type Slice,
  type Spread,
  slicesOf,
  spreadOver,
  totalOf,
  within,
} from './left.ts';
import { mergeParts, splitOverPayments } from './payment-split.ts';
import type { Policy } from './policy.ts';
import { remedyOf } from './remedies/table.ts';
import { countOf, without } from './units.ts';

/** The terms that follow from a claim, so that a quote and its claim cannot disagree. */
export function amountsOf(
  order: Order,
  lines: Terms['lines'],
  claim: Claim,
): Pick<Terms, 'lines' | 'shipping' | 'fees' | 'adjustment' | 'total' | 'cash' | 'payments' | 'coupons'> {
  const total = sumBy(claim.parts, (part) => part.amount);
  const inPoints = claim.parts.filter((part) =>
    order.payments.some((payment) => payment.id === part.paymentId && payment.method === 'points'),
  );
  const fees = sumOfFees(claim.fees);
  return {
    lines,
    shipping: claim.shipping,
    fees,
    adjustment: total - claim.shipping - fees - sumBy(lines, (line) => line.amount),
    total,
    cash: total - sumBy(inPoints, (part) => part.amount),
    payments: claim.parts.map(({ forGoods: _, drawnOn: __, ...part }) => part),
    coupons: claim.coupons,
  };
}

/** Another product is priced against what a unit has left. A difference that the customer owes is below 0. */
function differences(slices: readonly Slice[], swaps: readonly Swap[]): Spread[] {
  return swaps.flatMap(({ price, extra, ...range }) =>
    within(slices, [range]).map((slice) => ({ ...slice, each: price === undefined ? -extra : slice.left - price })),
  );
}

function givenBack(draws: readonly Draw[]): number {
  return totalOf(draws, ({ each }) => Math.max(0, each));
}

function outboundOf(swaps: readonly Swap[]): Terms['outbound'] {
  const names = new Map(swaps.map(({ sku, name }) => [sku, name]));
  return [...names].map(([sku, name]) => ({ sku, name, quantity: countOf(swaps.filter((swap) => swap.sku === sku)) }));
}

/** What has been paid stays among the parts. Of the rest, a balance gets back what its units took from it. */
function partsFor(
  priced: PricedOrder,
  others: readonly Claim[],
  { gone = [], fromBalances, forUnits, total }: Pick<Claim, 'gone'> & Wanted,
): Pick<Claim, 'parts' | 'goods'> {
  const sum = (parts: readonly ClaimedPart[]): number => sumBy(parts, ({ amount }) => amount);
  const onBalances = [...fromBalances].map(([paymentId, wanted]) => {
    const paid = sum(gone.filter((part) => part.paymentId === paymentId));
    const amount = Math.max(0, Math.min(wanted, leftOfBalance(paymentId, others)) - paid);
    const method = others.find(({ balance }) => balance?.id === paymentId)?.balance?.method;
    return { paymentId, amount, method, forGoods: 0 };
  });
  const settled = [...onBalances, ...gone];
  const goods = Math.max(0, forUnits - sum(settled.filter(isOnBalance)));
  const earlier = { parts: gone, goods: Math.min(goods, sum(gone.filter((part) => !isOnBalance(part)))) };
  const asked = { goods: goods - earlier.goods, total: total - sum(settled) };
  const rest = splitOverPayments(priced, [...others, earlier], asked);
  return { goods, parts: mergeParts(priced.order, [...settled, ...rest]) };
}

interface Wanted {
  fromBalances: ReadonlyMap<string, number>;
  forUnits: number;
  total: number;
}

/** Prices units that are already known to qualify. The caller adds the reasons for review and what was left out. */
export function offerFor(policy: Policy, priced: PricedOrder, others: readonly Claim[], basis: Basis): Offer {
  const { order } = priced;
  const { kind, fault, asks, charges, agreedTotal, ...held } = basis;
  const slices = within(slicesOf(priced, others), basis.units);
  const swaps = within(basis.swaps ?? [], basis.units);
  const all = slices.map((slice) => ({ ...slice, each: slice.left }));
  const shown = drawsOn(slices, swaps.length > 0 ? differences(slices, swaps) : (asks ?? all));
  const value = givenBack(shown);
  const shipping = charges?.shipping ?? shippingDue(order, basis, others);
  const fees = charges?.fees ?? feesDue(policy, priced, basis, others);
  const total = agreedTotal ?? Math.max(0, value + shipping + sumOfFees(fees) - (basis.pickupFee ?? 0));
  // A replacement for units that the order no longer shows still costs the difference that was agreed.
  const stillDue = within(basis.draws ?? [], without(swaps, slices)).filter(({ each }) => each < 0);
  const draws = [...(total < value ? drawsOn(slices, spreadOver(slices, total, priced.coin)) : shown), ...stillDue];

  const fromBalances = drawnFromBalances(slices, draws);
  const claim: Claim = {
    allowances: [],
    done: false,
    ...held,
    turn: (basis.done && basis.turn) || Math.max(0, ...others.map(({ turn }) => turn)) + 1,
    draws,
    swaps,
    standIns: slices.flatMap(({ lineId, from, to, standIn }) => (standIn ? [{ lineId, from, to, ...standIn }] : [])),
    shipping,
    shippingCap: shippingPaid(order),
    fees,
    ...partsFor(priced, others, { gone: basis.gone, fromBalances, forUnits: givenBack(draws), total }),
    coupons: couponActions(policy, order, basis, others),
    paying: basis.gone !== undefined,
  };
  const lines = priceUnits(priced, basis.units).map((line) => {
    const ofLine = ({ lineId }: { lineId: string }): boolean => lineId === line.lineId;
    const paidBefore = totalOf(slices.filter(ofLine), (slice) => slice.paidBefore);
    return { ...line, amount: givenBack(shown.filter(ofLine)), paidBefore };
  });
  const freightPayer = policy.returnFreight.paidBy === 'shop' ? 'merchant' : fault;
  const terms: Terms = {
    policyVersion: policy.version,
    currency: order.currency,
    outcome: 'auto',
    reasons: [],
    kind,
    fault,
    returnFreight: remedyOf({ kind }).goodsComeBack ? freightPayer : null,
    excluded: [],
    ...amountsOf(order, lines, claim),
    outbound: outboundOf(swaps),
    due: totalOf(draws, ({ each }) => Math.max(0, -each)),
  };
  return { terms, claim };
}

export function withReview(offer: Offer, codes: Terms['reasons']): Offer {
  const reasons = [...new Set([...offer.terms.reasons, ...codes])];
  return { ...offer, terms: { ...offer.terms, outcome: reasons.length > 0 ? 'review' : 'auto', reasons } };
}

/** What a supervisor's limit must cover: goods that go out count as money does. */
export function atStake({ total, outbound, lines }: Terms): number {
  const goods = sumBy(lines, ({ listPrice, discount, tax }) => listPrice - discount + tax);
  return outbound.length > 0 ? Math.max(total, goods) : total;
}
