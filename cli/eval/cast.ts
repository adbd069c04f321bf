import { randomInt } from 'node:crypto';
import type { RefundDesk } from '../../api/client.ts';
import { Order } from '../../domain/order.ts';
import type { Product } from '../../domain/product.ts';
import { DAY_MS } from '../../policies/policy.ts';
import { demoOrders } from '../demo/orders.ts';
import type { Scenario } from './scenario.ts';

/** A trial's own customer and copies of its orders, so that no trial sees another's refunds. */
export interface Cast {
  customerId: string;
  orderIds: string[];
  /** Puts this trial's ids in place of the scenario's. */
  rename(text: string): string;
  /** The reverse, for order ids and SKUs. */
  original(text: string): string;
}

let serial = randomInt(100, 500) * 100;

function toOrder(given: Scenario['orders'][number], customerId: string): Order {
  const daysAgo = (days: number): string => new Date(Date.now() - days * DAY_MS).toISOString();
  if (typeof given === 'string')
    return Order.parse({ ...demoOrders(new Date()).find(({ id }) => id === given), customerId });
  const { placedDaysAgo, deliveredDaysAgo, ...order } = given;
  const deliveredAt = deliveredDaysAgo === undefined ? undefined : daysAgo(deliveredDaysAgo);
  return Order.parse({ ...order, customerId, placedAt: daysAgo(placedDaysAgo), deliveredAt });
}

export async function castFor(
  client: RefundDesk,
  scenario: Pick<Scenario, 'orders'> & Partial<Pick<Scenario, 'others'>> & { products?: Product[] },
): Promise<Cast> {
  const suffix = String(++serial);
  const customerId = `C-1${suffix}`;
  const orders = [
    ...scenario.orders.map((order) => toOrder(order, customerId)),
    ...(scenario.others ?? []).map((order) => toOrder(order, `C-2${suffix}`)),
  ];
  await client.customers.put({
    id: customerId,
    name: 'Evaluation',
    phone: '13800138000',
    email: 'customer@example.com',
  });
  const { products = [] } = scenario;
  // What was ordered is this trial's own too, with its stock. Other products are shared, so that a search finds one.
  const held = orders.flatMap(({ lines }) => lines.map(({ sku }) => sku));
  const ordered = products.filter(({ sku }) => held.includes(sku)).map(({ productId }) => productId);
  const isOwn = (sku: string): boolean => products.some((each) => each.sku === sku && ordered.includes(each.productId));
  const own = (sku: string): string => (isOwn(sku) ? `${sku}~${suffix}` : sku);
  for (const { sku, productId, ...product } of products)
    await client.products.put({ ...product, sku: own(sku), productId: isOwn(sku) ? productId + suffix : productId });
  for (const order of orders) {
    const lines = order.lines.map((line) => ({ ...line, sku: line.sku && own(line.sku) }));
    await client.orders.put({ ...order, lines, id: order.id + suffix });
  }
  const ids = ['C-1', 'C-2', ...orders.map(({ id }) => id)].map((id) => id.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'));
  const named = new RegExp(`(?<![A-Za-z\\d])(?:${ids.join('|')})(?!\\d)`, 'gi');
  return {
    customerId,
    orderIds: orders.map(({ id }) => id + suffix),
    rename: (text) => text.replace(named, `$&${suffix}`),
    original: (text) =>
      orders.reduce((said, { id }) => said.replaceAll(id + suffix, id), text.replaceAll(`~${suffix}`, '')),
  };
}
