import type { Claim } from '../domain/claim.ts';
import { sumBy } from '../domain/money.ts';
import type { OrderLine } from '../domain/order.ts';
import type { ReviewCode } from '../domain/quote.ts';
import type { Asking } from './asking.ts';
import { windowOf } from './eligibility.ts';
import { type Slice, type Spread, totalOf } from './left.ts';
import { categoryOf, entry } from './policy.ts';

type Allowances = Claim['allowances'];

function sumOf(uses: Allowances, counts: (category: string | undefined) => boolean): number {
  return sumBy(uses, ({ category, amount }) => (counts(category) ? amount : 0));
}

/** What is left of the goodwill that needs no review, for this order and this customer. */
export function goodwillLeft({ policy, order, others, given }: Omit<Asking, 'request' | 'now'>, least = 0): number {
  const limit = (table: Readonly<Record<string, number>> = {}): number =>
    Math.max(least, entry(table, order.currency) ?? 0);
  const goodwill = (uses: Allowances): number => sumOf(uses, (category) => category === undefined);
  const onOrder = goodwill(others.flatMap(({ allowances }) => allowances)) + (given?.credit ?? 0);
  const { allowance, customerCap } = policy.compensation ?? {};
  return Math.min(limit(allowance), limit(customerCap?.allowance) - goodwill(given?.elsewhere ?? [])) - onOrder;
}

/** Goods may be kept without review inside their window, in a category that says up to how much. */
export function mayKeep(input: Asking, line: OrderLine): ReviewCode[] {
  const listed = categoryOf(input.policy, line).keepGoodsUpTo !== undefined;
  return listed && windowOf(input, line) !== 'passed' ? [] : ['over_allowance'];
}

/** What keeping these units for these amounts uses of each category's limit, and whether that is too much. */
export function keeping(
  { policy, order, others, given }: Asking,
  amounts: readonly Spread[],
): { allowances: Allowances; review: ReviewCode[] } {
  const allowances = order.lines.flatMap((line) => {
    const own = amounts.filter(({ lineId }) => lineId === line.id);
    const category = entry(policy.categories, line.category) ? line.category : 'general';
    return own.length > 0 ? [{ category, amount: totalOf(own, ({ each }) => each) }] : [];
  });
  const onOrder = [...allowances, ...others.flatMap((other) => other.allowances)];
  const overOrder = allowances.some(
    ({ category }) =>
      sumOf(onOrder, (each) => each === category) >
      (entry(categoryOf(policy, { category }).keepGoodsUpTo ?? {}, order.currency) ?? 0),
  );
  const cap = entry(policy.compensation?.customerCap.keepGoods ?? {}, order.currency) ?? 0;
  const overCustomer =
    allowances.length > 0 && sumOf([...onOrder, ...(given?.elsewhere ?? [])], (each) => each !== undefined) > cap;
  return { allowances, review: overOrder || overCustomer ? ['over_allowance'] : [] };
}

/** Whether any of these units has been made good in one of these ways. */
export function claimedBefore(slices: readonly Slice[], ways: readonly Claim['keptAs'][]): ReviewCode[] {
  return slices.some(({ past }) => past.some((way) => ways.includes(way))) ? ['claimed_before'] : [];
}
