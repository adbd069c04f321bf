import { z } from 'zod';
import { Id, text } from './fields.ts';
import { Amount, Currency } from './money.ts';
import { OrderLine } from './order.ts';

export const MAX_PRODUCTS_FOUND = 20;

/** One SKU as the shop sells it today. SKUs with the same `productId` are variants. */
export const Product = z.object({
  sku: text(128),
  productId: Id,
  name: text(500),
  options: OrderLine.shape.options,
  price: Amount.describe('Before tax, as an order line has it'),
  currency: Currency,
  stock: z.int().min(0).describe('Units free to sell now, without those that are reserved'),
});
export type Product = z.infer<typeof Product>;
