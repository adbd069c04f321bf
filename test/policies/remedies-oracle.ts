// The remedies of the default policy, one unit at a time, for a delivered order inside every window. It shares no rule
// with the product.
import { sum, sumBy } from '../../domain/money.ts';

const KEEP_FOOD = 20_000;
const ALLOWANCE = 5000;
const TOLERANCE = 10;
const MERCHANT = ['defective', 'damaged', 'spoiled', 'missing_item'];

function spread(amount, weights) {
  const whole = sum(weights);
  const parts = weights.map((weight) => (whole === 0 ? 0 : Math.floor((amount * weight) / whole)));
  const byRest = weights.map((weight, at) => ({ at, rest: (amount * weight) % whole })).sort((a, b) => b.rest - a.rest);
  for (const { at } of byRest.slice(0, whole === 0 ? 0 : amount - sum(parts))) parts[at] += 1;
  return parts;
}

function unitsOf({ lines, discounts }) {
  const units = lines.flatMap((line) =>
    spread(line.tax ?? 0, Array(line.quantity).fill(1)).map((tax) => ({
      line,
      sku: line.sku,
      net: line.unitPrice,
      tax,
    })),
  );
  const onGoods = discounts.filter(({ on }) => on !== 'shipping');
  for (const { amount, lineIds } of onGoods.toSorted((a, b) => !a.lineIds - !b.lineIds)) {
    const own = units.filter(({ line }) => lineIds?.includes(line.id) ?? true);
    const cuts = spread(
      amount,
      own.map(({ net }) => net),
    );
    for (const [at, unit] of own.entries()) unit.net -= cuts[at];
  }
  return units.map((unit) => {
    const cost = unit.net + unit.tax;
    const own = units.filter(({ line }) => line === unit.line);
    const [lineTax, lineNet] = [unit.line.tax ?? 0, sumBy(own, ({ net }) => net)];
    const taxed = (price) => price + (lineNet === 0 ? 0 : (price * lineTax) / lineNet);
    return { ...unit, taxed, bought: cost, cost, left: cost, compensated: 0, dropped: 0, free: true };
  });
}

export class Books {
  constructor(order, products) {
    this.order = order;
    this.products = new Map(products.map((product) => [product.sku, product]));
    this.units = unitsOf(order);
    const free = sumBy(order.discounts, ({ on, amount }) => (on === 'shipping' ? amount : 0));
    this.shipping = order.shippingFee - free;
    this.fees = sumBy(order.fees ?? [], ({ amount }) => amount);
    this.given = 0;
    this.kept = 0;
  }

  /** What returning everything could still give. */
  get left() {
    return sumBy(this.units, ({ left }) => left) + this.shipping + this.fees;
  }

  #take({ lines }, among = this.units) {
    const free = (id) =>
      among.filter((unit) => unit.free && unit.line.id === id).sort((a, b) => a.compensated - b.compensated);
    if (!lines) return among.filter((unit) => unit.free);
    const taken = lines.flatMap(({ lineId, quantity }) =>
      free(lineId).length < quantity ? [] : free(lineId).slice(0, quantity),
    );
    return this.units.filter((unit) => taken.includes(unit));
  }

  /** Shipping and fees, once the units have been taken or emptied for the merchant's fault. */
  #charges(units) {
    const gifts = units.every(({ bought }) => bought === 0) && this.units.some(({ bought }) => bought > 0);
    const last = this.units.every((unit) => !unit.free || units.includes(unit));
    const charges = { shipping: gifts ? 0 : this.shipping, fees: last ? this.fees : 0 };
    this.shipping -= charges.shipping;
    this.fees -= charges.fees;
    return charges;
  }

  #compensate(units, amounts) {
    for (const [at, unit] of units.entries()) {
      unit.left -= amounts[at];
      unit.compensated += amounts[at];
      if (unit.left === 0 && amounts[at] > 0) unit.free = false;
    }
    return sum(amounts);
  }

  #overKeeping(units, amounts) {
    this.kept += sumBy([...units.keys()], (at) => (units[at].line.category === 'food' ? amounts[at] : 0));
    return units.some(({ line }) => line.category !== 'food') || this.kept > KEEP_FOOD;
  }

  #refund({ reason }, units) {
    const goods = sumBy(units, ({ left }) => left);
    const claimed = units.some((unit) => unit.reshipped || (reason === 'missing_item' && unit.claimed));
    for (const unit of units) [unit.left, unit.free] = [0, false];
    return { goods, claimed, ...(MERCHANT.includes(reason) && this.#charges(units)) };
  }

  #shippingAlone({ amount = this.shipping }) {
    if (this.shipping === 0) return { refused: 'nothing_left' };
    const shipping = Math.min(amount, this.shipping);
    this.shipping -= shipping;
    this.given += shipping;
    return { shipping, over: this.given > ALLOWANCE };
  }

  #compensation({ reason, amount, share = 100 }, units) {
    const lefts = units.map(({ left }) => left);
    const asked = amount ?? Math.ceil((sumBy(units, ({ cost }) => cost) * share) / 100);
    const amounts = spread(Math.min(asked, sum(lefts)), lefts);
    const goods = this.#compensate(units, amounts);
    if (amount) this.given += goods;
    const over = amount ? this.given > ALLOWANCE : this.#overKeeping(units, amounts);
    if (!MERCHANT.includes(reason)) return { goods, over };
    const claimed = units.some((unit) => unit.claimed);
    for (const unit of units) unit.claimed = true;
    return { goods, over, claimed, ...(units.every(({ left }) => left === 0) && this.#charges(units)) };
  }

  #priceDrop(request) {
    const above = (unit) => Math.ceil(unit.taxed(unit.net - this.products.get(unit.sku).price)) - unit.dropped;
    const units = this.#take(
      request,
      this.units.filter((unit) => above(unit) > 0),
    );
    if (units.length === 0) return { refused: 'no_price_drop' };
    const drops = units.map((unit) => Math.min(above(unit), unit.left));
    for (const [at, unit] of units.entries()) unit.dropped += drops[at];
    return { goods: this.#compensate(units, drops) };
  }

  /** Answers with what the customer pays on top, or below 0 gets back. The odd fen of tax is the customer's. */
  #swap(unit, wanted) {
    const [held, before] = [this.products.get(unit.sku), unit.left];
    const more = wanted.price - held.price;
    if (held.productId !== wanted.productId) {
      unit.left = Math.floor(unit.taxed(wanted.price));
      [unit.cost, unit.net, unit.dropped] = [unit.left, wanted.price, 0];
    } else if (more * 100 > held.price * TOLERANCE) {
      unit.left += Math.floor(unit.taxed(more));
      unit.cost += unit.left - before;
      unit.net += more;
    }
    unit.compensated += Math.max(0, before - unit.left);
    [unit.sku, unit.replaced] = [wanted.sku, true];
    return unit.left - before;
  }

  #exchange({ lines: [{ forSku }] }, units) {
    const claimed = units.some((unit) => unit.claimed || unit.replaced);
    const more = units.map((unit) => this.#swap(unit, this.products.get(forSku)));
    return { claimed, goods: sumBy(more, (one) => Math.max(0, -one)), due: sumBy(more, (one) => Math.max(0, one)) };
  }

  #reship(units) {
    const claimed = units.some((unit) => unit.claimed || unit.replaced);
    for (const unit of units) [unit.reshipped, unit.replaced, unit.claimed] = [true, true, true];
    return {
      claimed,
      over: this.#overKeeping(
        units,
        units.map(({ left }) => left),
      ),
    };
  }

  #remedy(request) {
    if (request.covers) return this.#shippingAlone(request);
    const units = this.#take(request);
    if (units.length === 0) return { refused: 'nothing_left' };
    if (request.reason === 'price_drop') return this.#priceDrop(request);
    if (request.remedy === 'compensation') return this.#compensation(request, units);
    if (request.remedy === 'exchange') return this.#exchange(request, units);
    return request.remedy === 'reship' ? this.#reship(units) : this.#refund(request, units);
  }

  /** Settles a request, and answers with what its quote must say. */
  settle(request) {
    const nothing = { goods: 0, shipping: 0, fees: 0, due: 0, claimed: false, over: false, refused: undefined };
    return { ...nothing, ...this.#remedy(request) };
  }
}
