import { createHash } from 'node:crypto';
import { z } from 'zod';
import { type ReplacementAnswer, type ReplacementRequest, unitsBySku, without } from '../../domain/replacement.ts';
import type { Database } from '../../store/database.ts';
import { type Replacement, reviseReplacement } from '../../store/replacements.ts';
import { type Ask, quoted, UserErrors } from './api.ts';
import { addressOf } from './changes.ts';
import { requireOrder } from './order-queries.ts';
import { stockOf, variantsNamed } from './products.ts';

/** On every replacement's order. Those are no purchases, and the original order stands for them. */
export const REPLACEMENT_TAG = 'refund-desk-replacement';

export const KEY_ATTRIBUTE = 'refund_desk_key';

/** Longer than a return may take. */
const RESERVED_FOR_MS = 120 * 86_400_000;

const Draft = z.object({ id: z.string(), status: z.string() });
const Outcome = z.object({ done: z.object({ draftOrder: Draft.optional(), userErrors: UserErrors }) });
const OUTCOME = '{ draftOrder { id status } userErrors { field message } }';

export const DRAFT_OPERATIONS = {
  tagged: {
    text: 'query Drafts($query: String!) { draftOrders(first: 10, query: $query) { nodes { id status tags } } }',
    reply: z.object({ draftOrders: z.object({ nodes: z.array(Draft.extend({ tags: z.array(z.string()) })) }) }),
  },
  read: {
    text: 'query Draft($id: ID!) { draftOrder(id: $id) { id status } }',
    reply: z.object({ draftOrder: Draft.optional() }),
  },
  create: {
    text: `mutation Reserve($input: DraftOrderInput!) { done: draftOrderCreate(input: $input) ${OUTCOME} }`,
    reply: Outcome,
  },
  update: {
    text: `mutation Revise($id: ID!, $input: DraftOrderInput!) { done: draftOrderUpdate(id: $id, input: $input) ${OUTCOME} }`,
    reply: Outcome,
  },
  complete: { text: `mutation Send($id: ID!) { done: draftOrderComplete(id: $id) ${OUTCOME} }`, reply: Outcome },
  remove: {
    text: 'mutation Unreserve($id: ID!) { done: draftOrderDelete(input: { id: $id }) { userErrors { field message } } }',
    reply: Outcome,
  },
};

/** A tag has 40 characters at most. */
export const tagOf = (key: string): string => `rd-${createHash('sha256').update(key).digest('hex').slice(0, 32)}`;

async function draftsUnder(ask: Ask, key: string): Promise<z.infer<typeof Draft>[]> {
  const { draftOrders } = await ask(DRAFT_OPERATIONS.tagged, { query: `tag:${quoted(tagOf(key))}` });
  return draftOrders.nodes.filter(({ tags }) => tags.includes(tagOf(key)));
}

async function isCompleted(ask: Ask, id: string): Promise<boolean> {
  return (await ask(DRAFT_OPERATIONS.read, { id })).draftOrder?.status === 'COMPLETED';
}

/** A free order to the original's address. Undefined if a SKU is unknown, or with `inStock` has too few. */
async function draftFor(
  ask: Ask,
  { key, orderId, lines }: ReplacementRequest,
  inStock: boolean,
): Promise<object | undefined> {
  const units = unitsBySku(lines);
  const variants = await variantsNamed(ask, [...units.keys()]);
  const stock = variants.map((variant) => ({ sku: variant.sku, quantity: stockOf(variant) }));
  if (variants.length < units.size || (inStock && !without(stock, lines))) return undefined;
  const order = await requireOrder(ask, orderId);
  return {
    lineItems: variants.map(({ id, sku }) => ({ variantId: id, quantity: units.get(sku) })),
    appliedDiscount: { title: 'Replacement', valueType: 'PERCENTAGE', value: 100 },
    purchasingEntity: order.customer && { customerId: order.customer.id },
    shippingAddress: await addressOf(ask, order),
    reserveInventoryUntil: new Date(Date.now() + RESERVED_FOR_MS).toISOString(),
    tags: [REPLACEMENT_TAG, tagOf(key)],
    note: `Replacement for ${orderId}`,
    customAttributes: [{ key: KEY_ATTRIBUTE, value: key }],
  };
}

/** Deletes the key's open drafts, and says whether none has been completed. A lost reply may have left a second one. */
async function unreserve(ask: Ask, key: string, known?: string): Promise<boolean> {
  const own = known === undefined ? undefined : (await ask(DRAFT_OPERATIONS.read, { id: known })).draftOrder;
  const drafts = [...(await draftsUnder(ask, key)).filter(({ id }) => id !== known), ...(own ? [own] : [])];
  let gone = true;
  for (const { id, status } of drafts)
    if (status === 'COMPLETED' || (await ask(DRAFT_OPERATIONS.remove, { id })).done.userErrors.length > 0) gone = false;
  return gone;
}

async function reserve(
  ask: Ask,
  request: ReplacementRequest,
): Promise<{ answer: ReplacementAnswer; reference?: string }> {
  const [earlier] = await draftsUnder(ask, request.key);
  if (earlier) return { answer: 'done', reference: earlier.id };
  const input = await draftFor(ask, request, true);
  if (!input) return { answer: 'out_of_stock' };
  const { draftOrder } = (await ask(DRAFT_OPERATIONS.create, { input })).done;
  return { answer: draftOrder ? 'done' : 'ask_staff', reference: draftOrder?.id };
}

async function send(ask: Ask, request: ReplacementRequest, id: string): Promise<boolean> {
  if (request.lines.length === 0) return unreserve(ask, request.key, id);
  if (!(await isCompleted(ask, id))) {
    const input = await draftFor(ask, request, false);
    const revised = input && (await ask(DRAFT_OPERATIONS.update, { id, input })).done.userErrors.length === 0;
    if (revised) await ask(DRAFT_OPERATIONS.complete, { id });
    if (!(await isCompleted(ask, id))) return false;
  }
  await unreserve(ask, request.key, id);
  return true;
}

/**
 * A replacement is a draft order that reserves its stock. Drafts take no idempotency key, so our own row names the one
 * draft that may be completed, and settles which of a release and a cancellation came first.
 */
export async function replace(ask: Ask, db: Database, request: ReplacementRequest): Promise<ReplacementAnswer> {
  const { key, orderId, action, lines } = request;
  const revise = (change: (held: Replacement) => Partial<Replacement>): Promise<Replacement> =>
    reviseReplacement(db, key, orderId, change);
  const settle = async (answer: ReplacementAnswer): Promise<ReplacementAnswer> =>
    (await revise(({ answers }) => ({ answers: { [action]: answer, ...answers } }))).answers[action] ?? answer;

  const held = await revise(({ state, lines: reserved, answers }) => {
    if (answers[action]) return {};
    if (action === 'cancel' && state !== 'released') return { state: 'cancelled' };
    return action === 'release' && state === 'reserved' && without(reserved, lines) ? { state: 'released' } : {};
  });
  const earlier = held.answers[action];
  if (earlier) return earlier;

  if (action === 'cancel') {
    // What Shopify would not reserve, staff were asked to.
    const done = held.state === 'cancelled' && (await unreserve(ask, key, held.reference));
    return settle(done && held.answers.reserve !== 'ask_staff' ? 'done' : 'ask_staff');
  }
  if (action === 'release')
    return settle(
      held.state === 'released' && held.reference && (await send(ask, request, held.reference)) ? 'done' : 'ask_staff',
    );

  if (held.state === 'cancelled') return settle('out_of_stock');
  const { answer, reference } = await reserve(ask, request);
  const now = await revise(({ state }) => (reference && !state ? { state: 'reserved', lines, reference } : {}));
  if (now.state !== 'cancelled') return settle(answer);
  await unreserve(ask, key, reference);
  return settle('out_of_stock');
}
