import type { Order } from '../../domain/order.ts';
import { guestOrderId } from '../../store/guest-scope.ts';
import type { OrderSource } from './port.ts';

/** While a guest is served, the source has their order and no other. */
export function narrowedForGuests<T extends OrderSource>(source: T): T {
  const findOrder = async (id: string): Promise<Order | undefined> => {
    const order = await source.findOrder(id);
    return (guestOrderId() ?? order?.id) === order?.id ? order : undefined;
  };
  return {
    ...source,
    findOrder,
    async listOrders(customerId, ...rest) {
      const only = guestOrderId();
      if (only === undefined) return source.listOrders(customerId, ...rest);
      const order = await findOrder(only);
      return order?.customerId === customerId ? [order] : [];
    },
  };
}
