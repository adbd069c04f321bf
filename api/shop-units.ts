import type { FastifyRequest } from 'fastify';
import type { Desk } from '../cases/desk.ts';
import { Id } from '../domain/fields.ts';
import { fromShopUnits, toShopUnits, type WholeCurrencies } from '../domain/shop-units.ts';
import { currencyOfRefund } from '../store/currencies.ts';
import type { App } from './app.ts';

/** The requests of callers that count in whole units, with the currency of those amounts that name none. */
const UNITS = new WeakMap<FastifyRequest, { whole: WholeCurrencies; currency?: string }>();

/** An answer, or an event of a stream, in the caller's units. */
export function inCallersUnits(request: FastifyRequest, answer: unknown): unknown {
  const units = UNITS.get(request);
  return units ? toShopUnits(units.whole, answer, units.currency) : answer;
}

async function currencyOf(
  desk: Desk,
  { routeOptions: { url = '' }, params }: FastifyRequest,
): Promise<string | undefined> {
  if (/^\/v1\/(staff|session|me)\b/.test(url)) return desk.policy.shop.currency;
  const id = Id.safeParse((params as { id?: unknown }).id).data;
  if (id && url.startsWith('/v1/orders/:id/disputes/'))
    return (await desk.providers.orderCheck.findOrder(id))?.currency;
  return id && url.startsWith('/v1/refunds/:id') ? currencyOfRefund(desk.db, id) : undefined;
}

/** Converts at the very edge, so that no route has to know of units. */
export function speakShopUnits(app: App, desk: Desk): void {
  const whole = desk.wholeCurrencies;
  if (whole.size === 0) return;
  app.addHook('preValidation', async (request) => {
    // The console and the command line count in minor units whatever the shop does, and so may any program.
    if (request.headers['amount-unit'] === 'minor') return;
    const currency = await currencyOf(desk, request);
    UNITS.set(request, { whole, currency });
    if (request.routeOptions.schema?.body) request.body = fromShopUnits(whole, request.body, currency);
  });
  app.addHook('onSend', async (request, reply, payload) => {
    const isJson = typeof payload === 'string' && /\bjson\b/.test(String(reply.getHeader('content-type')));
    return isJson && UNITS.has(request) ? JSON.stringify(inCallersUnits(request, JSON.parse(payload))) : payload;
  });
}
