import type { Customer } from '../domain/customer.ts';
import type { History, PastCase, ReturnRecord } from '../domain/history.ts';
import { sumBy } from '../domain/money.ts';
import { isDelivered, type Order, type OrderLine } from '../domain/order.ts';
import type { Terms } from '../domain/quote.ts';
import type { Quoted } from '../domain/refund-state.ts';
import { physicalLines } from './goods.ts';
import { categoryOf, DAY_MS, entry, type Policy } from './policy.ts';
import { neverCame } from './remedies/refund-only.ts';

interface Asker {
  policy: Policy;
  order: Order;
  now: Date;
  history?: History;
}

export function isWithin(days: number, now: Date, at: string): boolean {
  return Date.parse(at) > now.getTime() - days * DAY_MS;
}

/** How far back the rules look; 0 if they need no history. */
export function daysOfHistory({ frequentReturner, notWorthReturning }: Policy): number {
  return Math.max(frequentReturner?.days ?? 0, notWorthReturning?.capDays ?? 0);
}

export function pastCaseOf(
  policy: Policy,
  { order, terms, reason, countered }: Pick<Quoted, 'order' | 'terms' | 'reason' | 'countered'>,
  at: Date,
): PastCase {
  const { kind, currency, total, lines } = terms;
  const kept = kind === 'refund_only' && !countered && !neverCame(reason) && physicalLines(policy, order, terms).length;
  const notReturned = kept ? sumBy(lines, ({ listPrice, discount, tax }) => listPrice - discount + tax) : 0;
  return { at: at.toISOString(), orderId: order.id, placedAt: order.placedAt, kind, currency, total, notReturned };
}

/** `cost` is what the units were bought for, so that compensating a dear one does not make it cheap. */
export function isNotWorthReturning(
  { policy, order, now, history }: Asker,
  lines: readonly OrderLine[],
  cost: number,
): boolean {
  const rule = policy.notWorthReturning;
  const [upTo, cap] = [rule?.upTo, rule?.customerCap].map((table) => entry(table ?? {}, order.currency));
  if (!rule || upTo === undefined || cap === undefined) return false;
  const recent = (history?.cases ?? []).filter(
    ({ at, currency }) => currency === order.currency && isWithin(rule.capDays, now, at),
  );
  // What has yet to arrive is stopped or refused, which costs the customer nothing.
  const arrived = lines.every((line) => isDelivered(order, line) || !categoryOf(policy, line).physical);
  return arrived && cost <= upTo && cost + sumBy(recent, ({ notReturned }) => notReturned) <= cap;
}

/** Those of `cases` that count towards a frequent returner. */
export function returnsAmong({ frequentReturner: rule }: Policy, cases: readonly PastCase[], now: Date): PastCase[] {
  return rule ? cases.filter(({ at, kind }) => kind && rule.kinds.includes(kind) && isWithin(rule.days, now, at)) : [];
}

/** Each limit counts this request too. A first return alone makes nobody frequent. */
export function isFrequentReturner({ policy, order, now, history }: Asker, { kind, currency, total }: Terms): boolean {
  const rule = policy.frequentReturner;
  const earlier = returnsAmong(policy, history?.cases ?? [], now);
  if (!rule || earlier.length === 0) return false;
  const own = {
    at: now.toISOString(),
    orderId: order.id,
    placedAt: order.placedAt,
    kind,
    currency,
    total,
    notReturned: 0,
  };
  const all = [...earlier, ...returnsAmong(policy, [own], now)];
  const sum = sumBy(all, (each) => (each.currency === currency ? each.total : 0));
  const placed = history?.ordersPlaced ?? 0;
  const returned = new Set(all.flatMap(({ orderId, placedAt }) => (isWithin(rule.days, now, placedAt) ? orderId : [])));
  return (
    all.length >= (rule.count ?? Number.POSITIVE_INFINITY) ||
    sum >= (entry(rule.sum, currency) ?? Number.POSITIVE_INFINITY) ||
    (rule.percent !== undefined && placed >= rule.minOrders && returned.size * 100 >= rule.percent * placed)
  );
}

/** A return that a supervisor had any doubt to settle about waits for its inspection. */
export function couldBeInstant({ instantRefund }: Policy, { terms, countered }: Quoted): boolean {
  const upTo = entry(instantRefund?.upTo ?? {}, terms.currency) ?? 0;
  const undoubted = !countered && terms.reasons.every((code) => code === 'high_value');
  return terms.kind === 'return' && undoubted && terms.total > 0 && terms.total <= upTo;
}

export function earnsInstantRefund(
  { instantRefund: rule }: Policy,
  { total, currency }: Terms,
  { tier, tags = [] }: Customer,
  { uninspected, debts, passed, failed }: ReturnRecord,
): boolean {
  if (!rule || debts > 0 || tags.some((tag) => rule.exceptTags.includes(tag))) return false;
  const isNamed = rule.tiers.includes(tier ?? '') || tags.some((tag) => rule.tags.includes(tag));
  const isClean = rule.cleanReturns !== undefined && passed >= rule.cleanReturns && failed === 0;
  return (isNamed || isClean) && uninspected + total <= (entry(rule.upTo, currency) ?? 0);
}

/** What a pickup would take off this refund. It is for freight that falls to the customer, and never more than the refund. */
export function pickupFeeFor({ pickupFee = {} }: Policy, { terms, claim }: Quoted): number {
  if (terms.kind !== 'return' || terms.returnFreight !== 'customer') return 0;
  return Math.min(entry(pickupFee, terms.currency) ?? 0, terms.total + (claim.pickupFee ?? 0));
}
