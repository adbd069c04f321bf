// The shop, the carrier and the gateway, in memory behind the product's ports. Their books are the truth.
import { replaceOrder } from '../../cases/replace-order.ts';
import { Order } from '../../domain/order.ts';
import { payoutIdOf } from '../../domain/payout.ts';
import { Problem } from '../../domain/problem.ts';
import { builtInOrders } from '../../providers/orders/built-in.ts';
import { ProviderFailure } from '../../providers/provider.ts';
import { byId, EDITS, hasLeft, placeOrder, showLineStatus } from './orders.ts';
import { Stock } from './stock.ts';

export const NEXT_TRACES = {
  no_trace: ['moving'],
  moving: ['signed', 'returning', 'moving'],
  returning: ['returned'],
  signed: [],
  returned: [],
};

const provider = (name) => ({ name, probe: async () => undefined });
const instant = (ms) => (ms === undefined ? undefined : new Date(ms).toISOString());
const spelling = (waybill) => waybill.toUpperCase().replace(/[^A-Z0-9]/g, '');

export class World {
  /** By tracking number. */
  parcels = new Map();
  /** Every key that the gateway has taken, and what finance paid by hand. */
  transfers = [];
  /** How many of the next calls fail. */
  outages = { shop: 0, carrier: 0 };
  /** What the gateway does with its next requests to pay. */
  gatewayFaults = [];
  /** What happens at the shop's next stop: an edit just before it, or an answer that its record does not explain. */
  atStop = {};
  /** By id. */
  chargebacks = new Map();
  booksAsPlaced = true;
  #stopAnswers = new Map();

  /** `witness` hears of each edit, stop, booking, replacement and request to pay as it happens. */
  constructor(db, plan, number, witness) {
    this.db = db;
    this.plan = plan;
    this.number = number;
    this.witness = witness;
    this.order = placeOrder(plan, number);
    this.stock = new Stock(this.order, plan.stops === 'staff', witness.replacement);
  }

  /** A parcel by its name in a sequence, such as `out1`. The carrier has no trace of it yet. */
  parcel(name) {
    const known = [...this.parcels.values()].find((parcel) => parcel.name === name);
    const waybill = known?.waybill ?? `SF${String(this.number * 100 + this.parcels.size).padStart(12, '0')}`;
    if (!known) this.parcels.set(waybill, { name, waybill, state: 'no_trace' });
    return this.parcels.get(waybill);
  }

  parcelUnder(waybill) {
    return waybill && this.parcels.get(spelling(waybill));
  }

  carry(name, state, at = Date.now()) {
    const parcel = this.parcel(name);
    if (!NEXT_TRACES[parcel.state].includes(state)) return;
    Object.assign(parcel, { state, collectedAt: parcel.collectedAt ?? at, lastMovedAt: at });
  }

  /** The built-in store may refuse an edit, and then it is not made. Nobody can refuse a connected shop. */
  async edit(edit) {
    const order = structuredClone(this.order);
    EDITS[edit.edit]?.(order, edit, (name) => {
      if (this.parcel(name).state === 'no_trace') this.carry(name, 'moving');
      return { carrier: '顺丰', trackingNumber: this.parcel(name).waybill };
    });
    if (this.plan.lineStatus) showLineStatus(order);
    try {
      if (this.plan.shop === 'built-in') await replaceOrder(this.db, Order.parse(order));
    } catch (error) {
      if (error instanceof Problem) return error.code;
      throw error;
    }
    this.order = order;
    if (['refundElsewhere', 'reprice', 'rename', 'close'].includes(edit.edit)) this.booksAsPlaced = false;
    this.witness.look();
    return undefined;
  }

  #answer(service) {
    if (this.outages[service] === 0) return;
    this.outages[service] -= 1;
    throw new ProviderFailure(service, 'timeout');
  }

  async #stop({ key, lines }) {
    this.#answer('shop');
    if (this.#stopAnswers.has(key)) return this.#stopAnswers.get(key);
    const { edit, answer: forced } = this.atStop;
    this.atStop = {};
    if (edit) await this.edit(edit);
    const gone = lines.some(({ lineId }) => hasLeft(this.order, byId(this.order.lines, lineId)));
    const answer = this.plan.stops === 'staff' ? 'ask_staff' : gone ? 'already_shipped' : (forced ?? 'stopped');
    if (answer !== 'ask_staff') this.#stopAnswers.set(key, answer);
    this.witness.stop(lines, answer);
    return answer;
  }

  #shop() {
    const store = builtInOrders(this.db);
    const findOrder = async (id) => {
      this.#answer('shop');
      return this.plan.shop === 'built-in' ? store.findOrder(id) : Order.parse(this.order);
    };
    return {
      ...provider(this.plan.shop),
      findOrder,
      listOrders: async () => [await findOrder(this.order.id)],
      findCustomer: async (id) => this.plan.tier && { id, tier: this.plan.tier },
      findProducts: () => this.stock.find(),
      replace: (request) => this.stock.replace(request),
      stopShipment: (stop) => this.#stop(stop),
    };
  }

  #carrier() {
    const bookings = new Map();
    return {
      ...provider('carrier'),
      track: async ({ trackingNumber }) => {
        this.#answer('carrier');
        const { state = 'no_trace', collectedAt, lastMovedAt } = this.parcelUnder(trackingNumber) ?? {};
        return { state, collectedAt: instant(collectedAt), lastMovedAt: instant(lastMovedAt) };
      },
      pickups: {
        book: async ({ key }) => {
          this.#answer('carrier');
          if (!bookings.has(key)) bookings.set(key, this.parcel(`pickup${bookings.size + 1}`));
          const parcel = bookings.get(key);
          this.witness.booked(parcel);
          return { outcome: 'booked', booking: { reference: key, carrier: '顺丰', trackingNumber: parcel.waybill } };
        },
        refresh: async (booking) => booking,
        cancel: async ({ reference }) => {
          this.#answer('carrier');
          return bookings.get(reference).state === 'no_trace' ? 'cancelled' : 'collected';
        },
      },
    };
  }

  /** It knows nothing of refunds made elsewhere and checks no total, so only the desk stands between it and a loss. */
  #gateway() {
    const find = ({ key }) => this.transfers.find((transfer) => transfer.key === key);
    const hear = () => {
      if (this.gatewayFaults[0] !== 'silent') return;
      this.gatewayFaults.shift();
      throw new ProviderFailure('gateway', 'timeout');
    };
    const tell = (transfer) => {
      transfer.told = transfer.state;
      if (transfer.state === 'failed') return { outcome: 'declined', code: 'account_closed', final: true };
      return { outcome: transfer.state, reference: `ref-${transfer.key}` };
    };
    return {
      ...provider('gateway'),
      minimumGapMs: 0,
      create: async (order) => {
        hear();
        if (find(order)) return tell(find(order));
        const payout = await this.witness.paying(payoutIdOf(order.key), order);
        const fault = this.gatewayFaults.shift();
        if (fault === 'fails') throw new ProviderFailure('gateway', 'timeout');
        if (fault === 'declines_for_now') return { outcome: 'declined', code: 'low_balance', final: false };
        const state = { holds: 'pending', declines: 'failed' }[fault] ?? 'paid';
        this.transfers.push({ ...payout, key: order.key, state });
        if (!fault?.startsWith('commits')) return tell(find(order));
        if (fault === 'commits_and_goes_down') this.gatewayFaults.unshift('silent');
        throw new ProviderFailure('gateway', 'timeout');
      },
      query: async (order) => {
        hear();
        return find(order) ? tell(find(order)) : { outcome: 'not_found' };
      },
    };
  }

  providers() {
    const [orders, gateway] = [this.#shop(), this.#gateway()];
    const methods = ['wechat', 'alipay', 'stripe', 'points', 'store_credit', 'coupon'];
    const payouts = Object.fromEntries(methods.map((method) => [method, gateway]));
    return { orders, orderCheck: orders, payouts, logistics: this.#carrier(), sandboxed: [] };
  }
}
