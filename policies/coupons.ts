import type { Claim, UnitRange } from '../domain/claim.ts';
import { sumBy } from '../domain/money.ts';
import { type Discount, type Order, onShipping } from '../domain/order.ts';
import type { CouponAction } from '../domain/quote.ts';
import { covers } from './amounts.ts';
import { shippingGoesBack } from './charges.ts';
import { entry, type Policy } from './policy.ts';
import { countOf, unitsGivenUp, unitsLeft } from './units.ts';

type OwnClaim = Pick<Claim, 'units' | 'restoresCoupons' | 'keptAs' | 'shippingGround'>;

function actionFor(
  policy: Policy,
  order: Order,
  discount: Discount,
  claim: OwnClaim,
  others: readonly Claim[],
): CouponAction['action'] | undefined {
  const rule = entry(policy.discounts, discount.kind);
  if (onShipping(discount))
    return rule?.all !== 'nothing' && shippingGoesBack(order, claim, others) ? rule?.all : undefined;
  const lines = order.lines.filter((line) => line.unitPrice > 0 && covers(discount, line.id));
  if (!rule || !claim.units.some((range) => lines.some((line) => line.id === range.lineId))) return undefined;

  const listPriceKept = (gone: readonly UnitRange[]): number =>
    sumBy(lines, (line) => line.unitPrice * countOf(unitsLeft(line, [...claim.units, ...gone])));

  // A refund that can still be withdrawn must not earn the coupon back.
  const givenBack = unitsGivenUp(others.filter((other) => other.paying && other.restoresCoupons));
  if (listPriceKept(givenBack) === 0 && (claim.restoresCoupons || rule.all !== 'restore')) {
    return rule.all === 'nothing' ? undefined : rule.all;
  }
  const belowThreshold = listPriceKept(unitsGivenUp(others)) < discount.threshold;
  return rule.some === 'void' || (rule.some === 'void_below_threshold' && belowThreshold) ? 'void' : undefined;
}

/** Each action happens once per order, and a restored coupon is not voided afterwards. */
export function couponActions(policy: Policy, order: Order, claim: OwnClaim, others: readonly Claim[]): CouponAction[] {
  if (claim.keptAs) return [];
  const earlier = others.flatMap((other) => other.coupons);
  return order.discounts.flatMap((discount) => {
    const action = actionFor(policy, order, discount, claim, others);
    const done = earlier.some(
      (other) => other.discountId === discount.id && (other.action === action || other.action === 'restore'),
    );
    return action && !done ? [{ discountId: discount.id, action }] : [];
  });
}
