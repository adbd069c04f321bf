// What holds of compensation, balances and replacements, over all the cases of an order.
import { balanceIdOf } from '../../domain/claim.ts';
import { sumBy } from '../../domain/money.ts';
import { byId, countOf, feesOf, sameAs, shippingOf } from './orders.ts';

const ALLOWANCE = 5000;
const KEEP_FOOD = 20_000;
const NEVER_CAME = ['missing_item', 'not_received'];
const ENDED = ['completed', 'refused', 'rejected', 'withdrawn', 'expired'];
const UNDECIDED = ['awaiting_approval', 'awaiting_confirmation'];

export const isOut = ({ state }) => state !== 'failed';
export const toPayment = ({ purpose }) => purpose === 'refund' || purpose === 'shipping';
export const total = (items) => sumBy(items, ({ amount }) => amount);

/** The customer goes on having the units, or their replacement. */
export function keepsUnits({ counterOffer, quote }) {
  return ['compensation', 'exchange', 'reship'].includes(quote?.kind) || (counterOffer && quote.kind === 'refund_only');
}

export class RemedyOracle {
  constructor({ world, files }, require) {
    this.world = world;
    this.files = files;
    this.require = require;
  }

  #replacements(state, test = () => true) {
    return [...this.world.stock.replacements.values()].filter((one) => one.state === state && test(one.file));
  }

  isReleased(file) {
    return this.#replacements('released', (other) => other === file).length > 0;
  }

  /** How many units of a line other cases have sent a replacement for. */
  replacedBy(file, lineId, test = () => true) {
    const others = this.#replacements('released', (other) => other !== file && test(other));
    return sumBy(others, (one) => countOf(one.file.released, lineId));
  }

  /** Only a new reference tells a second payment from the first. */
  balancePaid(file, { amount, reference }) {
    const awaited = file.view.status === 'awaiting_payment';
    const known = file.balances.some((one) => (reference ? one.reference === reference : !awaited));
    if (!known) file.balances.push({ id: balanceIdOf(file.id, file.balances.length + 1), amount, reference });
  }

  #balancesKept(file, { payouts }) {
    const back = payouts.filter(({ purpose, state }) => purpose === 'balance' && state !== 'withheld');
    return total(file.balances) - total(back);
  }

  /** What a case that no supervisor saw has used of the limits. */
  #unreviewed(file, { quote, reason }) {
    if (file.approvals.length > 0 || reason === 'price_drop') return {};
    if (quote.kind === 'reship' && !NEVER_CAME.includes(reason)) return { kept: 0 };
    if (quote.kind !== 'compensation') return {};
    return file.namesASum
      ? { given: quote.total - (quote.lines.length ? quote.shipping + quote.fees : 0) }
      : { kept: total(quote.lines) };
  }

  overAllowance(file, view) {
    const paid = this.files.filter((other) => other !== file && other.view.status === 'completed');
    const own = this.#unreviewed(file, view);
    const used = (limit) => own[limit] + sumBy(paid, (other) => this.#unreviewed(other, other.view)[limit] ?? 0);
    const notFood = view.quote.lines.some(({ lineId }) => byId(this.world.order.lines, lineId).category !== 'food');
    return used('given') > ALLOWANCE || used('kept') > KEEP_FOOD || (own.kept !== undefined && notFood);
  }

  /** The shop is about to let a reserved replacement go. */
  releasing(file, view, lines, reserved) {
    const { label } = file;
    const { quote } = view;
    const units = (some) => sumBy(some, ({ quantity }) => quantity);
    const heldBack = lines.every(
      ({ sku, quantity }) => quantity <= units(reserved?.lines.filter((one) => one.sku === sku) ?? []),
    );
    this.require(
      heldBack && (units(lines) === units(quote.lines) || quote.reasons.includes('books_mismatch')),
      'the replacement',
      `${label} releases other goods than were agreed`,
    );
    this.require(!this.isReleased(file), 'a replacement once', `${label} releases a second replacement`);
    const kept = this.#balancesKept(file, view);
    this.require(kept >= quote.due, 'the balance', `${label} releases with ${kept} paid of ${quote.due}`);
    for (const { lineId, quantity } of quote.lines) {
      const line = byId(this.world.order.lines, lineId);
      const underWay = this.replacedBy(
        file,
        lineId,
        (other) => !other.dispatched && !ENDED.includes(other.view.status),
      );
      const again = quantity + this.replacedBy(file, lineId) > line.quantity;
      const once = quantity + underWay <= line.quantity && (!again || file.approvals.length > 0);
      this.require(once || line.id !== sameAs(line.id), 'a replacement once', `${label} replaces ${lineId} again`);
    }
    file.released = quote.lines;
  }

  /** A case has come to rest. */
  saw(file) {
    const { status, quote } = file.view;
    const reserved = this.#replacements('reserved', (other) => other === file).length;
    const wanted =
      status === 'needs_attention' ||
      (!ENDED.includes(status) && (quote?.outbound.length > 0 || UNDECIDED.includes(status)));
    this.require(
      reserved <= Number(wanted),
      'nothing left reserved',
      `${file.label} is ${status}, with ${reserved} reserved`,
    );
    const gone = status === 'awaiting_dispatch' || (status === 'completed' && quote.outbound.length > 0);
    this.require(
      !gone || this.isReleased(file) || file.dispatched,
      'the replacement',
      `${file.label} is ${status}, with nothing released`,
    );
  }

  /** Once every service has recovered. */
  requireBalancesSettled() {
    for (const file of this.files.filter(({ view }) => ENDED.includes(view.status) && !view.hold)) {
      const used = this.isReleased(file) || file.dispatched ? file.view.quote.due : 0;
      const kept = this.#balancesKept(file, file.view);
      this.require(kept === used, 'a balance is used or given back', `${file.label} keeps ${kept} and uses ${used}`);
    }
  }

  /** What is still the customer's, if the order's books are as they were placed and every case has ended whole. */
  rest() {
    const { world, files } = this;
    const back = (file) => total(world.transfers.filter((one) => one.file === file && toPayment(one) && isOut(one)));
    const whole = (file) =>
      ENDED.includes(file.view.status) &&
      !file.view.hold &&
      back(file) === (file.view.status === 'completed' ? file.view.quote.total : 0);
    if (!world.booksAsPlaced || !files.every(whole)) return undefined;
    const givenUp = ({ view }) => (view.status === 'completed' && !keepsUnits(view) ? -view.quote.adjustment : 0);
    return (
      total(world.order.payments) +
      sumBy(files, (file) => this.#balancesKept(file, file.view) - back(file) - givenUp(file))
    );
  }

  /** `quote` is for the return of everything as faulty. Shipping and fees may be kept if no goods are left to pay for. */
  requireRest(rest, quote) {
    const { order } = this.world;
    const kept = quote.lines.some(({ listPrice }) => listPrice > 0) ? 0 : shippingOf(order) + feesOf(order);
    const holds = quote.total <= rest && quote.total >= rest - kept;
    this.require(holds, 'returning everything gives the rest', `${quote.total} is quoted, and ${rest} is left`);
  }
}
