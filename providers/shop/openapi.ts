import { z } from 'zod';
import { Order } from '../../domain/order.ts';
import { ShopChange } from '../../domain/order-change.ts';
import { ReplacementRequest } from '../../domain/replacement.ts';
import {
  CouponRestore,
  CreditGrant,
  NotFound,
  OrderChangeResult,
  OrderList,
  PointsReturn,
  ProductList,
  ReplacementResult,
  ShipmentStop,
  ShopCustomer,
  SKUS_A_REQUEST,
  StockList,
  StopResult,
  WALLET_ROUTES,
  WalletResult,
  WebhookPayload,
} from './contract.ts';
import { StockItem } from './stock.ts';

type Json = Record<string, unknown>;

const SHAPES = {
  Order,
  OrderList,
  Customer: ShopCustomer,
  StockItem,
  StockList,
  ShipmentStop,
  StopResult,
  OrderChange: ShopChange,
  OrderChangeResult,
  ProductList,
  ReplacementRequest,
  ReplacementResult,
  PointsReturn,
  CouponRestore,
  CreditGrant,
  WalletResult,
  NotFound,
  WebhookPayload,
};
type Shape = keyof typeof SHAPES;

const pointerTo = (shape: string): string => `#/components/schemas/${shape}`;

function schemas(): Json {
  const registry = z.registry<{ id: string }>();
  for (const [id, schema] of Object.entries(SHAPES)) registry.add(schema, { id });
  // As input, so that a field with a default is optional for the shop.
  const converted = z.toJSONSchema(registry, { io: 'input', uri: pointerTo }).schemas;
  return Object.fromEntries(Object.entries(converted).map(([id, { $id, $schema, ...schema }]) => [id, schema]));
}

function json(description: string, shape: Shape): Json {
  return { description, content: { 'application/json': { schema: { $ref: pointerTo(shape) } } } };
}

function body(shape: Shape): Json {
  return { ...json(shape, shape), required: true };
}

function parameter(place: string, name: string, description: string, rest: Json = {}): Json {
  return { name, in: place, description, required: true, schema: { type: 'string' }, ...rest };
}

function lookup(operationId: string, summary: string, shape: Shape, parameters: Json[]): Json {
  return { operationId, summary, parameters, responses: { 200: json('Found', shape), 404: json('None', 'NotFound') } };
}

function walletPath(operationId: string, summary: string, shape: Shape): Json {
  const parameters = [parameter('path', 'key', 'Store it in the transaction that gives; a repeat gives nothing more')];
  const responses = { 200: json('The outcome, a refusal included', 'WalletResult') };
  return {
    put: { operationId, summary, parameters, requestBody: body(shape), responses },
    get: lookup(
      `get${shape}`,
      'What came of this key; not_found makes Refund Desk send it again',
      'WalletResult',
      parameters,
    ),
  };
}

function paths(): Json {
  const id = parameter('path', 'id', 'Percent-encoded: "#1001" comes as %231001');
  const limit = parameter('query', 'limit', 'At most this many', { schema: { type: 'integer', minimum: 1 } });
  return {
    '/health': {
      get: {
        operationId: 'checkHealth',
        summary: 'Prove the address and the key',
        responses: { 200: { description: 'Ready' }, 401: { description: 'Wrong key' } },
      },
    },
    '/orders/{id}': { get: lookup('getOrder', 'Read an order as it stands now', 'Order', [id]) },
    '/customers/{id}': { get: lookup('getCustomer', 'Read a customer', 'Customer', [id]) },
    '/customers/{id}/orders': {
      get: lookup('listOrders', "List a customer's latest orders", 'OrderList', [id, limit]),
    },
    '/stock': {
      get: {
        operationId: 'findStock',
        summary: 'Look up stock by either sku or name',
        parameters: [
          parameter('query', 'sku', 'Matches exactly', { required: false }),
          parameter('query', 'name', "Part of a product's name", { required: false }),
        ],
        responses: { 200: json('The matches, if any', 'StockList') },
      },
    },
    '/shipment-stops': {
      post: {
        operationId: 'stopShipment',
        summary: 'Keep units from leaving the warehouse, without refunding them',
        requestBody: body('ShipmentStop'),
        responses: { 200: json('The outcome', 'StopResult') },
      },
    },
    '/order-changes': {
      post: {
        operationId: 'changeOrder',
        summary: 'Change an address, hold an order, let go of it, or call a parcel back. Only for kinds in SHOP_SERVES',
        requestBody: body('OrderChange'),
        responses: { 200: json('The outcome', 'OrderChangeResult') },
      },
    },
    '/products': {
      get: {
        operationId: 'findProducts',
        summary: 'Look up products by either sku or q. Only if SHOP_SERVES names products',
        parameters: [
          parameter('query', 'sku', 'Answer with each one that you know, and all its variants', {
            required: false,
            schema: { type: 'array', items: { type: 'string' }, maxItems: SKUS_A_REQUEST },
          }),
          parameter('query', 'q', 'Words to search for; best match first', { required: false }),
          parameter('query', 'currency', "The order's. Give prices in it if you can"),
        ],
        responses: { 200: json('The matches, if any', 'ProductList') },
      },
    },
    '/replacements': {
      post: {
        operationId: 'replace',
        summary: 'Reserve, release or cancel a replacement. Only if SHOP_SERVES names replacements',
        requestBody: body('ReplacementRequest'),
        responses: { 200: json('The outcome', 'ReplacementResult') },
      },
    },
    [`${WALLET_ROUTES.points.path}/{key}`]: walletPath('returnPoints', 'Return points', 'PointsReturn'),
    [`${WALLET_ROUTES.coupon.path}/{key}`]: walletPath('restoreCoupon', 'Restore a coupon', 'CouponRestore'),
    [`${WALLET_ROUTES.store_credit.path}/{key}`]: walletPath('grantCredit', 'Grant store credit', 'CreditGrant'),
  };
}

/** What a shop serves at SHOP_URL, and the webhook that it receives, as an OpenAPI 3.1 document. */
export function shopOpenApi(): Json {
  return {
    openapi: '3.1.0',
    info: {
      title: 'Refund Desk shop connection',
      version: '1.0.0',
      description: 'Served by the shop and called by Refund Desk. Answer within 10 seconds, without redirects.',
    },
    security: [{ shopApiKey: [] }],
    paths: paths(),
    webhooks: {
      event: {
        post: {
          operationId: 'receiveEvent',
          summary: 'An event, sent to WEBHOOK_URL at least once and signed per Standard Webhooks',
          security: [],
          parameters: [
            parameter('header', 'webhook-id', 'The same on each delivery of one event'),
            parameter('header', 'webhook-timestamp', "This delivery's time, in Unix seconds"),
            parameter('header', 'webhook-signature', 'v1, and the base64 HMAC-SHA256 of id.timestamp.body'),
          ],
          requestBody: body('WebhookPayload'),
          responses: { '2XX': { description: 'Received' } },
        },
      },
    },
    components: {
      securitySchemes: { shopApiKey: { type: 'http', scheme: 'bearer', description: 'SHOP_API_KEY' } },
      schemas: schemas(),
    },
  };
}
