// The shop's products, and its book of replacements.
import { ProviderFailure } from '../../providers/provider.ts';

/** Each line's SKU has a variant at its price and a far dearer one. */
export const VARIANTS = { same: '', even: '-even', dear: '-dear' };
export const OTHER_PRODUCTS = { cheap: 500, costly: 40_000 };

function productsFor({ lines }) {
  const variants = lines.flatMap(({ sku, unitPrice }) =>
    Object.entries(VARIANTS).map(([name, suffix]) => [
      sku + suffix,
      sku,
      unitPrice + (name === 'dear' ? unitPrice + 700 : 0),
    ]),
  );
  return [...variants, ...Object.entries(OTHER_PRODUCTS).map(([sku, price]) => [sku, sku, price])].map(
    ([sku, productId, price]) => ({ sku, productId, name: sku, price, currency: 'CNY', stock: 6 }),
  );
}

export class Stock {
  /** By key. */
  replacements = new Map();
  /** What the shop does with its next requests about replacements. */
  faults = [];

  constructor(order, byStaff, witness) {
    this.products = productsFor(order);
    this.byStaff = byStaff;
    this.witness = witness;
  }

  #product(sku) {
    return this.products.find((product) => product.sku === sku);
  }

  #restock(lines, sign) {
    for (const { sku, quantity } of lines) this.#product(sku).stock += sign * quantity;
  }

  /** Answers with the state that the request leaves its key in. */
  async #change({ key, action, lines }, soldOut) {
    const known = this.replacements.get(key);
    if (known && (known.state !== 'reserved' || action === 'reserve')) return known.state;
    const short = !this.byStaff && (soldOut || lines.some(({ sku, quantity }) => this.#product(sku).stock < quantity));
    const state = { reserve: short ? 'sold out' : 'reserved', release: 'released', cancel: 'cancelled' }[action];
    const file = await this.witness(state, lines, known);
    if (known) this.#restock(known.lines, 1);
    if (state === 'reserved' || state === 'released') this.#restock(lines, -1);
    this.replacements.set(key, { file, lines, state });
    return state;
  }

  async replace(request) {
    const fault = this.faults.shift();
    if (fault === 'fails') throw new ProviderFailure('shop', 'timeout');
    const state = await this.#change(request, fault === 'sells_out');
    if (fault === 'commits_and_fails') throw new ProviderFailure('shop', 'timeout');
    if (this.byStaff) return 'ask_staff';
    if (request.action === 'reserve') return state === 'reserved' || state === 'released' ? 'done' : 'out_of_stock';
    return (request.action === 'release') === (state === 'released') ? 'done' : 'ask_staff';
  }

  /** Prices fall by a tenth, or the shelves are emptied or filled. */
  change({ pricesFall, stock }) {
    for (const product of this.products) {
      if (pricesFall) product.price -= Math.floor(product.price / 10);
      product.stock = stock ?? product.stock;
    }
  }

  async find() {
    return this.products.map((product) => ({ ...product, stock: Math.max(0, product.stock) }));
  }
}
