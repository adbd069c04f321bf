import type { RefundDesk } from '../../api/client.ts';
import type { GatewayDouble } from '../../test/doubles/gateway.ts';
import type { BookEntry } from '../../test/doubles/gateway-books.ts';
import { type Case, DIFFERENCE, type Order, type Random, STOCK } from './plan.ts';

export type Entry = Pick<BookEntry, 'key' | 'payment' | 'amount' | 'state'>;

/** Where the orders live. */
export interface Shop {
  /** It may give the order ids of its own. */
  put(one: Case): Promise<void>;
  /** Pays DIFFERENCE back behind the desk's back. */
  repay(order: Order, through: RefundDesk): Promise<unknown>;
  upset(random: Random): Promise<unknown>;
  recover(): Promise<unknown>;
  /** The refunds that it has paid itself. */
  books(): Entry[];
  /** The states of an order's replacements, and how many units of that SKU have left its shelves. */
  replacements(order: Order, sku: string): Promise<{ states: string[]; taken: number }>;
}

/** The built-in store as the sandbox's shop, with its payments at the gateways. */
export function sandboxShop(client: RefundDesk, gateways: GatewayDouble[]): Shop {
  return {
    async put({ order, wanted, requests }) {
      await client.orders.put(order);
      for (const { method, reference, amount } of order.payments)
        gateways.find(({ name }) => name === method)?.addPayment({ reference, amount });
      if (!requests[0]?.asks.remedy) return;
      const { sku, name, unitPrice } = order.lines[0];
      const held = { sku, productId: sku, name, price: unitPrice, currency: order.currency, stock: STOCK };
      await client.products.put(held);
      if (wanted)
        await client.products.put({
          ...held,
          sku: wanted.sku,
          price: wanted.price,
          productId: wanted.isVariant ? sku : wanted.sku,
        });
    },
    repay: (order, { orders }) =>
      orders.put({
        ...order,
        payments: order.payments.map((payment, index) => ({ ...payment, refundedElsewhere: index ? 0 : DIFFERENCE })),
      }),
    upset: (random) =>
      client.sandbox.setFault({
        target: 'replacements',
        mode: random.of(['fail', 'commit_then_fail']),
        count: random.of([1, 2]),
      }),
    recover: () => client.sandbox.setFault({ target: 'replacements', mode: 'fail', count: 0 }),
    books: () => [],
    replacements: async (order, sku) => ({
      states: (await client.sandbox.ledger(order.id)).replacements.map(({ state }) => state),
      taken: STOCK - (await client.products.get(sku)).stock,
    }),
  };
}
