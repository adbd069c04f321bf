import type { UnitRange } from '../domain/claim.ts';
import { sumBy } from '../domain/money.ts';
import {
  type Discount,
  dueFor,
  type Order,
  type OrderLine,
  onShipping,
  paidFor,
  shippingPaid,
} from '../domain/order.ts';
import type { QuoteLine } from '../domain/quote.ts';
import { smallestCoin } from './amount-units.ts';
import { prorate, type Run } from './proration.ts';

interface PricedRun extends Run {
  lineId: string;
  from: number;
}

/** An order with the price of each unit as paid, before tax. It depends on the order alone, never on its refunds. */
export interface PricedOrder {
  order: Order;
  runs: readonly PricedRun[];
  /** What all units cost together, with tax. */
  goods: number;
  balanced: boolean;
  /** What shares are rounded to. */
  coin: number;
}

export function covers(discount: Discount, lineId: string): boolean {
  return discount.lineIds?.includes(lineId) ?? true;
}

function afterDiscount(runs: readonly PricedRun[], discount: Discount, coin: number): PricedRun[] {
  const covered = discount.lineIds && new Set(discount.lineIds);
  const weighted = runs.map((run) => ({
    run,
    count: run.count,
    value: covered?.has(run.lineId) === false ? 0 : run.value / coin,
  }));
  return prorate(discount.amount / coin, weighted)
    .flatMap(({ run, each, extra }) => [
      { ...run, count: extra, value: run.value - (each + 1) * coin },
      { ...run, from: run.from + extra, count: run.count - extra, value: run.value - each * coin },
    ])
    .filter((run) => run.count > 0);
}

/** Discounts on named lines apply first, then those on the whole order, each over what its units still cost. */
export function priceOrder(order: Order): PricedOrder {
  const listed = order.lines.map((line) => ({ lineId: line.id, from: 0, count: line.quantity, value: line.unitPrice }));
  const discounts = order.discounts
    .filter((discount) => !onShipping(discount))
    .toSorted((a, b) => Number(!a.lineIds) - Number(!b.lineIds));
  const coin = smallestCoin(order);
  const runs = discounts.reduce<PricedRun[]>((left, discount) => afterDiscount(left, discount, coin), listed);

  const cost = (of: readonly Run[]): number => sumBy(of, (run) => run.count * run.value);
  const goods = cost(runs) + sumBy(order.lines, (line) => line.tax ?? 0);
  const taken = cost(listed) - cost(runs) + order.shippingFee - shippingPaid(order);
  const discountsFit = taken === sumBy(order.discounts, (discount) => discount.amount);
  return { order, runs, goods, coin, balanced: discountsFit && dueFor(order) === paidFor(order) };
}

function overlap(range: UnitRange, from: number, to: number): number {
  return Math.max(0, Math.min(range.to, to) - Math.max(range.from, from));
}

/** Tax is spread evenly, and the earliest units carry the odd fen. */
function taxOn(line: OrderLine, range: UnitRange, coin: number): number {
  const tax = (line.tax ?? 0) / coin;
  const even = Math.floor(tax / line.quantity) * overlap(range, 0, line.quantity);
  return (even + overlap(range, 0, tax % line.quantity)) * coin;
}

/** Each unit's price as paid, in runs of equal units. */
export function unitPrices({ order, runs, coin }: PricedOrder): (UnitRange & { net: number; tax: number })[] {
  const lines = new Map(order.lines.map((line) => [line.id, line]));
  return runs.flatMap(({ lineId, from, count, value }) => {
    const line = lines.get(lineId);
    if (!line) return [];
    const evenFrom = from + overlap({ lineId, from, to: from + count }, 0, ((line.tax ?? 0) / coin) % line.quantity);
    return [
      { lineId, from, to: evenFrom },
      { lineId, from: evenFrom, to: from + count },
    ]
      .filter((range) => range.from < range.to)
      .map((range) => ({ ...range, net: value, tax: taxOn(line, { ...range, to: range.from + 1 }, coin) }));
  });
}

/** What these units cost: nothing is deducted a second time, and nothing is re-priced. */
export function priceUnits(priced: PricedOrder, units: readonly UnitRange[]): Omit<QuoteLine, 'paidBefore'>[] {
  return priced.order.lines.flatMap((line) => {
    const ranges = units.filter((range) => range.lineId === line.id);
    const quantity = sumBy(ranges, (range) => overlap(range, 0, line.quantity));
    if (quantity === 0) return [];
    const runs = priced.runs.filter((run) => run.lineId === line.id);
    const net = sumBy(ranges, (range) =>
      sumBy(runs, (run) => run.value * overlap(range, run.from, run.from + run.count)),
    );
    const listPrice = line.unitPrice * quantity;
    const tax = sumBy(ranges, (range) => taxOn(line, range, priced.coin));
    return [{ lineId: line.id, quantity, listPrice, discount: listPrice - net, tax, amount: net + tax }];
  });
}

export function worthOf(priced: PricedOrder, units: readonly UnitRange[]): number {
  return sumBy(priceUnits(priced, units), (line) => line.amount);
}
