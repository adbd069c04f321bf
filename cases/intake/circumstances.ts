import type { Claim } from '../../domain/claim.ts';
import { sumBy } from '../../domain/money.ts';
import type { Order, Shipment } from '../../domain/order.ts';
import type { Product } from '../../domain/product.ts';
import type { QuoteRequest } from '../../domain/request.ts';
import type { Given } from '../../policies/asking.ts';
import { DAY_MS, type Policy } from '../../policies/policy.ts';
import { remedyAskedFor } from '../../policies/requests.ts';
import type { OrderSource } from '../../providers/orders/port.ts';
import { allowancesOf } from '../../store/claims.ts';
import { creditsOf } from '../../store/credits.ts';
import type { Database } from '../../store/database.ts';

/** The shop is asked only if the request depends on today's prices or stock. */
export async function productsFor(
  source: OrderSource,
  order: Order,
  request: Partial<QuoteRequest>,
  claims: readonly Claim[],
): Promise<Product[]> {
  const remedy = remedyAskedFor(request, order);
  if (remedy !== 'exchange' && remedy !== 'reship' && request.reason !== 'price_drop') return [];
  const skus = [
    ...[...order.lines, ...claims.flatMap(({ swaps }) => swaps)].flatMap(({ sku }) => sku ?? []),
    ...(request.lines ?? []).flatMap(({ forSku }) => forSku ?? []),
  ];
  return skus.length > 0 ? source.findProducts(order, [...new Set(skus)]) : [];
}

/** The parcels of an order's replacements, whose windows start when those were delivered. */
export function replacementWaybills(claims: readonly Claim[]): Shipment[] {
  return claims.flatMap(({ sent }) => sent?.shipment ?? []);
}

export function usesAllowances(request: QuoteRequest, order: Order): boolean {
  const remedy = remedyAskedFor(request, order);
  return remedy === 'compensation' || remedy === 'reship';
}

/** What counts against the allowances beside the order's own claims. */
export async function givenTo(db: Database, policy: Policy, order: Order): Promise<Given> {
  const since = new Date(Date.now() - (policy.compensation?.customerCap.days ?? 0) * DAY_MS);
  const credits = (await creditsOf(db, order.customerId)).filter(
    ({ acceptedAt, currency }) => acceptedAt && currency === order.currency,
  );
  const elsewhere = credits.filter(({ orderId, acceptedAt }) => orderId !== order.id && (acceptedAt ?? since) > since);
  return {
    credit: sumBy(credits, ({ orderId, amount }) => (orderId === order.id ? amount : 0)),
    elsewhere: [...elsewhere.map(({ amount }) => ({ amount })), ...(await allowancesOf(db, order, since))],
  };
}
