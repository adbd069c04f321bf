import type { Order } from '../domain/order.ts';
import type { Topic } from './commands.ts';

/** Which orders a request could be about, when the customer does not say. */
export type Fits = (order: Order) => boolean;

export const isComing: Fits = ({ status }) => status === 'pending' || status === 'shipped';
export const hasLeft: Fits = ({ status }) => status === 'shipped' || status === 'delivered';
export const isOpen: Fits = (order) => isComing(order) || hasLeft(order);
export const hasArrived: Fits = ({ status, lines }) => status === 'delivered' || lines.some((line) => line.deliveredAt);

/** A topic that is not listed needs no order. */
export const TOPIC_FITS: Readonly<Partial<Record<Topic, Fits>>> = {
  exchange: hasArrived,
  reship: hasLeft,
  repair: hasArrived,
  price_protection: isOpen,
  compensation: isOpen,
  urge_shipping: isComing,
  change_address: isComing,
  invoice: isOpen,
  parcel_trace: hasLeft,
};

/** Those that pass the test; all of them if none does. */
export function preferring<T>(items: readonly T[], test: (item: T) => unknown): readonly T[] {
  const passing = items.filter(test);
  return passing.length > 0 ? passing : items;
}
