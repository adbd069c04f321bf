import type { Customer } from '../../domain/customer.ts';
import type { Order } from '../../domain/order.ts';
import type { ChangeAnswer, ShopChange } from '../../domain/order-change.ts';
import type { Product } from '../../domain/product.ts';
import type { ReplacementAnswer, ReplacementRequest } from '../../domain/replacement.ts';
import type { LineCount } from '../../domain/request.ts';
import type { Provider } from '../provider.ts';

export interface StopOrder {
  /** The same key stops its units once, and gets the same answer again. */
  key: string;
  orderId: string;
  lines: LineCount[];
}

/** `ask_staff`: no system can stop it, so a person must, and say what happened. */
export type StopAnswer = 'stopped' | 'already_shipped' | 'ask_staff';

/** Prices are in the order's currency where the shop can give them so. */
export interface Catalogue {
  /** These SKUs and all their variants. One that is unknown is left out. */
  findProducts(order: Order, skus: readonly string[]): Promise<Product[]>;
  /** At most MAX_PRODUCTS_FOUND, best first. */
  searchProducts(order: Order, words: string): Promise<Product[]>;
}

export interface OrderSource extends Provider, Catalogue {
  findOrder(id: string): Promise<Order | undefined>;
  /** Newest first. */
  listOrders(customerId: string, limit: number): Promise<Order[]>;
  findCustomer(id: string): Promise<Customer | undefined>;
  stopShipment(stop: StopOrder): Promise<StopAnswer>;
  changeOrder(change: ShopChange): Promise<ChangeAnswer>;
  /**
   * Cancelling a key that was never reserved is `done`, and a late `reserve` under it is then `out_of_stock`. A cancel
   * after a release, and a release of what is not reserved, change nothing and are `ask_staff`.
   */
  replace(request: ReplacementRequest): Promise<ReplacementAnswer>;
}
