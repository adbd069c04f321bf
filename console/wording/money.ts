import { decimalPlaces, formatMoney, symbolOf } from '../../api/client.ts';

export const money = formatMoney;

/** 600000 fen as "6,000.00", for a field. */
export function decimal(amount: number, currency: string): string {
  return money(Math.abs(amount), currency).slice(symbolOf(currency).length);
}

/** What a person typed, in minor units. "12,50" is refused: read as grouping it would be a hundred times too much. */
export function parseMoney(typed: string, currency: string): number | undefined {
  const plain = typed.normalize('NFKC').replace('。', '.').replace(symbolOf(currency).trim(), '').trim();
  const [, whole, fraction = ''] = /^(\d+|[1-9]\d{0,2}(?:,\d{3})+)(?:\.(\d*))?$/.exec(plain) ?? [];
  const places = decimalPlaces(currency);
  if (whole === undefined || /[^0]/.test(fraction.slice(places))) return undefined;
  const amount = Number(whole.replaceAll(',', '') + fraction.slice(0, places).padEnd(places, '0'));
  return Number.isSafeInteger(amount) ? amount : undefined;
}
