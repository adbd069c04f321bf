import { z } from 'zod';
import { decimalPlaces } from './currency.ts';

export { formatMoney, toDecimal } from './money-text.ts';

/** Leaves room to add up an order's amounts without leaving the safe integers. */
export const MAX_AMOUNT = 1_000_000_000_000;

export const Amount = z
  .int()
  .min(0)
  .max(MAX_AMOUNT)
  .describe("An integer in the currency's minor unit: 29999 is 299.99");

export const Currency = z.string().regex(/^[A-Z]{3}$/, 'expected an ISO 4217 code such as CNY');

export function sum(amounts: readonly number[]): number {
  return amounts.reduce((total, amount) => total + amount, 0);
}

export function sumBy<T>(items: readonly T[], amountOf: (item: T) => number): number {
  return sum(items.map(amountOf));
}

/** `amount × part ÷ whole`, rounded down. The product may pass 2^53, hence BigInt. */
export function share(amount: number, part: number, whole: number): number {
  return whole === 0 ? 0 : Number((BigInt(amount) * BigInt(part)) / BigInt(whole));
}

/** "299.99" as 29999 fen; undefined unless the text is a plain decimal that is exact in minor units. */
export function fromDecimal(text: string, currency: string): number | undefined {
  const [, whole, fraction = ''] = /^(\d+)(?:\.(\d+))?$/.exec(text) ?? [];
  const places = decimalPlaces(currency);
  if (whole === undefined || /[^0]/.test(fraction.slice(places))) return undefined;
  const amount = Number(whole + fraction.slice(0, places).padEnd(places, '0'));
  return amount <= MAX_AMOUNT ? amount : undefined;
}
