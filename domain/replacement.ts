import { z } from 'zod';
import { Id } from './fields.ts';
import { Quantity } from './order.ts';
import { Product } from './product.ts';

export const SkuCount = z.object({ sku: Product.shape.sku, quantity: Quantity });
export type SkuCount = z.infer<typeof SkuCount>;

export const ReplacementAction = z.enum(['reserve', 'release', 'cancel']);

export const ReplacementRequest = z.object({
  key: z.string().describe('One replacement. Each action on it happens at most once, and gets the same answer again'),
  orderId: Id,
  action: ReplacementAction,
  lines: z.array(SkuCount).describe('A release may name fewer units than were reserved; the rest go back to stock'),
});
export type ReplacementRequest = z.infer<typeof ReplacementRequest>;

/** `ask_staff`: no system has done it, so a person must. */
export const ReplacementAnswer = z.enum(['done', 'out_of_stock', 'ask_staff']);
export type ReplacementAnswer = z.infer<typeof ReplacementAnswer>;

export const ReplacementState = z.enum(['reserved', 'released', 'cancelled']);

/** The units of each SKU, which several lines may name. */
export function unitsBySku(lines: readonly SkuCount[]): Map<string, number> {
  const units = new Map<string, number>();
  for (const { sku, quantity } of lines) units.set(sku, (units.get(sku) ?? 0) + quantity);
  return units;
}

/** What is left of `lines` without `taken`, or undefined if they do not hold all of it. */
export function without(lines: readonly SkuCount[], taken: readonly SkuCount[]): SkuCount[] | undefined {
  const left = [...unitsBySku([...lines, ...taken.map(({ sku, quantity }) => ({ sku, quantity: -quantity }))])];
  if (left.some(([, quantity]) => quantity < 0)) return undefined;
  return left.flatMap(([sku, quantity]) => (quantity > 0 ? [{ sku, quantity }] : []));
}
