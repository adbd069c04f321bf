import type { Swap } from '../../domain/claim.ts';
import type { OrderLine } from '../../domain/order.ts';
import type { Product } from '../../domain/product.ts';
import type { Exclusion } from '../../domain/quote.ts';
import type { LineCount } from '../../domain/request.ts';
import { claimedBefore } from '../allowances.ts';
import { priceOrder } from '../amounts.ts';
import type { Asking } from '../asking.ts';
import { freeSlices, type Slice } from '../left.ts';
import { nameOf, productOf, variantsInStock } from '../products.ts';
import { heldSku } from '../stand-ins.ts';
import { countIn, countOf } from '../units.ts';
import type { Pricing, Remedy } from './remedy.ts';

export function skuHeld({ order }: Asking, slice: Slice): string | undefined {
  const line = order.lines.find(({ id }) => id === slice.lineId);
  return line && heldSku(line, slice);
}

/** The SKU that was asked for, or else the one that the customer holds. */
function skuWanted(input: Asking, slice: Slice): string | undefined {
  return input.request.lines?.find(({ lineId }) => lineId === slice.lineId)?.forSku ?? skuHeld(input, slice);
}

function shortage(input: Asking, slices: readonly Slice[], line: OrderLine): Omit<Exclusion, 'lineId'> | undefined {
  for (const slice of slices.filter(({ lineId }) => lineId === line.id)) {
    const sku = skuWanted(input, slice);
    const product = productOf(input, sku);
    if (product && product.stock >= countOf(slices.filter((each) => skuWanted(input, each) === sku))) continue;
    const inStock = variantsInStock(input, product?.sku ?? skuHeld(input, slice), countIn(slices, line.id))
      .filter((variant) => variant.sku !== sku)
      .map((variant) => ({ sku: variant.sku, name: nameOf(variant) }));
    return { reason: product ? 'out_of_stock' : 'unknown_product', inStock };
  }
  return undefined;
}

/** The variants in stock for which these units of a line could be exchanged. */
export function variantsFor(input: Asking, { lineId, quantity }: LineCount): Product[] {
  const [first] = freeSlices(priceOrder(input.order), input.others).filter((slice) => slice.lineId === lineId);
  return first ? variantsInStock(input, skuHeld(input, first), quantity) : [];
}

export function evenSwap(input: Asking, slice: Slice): Swap {
  const product = productOf(input, skuWanted(input, slice));
  if (!product) throw new Error(`Line ${slice.lineId} was accepted with no product to send`);
  const { lineId, from, to } = slice;
  return { lineId, from, to, sku: product.sku, name: nameOf(product), extra: 0, net: 0 };
}

/** A replacement returns no shipping and touches no coupon. */
export function replacing(slices: readonly Slice[]): Pricing {
  const review = claimedBefore(slices, ['fault', 'exchange', 'reship']);
  return { shippingGround: null, restoresCoupons: false, review };
}

/** What an exchange and a reship have in common. */
export const replacement = { shortage, beforeShipping: false } satisfies Partial<Remedy>;
