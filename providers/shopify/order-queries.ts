import { z } from 'zod';
import { ProviderFailure } from '../provider.ts';
import { type Ask, allOf, type Operation, PAGE_INFO, type Page, pageOf, quoted, SHOPIFY } from './api.ts';

/** In the buyer's currency, which is the one that a refund must be made in. */
const MONEY = '{ presentmentMoney { amount } }';
const Money = z
  .object({ presentmentMoney: z.object({ amount: z.string() }) })
  .transform((set) => set.presentmentMoney.amount);
const Ref = z.object({ id: z.string() });
const Taxes = z.array(z.object({ priceSet: Money }));

const LINE = `id name sku quantity refundableQuantity unfulfilledQuantity requiresShipping product { productType }
  originalUnitPriceSet ${MONEY} taxLines { priceSet ${MONEY} } discountAllocations { allocatedAmountSet ${MONEY} }`;
const Line = z.object({
  id: z.string(),
  name: z.string(),
  sku: z.string().optional(),
  quantity: z.int(),
  refundableQuantity: z.int(),
  unfulfilledQuantity: z.int(),
  requiresShipping: z.boolean(),
  product: z.object({ productType: z.string() }).optional(),
  originalUnitPriceSet: Money,
  taxLines: Taxes,
  discountAllocations: z.array(z.object({ allocatedAmountSet: Money })),
});
export type ShopifyLine = z.infer<typeof Line>;

const SENT = 'lineItem { id }';
const Sent = z.object({ lineItem: Ref });

const Fulfilment = z.object({
  id: z.string(),
  status: z.string(),
  displayStatus: z.string().optional(),
  createdAt: z.string(),
  deliveredAt: z.string().optional(),
  estimatedDeliveryAt: z.string().optional(),
  trackingInfo: z.array(z.object({ company: z.string().optional(), number: z.string().optional() })),
  fulfillmentLineItems: pageOf(Sent),
});

const Transaction = z.object({
  id: z.string(),
  kind: z.string(),
  status: z.string(),
  gateway: z.string().default(''),
  manualPaymentGateway: z.boolean(),
  errorCode: z.string().optional(),
  amountSet: Money,
  parentTransaction: Ref.optional(),
});
export type Transaction = z.infer<typeof Transaction>;

/** Only our own refunds are looked into, and each of those has one transaction. */
const REFUND = 'id note transactions(first: 2) { nodes { id } } refundLineItems(first: 5) { nodes { restockType } }';
const Refund = z.object({
  id: z.string(),
  note: z.string().default(''),
  transactions: z.object({ nodes: z.array(Ref) }),
  refundLineItems: z.object({ nodes: z.array(z.object({ restockType: z.string() })) }),
});
export type ShopifyRefund = z.infer<typeof Refund>;

/** The pages are small, since a query may cost 1,000 points at most and pays for all that it could return. */
const ORDER = `id name processedAt cancelledAt tags sourceName presentmentCurrencyCode taxesIncluded dutiesIncluded
  customer { id } shippingAddress { countryCodeV2 } risk { recommendation } disputes { status }
  totalPriceSet ${MONEY} totalTipReceivedSet ${MONEY} originalTotalDutiesSet ${MONEY} originalTotalAdditionalFeesSet ${MONEY}
  lineItems(first: 10) { nodes { ${LINE} } ${PAGE_INFO} }
  shippingLines(first: 5) { nodes { discountedPriceSet ${MONEY} taxLines { priceSet ${MONEY} } } }
  fulfillments { id status displayStatus createdAt deliveredAt estimatedDeliveryAt trackingInfo { company number }
    fulfillmentLineItems(first: 10) { nodes { ${SENT} } ${PAGE_INFO} } }
  transactions { id kind status gateway manualPaymentGateway errorCode amountSet ${MONEY} parentTransaction { id } }
  refunds { ${REFUND} }`;
const FirstPages = z.object({
  id: z.string(),
  name: z.string(),
  processedAt: z.string(),
  cancelledAt: z.string().optional(),
  tags: z.array(z.string()),
  sourceName: z.string().optional(),
  presentmentCurrencyCode: z.string(),
  taxesIncluded: z.boolean(),
  dutiesIncluded: z.boolean(),
  customer: Ref.optional(),
  shippingAddress: z.object({ countryCodeV2: z.string().optional() }).optional(),
  risk: z.object({ recommendation: z.string() }),
  disputes: z.array(z.object({ status: z.string() })),
  totalPriceSet: Money,
  totalTipReceivedSet: Money,
  originalTotalDutiesSet: Money.optional(),
  originalTotalAdditionalFeesSet: Money.optional(),
  lineItems: pageOf(Line),
  shippingLines: z.object({ nodes: z.array(z.object({ discountedPriceSet: Money, taxLines: Taxes })) }),
  fulfillments: z.array(Fulfilment),
  transactions: z.array(Transaction),
  refunds: z.array(Refund),
});
type FirstPages = z.infer<typeof FirstPages>;

export type Parcel = Omit<z.infer<typeof Fulfilment>, 'fulfillmentLineItems'> & { lineIds: string[] };
export type ShopifyOrder = Omit<FirstPages, 'lineItems' | 'fulfillments'> & { lines: ShopifyLine[]; parcels: Parcel[] };

/** A later page of a connection, which the query calls `page`, on the object that it calls `of`. */
export function laterPage<T>(text: string, node: z.ZodType<T>): Operation<Page<T>> {
  return { text, reply: z.object({ of: z.object({ page: pageOf(node) }) }).transform(({ of }) => of.page) };
}

export const ORDER_QUERIES = {
  named: {
    text: 'query OrdersNamed($query: String!) { orders(first: 25, query: $query) { nodes { id name } } }',
    reply: z.object({ orders: z.object({ nodes: z.array(Ref.extend({ name: z.string() })) }) }),
  },
  order: {
    text: `query Order($id: ID!) { order(id: $id) { ${ORDER} } }`,
    reply: z.object({ order: FirstPages.optional() }),
  },
  ofCustomer: {
    text: `query OrdersOfCustomer($query: String!, $after: String) {
      orders(first: 4, after: $after, query: $query, sortKey: PROCESSED_AT, reverse: true) { nodes { ${ORDER} } ${PAGE_INFO} } }`,
    reply: z.object({ orders: pageOf(FirstPages) }).transform(({ orders }) => orders),
  },
  lines: laterPage(
    `query Lines($id: ID!, $after: String) { of: order(id: $id) { page: lineItems(first: 60, after: $after) { nodes { ${LINE} } ${PAGE_INFO} } } }`,
    Line,
  ),
  sent: laterPage(
    `query Sent($id: ID!, $after: String) {
      of: fulfillment(id: $id) { page: fulfillmentLineItems(first: 250, after: $after) { nodes { ${SENT} } ${PAGE_INFO} } } }`,
    Sent,
  ),
};

async function whole(ask: Ask, { lineItems, fulfillments, ...order }: FirstPages): Promise<ShopifyOrder> {
  const lines = await allOf(lineItems, (after) => ask(ORDER_QUERIES.lines, { id: order.id, after }));
  const parcels: Parcel[] = [];
  for (const { fulfillmentLineItems, ...parcel } of fulfillments.filter(({ status }) => status === 'SUCCESS')) {
    const sent = await allOf(fulfillmentLineItems, (after) => ask(ORDER_QUERIES.sent, { id: parcel.id, after }));
    parcels.push({ ...parcel, lineIds: sent.map(({ lineItem }) => lineItem.id) });
  }
  return { ...order, lines, parcels };
}

/** Without the scope `read_all_orders`, Shopify answers for an order older than 60 days as for none. */
export async function readOrder(ask: Ask, id: string): Promise<ShopifyOrder | undefined> {
  const { order } = await ask(ORDER_QUERIES.order, { id });
  return order && whole(ask, order);
}

/** Shopify's search is loose, and an order that answered to two spellings could be refunded under each. */
export async function orderNamed(ask: Ask, name: string): Promise<ShopifyOrder | undefined> {
  const { orders } = await ask(ORDER_QUERIES.named, { query: `name:${quoted(name)}` });
  const [found, twin] = orders.nodes.filter((order) => order.name === name);
  if (twin) throw new ProviderFailure(SHOPIFY, 'two_orders_have_this_name');
  return found && readOrder(ask, found.id);
}

/** For work on an order that was there before: that it is out of sight says nothing of what was done to it. */
export async function requireOrder(ask: Ask, name: string): Promise<ShopifyOrder> {
  const order = await orderNamed(ask, name);
  if (!order) throw new ProviderFailure(SHOPIFY, 'order_not_visible (older than 60 days needs read_all_orders)');
  return order;
}

export async function ordersOfCustomer(ask: Ask, customerNumber: string, most: number): Promise<ShopifyOrder[]> {
  const next = (after?: string): Promise<Page<FirstPages>> =>
    ask(ORDER_QUERIES.ofCustomer, { query: `customer_id:${customerNumber}`, after });
  const orders: ShopifyOrder[] = [];
  for (const order of await allOf(await next(), next, most)) orders.push(await whole(ask, order));
  return orders;
}
