import { z } from 'zod';
import { ChangeAnswer, type ShopChange } from '../../domain/order-change.ts';
import type { Parcel } from '../../domain/parcel.ts';
import type { Database } from '../../store/database.ts';
import { findParcel, recordOnce, setParcel } from '../../store/sandbox.ts';
import { builtInOrders } from '../orders/built-in.ts';
import { bookReplacement } from '../orders/built-in-stock.ts';
import type { OrderSource } from '../orders/port.ts';
import { sandboxCall, sandboxProvider } from './calls.ts';

const Stop = z.enum(['stopped', 'already_shipped']);

const Changed = z.object({ outcome: ChangeAnswer });

/** Only a parcel that has been signed for is beyond it. One that it calls back is reported as returning. */
function changeOrder(db: Database, { key, orderId, kind, shipments = [] }: ShopChange): Promise<ChangeAnswer> {
  return db.transaction().execute(async (tx) => {
    const parcels = new Map<string, Parcel | undefined>();
    for (const { trackingNumber } of shipments) parcels.set(trackingNumber, await findParcel(tx, trackingNumber));
    const signed = [...parcels.values()].some((parcel) => parcel?.state === 'signed');
    const effect = { key, kind, outcome: signed ? 'too_late' : 'done' };
    const { outcome } = Changed.parse(await recordOnce(tx, { kind: 'order_change', key }, orderId, effect));
    for (const [waybill, parcel] of signed ? [] : parcels)
      if (parcel?.state !== 'returned') await setParcel(tx, waybill, { ...parcel, state: 'returning' });
    return outcome;
  });
}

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
    stopShipment: ({ key, orderId, lines }) =>
      call('stop', orderId, async () => {
        const order = await store.findOrder(orderId);
        const statuses = lines.map(
          ({ lineId }) => order?.lines.find(({ id }) => id === lineId)?.status ?? order?.status,
        );
        const answer = statuses.includes('shipped') || statuses.includes('delivered') ? 'already_shipped' : 'stopped';
        return Stop.parse(await recordOnce(db, { kind: 'stop', key }, orderId, answer));
      }),
    changeOrder: (change) => call(change.kind, change.orderId, () => changeOrder(db, change)),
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
