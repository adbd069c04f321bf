import { Id } from '../../domain/fields.ts';
import type { Order } from '../../domain/order.ts';
import { claimsOn } from '../../store/claims.ts';
import type { Database } from '../../store/database.ts';
import { originsOf, saveOrigin } from '../../store/order-origins.ts';
import { ProviderFailure } from '../provider.ts';
import type { OrderSource } from './port.ts';

interface Found {
  source?: OrderSource;
  order?: Order;
}

/**
 * Several sources as one. An id belongs to the first that has it, and then for good: the ledger knows an order by its id
 * alone, so neither a namesake nor a stale copy may take its place. A source that is down is never passed over.
 */
export function severalSources(db: Database, sources: readonly OrderSource[]): OrderSource {
  const named = (name: string | undefined): OrderSource | undefined => sources.find((source) => source.name === name);
  const knownSource = async (id: string): Promise<OrderSource | undefined> =>
    named((await originsOf(db, [id])).get(id));

  /**
   * An order may have been refunded before a source was added, as an import is before the shop connects. It then stays
   * with the copy that has the refunded lines, since under another's ids they would be free again.
   */
  async function discover(id: string): Promise<Found> {
    let found: Found = {};
    for (const source of sources) {
      const order = await source.findOrder(id);
      if (!order) continue;
      const claimed = (await claimsOn(db, id)).flatMap(({ units }) => units);
      const fits = claimed.every(({ lineId }) => order.lines.some((line) => line.id === lineId));
      if (fits || !found.order) found = { source, order };
      if (fits) break;
    }
    if (found.source) await saveOrigin(db, id, found.source.name);
    return found;
  }

  async function sourceOf(id: string): Promise<OrderSource> {
    const source = (await knownSource(id)) ?? (await discover(id)).source;
    if (!source) throw new ProviderFailure('orders', 'order_missing');
    return source;
  }

  return {
    name: sources.map(({ name }) => name).join('+'),
    probe: async () => void (await Promise.all(sources.map((source) => source.probe()))),

    async findOrder(id) {
      if (!Id.safeParse(id).success) return undefined;
      const source = await knownSource(id);
      return source ? source.findOrder(id) : (await discover(id)).order;
    },

    async listOrders(customerId, limit) {
      const lists = await Promise.all(sources.map((source) => source.listOrders(customerId, limit)));
      const origins = await originsOf(
        db,
        lists.flat().map(({ id }) => id),
      );
      const orders = new Map<string, Order>();
      sources.forEach((source, at) => {
        for (const order of lists[at] ?? [])
          if (!orders.has(order.id) && (named(origins.get(order.id)) ?? source) === source) orders.set(order.id, order);
      });
      return [...orders.values()].sort((a, b) => Date.parse(b.placedAt) - Date.parse(a.placedAt)).slice(0, limit);
    },

    async findCustomer(id) {
      for (const source of sources) {
        const customer = await source.findCustomer(id);
        if (customer) return customer;
      }
      return undefined;
    },

    findProducts: async (order, skus) => (await sourceOf(order.id)).findProducts(order, skus),
    searchProducts: async (order, words) => (await sourceOf(order.id)).searchProducts(order, words),
    stopShipment: async (stop) => (await sourceOf(stop.orderId)).stopShipment(stop),
    changeOrder: async (change) => (await sourceOf(change.orderId)).changeOrder(change),
    replace: async (request) => (await sourceOf(request.orderId)).replace(request),
  };
}
