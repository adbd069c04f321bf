import { minorUnitsInOne, TWO_UNIT_CURRENCIES } from '../domain/currency.ts';
import { MAX_AMOUNT, sumBy } from '../domain/money.ts';
import type { Order } from '../domain/order.ts';
import type { WholeCurrencies } from '../domain/shop-units.ts';
import type { PolicyRules } from './policy.ts';

/** The shop has yet to say whether it counts this currency in whole or in minor units. */
export function unitIsOpen({ amountUnits }: PolicyRules, currency: string): boolean {
  return TWO_UNIT_CURRENCIES.includes(currency) && !amountUnits?.[currency];
}

/** Until the shop says, a currency that its database used to count in whole units goes on being sent and read so. */
export function wholeCurrencies({ amountUnits }: PolicyRules, formerlyWhole: readonly string[] = []): WholeCurrencies {
  const isWhole = (code: string): boolean =>
    amountUnits?.[code] ? amountUnits[code] === 'whole' : formerlyWhole.includes(code);
  return new Set(TWO_UNIT_CURRENCIES.filter(isWhole));
}

/** A file's rules with their amounts in minor units. One whose unit is open is left out, so it permits nothing. */
export function inMinorUnits(rules: PolicyRules): PolicyRules {
  const whole = wholeCurrencies(rules);
  const read = (table: Record<string, number>): Record<string, number> =>
    Object.fromEntries(
      Object.entries(table)
        .filter(([code]) => !unitIsOpen(rules, code))
        .map(([code, amount]) => [
          code,
          whole.has(code) ? Math.min(MAX_AMOUNT, amount * minorUnitsInOne(code)) : amount,
        ]),
    );
  const { review, returnFreight, storeCredit, compensation } = rules;
  const { instantRefund, notWorthReturning, frequentReturner, pickupFee } = rules;
  const categories = Object.entries(rules.categories).map(([name, category]) => [
    name,
    { ...category, keepGoodsUpTo: category.keepGoodsUpTo && read(category.keepGoodsUpTo) },
  ]);
  return {
    ...rules,
    categories: Object.fromEntries(categories),
    compensation: compensation && {
      allowance: read(compensation.allowance),
      lateDelivery: read(compensation.lateDelivery),
      customerCap: {
        days: compensation.customerCap.days,
        allowance: read(compensation.customerCap.allowance),
        keepGoods: read(compensation.customerCap.keepGoods),
      },
    },
    instantRefund: instantRefund && { ...instantRefund, upTo: read(instantRefund.upTo) },
    notWorthReturning: notWorthReturning && {
      ...notWorthReturning,
      upTo: read(notWorthReturning.upTo),
      customerCap: read(notWorthReturning.customerCap),
    },
    frequentReturner: frequentReturner && { ...frequentReturner, sum: read(frequentReturner.sum) },
    pickupFee: pickupFee && read(pickupFee),
    review: { ...review, highValue: read(review.highValue) },
    returnFreight: { ...returnFreight, claimLimit: read(returnFreight.claimLimit) },
    storeCredit: { ...storeCredit, customerCap: read(storeCredit.customerCap) },
  };
}

/** What an order's amounts are shared out in. One that is priced in whole forints is refunded in whole forints. */
export function smallestCoin({ currency, lines, discounts, payments, shippingFee, fees = [] }: Order): number {
  if (!TWO_UNIT_CURRENCIES.includes(currency)) return 1;
  const one = minorUnitsInOne(currency);
  const fractions =
    sumBy(lines, ({ unitPrice, tax = 0 }) => (unitPrice % one) + (tax % one)) +
    sumBy([...discounts, ...payments, ...fees, { amount: shippingFee }], ({ amount }) => amount % one);
  return fractions === 0 ? one : 1;
}
