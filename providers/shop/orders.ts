import { z } from 'zod';
import { Order } from '../../domain/order.ts';
import { ReplacementRequest } from '../../domain/replacement.ts';
import { malformed, readReply } from '../http.ts';
import type { OrderSource } from '../orders/port.ts';
import { NAME, type ShopClient, segment } from './client.ts';
import {
  OrderChangeResult,
  OrderList,
  ReplacementResult,
  type ShipmentStop,
  ShopCustomer,
  StopResult,
} from './contract.ts';
import { shopProducts } from './products.ts';

/** The differences that SQL collations commonly overlook. */
function loosely(id: string): string {
  return id.normalize('NFKC').trim().toLowerCase();
}

/** The routes that a shop need not serve. */
export const Extra = z.enum(['products', 'replacements', 'change_address', 'hold', 'intercept']);
export type Extra = z.infer<typeof Extra>;

/** `store` stands in for the routes that the shop does not serve. */
export function shopOrders(client: ShopClient, serves: readonly Extra[], store: OrderSource): OrderSource {
  const { findProducts, searchProducts } = serves.includes('products') ? shopProducts(client) : store;

  // The ledger knows an order by its id, so an order that answered to two spellings could be refunded under each.
  async function findById<T extends { id: string }>(
    folder: string,
    id: string,
    schema: z.ZodType<T>,
  ): Promise<T | undefined> {
    const name = segment(id);
    const found = name === undefined ? undefined : await client.find(`${folder}/${name}`, schema);
    if (found === undefined || found.id === id) return found;
    if (loosely(found.id) === loosely(id)) return undefined;
    throw malformed(NAME, 'id: is not the one asked for');
  }

  return {
    name: NAME,
    probe: client.probe,
    findOrder: (id) => findById('/orders', id, Order),
    findCustomer: (id) => findById('/customers', id, ShopCustomer),

    async listOrders(customerId, limit) {
      const name = segment(customerId);
      if (name === undefined) return [];
      const { orders = [] } = (await client.find(`/customers/${name}/orders?limit=${limit}`, OrderList)) ?? {};
      // This list is shown to the customer.
      const stray = orders.findIndex((order) => order.customerId !== customerId);
      if (stray >= 0) throw malformed(NAME, `orders[${stray}].customerId: is not the one asked for`);
      return orders.sort((a, b) => Date.parse(b.placedAt) - Date.parse(a.placedAt)).slice(0, limit);
    },

    async stopShipment({ key, orderId, lines }) {
      const reply = await client.send('POST', '/shipment-stops', { key, orderId, lines } satisfies ShipmentStop);
      return readReply(NAME, reply, StopResult).outcome;
    },

    async changeOrder(change) {
      if (!serves.includes(change.kind === 'release_hold' ? 'hold' : change.kind)) return 'ask_staff';
      return readReply(NAME, await client.send('POST', '/order-changes', change), OrderChangeResult).outcome;
    },

    findProducts,
    searchProducts,
    async replace(request) {
      if (!serves.includes('replacements')) return serves.includes('products') ? 'ask_staff' : store.replace(request);
      const reply = await client.send('POST', '/replacements', ReplacementRequest.parse(request));
      return readReply(NAME, reply, ReplacementResult).outcome;
    },
  };
}
