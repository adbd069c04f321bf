import type { Product } from '../../domain/product.ts';
import { MAX_PRODUCTS_FOUND } from '../../domain/product.ts';
import type { Catalogue } from '../orders/port.ts';
import { queryOf, type ShopClient } from './client.ts';
import { ProductList, SKUS_A_REQUEST } from './contract.ts';

export function shopProducts(client: ShopClient): Catalogue {
  const ask = async (query: [string, string][]): Promise<Product[]> =>
    (await client.get(`/products?${queryOf(query)}`, ProductList)).products;
  return {
    async findProducts({ currency }, skus) {
      const named = [...new Set(skus)].map((sku): [string, string] => ['sku', sku]);
      const asked: Promise<Product[]>[] = [];
      while (named.length > 0) asked.push(ask([...named.splice(0, SKUS_A_REQUEST), ['currency', currency]]));
      return [...new Map((await Promise.all(asked)).flat().map((product) => [product.sku, product])).values()];
    },
    searchProducts: async ({ currency }, q) =>
      (await ask(Object.entries({ q, currency }))).slice(0, MAX_PRODUCTS_FOUND),
  };
}
