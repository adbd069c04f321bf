import type { Desk } from '../cases/desk.ts';
import { fromDecimal } from '../domain/money.ts';
import type { Order } from '../domain/order.ts';
import type { Product } from '../domain/product.ts';
import type { Refund } from '../domain/refund.ts';
import type { QuoteRequest } from '../domain/request.ts';
import { priceOrder } from '../policies/amounts.ts';
import { freeSlices } from '../policies/left.ts';
import { entry, type Policy } from '../policies/policy.ts';
import { nameOf, productOf } from '../policies/products.ts';
import { heldSku } from '../policies/stand-ins.ts';
import { claimsOn } from '../store/claims.ts';
import type { Arguments } from './commands.ts';
import { bareNumbers } from './understand/words/mentions.ts';
import { clausesOf, fold } from './understand/words/phrases.ts';
import { targetIn, variantIn } from './understand/words/variant.ts';

type Lines = NonNullable<QuoteRequest['lines']>;

/** The remedy that a topic stands for, with the reason if it is one that the remedy can have. */
export function remedyFor(policy: Policy, { topic, reason }: Arguments): Pick<Arguments, 'remedy' | 'reason'> {
  if (topic === 'price_protection' || reason === 'price_drop') return { remedy: 'compensation', reason: 'price_drop' };
  const fault = reason && policy.reasons[reason].fault === 'merchant' ? reason : undefined;
  if (topic === 'compensation') return { remedy: topic, reason: reason === 'late_delivery' ? reason : fault };
  if (topic === 'reship' || reason === 'missing_item' || reason === 'not_received')
    return { remedy: 'reship', reason: fault };
  return { remedy: 'exchange', reason: reason === 'late_delivery' ? undefined : reason };
}

/** The SKU that the customer holds of each line, and its product and variants as the shop sells them today. */
async function shelfOf(
  desk: Desk,
  order: Order,
): Promise<{ products: Product[]; held(lineId: string): Product | undefined }> {
  const free = freeSlices(priceOrder(order), await claimsOn(desk.db, order.id));
  const skus = new Map(
    order.lines.map((line) => [line.id, heldSku(line, free.find(({ lineId }) => lineId === line.id) ?? {})]),
  );
  const wanted = [...new Set(skus.values())].flatMap((sku) => sku ?? []);
  const found = wanted.length > 0 ? await desk.providers.orderCheck.findProducts(order, wanted) : [];
  const products = found.filter(({ currency }) => currency === order.currency);
  return { products, held: (lineId) => productOf({ order, products }, skus.get(lineId)) };
}

/** Whether the desk can see to it itself: the policy has the remedy, and the shop knows the goods. If not, staff must. */
export async function isOffered(desk: Desk, order: Order, { remedy, reason, items }: Arguments): Promise<boolean> {
  const { compensation, priceProtection, exchange, reship } = desk.policy;
  if (reason === 'late_delivery') return Boolean(entry(compensation?.lateDelivery ?? {}, order.currency));
  if (remedy === 'compensation' && reason !== 'price_drop') return compensation !== undefined;
  if (!(remedy === 'exchange' ? exchange : remedy === 'reship' ? reship : priceProtection)) return false;
  const { held } = await shelfOf(desk, order);
  return (items?.map(({ lineId }) => lineId) ?? order.lines.map(({ id }) => id)).some(held);
}

const NOT_A_NAME =
  /\d+(?:\.\d+)?[码号]?|[黑白红蓝绿黄灰粉紫棕]色|[大小]一[码号点些]|^(?:就|我?要)|你们?[家店]里?|[那这一][个双件款]|可以|[的吧啊呀吗么行]|不(?= |$)|\b(?:an?|the|your|in|size|one|pair|of|instead|please|x*[sl]|m)\b|[^\p{L} ]/gu;

/** The variants of another product than the one held, if the words name just one that the shop sells. */
async function otherProduct(desk: Desk, order: Order, held: Product, target: string): Promise<Product[]> {
  const [clause = ''] = clausesOf(target.replace(/ (?:instead|and (?:i|you|get|pay|refund|give))\b/, ','));
  const name = clause.replace(NOT_A_NAME, ' ').trim().replace(/\s+/g, ' ');
  if (name.length < 2 || name.length > 60) return [];
  const found = await desk.providers.orderCheck.searchProducts(order, name);
  // "Black" finds every black thing, and "king" finds hiking boots.
  const has = (product: Product, word: string): boolean => new RegExp(`(?<![a-z])${word}`).test(fold(product.name));
  const named = found.filter((product) => name.split(' ').every((word) => has(product, word)));
  const ids = new Set(named.map(({ productId }) => productId));
  return ids.size === 1 && !ids.has(held.productId) ? named : [];
}

/** People tell a product by its price, which is no size. */
function withoutPrice(target: string, { price, currency }: Product): string {
  return target.replace(/\d+(?:\.\d+)?/g, (figure) => (fromDecimal(figure, currency) === price ? ' ' : figure));
}

/** An exchange's lines, each with what is wanted in its place as far as that is settled. The case asks for the rest. */
export async function withVariants(
  desk: Desk,
  order: Order,
  { lines, reason }: Partial<QuoteRequest>,
  said: Pick<Arguments, 'forSku' | 'variant'> & { words: string },
  amended: Refund | undefined,
): Promise<Lines | undefined> {
  const { products, held } = await shelfOf(desk, order);
  const { request, intake } = amended?.orderId === order.id ? amended.state : { request: undefined, intake: undefined };
  const [only, ...others] = order.lines.map(({ id, quantity }) => ({ lineId: id, quantity }));
  const before = (lineId: string): string | undefined => request?.lines?.find((line) => line.lineId === lineId)?.forSku;
  const chosen: Lines | undefined = lines ?? request?.lines ?? (only && others.length === 0 ? [only] : undefined);
  const text = said.variant ?? said.words;
  const [place = 0] = intake?.asked[0] === 'variant' ? bareNumbers(text) : [];
  const isFaulty = desk.policy.reasons[reason ?? request?.reason ?? 'changed_mind'].fault === 'merchant';

  const wanted = async (lineId: string): Promise<string | undefined> => {
    const own = held(lineId);
    if (!own) return before(lineId);
    const variants = products.filter(({ productId }) => productId === own.productId);
    const isListed = (sku: string | undefined): boolean => variants.some((variant) => variant.sku === sku);
    if (said.forSku) return isListed(said.forSku) ? said.forSku : before(lineId);
    const target = said.variant
      ? fold(said.variant)
      : (targetIn(text) ?? (intake?.asked[0] === 'variant' ? fold(text) : ''));
    const isOwnOption = variants.some(
      ({ options }) =>
        options &&
        fold(nameOf({ name: '', options }))
          .split(/[^\p{L}\d]+/u)
          .includes(target.replace(/^(?:the|an?) /, '')),
    );
    const [first, ...more] = chosen?.length === 1 && !isOwnOption ? await otherProduct(desk, order, own, target) : [];
    const found = first
      ? variantIn(withoutPrice(target, first), own, [first, ...more])
      : variantIn(
          text,
          own,
          variants,
          variants.find(({ sku }) => sku === before(lineId)),
        );
    if (typeof found === 'object') return found.sku;
    if (first) return found ? undefined : nearest([first, ...more], own);
    // A small number that is no size is a place in the list.
    if (isListed(intake?.listedSkus[place - 1])) return intake?.listedSkus[place - 1];
    if (found === 'unclear' || (target && before(lineId) && !/^(?:一下|货)/.test(target))) return undefined;
    return before(lineId) ?? (isFaulty && variants.length === 1 ? own.sku : undefined);
  };
  const tapped = said.forSku && chosen?.find(({ lineId }) => !before(lineId) && held(lineId))?.lineId;
  return (
    chosen &&
    Promise.all(
      chosen.map(async (line) => ({
        ...line,
        forSku: tapped && line.lineId !== tapped ? before(line.lineId) : await wanted(line.lineId),
      })),
    )
  );
}

/** Of another product, its only variant, or the one with the options of what is held. */
function nearest(variants: readonly Product[], { options }: Product): string | undefined {
  const alike = variants.filter(
    (each) => nameOf({ name: '', options: each.options }) === nameOf({ name: '', options }),
  );
  return (variants.length === 1 ? variants[0] : alike[0])?.sku;
}
