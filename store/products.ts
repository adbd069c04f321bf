import { sql } from 'kysely';
import { MAX_PRODUCTS_FOUND, Product } from '../domain/product.ts';
import type { SkuCount } from '../domain/replacement.ts';
import type { Database, Json } from './database.ts';
import { fromStored, toJson } from './stored.ts';

declare module './database.ts' {
  interface Tables {
    products: Omit<Product, 'options'> & { options: Json<unknown> };
  }
}

function toProduct(row: { options: unknown }): Product {
  return fromStored(Product, { ...row, options: row.options ?? undefined });
}

export async function saveProduct(db: Database, product: Product): Promise<void> {
  const row = { ...product, options: toJson(product.options ?? null) };
  await db
    .insertInto('products')
    .values(row)
    .onConflict((conflict) => conflict.column('sku').doUpdateSet(row))
    .execute();
}

export async function findProduct(db: Database, sku: string): Promise<Product | undefined> {
  const row = await db.selectFrom('products').selectAll().where('sku', '=', sku).executeTakeFirst();
  return row && toProduct(row);
}

/** These SKUs and their variants. */
export async function findVariants(db: Database, skus: readonly string[]): Promise<Product[]> {
  const named = db.selectFrom('products').select('productId').where(sql<boolean>`sku = any(${skus})`);
  const rows = await db.selectFrom('products').selectAll().where('productId', 'in', named).orderBy('sku').execute();
  return rows.map(toProduct);
}

/** Those with every word in their SKU, name or options; what is in stock comes first. */
export async function searchProducts(db: Database, currency: string, words: string): Promise<Product[]> {
  const text = sql`lower(concat_ws(' ', sku, name, jsonb_path_query_array(options, '$.** ? (@.type() != "object" && @ != null)')))`;
  const rows = await db
    .selectFrom('products')
    .selectAll()
    .where('currency', '=', currency)
    .where((eb) => eb.and(words.split(/\s+/).map((word) => sql<boolean>`strpos(${text}, lower(${word})) > 0`)))
    .orderBy(sql`stock = 0`)
    .orderBy('sku')
    .limit(MAX_PRODUCTS_FOUND)
    .execute();
  return rows.map(toProduct);
}

/** The stock of these SKUs, locked until the transaction ends; in one order, so that two cannot deadlock. */
export async function lockStock(tx: Database, lines: readonly SkuCount[]): Promise<SkuCount[]> {
  return tx
    .selectFrom('products')
    .select(['sku', 'stock as quantity'])
    .where(sql<boolean>`sku = any(${lines.map(({ sku }) => sku)})`)
    .orderBy('sku')
    .forUpdate()
    .execute();
}

export async function moveStock(tx: Database, lines: readonly SkuCount[], sign: 1 | -1): Promise<void> {
  for (const { sku, quantity } of lines) {
    await tx
      .updateTable('products')
      .set((eb) => ({ stock: eb('stock', '+', sign * quantity) }))
      .where('sku', '=', sku)
      .execute();
  }
}
