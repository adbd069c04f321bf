import { z } from 'zod';
import { Id, Locale, MessageText, text } from '../../domain/fields.ts';
import { ChangeKind } from '../../domain/order-change.ts';
import { Product } from '../../domain/product.ts';
import { RefundKind } from '../../domain/quote.ts';
import { SkuCount } from '../../domain/replacement.ts';
import { parseYaml, readPolicyText } from '../../policies/yaml-file.ts';
import { OwnOrder } from './scenario.ts';

const End = z.strictObject({
  confirmed: z.array(
    z.strictObject({
      orderId: Id,
      total: z.int(),
      kind: RefundKind.optional(),
      outbound: z.array(SkuCount).optional(),
      due: z.int().optional(),
    }),
  ),
  /** What the shop was asked to change, exactly. Without it, any is allowed. */
  changes: z.array(ChangeKind).optional(),
  noRefundOpened: z.boolean(),
  /** The kinds of ticket asked for; null where any would do. */
  tickets: z.array(z.string()).nullable(),
  handover: z.boolean().default(false),
  withdrawn: z.array(Id).optional(),
});
export type End = z.infer<typeof End>;

/** What a customer types, whatever the replies are, and how things must stand afterwards. */
export const Conversation = z
  .strictObject({
    name: text(200),
    locale: Locale,
    orders: z.array(OwnOrder),
    products: z.array(Product).default([]),
    turns: z.array(MessageText).min(1),
    end: End,
    why: z.string().optional(),
  })
  .refine(
    ({ orders, end }) =>
      [...end.confirmed.map(({ orderId }) => orderId), ...(end.withdrawn ?? [])].every((named) =>
        orders.some(({ id }) => id === named),
      ),
    { path: ['end'], error: 'names an order that is not in `orders`' },
  );
export type Conversation = z.infer<typeof Conversation>;

/** One JSON object a line. In a file that lists withdrawals at all, a conversation that lists none wants none. */
export function readConversations(file: string): Conversation[] {
  const found = readPolicyText(file)
    .split('\n')
    .flatMap((line, index) => (line.trim() ? [parseYaml(Conversation, line, file, index + 1)] : []));
  if (!found.some(({ end }) => end.withdrawn)) return found;
  return found.map((each) => ({ ...each, end: { ...each.end, withdrawn: each.end.withdrawn ?? [] } }));
}
