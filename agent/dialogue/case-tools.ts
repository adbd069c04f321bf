import { type StructuredToolInterface, tool } from '@langchain/core/tools';
import { z } from 'zod';
import type { Desk } from '../../cases/desk.ts';
import { track, waybillsOnTheirWay } from '../../cases/intake/lookup.ts';
import { mask } from '../../domain/mask.ts';
import { formatMoney } from '../../domain/money.ts';
import type { Order } from '../../domain/order.ts';
import { nameOf } from '../../policies/products.ts';
import type { Audience } from '../../policies/skills.ts';
import { ProviderFailure } from '../../providers/provider.ts';
import { listRefunds } from '../../store/refunds.ts';
import { stockOf } from './setup.ts';
import { excerpt, Wording } from './wording.ts';

const MOST_ROWS = 20;

/** A sub-agent's tools. They read one order and its customer's refunds, whatever the model asks for, and change nothing. */
export function caseTools(desk: Desk, order: Order, audience: Audience): StructuredToolInterface[] {
  const wording = new Wording(desk, desk.policy.shop.locale);
  const shipments = waybillsOnTheirWay(order);
  const keep = [order.id, ...shipments.map(({ trackingNumber }) => trackingNumber)];
  const money = (amount: number): string => formatMoney(amount, order.currency);
  const reads = (name: string, description: string, read: () => Promise<string[]>): StructuredToolInterface =>
    tool(() => answer(read), { name, description, schema: z.object({}) });

  async function answer(read: () => Promise<string[]>): Promise<string> {
    try {
      return mask((await read()).join('\n'), keep) || 'Nothing found.';
    } catch (error) {
      if (error instanceof ProviderFailure) return 'The service failed, so this is unchecked.';
      throw error;
    }
  }

  const search = async (question: string): Promise<string[]> => {
    const hits = await desk.support.knowledge.search(question, { audience, locale: wording.locale });
    return hits.map(({ title, text }) => `${title}: ${text}`);
  };

  return [
    reads('get_order', "Reads this case's order.", async () => [
      wording.order(order),
      ...order.lines
        .slice(0, MOST_ROWS)
        .map((line) => `${line.id} ${excerpt(nameOf(line), 80)}: ${line.quantity} × ${money(line.unitPrice)}`),
      `shipping: ${money(order.shippingFee)}`,
      ...order.discounts.slice(0, MOST_ROWS).map(({ kind, amount }) => `discount, ${kind}: ${money(amount)}`),
      ...order.payments.map(({ method, amount }) => `payment, ${method}: ${money(amount)}`),
      ...order.flags.map((flag) => `flag: ${flag}`),
    ]),
    reads('track_parcel', "Reads the carrier's record of it.", async () => {
      return wording.delivery(order, await track(desk, order, shipments)).lines;
    }),
    reads('list_refunds', "Lists this customer's refunds.", async () => {
      const { items } = await listRefunds(desk.db, { customerId: order.customerId, limit: MOST_ROWS });
      return items.map((refund) => `${wording.refund(refund)} ${refund.state.request.reason ?? ''}`);
    }),
    reads('check_stock', "Reads the stock of the order's products.", async () => {
      const found = order.lines.slice(0, 3).map(({ sku, name }) => stockOf(desk)?.findStock(sku ? { sku } : { name }));
      return (await Promise.all(found)).flatMap((items = []) => items.slice(0, 5).map((item) => wording.stock(item)));
    }),
    tool(({ question }) => answer(() => search(question)), {
      name: 'search_knowledge',
      description: "Searches the shop's policies.",
      schema: z.object({ question: z.string().max(200) }),
    }),
  ];
}
