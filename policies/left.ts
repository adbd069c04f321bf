import { type Claim, type Draw, isOnBalance, type StandIn, type UnitRange } from '../domain/claim.ts';
import { sumBy } from '../domain/money.ts';
import { type PricedOrder, unitPrices } from './amounts.ts';
import { prorate } from './proration.ts';
import { countOf, unitsGivenUp, unitsOf, without } from './units.ts';

/** An amount for each of some units. */
export interface Spread extends UnitRange {
  each: number;
}

/** Neighbouring units with the same past. Every amount is for one of them. */
export interface Slice extends UnitRange {
  /** Its price as paid, with tax. */
  paid: number;
  /** The same with and without tax, but of the product that it has been exchanged for. */
  cost: number;
  net: number;
  left: number;
  paidBefore: number;
  /** What price protection has paid on `cost`. */
  dropped: number;
  /** How much of `left` came from the balances of exchanges. It goes back last. */
  topUps: { paymentId: string; each: number }[];
  /** How it has been made good before. */
  past: NonNullable<Claim['keptAs']>[];
  standIn?: Omit<StandIn, keyof UnitRange>;
}

export function covering<R extends UnitRange>(ranges: readonly R[], { lineId, from }: UnitRange): R | undefined {
  return ranges.find((range) => range.lineId === lineId && range.from <= from && from < range.to);
}

/** Splits each of `ranges` wherever one of `cuts` begins or ends. */
function cutAt<R extends UnitRange>(ranges: readonly R[], cuts: readonly UnitRange[]): R[] {
  return ranges.flatMap((range) => {
    const ends = cuts.flatMap(({ lineId, from, to }) => (lineId === range.lineId ? [from, to] : []));
    const inside = [...new Set(ends)].filter((end) => range.from < end && end < range.to).sort((a, b) => a - b);
    return [range.from, ...inside].map((from, index) => ({ ...range, from, to: inside[index] ?? range.to }));
  });
}

export function within<R extends UnitRange>(ranges: readonly R[], units: readonly UnitRange[]): R[] {
  return cutAt(ranges, units).filter((range) => covering(units, range));
}

export function totalOf<R extends UnitRange>(ranges: readonly R[], each: (range: R) => number): number {
  return sumBy(ranges, (range) => each(range) * (range.to - range.from));
}

export function leftIn(slices: readonly Slice[]): number {
  return totalOf(slices, ({ left }) => left);
}

/** By largest remainder of what each unit has left, and never more than that. */
export function spreadOver(slices: readonly Slice[], amount: number, smallestCoin: number): Spread[] {
  const coin = [amount, ...slices.map(({ left }) => left)].some((value) => value % smallestCoin) ? 1 : smallestCoin;
  const runs = slices.map((slice) => ({ slice, count: slice.to - slice.from, value: slice.left / coin }));
  return prorate(amount / coin, runs)
    .flatMap(({ slice: { lineId, from, to }, each, extra }) => [
      { lineId, from, to: from + extra, each: (each + 1) * coin },
      { lineId, from: from + extra, to, each: each * coin },
    ])
    .filter(({ from, to }) => from < to);
}

/** What is wanted of these units, as far as they have it left. */
export function drawsOn(slices: readonly Slice[], wanted: readonly Spread[]): Draw[] {
  return cutAt(slices, wanted).flatMap((slice) => {
    const each = Math.min(covering(wanted, slice)?.each ?? 0, slice.left);
    return each === 0 ? [] : [{ lineId: slice.lineId, from: slice.from, to: slice.to, each, cap: slice.paid }];
  });
}

function lowered(slice: Slice, each: number): Slice {
  const left = Math.max(0, slice.left - each);
  let room = left;
  const topUps = slice.topUps.map((topUp) => {
    const rest = Math.min(topUp.each, room);
    room -= rest;
    return { ...topUp, each: rest };
  });
  return { ...slice, left, topUps };
}

/** How much of these draws goes back to each balance. */
export function drawnFromBalances(slices: readonly Slice[], draws: readonly Draw[]): Map<string, number> {
  const drawn = new Map<string, number>();
  for (const slice of cutAt(slices, draws)) {
    const after = lowered(slice, Math.max(0, covering(draws, slice)?.each ?? 0));
    slice.topUps.forEach(({ paymentId, each }, index) => {
      const amount = (each - (after.topUps[index]?.each ?? 0)) * countOf([slice]);
      drawn.set(paymentId, (drawn.get(paymentId) ?? 0) + amount);
    });
  }
  return drawn;
}

function after(slice: Slice, claim: Claim): Slice {
  if (!covering(claim.units, slice)) return slice;
  // 0.1.0 recorded no draws: its refunds took all.
  const each = covering(claim.draws, slice)?.each ?? (claim.turn === 0 ? slice.left : 0);
  const next = lowered(slice, each);
  if (!claim.keptAs) return next;
  next.past = [...slice.past, claim.keptAs];
  next.paidBefore += Math.max(0, each);
  if (claim.keptAs === 'price_drop') next.dropped += each;
  if (each < 0 && claim.balance) next.topUps = [...next.topUps, { paymentId: claim.balance.id, each: -each }];

  const swap = covering(claim.swaps, slice);
  if (!swap || !claim.sent) return next;
  return {
    ...next,
    cost: swap.price ?? slice.cost + swap.extra,
    net: swap.net + (swap.price === undefined ? slice.net : 0),
    dropped: swap.price === undefined ? next.dropped : 0,
    standIn: { sku: swap.sku, name: swap.name, sent: claim.sent },
  };
}

/**
 * A lost chargeback comes first off what refunds left unpaid on their units, since those were paid less for it, and
 * then off the other units. So they have the same left whenever it was lost.
 */
function afterLosses(slices: Slice[], paid: readonly Claim[], coin: number): Slice[] {
  const lost = sumBy(paid, (claim) => (claim.lost ? sumBy(claim.parts, ({ amount }) => amount) : 0));
  if (lost === 0) return slices;
  const gone = unitsGivenUp(paid);
  const own = slices.map((slice) => ({ ...slice, left: slice.left - sumBy(slice.topUps, ({ each }) => each) }));
  const rest = Math.max(0, lost - leftIn(within(own, gone)));
  const losses = spreadOver(within(own, without(slices, gone)), rest, coin);
  return cutAt(slices, losses).map((slice) => {
    const each = covering(losses, slice)?.each ?? 0;
    return { ...lowered(slice, each), paidBefore: slice.paidBefore + each };
  });
}

/** Every unit of the order, with what the remedies that have been paid leave it. Any other still holds its units. */
export function slicesOf(priced: PricedOrder, others: readonly Claim[]): Slice[] {
  const paid = others.filter(({ paying }) => paying).toSorted((a, b) => a.turn - b.turn);
  const untouched = unitPrices(priced).map(({ net, tax, ...range }): Slice => {
    const cost = net + tax;
    return { ...range, paid: cost, cost, net, left: cost, paidBefore: 0, dropped: 0, topUps: [], past: [] };
  });
  const cuts = paid.flatMap(({ units, draws, swaps }) => [...units, ...draws, ...swaps]);
  const slices = cutAt(untouched, cuts).map((slice) => paid.reduce(after, slice));
  return afterLosses(slices, paid, priced.coin);
}

export function isSpent({ left, paidBefore }: Slice): boolean {
  return left === 0 && paidBefore > 0;
}

/** The units that a request can take: those compensated least first, and then the earliest. */
export function freeSlices(priced: PricedOrder, others: readonly Claim[]): Slice[] {
  const open = slicesOf(priced, others).filter((slice) => !isSpent(slice));
  return within(open, without(open, unitsOf(others))).sort((a, b) => a.paidBefore - b.paidBefore);
}

/** What the difference that an exchange collected has left. */
export function leftOfBalance(paymentId: string, others: readonly Claim[]): number {
  const parts = others.flatMap((claim) => claim.parts).filter(isOnBalance);
  const drawn = sumBy(parts, (part) => (part.paymentId === paymentId ? part.amount : 0));
  return (others.find(({ balance }) => balance?.id === paymentId)?.balance?.amount ?? 0) - drawn;
}
