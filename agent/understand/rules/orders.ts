import { sameOrderId } from '../../../cases/intake/lookup.ts';
import type { Order } from '../../../domain/order.ts';
import type { Refund } from '../../../domain/refund.ts';
import type { Arguments } from '../../commands.ts';
import { type Fits, preferring } from '../../fits.ts';
import { isSpent, linesOf, orderIn, type Situation } from '../situation.ts';
import { GOES_BACK } from '../words/accounted.ts';
import * as cues from '../words/cues.ts';
import { bareNumbers, mentionsIn } from '../words/mentions.ts';
import { findOrderIds } from '../words/order-id.ts';
import { clausesOf, fold } from '../words/phrases.ts';
import { productsNamedIn, productsOf } from '../words/products.ts';
import { waybillIn } from '../words/waybill.ts';

const MOST_AT_ONCE = 3;
const MOST_MENTIONS = 40;

export type Reference = Pick<Arguments, 'orderId' | 'amongOrders'>;

/** The orders that the words name by id or waybill. An id that is none of theirs is kept, to be reported as unknown. */
function byId(words: string, situation: Situation, asked: boolean): string[] {
  const written = findOrderIds(words, asked ? ['order'] : []);
  if (written.length > 0) return written.map((id) => orderIn(situation, id)?.id ?? id);
  const tokens = (fold(words).match(/[\w#-]{3,}/g) ?? []).filter((token) => /\d/.test(token));
  const { trackingNumber = '' } = waybillIn(words);
  const isNamed = (order: Order): boolean =>
    tokens.some((token) => sameOrderId(token, order.id)) ||
    [order, ...order.lines].some(({ shipment }) => shipment?.trackingNumber === trackingNumber);
  return situation.orders.filter(isNamed).map(({ id }) => id);
}

/** For each thing that the words name, the orders that have it. What is to be kept names an order only as a last resort. */
export function byProduct(words: string, orders: readonly Order[]): Order[][] {
  const products = orders.flatMap(({ lines }) => productsOf(lines));
  const found = mentionsIn(words)
    .slice(0, MOST_MENTIONS)
    .flatMap(({ text, wish }) => {
      const named = productsNamedIn(text, products);
      const having = orders.filter(({ lines }) => productsOf(lines).some((product) => named.includes(product)));
      return having.length > 0 ? [{ having, wish }] : [];
    });
  return preferring(found, ({ wish }) => wish === 'return').map(({ having }) => having);
}

function byPlace(words: string, choices: readonly string[]): string | undefined {
  const [number, ...others] = bareNumbers(words);
  const place = number ?? mentionsIn(words).find(({ position }) => position)?.position;
  return place && others.length === 0 ? choices.at(place > 0 ? place - 1 : -1) : undefined;
}

/** By how it stands, or when it came: 没发货的那单, "the one that came yesterday". */
function byDescription(folded: string, orders: readonly Order[]): readonly Order[] {
  if (cues.NOT_SHIPPED.test(folded)) return orders.filter(({ status }) => status === 'pending');
  if (cues.LATEST_ORDER.test(folded)) return orders.slice(0, 1);
  if (!cues.JUST_ARRIVED.test(folded)) return [];
  const arrived = orders.filter(({ deliveredAt }) => deliveredAt);
  return arrived.sort((a, b) => Date.parse(b.deliveredAt ?? '') - Date.parse(a.deliveredAt ?? '')).slice(0, 1);
}

const refer = (orders: readonly Order[]): Reference =>
  orders.length === 1 ? { orderId: orders[0]?.id } : { amongOrders: orders.map(({ id }) => id) };

export interface Picking {
  fits?: Fits;
  /** The customer has just been asked for an order. */
  asked?: boolean;
  /** The part of the words that says what is wanted. Goods named there come before goods named in passing. */
  gist?: string;
}

/** The orders that the words single out: one reference for each. None if they single out none. */
export function ordersNamed(
  words: string,
  situation: Situation,
  { fits, asked = false, gist }: Picking = {},
): Reference[] {
  const { orders, focus } = situation;
  const ids = byId(words, situation, asked);
  if (ids.length > 0) return ids.slice(0, MOST_AT_ONCE).map((orderId) => ({ orderId }));

  const folded = fold(words);
  const narrow = (candidates: readonly Order[]): readonly Order[] => {
    const fitting = preferring(preferring(candidates, fits ?? Boolean), (order) => !isSpent(situation, order));
    const described = byDescription(folded, fitting);
    return described.length > 0 ? described : preferring(fitting, ({ id }) => !asked && id === focus.orderId);
  };
  // "Bought a lamp, it clashes with the desk, take it back": only the request itself can choose between two orders.
  const requests = clausesOf(gist ?? '').filter((clause) => GOES_BACK.test(clause));
  const isAsked = byProduct(requests.join(), orders).length > 0 || byProduct(words, orders).length < 2;
  const inGist = gist && isAsked ? byProduct(gist, orders) : [];
  const groups = (inGist.length > 0 ? inGist : byProduct(words, orders)).map(narrow);
  // "The camera and its bag" is one order, if one has both.
  const common = groups[0]?.filter((order) => groups.every((group) => group.includes(order))) ?? [];
  if (common.length > 0) return [refer(common)];
  const several = inGist.length > 0 || cues.SEVERAL.test(folded);
  if (groups.length > 0)
    return several ? groups.slice(0, MOST_AT_ONCE).map(refer) : [refer([...new Set(groups.flat())])];

  const listed = asked || !cues.LATEST_ORDER.test(folded) ? byPlace(words, focus.choices) : undefined;
  if (listed) return [{ orderId: listed }];
  const open = preferring(orders, fits ?? Boolean).filter((order) => !isSpent(situation, order));
  const described = byDescription(folded, cues.LATEST_ORDER.test(folded) ? orders : open);
  const pool = described.length > 0 ? described : open;
  const all = cues.SEVERAL_ORDERS.test(folded) || ((asked || described.length > 0) && cues.SEVERAL.test(folded));
  if (all && pool.length <= MOST_AT_ONCE) return pool.map(({ id }) => ({ orderId: id }));
  if (cues.ANOTHER_ORDER.test(folded)) return [refer(pool.filter(({ id }) => id !== focus.orderId))];
  return described.length > 0 ? [refer(preferring(described, ({ id }) => !asked && id === focus.orderId))] : [];
}

/** The same, or else the order last spoken of, unless the request cannot be about that one and can be about another. */
export function ordersMeant(words: string, situation: Situation, picking: Picking = {}): Reference[] {
  const { orders, focus } = situation;
  const named = ordersNamed(words, situation, picking);
  if (named.length > 0) return named;
  const before = [...new Set(focus.orderId ? [] : byProduct(focus.problem ?? '', orders).flat())];
  if (before.length === 1) return [refer(before)];
  const last = orderIn(situation, focus.orderId);
  const fitting = preferring(orders, picking.fits ?? Boolean);
  const likely = preferring(fitting, (order) => !isSpent(situation, order));
  const points = cues.THIS_ORDER.test(fold(words)) && last && !isSpent(situation, last);
  if (focus.orderId && (!last || points || likely.includes(last))) return [{ orderId: focus.orderId }];
  return [likely.length === 1 ? refer(likely) : {}];
}

/** Those that the words single out by id or product; undefined if they single out none. */
export function refundsNamed(words: string, refunds: readonly Refund[], situation: Situation): Refund[] | undefined {
  const ids = [...byId(words, situation, false), ...(words.match(/RF\w{16}/gi) ?? [])];
  const withId = refunds.filter(({ id, orderId }) =>
    ids.some((one) => [id, orderId].some((own) => own && sameOrderId(own, one))),
  );
  if (withId.length > 0 || ids.some((id) => orderIn(situation, id))) return withId;
  const products = refunds.map((refund) => productsOf(linesOf(situation, refund)));
  const named = productsNamedIn(words, products.flat());
  if (named.length > 0) return refunds.filter((_, at) => products[at]?.some((product) => named.includes(product)));
  const orders = byProduct(words, situation.orders).flat();
  return orders.length > 0 ? refunds.filter(({ orderId }) => orders.some(({ id }) => id === orderId)) : undefined;
}
