import type { Desk } from '../../cases/desk.ts';
import type { Customer } from '../../domain/customer.ts';
import { isDelivered, isPending, type Order } from '../../domain/order.ts';
import { priceOrder } from '../../policies/amounts.ts';
import { freeSlices } from '../../policies/left.ts';
import { countOf } from '../../policies/units.ts';
import { ProviderFailure } from '../../providers/provider.ts';
import { claimsOn } from '../../store/claims.ts';
import { findCustomer } from '../../store/customers.ts';
import type { Page, PageRequest } from '../../store/database.ts';
import { searchCustomers } from '../../store/search.ts';
import { CustomerOrder } from '../../store/views/shop.ts';

const MAX_MATCHES = 20;
const MOST_ORDERS = 1000;

/** Staff can go on with our own records while the shop's service is down. */
async function unlessDown<T>(answer: Promise<T | undefined>): Promise<T | undefined> {
  try {
    return await answer;
  } catch (error) {
    if (error instanceof ProviderFailure) return undefined;
    throw error;
  }
}

export async function knownCustomer(desk: Desk, id: string): Promise<Customer> {
  const theirs = await unlessDown(desk.providers.orderCheck.findCustomer(id));
  const ours = await findCustomer(desk.db, id);
  return { ...theirs, ...ours, id, smsOptOut: Boolean(theirs?.smsOptOut || ours?.smsOptOut) };
}

/** A shop's own system can be asked only by id, so names and phones are matched against our records alone. */
export async function lookUpCustomers(desk: Desk, q: string): Promise<Customer[]> {
  const { orderCheck: shop } = desk.providers;
  const [stored, order, named] = await Promise.all([
    searchCustomers(desk.db, q, MAX_MATCHES),
    unlessDown(shop.findOrder(q.trim())),
    unlessDown(shop.findCustomer(q.trim())),
  ]);
  const found = [order && (await knownCustomer(desk, order.customerId)), ...stored, named];
  return found.filter((one, index): one is Customer => !!one && found.findIndex((c) => c?.id === one.id) === index);
}

export async function withFreeUnits(desk: Desk, order: Order): Promise<CustomerOrder> {
  const slices = freeSlices(priceOrder(order), await claimsOn(desk.db, order.id));
  const lines = order.lines.map((line) => {
    const free = slices.filter(({ lineId }) => lineId === line.id);
    const names = new Map(free.flatMap(({ standIn }) => (standIn ? [[standIn.sku, standIn.name]] : [])));
    const replacements = [...names].map(([sku, name]) => {
      return { sku, name, free: countOf(free.filter(({ standIn }) => standIn?.sku === sku)) };
    });
    const stage =
      isDelivered(order, line) || names.size > 0 ? 'delivered' : isPending(order, line) ? 'pending' : 'shipped';
    return { ...line, free: countOf(free), stage, replacements };
  });
  return CustomerOrder.parse({ ...order, lines });
}

/** A shop is asked only for a customer's newest orders, so a cursor is an offset. An older one is found by its whole id. */
export async function ordersOf(
  desk: Desk,
  customerId: string,
  { q, limit, cursor = '0' }: PageRequest & { q?: string },
): Promise<Page<CustomerOrder>> {
  const { orderCheck: shop } = desk.providers;
  const end = Number(cursor) + limit;
  const newest = await shop.listOrders(customerId, q ? MOST_ORDERS : Math.min(end + 1, MOST_ORDERS));
  const part = q?.normalize('NFKC').trim().toLowerCase() ?? '';
  const matching = newest.filter(({ id, lines }) =>
    [id, ...lines.map(({ name }) => name)].some((text) => text.normalize('NFKC').toLowerCase().includes(part)),
  );
  const found = q && matching.length === 0 ? [await shop.findOrder(q.trim())] : matching;
  const own = found.filter((order): order is Order => order?.customerId === customerId);
  return {
    items: await Promise.all(own.slice(Number(cursor), end).map((order) => withFreeUnits(desk, order))),
    nextCursor: own.length > end ? String(end) : null,
  };
}
