import type { RefundDesk } from '../../api/client.ts';
import { type Case, DIFFERENCE, type Order, STOCK, type Story } from './plan.ts';
import type { Shop } from './shop.ts';

/** These need a customer whom the built-in store knows. */
export const NOT_ON_SHOPIFY: readonly Story[] = ['instant', 'channel'];

const OPERATIONS = ['Refund', 'Refund', 'Refund', 'Reserve', 'Send', 'Hold', 'Order', 'Drafts'];
const DOUBLE = '../../test/doubles/shopify.ts';

interface StoreOrder {
  name: string;
  refunds: { note?: string; money: { amount: string; parentTransaction: { id: string } }[] }[];
}

/** As much of the double as the run uses. It has no types of its own. */
export interface ShopifyDouble {
  env: Record<string, string>;
  close(): Promise<void>;
  failNext(operation: string, fault: string): void;
  clearFaults(): void;
  store: {
    orders: StoreOrder[];
    variants: { sku: string; inventoryQuantity: number }[];
    drafts: { note: string; status: 'OPEN' | 'COMPLETED' }[];
    addVariant(variant: object): { product: object };
    addOrder(order: object): StoreOrder;
    ship(order: StoreOrder, parcel: object): void;
    refundByHand(order?: StoreOrder, amount?: string): void;
  };
}

export async function startShopify(): Promise<ShopifyDouble> {
  return (await import(DOUBLE)).startShopify();
}

/** Orders in a Shopify store, which also pays their refunds. */
export function shopifyShop(client: RefundDesk, { store, failNext, clearFaults }: ShopifyDouble): Shop {
  const repaid = new Set<Order>();
  return {
    async put({ order, wanted }: Case) {
      const [line] = order.lines;
      const { product } = store.addVariant({ sku: line.sku, price: line.unitPrice / 100, stock: STOCK });
      if (wanted)
        store.addVariant({ ...wanted, price: wanted.price / 100, stock: STOCK, ...(wanted.isVariant && { product }) });
      const lines = [{ sku: line.sku, price: line.unitPrice / 100, quantity: line.quantity }];
      const placed = store.addOrder({ lines });
      if (order.deliveredAt) store.ship(placed, { deliveredAt: order.deliveredAt });

      const read = await client.orders.get(placed.name);
      order.id = read.id;
      order.customerId = read.customerId;
      order.currency = read.currency;
      line.id = String(read.lines[0]?.id);
      const amount = line.unitPrice * line.quantity;
      order.payments = read.payments.map(({ id, reference = '' }) => ({ id, method: 'stripe', amount, reference }));
    },
    async repay(order) {
      if (repaid.has(order)) return;
      repaid.add(order);
      store.refundByHand(
        store.orders.find(({ name }) => name === order.id),
        String(DIFFERENCE / 100),
      );
    },
    upset: async (random) =>
      failNext(random.of(OPERATIONS), random.of(['fail', 'commit_then_fail', 'commit_then_fail'])),
    recover: async () => clearFaults(),
    books: () =>
      store.orders
        .flatMap(({ refunds }) => refunds)
        .flatMap(({ note, money }) =>
          (note ? money : []).map(({ amount, parentTransaction }) => ({
            key: String(note?.split(' ').at(-1)),
            payment: parentTransaction.id,
            amount: Math.round(Number(amount) * 100),
            state: 'paid' as const,
          })),
        ),
    replacements: async (order, sku) => ({
      states: store.drafts
        .filter(({ note }) => note.endsWith(` ${order.id}`))
        .map(({ status }) => (status === 'OPEN' ? 'reserved' : 'released')),
      taken: STOCK - Number(store.variants.find((variant) => variant.sku === sku)?.inventoryQuantity),
    }),
  };
}
