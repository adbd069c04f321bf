import { z } from 'zod';
import { sumBy } from '../../domain/money.ts';
import type { ChangeAnswer } from '../../domain/order-change.ts';
import type { StopAnswer, StopOrder } from '../orders/port.ts';
import { type Ask, allOf, gid, PAGE_INFO, pageOf, UserErrors } from './api.ts';
import { refundsOfCase } from './notes.ts';
import { laterPage, type ShopifyOrder } from './order-queries.ts';
import { parcelsOf } from './to-order.ts';

/** The handle of a hold that was asked for. A stop's is its key. */
const ASKED_FOR = 'refund-desk-hold';
const STOP = /-stop\d*$/;

const ITEM = 'id remainingQuantity lineItem { id }';
const Item = z.object({ id: z.string(), remainingQuantity: z.int(), lineItem: z.object({ id: z.string() }) });
const FirstPage = z.object({
  id: z.string(),
  status: z.string(),
  requestStatus: z.string(),
  assignedLocation: z.object({ location: z.object({ id: z.string() }).optional() }),
  fulfillmentHolds: z.array(
    z.object({ id: z.string(), handle: z.string().default(''), heldByRequestingApp: z.boolean() }),
  ),
  lineItems: pageOf(Item),
});

/** A fulfilment order: what one location has yet to send. `holds` are ours alone. */
export interface Consignment {
  id: string;
  onHold: boolean;
  /** A fulfilment service has it, and no longer looks at Shopify's holds or address. */
  handedOn: boolean;
  locationId?: string;
  holds: { id: string; handle: string }[];
  items: z.infer<typeof Item>[];
}

const Outcome = z.object({ done: z.object({ userErrors: UserErrors }) }).transform(({ done }) => done.userErrors);

export const FULFILMENT_OPERATIONS = {
  consignments: laterPage(
    `query Consignments($id: ID!, $after: String) { of: order(id: $id) { page: fulfillmentOrders(first: 5, after: $after) {
      nodes { id status requestStatus assignedLocation { location { id } } fulfillmentHolds { id handle heldByRequestingApp }
        lineItems(first: 25) { nodes { ${ITEM} } ${PAGE_INFO} } } ${PAGE_INFO} } } }`,
    FirstPage,
  ),
  items: laterPage(
    `query ConsignmentItems($id: ID!, $after: String) {
      of: fulfillmentOrder(id: $id) { page: lineItems(first: 250, after: $after) { nodes { ${ITEM} } ${PAGE_INFO} } } }`,
    Item,
  ),
  hold: {
    text: `mutation Hold($id: ID!, $hold: FulfillmentOrderHoldInput!) {
      done: fulfillmentOrderHold(id: $id, fulfillmentHold: $hold) { userErrors { field message code } } }`,
    reply: Outcome,
  },
  release: {
    text: `mutation Release($id: ID!, $holdIds: [ID!]!) {
      done: fulfillmentOrderReleaseHold(id: $id, holdIds: $holdIds) { userErrors { field message code } } }`,
    reply: Outcome,
  },
};

export async function consignmentsOf(ask: Ask, { id }: ShopifyOrder): Promise<Consignment[]> {
  const { consignments: pages, items: itemPages } = FULFILMENT_OPERATIONS;
  const all = await allOf(await ask(pages, { id }), (after) => ask(pages, { id, after }));
  const open: Consignment[] = [];
  for (const one of all.filter(({ status }) => status !== 'CLOSED' && status !== 'CANCELLED')) {
    const items = await allOf(one.lineItems, (after) => ask(itemPages, { id: one.id, after }));
    open.push({
      id: one.id,
      onHold: one.status === 'ON_HOLD',
      handedOn: !['UNSUBMITTED', 'REJECTED', 'CANCELLATION_ACCEPTED'].includes(one.requestStatus),
      locationId: one.assignedLocation.location?.id,
      holds: one.fulfillmentHolds.filter(({ heldByRequestingApp }) => heldByRequestingApp),
      items: items.filter(({ remainingQuantity }) => remainingQuantity > 0),
    });
  }
  return open.filter(({ items }) => items.length > 0);
}

export function unitsIn(consignments: readonly Consignment[], lineId: string): number {
  const items = consignments.flatMap(({ items }) => items);
  return sumBy(items, ({ lineItem, remainingQuantity }) => (lineItem.id === lineId ? remainingQuantity : 0));
}

export function isStoppedFor({ holds }: Consignment, refundId: string): boolean {
  return holds.some(({ handle }) => handle.replace(STOP, '') === refundId);
}

const hasHold = ({ holds }: Consignment, wanted: string): boolean => holds.some(({ handle }) => handle === wanted);

async function hold(ask: Ask, id: string, input: object): Promise<boolean> {
  const errors = await ask(FULFILMENT_OPERATIONS.hold, { id, hold: { reason: 'OTHER', ...input } });
  return errors.every(({ code }) => code === 'DUPLICATE_FULFILLMENT_HOLD_HANDLE');
}

async function release(ask: Ask, consignments: Consignment[], isOver: (handle: string) => boolean): Promise<boolean> {
  let released = true;
  for (const { id, holds } of consignments) {
    const holdIds = holds.filter(({ handle }) => isOver(handle)).map((one) => one.id);
    // With no ids, Shopify would release everybody's holds.
    if (holdIds.length > 0 && (await ask(FULFILMENT_OPERATIONS.release, { id, holdIds })).length > 0) released = false;
  }
  return released;
}

/** Holds the units under the key. What an earlier request with it has held counts, so a repeat holds nothing more. */
export async function stopUnits(ask: Ask, order: ShopifyOrder, { key, lines }: StopOrder): Promise<StopAnswer> {
  const all = await consignmentsOf(ask, order);
  const held = all.filter((one) => hasHold(one, key));
  const lacking = new Map(
    lines.map(({ lineId, quantity }) => [gid('LineItem', lineId), quantity - unitsIn(held, gid('LineItem', lineId))]),
  );
  const stoppedByOthers = ({ holds }: Consignment): number => Number(holds.some(({ handle }) => STOP.test(handle)));
  const free = all.filter((one) => !held.includes(one) && !one.handedOn);
  const plan = free
    .toSorted((a, b) => stoppedByOthers(a) - stoppedByOthers(b))
    .map(({ id, onHold, items }) => {
      const taken = items.flatMap(({ id, lineItem, remainingQuantity }) => {
        const wanted = lacking.get(lineItem.id) ?? 0;
        lacking.set(lineItem.id, wanted - Math.min(wanted, remainingQuantity));
        return wanted > 0 ? [{ id, quantity: Math.min(wanted, remainingQuantity) }] : [];
      });
      return { id, onHold, taken };
    });

  const short = [...lacking].filter(([, quantity]) => quantity > 0).map(([id]) => ({ id }));
  if (short.length > 0) {
    const gone = held.length === 0 && short.some((line) => parcelsOf(order, line).length > 0);
    return gone ? 'already_shipped' : 'ask_staff';
  }
  for (const { id, onHold, taken } of plan.filter(({ taken }) => taken.length > 0)) {
    // What is on hold already cannot be split, and is held whole until the refund has taken its units out.
    const input = {
      handle: key,
      reasonNotes: `Refund Desk ${key}`,
      ...(!onHold && { fulfillmentOrderLineItems: taken }),
    };
    if (!(await hold(ask, id, input))) return 'ask_staff';
  }
  return 'stopped';
}

/** Once a refund has cancelled its units, whatever its stop still holds is goods that the customer wants. */
export async function liftSpentStops(ask: Ask, order: ShopifyOrder): Promise<void> {
  const cancels = ({ refundLineItems }: ShopifyOrder['refunds'][number]): boolean =>
    refundLineItems.nodes.some(({ restockType }) => restockType === 'CANCEL');
  if (!order.refunds.some(cancels)) return;
  const isSpent = (handle: string): boolean =>
    STOP.test(handle) && refundsOfCase(order, handle.replace(STOP, '')).some(cancels);
  await release(ask, await consignmentsOf(ask, order), isSpent);
}

export async function holdAll(ask: Ask, consignments: Consignment[]): Promise<ChangeAnswer> {
  for (const { id } of consignments.filter((one) => !hasHold(one, ASKED_FOR)))
    if (!(await hold(ask, id, { handle: ASKED_FOR, reasonNotes: 'Asked for through Refund Desk' }))) return 'ask_staff';
  return 'done';
}

/** If it is on hold and the hold is not ours, staff put it there, and only they know why. */
export async function releaseAll(ask: Ask, consignments: Consignment[]): Promise<ChangeAnswer> {
  const released = await release(ask, consignments, (handle) => handle === ASKED_FOR);
  return released && !consignments.some(({ onHold, holds }) => onHold && holds.length === 0) ? 'done' : 'ask_staff';
}
