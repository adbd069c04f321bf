import type { History } from '../../domain/history.ts';
import { daysOfHistory, isWithin, pastCaseOf } from '../../policies/by-customer.ts';
import { DAY_MS, type Policy } from '../../policies/policy.ts';
import type { OrderSource } from '../../providers/orders/port.ts';
import { claimedSince } from '../../store/customer-history.ts';
import type { Database } from '../../store/database.ts';

const MOST_ORDERS = 100;

/** The shop is asked only if the policy judges by a share of them. */
export async function ordersPlacedBy(
  source: OrderSource,
  policy: Policy,
  customerId: string,
): Promise<number | undefined> {
  const { percent, days = 0 } = policy.frequentReturner ?? {};
  if (percent === undefined) return undefined;
  const orders = await source.listOrders(customerId, MOST_ORDERS);
  return orders.filter(({ status, placedAt }) => status !== 'unpaid' && isWithin(days, new Date(), placedAt)).length;
}

/** Undefined if no rule needs it. */
export async function historyOf(
  db: Database,
  policy: Policy,
  { customerId, now, ordersPlaced, except }: { customerId: string; now: Date; ordersPlaced?: number; except?: string },
): Promise<History | undefined> {
  const days = daysOfHistory(policy);
  if (days === 0) return undefined;
  const refunds = await claimedSince(db, customerId, new Date(now.getTime() - days * DAY_MS));
  const cases = refunds.flatMap(({ id, state: { quoted }, createdAt }) =>
    quoted && id !== except ? pastCaseOf(policy, quoted, createdAt) : [],
  );
  return { cases, ordersPlaced };
}
