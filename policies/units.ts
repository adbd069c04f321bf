import type { Claim, UnitRange } from '../domain/claim.ts';
import { sumBy } from '../domain/money.ts';
import type { OrderLine } from '../domain/order.ts';

export function countOf(ranges: readonly UnitRange[]): number {
  return sumBy(ranges, (range) => range.to - range.from);
}

export function countIn(ranges: readonly UnitRange[], lineId: string): number {
  return countOf(ranges.filter((range) => range.lineId === lineId));
}

/** The units that no other remedy can have for now: those given up, and those whose remedy is under way. */
export function unitsOf(claims: readonly Claim[]): UnitRange[] {
  return claims.flatMap((claim) => (claim.keptAs && claim.done ? [] : claim.units));
}

/** The units that the customer goes without. */
export function unitsGivenUp(claims: readonly Pick<Claim, 'units' | 'keptAs'>[]): UnitRange[] {
  return claims.flatMap((claim) => (claim.keptAs ? [] : claim.units));
}

/** The units that need not reach the customer again if their parcel is refused. */
export function unitsSeenTo(claims: readonly Claim[]): UnitRange[] {
  return claims.flatMap((claim) => (claim.keptAs && claim.swaps.length === 0 ? [] : claim.units));
}

/** The same units, with ranges that follow on each other made one. */
export function joined(ranges: readonly UnitRange[]): UnitRange[] {
  const all: UnitRange[] = [];
  for (const { lineId, from, to } of ranges) {
    const last = all.at(-1);
    if (last?.lineId === lineId && last.to === from) last.to = to;
    else all.push({ lineId, from, to });
  }
  return all;
}

/** The units of a line that are not among `taken`, earliest first. */
export function unitsLeft(line: Pick<OrderLine, 'id' | 'quantity'>, taken: readonly UnitRange[]): UnitRange[] {
  const left: UnitRange[] = [];
  let from = 0;
  const keepUpTo = (position: number): void => {
    const to = Math.min(position, line.quantity);
    if (from < to) left.push({ lineId: line.id, from, to });
  };
  for (const range of taken.filter(({ lineId }) => lineId === line.id).sort((a, b) => a.from - b.from)) {
    keepUpTo(range.from);
    from = Math.max(from, range.to);
  }
  keepUpTo(line.quantity);
  return left;
}

export function earliest<R extends UnitRange>(ranges: readonly R[], quantity: number): R[] {
  let wanted = quantity;
  return ranges.flatMap((range) => {
    const count = Math.min(wanted, range.to - range.from);
    wanted -= count;
    return count > 0 ? [{ ...range, to: range.from + count }] : [];
  });
}

/** What is left of `ranges` once `taken` is out of them. */
export function without(ranges: readonly UnitRange[], taken: readonly UnitRange[]): UnitRange[] {
  return ranges.flatMap(({ lineId, from, to }) =>
    unitsLeft({ id: lineId, quantity: to }, [{ lineId, from: 0, to: from }, ...taken]),
  );
}
