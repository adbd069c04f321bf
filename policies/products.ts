import { share, sumBy } from '../domain/money.ts';
import type { OrderLine } from '../domain/order.ts';
import type { Product } from '../domain/product.ts';
import type { PricedOrder } from './amounts.ts';
import type { Asking } from './asking.ts';

type Shelf = Pick<Asking, 'order' | 'products'>;

export function nameOf({ name, options = {} }: Pick<OrderLine, 'name' | 'options'>): string {
  const chosen = typeof options === 'string' ? options : Object.values(options).join('/');
  return chosen ? `${name} (${chosen})` : name;
}

/** A price in another currency cannot be compared, so that product is as good as unknown. */
export function productOf({ order, products = [] }: Shelf, sku: string | undefined): Product | undefined {
  return products.find((product) => product.sku === sku && product.currency === order.currency);
}

export function variantsInStock(shelf: Shelf, sku: string | undefined, quantity: number): Product[] {
  const productId = productOf(shelf, sku)?.productId;
  return (shelf.products ?? []).filter(
    (each) => each.productId === productId && each.currency === shelf.order.currency && each.stock >= quantity,
  );
}

/** Prices are compared before tax, which then follows at the line's rate. The odd fen goes to the customer. */
export function withTax(priced: PricedOrder, lineId: string, amount: number, whose: 'customer' | 'shop'): number {
  const tax = priced.order.lines.find(({ id }) => id === lineId)?.tax ?? 0;
  const net = sumBy(priced.runs, (run) => (run.lineId === lineId ? run.count * run.value : 0));
  const down = share(amount, tax, net);
  const exact = net === 0 || BigInt(down) * BigInt(net) === BigInt(amount) * BigInt(tax);
  return amount + down + (exact || whose === 'shop' ? 0 : 1);
}
