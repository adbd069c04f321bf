import { decimalPlaces } from './currency.ts';

/** 29999 fen as "299.99", without floating point or grouping. */
export function toDecimal(amount: number, currency: string): string {
  const places = decimalPlaces(currency);
  const digits = String(Math.abs(amount)).padStart(places + 1, '0');
  const text = places === 0 ? digits : `${digits.slice(0, -places)}.${digits.slice(-places)}`;
  return amount < 0 ? `-${text}` : text;
}

const SYMBOLS: Readonly<Record<string, string>> = { CNY: '¥', USD: '$', EUR: '€', GBP: '£' };

export function symbolOf(currency: string): string {
  return SYMBOLS[currency] ?? `${currency} `;
}

/** An amount as people read it, in messages and on every page: "¥6,000.00", "JPY 500". */
export function formatMoney(amount: number, currency: string): string {
  const figure = toDecimal(Math.abs(amount), currency).replace(/^\d+/, (whole) =>
    whole.replace(/\B(?=(\d{3})+$)/g, ','),
  );
  return `${amount < 0 ? '-' : ''}${symbolOf(currency)}${figure}`;
}
