import type { Claim, UnitRange } from '../domain/claim.ts';
import { sumBy } from '../domain/money.ts';
import { type Order, shippingPaid } from '../domain/order.ts';
import type { PricedOrder } from './amounts.ts';
import { isSpent, slicesOf } from './left.ts';
import { entry, type Policy } from './policy.ts';
import { countOf, unitsGivenUp, unitsLeft } from './units.ts';

export function shippingLeft(order: Order, others: readonly Claim[]): number {
  return Math.max(0, shippingPaid(order) - sumBy(others, ({ shipping }) => shipping));
}

function isLast(order: Order, gone: readonly UnitRange[]): boolean {
  return order.lines.every((line) => countOf(unitsLeft(line, gone)) === 0);
}

/**
 * Shipping goes back for the merchant's fault, or with the cancellation or withdrawal of the last unit. Another counts
 * only once it is being paid, since until then it can be withdrawn.
 */
export function shippingGoesBack(
  order: Order,
  { units, shippingGround }: Pick<Claim, 'units' | 'shippingGround'>,
  others: readonly Claim[],
): boolean {
  if (shippingGround === null || shippingGround === 'merchant_fault') return shippingGround !== null;
  return isLast(order, [...units, ...unitsGivenUp(others.filter(({ paying }) => paying))]);
}

export function shippingDue(
  order: Order,
  claim: Pick<Claim, 'units' | 'shippingGround'>,
  others: readonly Claim[],
): number {
  return shippingGoesBack(order, claim, others) ? shippingLeft(order, others) : 0;
}

export function feesLeft(order: Order, others: readonly Claim[]): Claim['fees'] {
  const taken = others.flatMap(({ fees }) => fees);
  return (order.fees ?? [])
    .map(({ id, amount: cap }) => {
      const amount = cap - sumBy(taken, (fee) => (fee.feeId === id ? fee.amount : 0));
      return { feeId: id, amount, cap };
    })
    .filter(({ amount }) => amount > 0);
}

/** The first `amount` of these fees. */
export function feesUpTo(fees: Claim['fees'], amount: number): Claim['fees'] {
  let rest = amount;
  return fees.flatMap((fee) => {
    const part = Math.min(fee.amount, rest);
    rest -= part;
    return part > 0 ? [{ ...fee, amount: part }] : [];
  });
}

export function sumOfFees(fees: Claim['fees']): number {
  return sumBy(fees, ({ amount }) => amount);
}

/** Fees go back with the order's last unit. One that has been compensated in full can be taken by no later refund. */
export function feesDue(
  policy: Policy,
  priced: PricedOrder,
  { units, feeGround }: Pick<Claim, 'units' | 'feeGround'>,
  others: readonly Claim[],
): Claim['fees'] {
  const { order } = priced;
  if (!feeGround || !order.fees?.length) return [];
  const paid = others.filter(({ paying }) => paying);
  if (!isLast(order, [...units, ...unitsGivenUp(paid), ...slicesOf(priced, paid).filter(isSpent)])) return [];
  return feesLeft(order, others).filter(({ feeId }) => {
    const rule = entry(policy.fees, order.fees?.find(({ id }) => id === feeId)?.kind ?? '');
    return rule ? rule === 'always' : feeGround === 'all';
  });
}
