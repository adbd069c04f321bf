import type { Claim } from '../domain/claim.ts';
import { share, sumBy } from '../domain/money.ts';
import type { Order } from '../domain/order.ts';
import type { Terms } from '../domain/quote.ts';
import type { LineCount } from '../domain/request.ts';
import { goodwillLeft } from './allowances.ts';
import { smallestCoin } from './amount-units.ts';
import { DAY_MS, entry, type Policy } from './policy.ts';
import { quote } from './quote.ts';

const OPEN_TO_ALTERNATIVES: readonly string[] = ['not_refundable', 'window_passed', 'condition', 'category_excluded'];

/** After these refusals the customer may have an exchange or store credit instead. */
export function isOpenToAlternatives({ outcome, reasons, excluded }: Terms): boolean {
  const aboutPrice = excluded.some(({ days }) => days !== undefined);
  return outcome === 'refused' && !aboutPrice && reasons.some((code) => OPEN_TO_ALTERNATIVES.includes(code));
}

interface Goodwill {
  order: Order;
  lines?: LineCount[];
  others: readonly Claim[];
  /** The customer's other store credit. */
  credits: readonly { amount: number; currency: string; acceptedAt: Date | null }[];
  now: Date;
}

/** The policy's share of what the refused goods have left, within the customer's cap and the order's allowance. */
export function creditFor(policy: Policy, { order, lines, others, credits, now }: Goodwill): number {
  if (lines?.some(({ lineId }) => !order.lines.some(({ id }) => id === lineId))) return 0;
  const { percent, customerCap, capDays } = policy.storeCredit;
  const since = now.getTime() - capDays * DAY_MS;
  const given = credits.filter(
    ({ currency, acceptedAt }) => currency === order.currency && (acceptedAt?.getTime() ?? 0) > since,
  );
  const left = (entry(customerCap, order.currency) ?? 0) - sumBy(given, ({ amount }) => amount);
  const { terms } = quote({ policy, order, request: { reason: 'changed_mind', lines }, others, disputed: true, now });
  const limited = entry(policy.compensation?.allowance ?? {}, order.currency) !== undefined;
  const allowed = limited ? goodwillLeft({ policy, order, others }) : left;
  const due = Math.max(0, Math.min(left, allowed, share(terms.total - terms.shipping - terms.fees, percent, 100)));
  return due - (due % smallestCoin(order));
}
