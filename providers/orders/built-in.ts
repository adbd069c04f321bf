import { findCustomer } from '../../store/customers.ts';
import { type Database, ping } from '../../store/database.ts';
import { findOrder, listOrders } from '../../store/orders.ts';
import { findVariants, searchProducts } from '../../store/products.ts';
import { bookReplacement } from './built-in-stock.ts';
import type { OrderSource } from './port.ts';

/** Orders that the shop sent or imported. It is only a copy, so whatever is to happen in the warehouse takes a person. */
export function builtInOrders(db: Database): OrderSource {
  return {
    name: 'built-in',
    probe: () => ping(db),
    findOrder: (id) => findOrder(db, id),
    listOrders: (customerId, limit) => listOrders(db, customerId, limit),
    findCustomer: (id) => findCustomer(db, id),
    stopShipment: async () => 'ask_staff',
    changeOrder: async () => 'ask_staff',
    findProducts: (_, skus) => findVariants(db, skus),
    searchProducts: ({ currency }, words) => searchProducts(db, currency, words),
    async replace(request) {
      const { answer, reserved } = await bookReplacement(db, request);
      return answer === 'done' && reserved ? 'ask_staff' : answer;
    },
  };
}
