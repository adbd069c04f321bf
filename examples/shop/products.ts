import type { FastifyInstance } from 'fastify';
import type { Product } from '../../domain/product.ts';
import { type ReplacementRequest, type SkuCount, without } from '../../domain/replacement.ts';
import { sampleProducts } from './data.ts';

type Search = { Querystring: { sku?: string | string[]; name?: string; q?: string } };

/** Stock, products and replacements. A real shop stores each answer in the same transaction as its effect. */
export function serveProducts(api: FastifyInstance): void {
  const products = sampleProducts();
  const reserved = new Map<string, SkuCount[]>();
  const answers = new Map<string, string>();
  const named = (words: string): Product[] =>
    products.filter(({ name }) => name.toLowerCase().includes(words.toLowerCase()));

  function restock(lines: SkuCount[], sign: 1 | -1): void {
    for (const product of products)
      for (const { sku, quantity } of lines) if (sku === product.sku) product.stock += sign * quantity;
  }

  function act({ key, action, lines }: ReplacementRequest): string {
    if (action === 'reserve') {
      const stock = products.map(({ sku, stock }) => ({ sku, quantity: stock }));
      if (answers.has(`cancel ${key}`) || !without(stock, lines)) return 'out_of_stock';
      reserved.set(key, lines);
      restock(lines, -1);
      return 'done';
    }
    if (action === 'cancel' && answers.get(`release ${key}`) === 'done') return 'ask_staff';
    const back = without(reserved.get(key) ?? [], action === 'release' ? lines : []);
    if (!back) return 'ask_staff';
    reserved.delete(key);
    restock(back, 1);
    return 'done';
  }

  api.get<Search>('/stock', async ({ query: { sku, name } }) => ({
    items: (name ? named(name) : products.filter((product) => product.sku === sku)).map(({ sku, name, stock }) => ({
      sku,
      name,
      warehouses: [
        { name: '上海仓', quantity: stock },
        { name: '广州仓', quantity: 0 },
      ],
    })),
  }));

  api.get<Search>('/products', async ({ query: { sku = [], q } }) => {
    const ids = products.filter((product) => [sku].flat().includes(product.sku)).map(({ productId }) => productId);
    return { products: q ? named(q) : products.filter(({ productId }) => ids.includes(productId)) };
  });

  api.post<{ Body: ReplacementRequest }>('/replacements', async ({ body }) => {
    const name = `${body.action} ${body.key}`;
    if (!answers.has(name)) answers.set(name, act(body));
    return { outcome: answers.get(name) };
  });
}
