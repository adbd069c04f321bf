import { z } from 'zod';
import { balanceIdOf, type Claim } from '../domain/claim.ts';
import { Instant } from '../domain/fields.ts';
import { History } from '../domain/history.ts';
import { Order } from '../domain/order.ts';
import { Parcels } from '../domain/parcel.ts';
import { Product } from '../domain/product.ts';
import type { Quote } from '../domain/quote.ts';
import { QuoteRequest } from '../domain/request.ts';
import { pastCaseOf } from './by-customer.ts';
import type { Policy } from './policy.ts';
import { quote } from './quote.ts';
import { requireWhole } from './requests.ts';

export const QuoteSeries = z.object({
  name: z.string().optional(),
  now: Instant,
  order: Order,
  requests: z.array(QuoteRequest),
  parcels: Parcels.optional(),
  products: z.array(Product).optional(),
  history: History.optional(),
});
export type QuoteSeries = z.infer<typeof QuoteSeries>;

/** Quotes each request as if the earlier ones that were not refused had been paid, or dispatched. */
export function quoteSeries(policy: Policy, series: QuoteSeries): Quote[] {
  const { now, order, requests, parcels, products } = series;
  const history = { ...series.history, cases: [...(series.history?.cases ?? [])] };
  const others: Claim[] = [];
  return requests.map((request, index) => {
    requireWhole(policy, order, request, products);
    const id = `Q${index + 1}`;
    const { terms, claim } = quote({ policy, order, request, parcels, products, others, history, now: new Date(now) });
    const balance =
      terms.due > 0 ? { id: balanceIdOf(id, 1), method: 'manual' as const, amount: terms.due } : undefined;
    if (terms.outcome !== 'refused') {
      others.push({ ...claim, paying: true, done: true, balance, sent: { at: now } });
      history.cases.push(pastCaseOf(policy, { order, terms, reason: request.reason, countered: false }, new Date(now)));
    }
    return { id, ...terms };
  });
}
