import { minorUnitsInOne } from './currency.ts';

/** The currencies that the shop's programs count in whole units. Inside the desk, every amount is in minor units. */
export type WholeCurrencies = ReadonlySet<string>;

/** Every field that holds money, in any shape that comes in or goes out. */
export const AMOUNT_FIELDS: ReadonlySet<string> = new Set([
  ...['agreedFee', 'pickupFee', 'debt'],
  ...['unitPrice', 'tax', 'shippingFee', 'threshold', 'refundedElsewhere', 'price'],
  ...['amount', 'listPrice', 'discount', 'shipping', 'adjustment', 'total', 'cash', 'approvalLimit'],
  ...['fees', 'due', 'paidBefore'],
  ...['inPoints', 'inCredit', 'inReview'],
]);

/** Deeper than any shape of ours, and it may be given a body that has not been checked yet. */
const MAX_DEPTH = 12;

interface Shape {
  currency?: unknown;
  quote?: { currency?: unknown } | null;
}

function converter(
  convert: (amount: number, factor: number) => number,
): (whole: WholeCurrencies, value: unknown, currency?: string) => unknown {
  return (whole, root, given = '') => {
    const walk = (value: unknown, outer: string, depth: number): unknown => {
      if (typeof value !== 'object' || value === null || depth > MAX_DEPTH) return value;
      if (Array.isArray(value)) return value.map((item) => walk(item, outer, depth + 1));
      const own = (value as Shape).currency ?? (value as Shape).quote?.currency;
      const currency = typeof own === 'string' ? own : outer;
      const fields = Object.entries(value).map(([name, field]) => {
        if (typeof field === 'number' && AMOUNT_FIELDS.has(name) && whole.has(currency))
          return [name, convert(field, minorUnitsInOne(currency))];
        // A line's options are the shop's own, under any name.
        return [name, name === 'options' ? field : walk(field, currency, depth + 1)];
      });
      return Object.fromEntries(fields);
    };
    return whole.size === 0 ? root : walk(root, given, 0);
  };
}

/** JSON from the shop, in minor units. `currency` is for amounts that have none beside or above them. */
export const fromShopUnits = converter((amount, factor) => Number((amount * factor).toPrecision(15)));

/** JSON for the shop. An amount that staff entered with a fraction keeps it: nothing is rounded. */
export const toShopUnits = converter((amount, factor) => amount / factor);
