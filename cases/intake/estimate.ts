import { randomUUID } from 'node:crypto';
import type { Order } from '../../domain/order.ts';
import type { Quote } from '../../domain/quote.ts';
import type { QuoteRequest } from '../../domain/request.ts';
import { quote } from '../../policies/quote.ts';
import { requireWhole } from '../../policies/requests.ts';
import { claimsOn } from '../../store/claims.ts';
import { isCompensated } from '../../store/compensation.ts';
import { historyOf, ordersPlacedBy } from '../by-customer/history.ts';
import { placeChargebacks } from '../chargebacks/record.ts';
import type { Desk } from '../desk.ts';
import { givenTo, productsFor, replacementWaybills, usesAllowances } from './circumstances.ts';
import { track, waybillsToJudge } from './lookup.ts';

/** What a request would be owed now. It holds nothing, and its id cannot be confirmed. */
export async function quoteOrder(desk: Desk, order: Order, request: QuoteRequest): Promise<Quote> {
  const { db, policy, providers } = desk;
  await placeChargebacks(desk, db, order);
  const others = await claimsOn(db, order.id);
  const products = await productsFor(providers.orders, order, request, others);
  requireWhole(policy, order, request, products);
  const parcels = await track(desk, order, [...waybillsToJudge(order, request.reason), ...replacementWaybills(others)]);
  const compensated = await isCompensated(db, order.id);
  const given = usesAllowances(request, order) ? await givenTo(db, policy, order) : undefined;
  const [{ customerId }, now] = [order, new Date()];
  const ordersPlaced = await ordersPlacedBy(providers.orderCheck, policy, customerId);
  const history = await historyOf(db, policy, { customerId, now, ordersPlaced });
  const { terms } = quote({ policy, order, request, others, parcels, products, given, compensated, history, now });
  return { id: `estimate-${randomUUID()}`, ...terms };
}
