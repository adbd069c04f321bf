import { z } from 'zod';
import { MAX_UNITS, type Order } from '../../domain/order.ts';
import { MAX_PRODUCTS_FOUND, Product } from '../../domain/product.ts';
import { type Ask, allOf, numberOf, PAGE_INFO, pageOf, quoted } from './api.ts';
import { minorUnits } from './to-order.ts';

const TERMS_A_SEARCH = 20;

const Variant = z.object({
  id: z.string(),
  sku: z.string().default(''),
  price: z.string(),
  inventoryQuantity: z.int().default(0),
  availableForSale: z.boolean(),
  selectedOptions: z.array(z.object({ name: z.string(), value: z.string() })),
  product: z.object({ id: z.string(), title: z.string(), status: z.string(), hasOnlyDefaultVariant: z.boolean() }),
  contextualPricing: z.object({ price: z.object({ amount: z.string(), currencyCode: z.string() }) }).optional(),
});
type Variant = z.infer<typeof Variant> & { shopCurrency: string };

export const PRODUCT_QUERIES = {
  variants: {
    text: `query Variants($query: String!, $after: String, $country: CountryCode, $inCountry: Boolean!) {
      shop { currencyCode }
      productVariants(first: 50, after: $after, query: $query) { ${PAGE_INFO} nodes {
        id sku price inventoryQuantity availableForSale selectedOptions { name value }
        product { id title status hasOnlyDefaultVariant }
        contextualPricing(context: { country: $country }) @include(if: $inCountry) { price { amount currencyCode } } } } }`,
    reply: z
      .object({ shop: z.object({ currencyCode: z.string() }), productVariants: pageOf(Variant) })
      .transform(({ shop, productVariants: { nodes, pageInfo } }) => ({
        nodes: nodes.map((variant): Variant => ({ ...variant, shopCurrency: shop.currencyCode })),
        pageInfo,
      })),
  },
};

async function search(ask: Ask, query: string, country?: string, most?: number): Promise<Variant[]> {
  const variables = { query, country, inCountry: country !== undefined };
  const { variants } = PRODUCT_QUERIES;
  return allOf(await ask(variants, variables), (after) => ask(variants, { ...variables, after }), most);
}

async function searchAny(ask: Ask, terms: readonly string[], country?: string): Promise<Variant[]> {
  const left = [...new Set(terms)];
  const found: Variant[] = [];
  while (left.length > 0) found.push(...(await search(ask, left.splice(0, TERMS_A_SEARCH).join(' OR '), country)));
  return found;
}

/** Shopify lets variants share a SKU, and then nobody can tell which one is meant. */
function unambiguous(variants: readonly Variant[]): Variant[] {
  const distinct = [...new Map(variants.map((variant) => [variant.id, variant])).values()];
  const [first, last] = [distinct.toReversed(), distinct].map((all) => new Map(all.map(({ sku, id }) => [sku, id])));
  return distinct.filter(({ sku }) => first?.get(sku) === last?.get(sku));
}

/** What is sold without a count, or on back order, never runs out. */
export function stockOf({ product, inventoryQuantity, availableForSale }: Variant): number {
  if (!availableForSale || product.status === 'ARCHIVED' || product.status === 'DRAFT') return 0;
  return inventoryQuantity > 0 ? inventoryQuantity : MAX_UNITS;
}

/** One with no SKU is left out. */
function toProducts(variants: readonly Variant[], order: Order): Product[] {
  return unambiguous(variants).flatMap((variant) => {
    const { sku, product, selectedOptions, contextualPricing } = variant;
    const local = contextualPricing?.price.currencyCode === order.currency ? contextualPricing.price : undefined;
    const { amount, currencyCode: currency } = local ?? { amount: variant.price, currencyCode: variant.shopCurrency };
    const options = product.hasOnlyDefaultVariant
      ? undefined
      : Object.fromEntries(selectedOptions.map(({ name, value }) => [name, value]));
    const priced = { price: minorUnits(amount, currency), currency, stock: stockOf(variant) };
    return (
      Product.safeParse({ sku, productId: numberOf(product.id), name: product.title, options, ...priced }).data ?? []
    );
  });
}

export async function variantsNamed(ask: Ask, skus: readonly string[]): Promise<Variant[]> {
  const found = await searchAny(
    ask,
    skus.map((sku) => `sku:${quoted(sku)}`),
  );
  return unambiguous(found.filter(({ sku }) => skus.includes(sku)));
}

export async function findProducts(ask: Ask, order: Order, skus: readonly string[]): Promise<Product[]> {
  const products = (await variantsNamed(ask, skus)).map(({ product }) => `product_id:${numberOf(product.id)}`);
  return toProducts(await searchAny(ask, products, order.market), order);
}

export async function searchProducts(ask: Ask, order: Order, words: string): Promise<Product[]> {
  // In lower case and without signs, nothing that a customer types is an operator.
  const terms = words
    .toLowerCase()
    .match(/[\p{L}\p{N}]+/gu)
    ?.map((word) => `${word}*`);
  if (!terms) return [];
  const query = [...terms.slice(0, TERMS_A_SEARCH), 'product_status:active'].join(' ');
  return toProducts(await search(ask, query, order.market, MAX_PRODUCTS_FOUND), order);
}
