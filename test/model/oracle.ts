// What may be paid, judged from the world's books and a refund's public view. It shares no rule with the product, and
// its numbers are those of the default policy, written out again.
import { sumBy } from '../../domain/money.ts';
import { byId, countOf, DAY, feesOf, hasLeft, priceOf, sameAs, shippingOf, waybillOf } from './orders.ts';
import { isOut, keepsUnits, RemedyOracle, toPayment, total } from './remedy-oracle.ts';

const HIGH_VALUE = 500_000;
const FREIGHT_LIMIT = 2000;
const CREDIT_CAP = 5000;
const INSTANT_CAP = 50_000;
const INSPECTION = 7 * DAY;
const STALLED = 7 * DAY;
const LONGEST_WINDOW = 31 * DAY;
const CUSTOMERS_FAULT = ['changed_mind', 'wrong_size'];
const NEVER_CAME = ['missing_item', 'not_received'];
const CUSTOMERS_WORD = ['message', 'details', 'confirm', 'dispute', 'freight_claim'];

export const STAFF = [
  { id: 'agent-1', role: 'agent' },
  { id: 'agent-2', role: 'agent' },
  { id: 'sup-1', role: 'supervisor' },
  { id: 'sup-2', role: 'supervisor' },
  { id: 'sup-junior', role: 'supervisor', approvalLimit: 6000 },
  { id: 'sup-left', role: 'supervisor', active: false },
  { id: 'warehouse', role: 'warehouse' },
  { id: 'finance', role: 'admin' },
].map((member) => ({ name: member.id, active: true, approvalLimit: null, ...member }));

/** What the people and services around one refund have said and done. */
export function newFile(label, openedBy, moment) {
  return {
    label,
    opened: { at: Date.now(), moment },
    /** The moment at which each quote was first seen. */
    quotes: new Map(),
    confirmed: undefined,
    heldSince: undefined,
    approvals: [],
    spokeForCustomer: new Set([openedBy]),
    decided: new Set(),
    toStop: [],
    stopped: [],
    vouchedTooLate: [],
    received: [],
    objectedAt: undefined,
    objectedTo: [],
    /** For each parcel that was named as its return: when, and whether it had served before. */
    returns: new Map(),
    freight: undefined,
    balances: [],
    released: [],
    dispatched: false,
    paidInAdvance: 0,
    withFinance: new Set(),
    view: undefined,
  };
}

export class Oracle {
  faults = [];
  files = [];
  /** Rises whenever a fact changes, so that a quote can be told to be older than a fact. */
  moment = 0;
  #facts = new Map();
  #cameBack = new Set();

  constructor(world) {
    this.world = world;
    this.remedies = new RemedyOracle(this, (...check) => this.require(...check));
  }

  require(holds, property, detail) {
    if (!holds) this.faults.push({ property, detail });
  }

  #out(test) {
    return this.world.transfers.filter((transfer) => isOut(transfer) && test(transfer));
  }

  #whereIs(line) {
    const { order } = this.world;
    const parcel = this.world.parcelUnder(waybillOf(order, line));
    if (parcel?.state === 'returning' || parcel?.state === 'returned') return 'back';
    if (parcel?.state === 'signed' || order.deliveredAt || line.deliveredAt) return 'arrived';
    return parcel && Date.now() - parcel.lastMovedAt <= STALLED ? `moving as ${parcel.name}` : 'unaccounted';
  }

  /** Notes what has changed in the world, and when. */
  look() {
    const { order } = this.world;
    const paid = total(order.payments);
    const facts = {
      high_value: paid >= HIGH_VALUE,
      suspicious: order.flags.includes('suspicious'),
      disputed: order.flags.includes('disputed'),
      special_promotion: order.flags.includes('flash_sale'),
      books_mismatch: priceOf(order) !== paid,
      compensated: this.#out(({ purpose }) => purpose === 'credit').length > 0,
      refunded_elsewhere: sumBy(order.payments, (payment) => payment.refundedElsewhere ?? 0),
      closed: order.status === 'cancelled' || order.status === 'refunded',
      not_refundable: !order.refundable,
      ...Object.fromEntries(order.lines.map((line) => [sameAs(line.id), this.#whereIs(line)])),
    };
    for (const [name, value] of Object.entries(facts)) {
      if (this.#facts.get(name)?.value !== value) this.#facts.set(name, { value, since: ++this.moment });
      if (value === 'back') this.#cameBack.add(name);
    }
  }

  stopAnswered(file, lines, answer) {
    if (answer === 'stopped') file.stopped.push(...lines);
    if (answer === 'ask_staff') file.toStop = lines;
  }

  returnNamed(file, parcel) {
    const { order } = this.world;
    const outbound = order.lines.some((line) => waybillOf(order, line) === parcel?.waybill);
    if (parcel && !file.returns.has(parcel))
      file.returns.set(parcel, { at: Date.now(), used: outbound || parcel.inspected });
  }

  #requireImpartial(file, by, amount) {
    const { role, active, approvalLimit } = STAFF.find(({ id }) => id === by);
    const may = role === 'supervisor' && active && amount <= (approvalLimit ?? amount);
    this.require(may, 'separation of duties', `${by} may not decide ${amount} on ${file.label}`);
    this.require(!file.spokeForCustomer.has(by), 'separation of duties', `${by} spoke for ${file.label} and decided`);
  }

  #decided(file, by, { verdict, quoteId, amount, requireReturn }) {
    const { quote, status } = file.view;
    if (file.view.decisions.some((earlier) => earlier.quoteId === quoteId)) return;
    const current = status === 'awaiting_approval' && quoteId === quote.id;
    this.require(current, 'approval', `a decision counted on ${file.label}, whose quote was not the one under review`);
    this.#requireImpartial(file, by, verdict === 'reject' ? 0 : Math.max(quote.total, amount ?? 0));
    file.decided.add(by);
    if (verdict === 'reject') return;
    const countered = verdict === 'counter';
    file.approvals.push({
      reasons: quote.reasons,
      moment: file.quotes.get(quote.id),
      amount: countered ? amount : quote.total,
      waivesReturn:
        countered && requireReturn !== undefined
          ? !requireReturn
          : !['return', 'exchange', 'cancel'].includes(quote.kind),
      waivesShortfall: countered && file.objectedAt !== undefined,
    });
  }

  #inspected(file, { ok, lines }) {
    const expected = file.view.return?.expected ?? [];
    if (file.view.return?.received) return;
    file.received = lines ?? expected;
    if (!ok) Object.assign(file, { objectedAt: ++this.moment, objectedTo: expected });
    const parcel = this.world.parcelUnder(file.view.return?.shipment?.trackingNumber);
    if (parcel)
      Object.assign(parcel, { inspected: true, objectedAt: parcel.objectedAt ?? (ok ? undefined : Date.now()) });
  }

  #vouched(file, by) {
    const { order } = this.world;
    this.require(!file.spokeForCustomer.has(by), 'separation of duties', `${by} spoke for ${file.label} and vouched`);
    file.vouchedAt = this.moment;
    for (const line of file.toStop.splice(0))
      (hasLeft(order, byId(order.lines, line.lineId)) ? file.vouchedTooLate : file.stopped).push(line);
  }

  /** A command that the desk took. `file.view` is still what its sender saw. */
  accepted(file, by, { type, body }) {
    const { status, quote } = file.view;
    const saysYes = type === 'confirm' ? body.quoteId === quote?.id : type === 'message' && body.text === '确认';
    if (saysYes && status === 'awaiting_confirmation') {
      this.require(!file.decided.has(by), 'separation of duties', `${by} decided ${file.label} and confirmed it`);
      file.confirmed = quote.total;
      file.heldSince ??= this.moment;
      // Confirming quotes again, and a quote whose terms are the same keeps its id.
      file.requoting = quote.id;
    }
    if (CUSTOMERS_WORD.includes(type) && by !== 'customer') file.spokeForCustomer.add(by);
    if (type === 'decision') this.#decided(file, by, body);
    if (type === 'receipt') this.#inspected(file, body);
    if (type === 'balance') this.remedies.balancePaid(file, body);
    if (type === 'dispatch') file.dispatched = true;
    if (type === 'shipment') this.returnNamed(file, this.world.parcelUnder(body.trackingNumber));
    if (type === 'stop_result' && body.stopped && file.view.attention?.cause === 'stop_unconfirmed')
      this.#vouched(file, by);
    if (type === 'freight_claim') {
      const parcel = this.world.parcelUnder(file.view.return?.shipment?.trackingNumber);
      file.freight = { amount: body.amount, parcel: parcel?.name ?? file.label };
    }
    if (type === 'freight_decision' && file.view.freightClaim?.state === 'awaiting_approval') {
      this.#requireImpartial(file, by, body.verdict === 'approve' ? file.freight.amount : 0);
      file.freight.approved = body.verdict === 'approve';
    }
  }

  /** A refund has come to rest. */
  saw(file, view) {
    const completes = view.status === 'completed' && file.view?.status !== 'completed';
    file.view = view;
    file.completed ||= completes;
    if (view.quote && !file.quotes.has(view.quote.id)) file.quotes.set(view.quote.id, this.moment);
    // If the shop was down at the confirmation, its order is read only at the retry.
    if (file.requoting) file.quotes.set(file.requoting, this.moment);
    if (view.attention?.cause !== 'order_service') file.requoting = undefined;
    this.remedies.saw(file);
    if (completes) this.requireWhole(file, ({ state, told }) => state === 'paid' || told === 'paid');
    for (const { id, state, amount } of view.payouts) {
      const sent = this.world.transfers.filter(({ payoutId }) => payoutId === id);
      const agrees = {
        paid: amount === 0 || sent.some((transfer) => transfer.told === 'paid' && transfer.amount === amount),
        withheld: !sent.some(isOut),
        failed: !sent.some(isOut),
      };
      this.require(agrees[state] ?? true, 'the ledger is true', `${id} is ${state}, which the gateway's books deny`);
    }
  }

  requireWhole(file, arrived) {
    const back = total(this.world.transfers.filter((one) => one.file === file && toPayment(one) && arrived(one)));
    const detail = `${file.label} completed with ${back} paid and ${file.confirmed ?? 'nothing'} confirmed`;
    this.require(back >= file.confirmed, 'not below the confirmed amount', detail);
  }

  /** A supervisor approved a quote that was made after a fact came about, and that gave one of these reasons. */
  #approvedSince(file, moment, codes) {
    return file.approvals.some((one) => one.moment >= moment && one.reasons.some((code) => codes.includes(code)));
  }

  #reviewsDue(file, view) {
    const { quote, reason } = view;
    const { order } = this.world;
    const unanswered = (name, ...codes) => {
      const { value, since } = this.#facts.get(name);
      return value && !this.#approvedSince(file, since, [name, 'order_changed', ...codes]);
    };
    const standing = ['high_value', 'suspicious', 'disputed', 'special_promotion', 'books_mismatch'];
    // Credit is for units that no refund holds, so it says nothing of one that was confirmed before it.
    if (this.#facts.get('compensated').since <= file.heldSince) standing.push('compensated');
    const due = standing.filter((name) => unanswered(name) && !this.#approvedSince(file, 0, [name]));
    if (unanswered('refunded_elsewhere')) due.push('refunded_elsewhere');
    // A shop may well mark as cancelled the order that it has just stopped.
    const stoppedIt = order.status === 'cancelled' && file.stopped.length > 0;
    if (unanswered('closed', 'order_closed', 'disputed') && !stoppedIt) due.push('order_closed');
    if (file.objectedAt && !this.#approvedSince(file, file.objectedAt, ['inspection_failed']))
      due.push('inspection_failed');

    const last = file.approvals.at(-1);
    if (last && quote.outcome === 'review' && quote.total - quote.shipping > last.amount) due.push('a higher amount');
    if (last) return due;
    const lines = quote.lines.map(({ lineId }) => byId(order.lines, lineId));
    const ownReason = CUSTOMERS_FAULT.includes(reason) && quote.kind !== 'cancel';
    const barred = this.#facts.get('not_refundable');
    const late = (line) => file.opened.at - Date.parse(line.deliveredAt ?? order.deliveredAt) > LONGEST_WINDOW;
    if (quote.outcome !== 'auto') due.push(...quote.reasons, quote.outcome);
    if (lines.some(({ category }) => category === 'custom' || category === 'virtual')) due.push('its category');
    if (barred.value && barred.since <= file.opened.moment) due.push('not_refundable');
    const replaced = (line) => this.remedies.replacedBy(file, line.id) > 0;
    if (ownReason && lines.some((line) => late(line) && !replaced(line))) due.push('window_passed');
    if (this.remedies.overAllowance(file, view)) due.push('over_allowance');
    return due;
  }

  #leftUninspected(file) {
    return [...file.returns].some(([parcel, named]) => {
      const endsAt = Math.max(parcel.lastMovedAt, named.at) + INSPECTION;
      const counts = parcel.state === 'signed' && !named.used && parcel.collectedAt >= file.opened.at;
      return counts && Date.now() >= endsAt && !(parcel.objectedAt < endsAt) && !file.objectedAt;
    });
  }

  /** A gold customer's return pays once the carrier has it, within a cap, until one has failed its inspection. */
  #mayAdvance(file, { quote }) {
    const collected = [...file.returns].some(([parcel, { used }]) => !used && parcel.collectedAt >= file.opened.at);
    const others = this.files.filter((other) => other !== file && other.paidInAdvance);
    const uninspected = sumBy(others, (other) => (other.view.return.received ? 0 : other.paidInAdvance));
    const earned =
      uninspected + quote.total - quote.shipping - quote.fees <= INSTANT_CAP &&
      !others.some(({ objectedAt }) => objectedAt);
    const instant = this.world.plan.tier === 'gold' && quote.kind === 'return' && !file.objectedAt;
    if (instant && collected && earned && !file.view.return?.received) file.paidInAdvance = quote.total;
    return instant && file.paidInAdvance > 0;
  }

  /** How many units of a line the shop has, or has agreed to do without. */
  #accountedFor(file, view, lineId) {
    const { reason, quote, return: trip } = view;
    if (quote.kind === 'compensation' || (quote.kind === 'reship' && !NEVER_CAME.includes(reason))) return Infinity;
    const where = this.#facts.get(sameAs(lineId));
    // The first parcel says nothing of a replacement.
    const replaced = this.remedies.replacedBy(file, lineId);
    const turnedUp = reason === 'not_received' && where.value !== 'unaccounted' && replaced === 0;
    const waived = file.approvals.some(
      (one) => one.waivesShortfall || (one.waivesReturn && !(turnedUp && where.since > one.moment)),
    );
    const tooLate = countOf(file.vouchedTooLate, lineId) > 0;
    const hadGround = this.#cameBack.has(sameAs(lineId)) || tooLate;
    const excused = hadGround && this.#approvedSince(file, tooLate ? file.vouchedAt : where.since, ['order_changed']);
    const refused = where.value === 'back' && countOf(file.objectedTo, lineId) === 0;
    if (waived || excused || refused || byId(this.world.order.lines, lineId).category === 'virtual') return Infinity;
    const unseen = this.#leftUninspected(file) || this.#mayAdvance(file, view);
    const here = unseen && file.received.length === 0 ? (trip?.expected ?? []) : file.received;
    return countOf(file.stopped, lineId) + countOf(here, lineId);
  }

  #requireGoods(file, view) {
    // Its units may have gone to a later case since it was first paid, or released.
    const served = keepsUnits(view) && (file.completed || this.remedies.isReleased(file));
    const paidBefore = this.files
      .filter(
        (other) => other !== file && this.#out((one) => one.file === other && one.purpose === 'refund').length > 0,
      )
      .flatMap((other) => (keepsUnits(other.view) ? [] : (other.view.quote?.lines ?? [])));
    for (const { lineId, quantity, amount } of view.quote.lines) {
      const gift = amount === 0 && view.quote.outbound.length === 0;
      const had = this.#accountedFor(file, view, lineId);
      const detail = `${file.label} pays for ${quantity} of ${lineId}`;
      const where = this.#facts.get(sameAs(lineId)).value;
      this.require(gift || quantity <= had, 'the goods', `${detail} (${where}), with ${had} accounted for`);
      const line = byId(this.world.order.lines, lineId);
      const renamedAndReviewed =
        line.id !== sameAs(line.id) && this.#approvedSince(file, 0, ['books_mismatch', 'order_changed']);
      const once = quantity + countOf(paidBefore, lineId) <= line.quantity || renamedAndReviewed;
      this.require(gift || served || once, 'a unit once', `${detail}, which another refund has paid for`);
    }
  }

  /** What a refund has paid above its goods, as far as it calls that shipping. */
  #shippingIn({ quote }, transfers) {
    const called = Math.max(quote?.shipping ?? 0, total(transfers.filter(({ purpose }) => purpose === 'shipping')));
    return Math.max(0, Math.min(called, total(transfers) - total(quote?.lines ?? [])));
  }

  /** An exchange's balance is a payment of its own. */
  #requirePaid(payout) {
    const balance = this.files.flatMap(({ balances }) => balances).find(({ id }) => id === payout.paymentId);
    const payment = balance ?? byId(this.world.order.payments, payout.paymentId);
    const isOwn = ({ paymentId }) => (balance ? paymentId === balance.id : sameAs(paymentId) === sameAs(payment.id));
    const lost = [...this.world.chargebacks.values()].filter(({ state }) => state === 'lost');
    const gone = [...this.#out((one) => toPayment(one) || one.purpose === 'balance'), payout, ...lost];
    const back = total(gone.filter(isOwn)) + (payment.refundedElsewhere ?? 0);
    this.require(
      back <= payment.amount,
      'never more than was paid',
      `${back} back on ${payment.amount} of ${payment.id}`,
    );
  }

  #requireRoom(file, view, payout) {
    const { order } = this.world;
    const withThis = (test) => [...this.#out(toPayment), payout].filter(test);
    const own = total(withThis((one) => one.file === file && one.purpose === 'refund'));
    this.require(own <= view.quote.total, 'never more than quoted', `${file.label} pays ${own} on ${view.quote.total}`);
    const shipping = sumBy(this.files, (other) =>
      this.#shippingIn(
        other === file ? view : other.view,
        withThis((one) => one.file === other),
      ),
    );
    this.require(shipping <= shippingOf(order), 'shipping once', `${shipping} back on a fee of ${shippingOf(order)}`);
    const paying = this.files.filter((other) => other !== file && other.view.status === 'completed');
    const fees = view.quote.fees + sumBy(paying, (other) => other.view.quote.fees);
    this.require(fees <= feesOf(order), 'a fee once', `${fees} back on fees of ${feesOf(order)}`);
  }

  #requireGrounds(file, view, forGoods) {
    this.require(file.confirmed !== undefined, 'confirmation', `${file.label} pays with no yes from the customer`);
    const due = this.#reviewsDue(file, view);
    this.require(due.length === 0, 'approval', `${file.label} pays with no approval for ${due.join(', ')}`);
    if (forGoods) this.#requireGoods(file, view);
  }

  #judgeFreight(file, view, { amount }) {
    const { freight } = file;
    const allowed = amount === freight?.amount && (amount <= FREIGHT_LIMIT || freight.approved);
    this.require(allowed && !CUSTOMERS_FAULT.includes(view.reason), 'approval', `${file.label} pays freight unduly`);
    const before = this.#out((one) => one.purpose === 'freight' && one.file.freight.parcel === freight?.parcel);
    this.require(before.length === 0, 'freight once a parcel', `freight is paid again for ${freight?.parcel}`);
  }

  #judgeCredit({ amount }) {
    const { order } = this.world;
    const back =
      total(this.#out((one) => toPayment(one) && byId(order.payments, one.paymentId))) +
      this.#facts.get('refunded_elsewhere').value +
      amount;
    this.require(
      !this.#facts.get('closed').value,
      'credit on an open order',
      `credit on an order that is ${order.status}`,
    );
    this.require(
      !this.#facts.get('compensated').value && amount <= CREDIT_CAP,
      'credit once',
      `${amount} more of credit`,
    );
    this.require(back <= total(order.payments), 'never more than was paid', `${back} back with credit`);
  }

  /** What holds whenever money leaves, even if finance only reports it: its grounds were judged when it was sent. */
  requireLimits(file, view, payout) {
    if (toPayment(payout) || payout.purpose === 'balance') this.#requirePaid(payout);
    if (toPayment(payout)) this.#requireRoom(file, view, payout);
    if (payout.purpose === 'freight') this.#judgeFreight(file, view, payout);
    if (payout.purpose === 'coupon') {
      const before = this.#out((one) => one.purpose === 'coupon' && one.paymentId === payout.paymentId);
      this.require(before.length === 0, 'a coupon once', `${payout.paymentId} is restored again`);
    }
  }

  #requireNoChargeback({ label }) {
    const open = [...this.world.chargebacks.values()].some(({ state }) => state === 'open');
    this.require(!open, 'nothing during a chargeback', `${label} pays or releases while one is open`);
  }

  /** The shop is about to let a replacement go, which needs all that money would. */
  releasing(file, view, lines, reserved) {
    this.look();
    this.#requireNoChargeback(file);
    this.#requireGrounds(file, view, true);
    this.remedies.releasing(file, view, lines, reserved);
  }

  /** The desk sends a payout: to a gateway, on any try, or to finance. */
  sending(file, view, payout) {
    this.look();
    this.#requireNoChargeback(file);
    this.requireLimits(file, view, payout);
    if (toPayment(payout)) this.#requireGrounds(file, view, payout.purpose === 'refund');
    if (payout.purpose === 'credit') this.#judgeCredit(payout);
  }
}
