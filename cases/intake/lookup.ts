import { type Order, type Shipment, shipmentOf } from '../../domain/order.ts';
import type { Parcels } from '../../domain/parcel.ts';
import { type Refund, stageOf } from '../../domain/refund.ts';
import type { Lookup } from '../../domain/refund-state.ts';
import type { Reason } from '../../domain/request.ts';
import type { Step } from '../../domain/status.ts';
import { isOnItsWay, pastStopping, quotedLines } from '../../policies/goods.ts';
import { remedyOf } from '../../policies/remedies/table.ts';
import { withStandIns } from '../../policies/stand-ins.ts';
import type { OrderSource } from '../../providers/orders/port.ts';
import { claimsOn } from '../../store/claims.ts';
import { withinRefund } from '../../store/guests.ts';
import { keepLookup } from '../../store/refunds.ts';
import { ordersPlacedBy } from '../by-customer/history.ts';
import { customerOf, type Desk, policyOf } from '../desk.ts';
import type { LockedRefund } from '../locked-refund.ts';
import { getRefund, workOn } from '../work.ts';
import { productsFor, replacementWaybills } from './circumstances.ts';

const RECENT_ORDERS = 50;
const CHOICES_SHOWN = 5;

function squash(text: string): string {
  return text
    .normalize('NFKC')
    .toUpperCase()
    .replace(/[^\p{L}\p{N}]/gu, '');
}

/** People leave out the "#" or the hyphen, and type in either case and width. */
export function sameOrderId(one: string, other: string): boolean {
  return squash(one) === squash(other);
}

function only<T>(items: readonly T[]): T | undefined {
  return items.length === 1 ? items[0] : undefined;
}

/** Another customer's order is as unknown as one that does not exist. */
export async function findOwnOrder(
  source: OrderSource,
  customerId: string,
  orderId: string,
): Promise<Order | undefined> {
  const exact = await source.findOrder(orderId);
  if (exact?.customerId === customerId) return exact;
  const recent = await source.listOrders(customerId, RECENT_ORDERS);
  return only(recent.filter((order) => order.customerId === customerId && sameOrderId(order.id, orderId)));
}

/** The orders to choose from: those that the customer's words left, or else the open ones. */
async function choicesOf(source: OrderSource, { customerId, state }: Refund): Promise<Order[]> {
  const recent = (await source.listOrders(customerId, RECENT_ORDERS)).filter(
    (order) => order.customerId === customerId,
  );
  const listed = recent.filter(({ id }) => state.intake.listedOrders.includes(id));
  const open = recent.filter(({ status }) => status === 'pending' || status === 'shipped' || status === 'delivered');
  return (listed.length > 0 ? listed : open).slice(0, CHOICES_SHOWN);
}

type Found = Omit<Lookup, 'parcels'>;

/** Once confirmed, a change of owner is a matter for review, not a missing order. */
async function readConfirmed(desk: Desk, { orderId, state: { quoted } }: Refund): Promise<Found> {
  const order = await desk.providers.orders.findOrder(quoted?.order.id ?? orderId ?? '');
  return { order: order && quoted ? withStandIns(order, quoted.claim, quoted.reason) : order, choices: [] };
}

async function readRequested(desk: Desk, refund: Refund): Promise<Found> {
  const { orders } = desk.providers;
  const { request } = refund.state;
  const order = request.orderId ? await findOwnOrder(orders, refund.customerId, request.orderId) : undefined;
  if (!order) return { choices: await choicesOf(orders, refund) };
  const claims = await claimsOn(desk.db, order.id);
  const products = await productsFor(orders, order, request, claims);
  const ordersPlaced = await ordersPlacedBy(orders, await policyOf(desk, refund), refund.customerId);
  return { order, choices: [], products, ordersPlaced, replacements: replacementWaybills(claims) };
}

export async function askShop(desk: Desk, refund: Refund): Promise<Lookup> {
  const at = new Date().toISOString();
  const { step, stop, trip } = refund.state;
  const found =
    step === 'reread_order' || step === 'stop_shipment'
      ? await readConfirmed(desk, refund)
      : await withinRefund(desk.db, refund.id, () => readRequested(desk, refund));
  if (stop === 'too_late' && found.order) found.order = pastStopping(found.order, trip.stopLines ?? trip.missedLines);
  return { ...found, parcels: {}, at };
}

/** Reads the order from the shop and keeps it with the refund, to be quoted. */
export async function lookUpOrder(desk: Desk, id: string): Promise<Refund> {
  const refund = await getRefund(desk, id);
  return refund.state.step === 'quote' ? keepLookup(desk.db, refund, await askShop(desk, refund)) : refund;
}

/** The parcels that carry these lines, each once. */
export function waybillsOf(order: Order, lines: Order['lines']): Shipment[] {
  const shipments = lines.flatMap((line) => shipmentOf(order, line) ?? []);
  return [...new Map(shipments.map((one) => [one.trackingNumber, one])).values()];
}

/** The waybills of those lines that have left the shop and are not known to have arrived. */
export function waybillsOnTheirWay(order: Order, lines: Order['lines'] = order.lines): Shipment[] {
  return waybillsOf(
    order,
    lines.filter((line) => isOnItsWay(order, line)),
  );
}

/** Only a parcel that is said not to have arrived is judged from the carrier's record. */
export function waybillsToJudge(order: Order | undefined, reason: Reason | undefined): Shipment[] {
  return order && reason === 'not_received' ? waybillsOnTheirWay(order) : [];
}

/** The parcels whose record bears on the step under way. */
export function waybillsToTrack(refund: Refund, { order, replacements = [] }: Partial<Lookup> = {}): Shipment[] {
  const { step, request, quoted, trip } = refund.state;
  if (step !== 'reread_order') return [...waybillsToJudge(order, request.reason), ...replacements];
  if (!order || !quoted || stageOf(refund) !== 'paying' || trip.receipt || remedyOf(quoted.terms).beforeShipping)
    return [];
  if (quoted.terms.kind === 'compensation' && quoted.terms.fault !== 'merchant') return [];
  // A parcel goes on moving when the shop has closed its order.
  const status = order.status === 'delivered' || order.status === 'pending' ? order.status : 'shipped';
  return waybillsOnTheirWay({ ...order, status }, quotedLines(order, quoted.terms));
}

export async function track(
  desk: Desk,
  order: Order,
  shipments: readonly Shipment[],
  knownPhone?: string,
): Promise<Parcels> {
  const { logistics } = desk.providers;
  if (!logistics || shipments.length === 0) return {};
  const phone = knownPhone ?? (await customerOf(desk, order.customerId, order.id)).phone;
  const traces = shipments.map(async (shipment) => {
    const parcel = await logistics.track({ ...shipment, orderId: order.id, phone });
    return [shipment.trackingNumber, parcel] as const;
  });
  return Object.fromEntries(await Promise.all(traces));
}

export async function trackParcels(desk: Desk, id: string): Promise<Refund> {
  const refund = await getRefund(desk, id);
  const { lookup } = refund.state;
  if (!lookup?.order) return refund;
  const parcels = await track(desk, lookup.order, waybillsToTrack(refund, lookup));
  return keepLookup(desk.db, refund, { ...lookup, parcels });
}

/** Finishes a step with what was looked up for it. Without that, as after a reset, the step stays to be done again. */
export function useLookup(
  desk: Desk,
  id: string,
  step: Step,
  work: (locked: LockedRefund, lookup: Lookup) => Promise<void>,
): Promise<Refund> {
  return workOn(desk, id, 'desk', async (locked) => {
    const { lookup } = locked.state;
    if (locked.state.step !== step || !lookup) return;
    locked.endStep();
    await work(locked, lookup);
  });
}
