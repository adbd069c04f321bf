import type { Order } from '../domain/order.ts';
import { entry, grantsWithdrawal, type Policy, WITHDRAWAL_DAYS, withMarket } from './policy.ts';

function withFloor(policy: Policy): Policy {
  if (!grantsWithdrawal(policy)) return policy;
  const categories = Object.entries(policy.categories).map(([name, category]) => [
    name,
    category.exemption ? category : { ...category, windowDays: Math.max(category.windowDays, WITHDRAWAL_DAYS) },
  ]);
  return { ...policy, categories: Object.fromEntries(categories) };
}

/** The policy that applies to an order: its market's section over the shop's own, and the law's floor under both. */
export function policyFor(policy: Policy, order?: Pick<Order, 'market'>): Policy {
  const home = policy.home ?? policy;
  const market = entry(home.markets ?? {}, order?.market?.trim().toUpperCase() ?? '');
  const applied = withFloor(market ? withMarket(home, market) : home);
  return applied === home ? home : { ...applied, home };
}
