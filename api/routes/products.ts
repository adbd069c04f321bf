import { z } from 'zod';
import type { Desk } from '../../cases/desk.ts';
import { text } from '../../domain/fields.ts';
import { notFound, Problem } from '../../domain/problem.ts';
import { Product } from '../../domain/product.ts';
import { claimsOn } from '../../store/claims.ts';
import { findProduct, saveProduct } from '../../store/products.ts';
import { ADMINS, SUPPORT } from '../access.ts';
import { type App, ById, filter, listed } from '../app.ts';
import { visibleOrder } from './orders.ts';

const BySku = Product.pick({ sku: true });

export function productRoutes(app: App, desk: Desk): void {
  app.put(
    '/v1/products/:sku',
    {
      config: { access: ADMINS },
      schema: {
        summary: 'Put a product in the built-in store',
        params: BySku,
        body: Product.partial({ sku: true }),
        response: { 200: Product },
      },
    },
    async ({ params: { sku }, body }) => {
      if ((body.sku ?? sku) !== sku) throw new Problem('invalid_request', `sku: must be "${sku}", as in the path`);
      await saveProduct(desk.db, { ...body, sku });
      return { ...body, sku };
    },
  );

  app.get(
    '/v1/products/:sku',
    {
      config: { access: SUPPORT },
      schema: { summary: 'Read a product of the built-in store', params: BySku, response: { 200: Product } },
    },
    async ({ params: { sku } }) => {
      const product = await findProduct(desk.db, sku);
      if (!product) throw notFound('product', sku);
      return product;
    },
  );

  app.get(
    '/v1/orders/:id/products',
    {
      config: { access: [...SUPPORT, 'customer'] },
      schema: {
        summary: "What an order's goods can be exchanged for: their variants, or with `q` a search",
        params: ById,
        querystring: z.object({ q: filter(text(200)) }),
        response: { 200: listed(Product) },
      },
    },
    async (request) => {
      const order = await visibleOrder(desk, request, request.params.id);
      const { orderCheck: shop } = desk.providers;
      const sent = (await claimsOn(desk.db, order.id)).flatMap(({ swaps }) => swaps);
      const skus = [...new Set([...order.lines, ...sent].flatMap(({ sku }) => sku ?? []))];
      const { q } = request.query;
      return { items: await (q ? shop.searchProducts(order, q) : shop.findProducts(order, skus)) };
    },
  );
}
