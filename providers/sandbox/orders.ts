import { z } from 'zod';
import type { Database } from '../../store/database.ts';
import { recordOnce } from '../../store/sandbox.ts';
import { builtInOrders } from '../orders/built-in.ts';
import { bookReplacement } from '../orders/built-in-stock.ts';
import type { OrderSource } from '../orders/port.ts';
import { sandboxCall, sandboxProvider } from './calls.ts';

const Stop = z.enum(['stopped', 'already_shipped']);

/** The built-in store acting as a shop's system: it can fail, stops whatever is still pending, and sends replacements. */
export function sandboxOrders(db: Database): OrderSource {
  const store = builtInOrders(db);
  const call = <T>(operation: string, orderId: string | null, effect: () => Promise<T>): Promise<T> =>
    sandboxCall(db, { target: 'orders', operation, orderId }, effect);
  return {
    ...sandboxProvider(db, 'orders'),
    findOrder: (id) => call('read', id, () => store.findOrder(id)),
    listOrders: (customerId, limit) => call('list', null, () => store.listOrders(customerId, limit)),
    findCustomer: store.findCustomer,
    stopShipment: ({ key, orderId }) =>
      call('stop', orderId, async () => {
        const status = (await store.findOrder(orderId))?.status;
        const answer = status === 'shipped' || status === 'delivered' ? 'already_shipped' : 'stopped';
        return Stop.parse(await recordOnce(db, { kind: 'stop', key }, orderId, answer));
      }),
    findProducts: (order, skus) => call('products', order.id, () => store.findProducts(order, skus)),
    searchProducts: (order, words) => call('products', order.id, () => store.searchProducts(order, words)),
    replace: (request) =>
      sandboxCall(
        db,
        { target: 'replacements', operation: request.action, orderId: request.orderId },
        async () => (await bookReplacement(db, request)).answer,
      ),
  };
}
