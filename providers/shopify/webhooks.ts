import { createHmac, timingSafeEqual } from 'node:crypto';
import { z } from 'zod';
import type { Callback, FetchedNews, NewsToFetch } from '../payments/port.ts';
import { ProviderFailure } from '../provider.ts';
import { type Ask, gid, numberOf, type OpenSession, SHOPIFY } from './api.ts';
import { liftSpentStops } from './fulfilment.ts';
import { keyIn } from './notes.ts';
import { readOrder } from './order-queries.ts';
import { KEY_ATTRIBUTE, REPLACEMENT_TAG, tagOf } from './replacements.ts';
import { disputeState, isCharge, minorUnits, shipmentOf } from './to-order.ts';

export const NEWS_QUERIES = {
  attributes: {
    text: 'query Attributes($id: ID!) { order(id: $id) { customAttributes { key value } } }',
    reply: z.object({
      order: z.object({ customAttributes: z.array(z.object({ key: z.string(), value: z.string().optional() })) }),
    }),
  },
  dispute: {
    text: `query Dispute($id: ID!) { dispute(id: $id) {
      id status amount { amount currencyCode } order { name transactions { id kind gateway } } } }`,
    reply: z.object({
      dispute: z
        .object({
          id: z.string(),
          status: z.string(),
          amount: z.object({ amount: z.string(), currencyCode: z.string() }),
          order: z
            .object({
              name: z.string(),
              transactions: z.array(z.object({ id: z.string(), kind: z.string(), gateway: z.string().optional() })),
            })
            .optional(),
        })
        .optional(),
    }),
  },
};

async function disputeNews(ask: Ask, id: string): Promise<FetchedNews[]> {
  const at = new Date();
  const { dispute } = await ask(NEWS_QUERIES.dispute, { id: gid('ShopifyPaymentsDispute', id) });
  if (!dispute?.order) return [];
  const { amount, currencyCode: currency } = dispute.amount;
  const charges = dispute.order.transactions.filter((one) => isCharge(one) && one.gateway === 'shopify_payments');
  const about = { id: numberOf(dispute.id), orderId: dispute.order.name, references: charges.map(({ id }) => id) };
  // It has just been read, so if it is open again, that is no old event.
  return [
    { ...about, state: disputeState(dispute.status), amount: minorUnits(amount, currency), currency, at, appeal: true },
  ];
}

async function refundNews(ask: Ask, orderId: string): Promise<FetchedNews[]> {
  const order = await readOrder(ask, gid('Order', orderId));
  if (!order) return [];
  await liftSpentStops(ask, order);
  return order.refunds.flatMap((refund) => keyIn(refund) ?? []).map((key) => ({ key }));
}

async function dispatchNews(ask: Ask, orderId: string): Promise<FetchedNews[]> {
  const order = await readOrder(ask, gid('Order', orderId));
  const shipment = order?.parcels.map(shipmentOf).findLast(Boolean);
  if (!order || !shipment || order.lines.some(({ unfulfilledQuantity }) => unfulfilledQuantity > 0)) return [];
  const { customAttributes } = (await ask(NEWS_QUERIES.attributes, { id: order.id })).order;
  const replacementKey = customAttributes.find(({ key }) => key === KEY_ATTRIBUTE)?.value;
  // A buyer can set an order's attributes, but not its tags.
  return replacementKey && order.tags.includes(tagOf(replacementKey)) ? [{ replacementKey, shipment }] : [];
}

/** The signature covers neither the topic nor a time, so a webhook only says what to read from Shopify. */
export function readWebhook(
  open: OpenSession,
  secret: string | undefined,
  { headers, body }: Callback,
): NewsToFetch | undefined {
  if (!secret) throw new ProviderFailure(SHOPIFY, 'no_webhook_secret');
  const expected = createHmac('sha256', secret).update(body).digest();
  const given = Buffer.from(String(headers['x-shopify-hmac-sha256']), 'base64');
  if (given.length !== expected.length || !timingSafeEqual(given, expected))
    throw new ProviderFailure(SHOPIFY, 'bad_signature');

  const text = body.toString();
  // From the text, since an id may be too large for a number.
  const idOf = (field: string): string | undefined => new RegExp(`"${field}"\\s*:\\s*"?(\\d{1,20})`).exec(text)?.[1];
  const [topic, id, orderId] = [String(headers['x-shopify-topic']), idOf('id'), idOf('order_id')];
  if (topic.startsWith('disputes/') && id) return { fetch: () => disputeNews(open(), id) };
  if (topic.startsWith('orders/') && id && text.includes(REPLACEMENT_TAG))
    return { fetch: () => dispatchNews(open(), id) };
  const ofRefund =
    topic === 'refunds/create' || (topic === 'order_transactions/create' && /"kind"\s*:\s*"refund"/.test(text));
  return ofRefund && orderId ? { fetch: () => refundNews(open(), orderId) } : undefined;
}
