import { decimalPlaces } from '../../domain/currency.ts';

// Stripe's minor units are its own: ISK, UGX, IQD and LYD have two places there, and MGA has none.
const NO_PLACES = new Set('BIF CLP DJF GNF JPY KMF KRW MGA PYG RWF VND VUV XAF XOF XPF'.split(' '));
const THREE_PLACES = new Set('BHD JOD KWD OMR TND'.split(' '));

function stripePlaces(currency: string): number {
  if (NO_PLACES.has(currency)) return 0;
  return THREE_PLACES.has(currency) ? 3 : 2;
}

/** Undefined if the amount has no exact form in Stripe's unit. */
export function stripeAmount(amount: number, currency: string): number | undefined {
  const converted = (amount * 10 ** stripePlaces(currency)) / 10 ** decimalPlaces(currency);
  return Number.isSafeInteger(converted) ? converted : undefined;
}

export function fromStripeAmount(amount: number, currency: string): number {
  return Math.ceil((amount * 10 ** decimalPlaces(currency)) / 10 ** stripePlaces(currency));
}
