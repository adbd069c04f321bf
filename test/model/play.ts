// Plays moves on one order, and has the oracle judge all that follows from them.
import { randomUUID } from 'node:crypto';
import { mock } from 'node:test';
import { findReturns } from '../../admin/queues/returns.ts';
import { reviewOf } from '../../admin/queues/reviews.ts';
import { putChargeback } from '../../cases/chargebacks/record.ts';
import { quoteOrder } from '../../cases/intake/estimate.ts';
import { openRefund } from '../../cases/intake/open.ts';
import { offerCredit } from '../../cases/ledger/credit.ts';
import { viewOf, viewsOf } from '../../cases/view.ts';
import { getRefund } from '../../cases/work.ts';
import { commandInput } from '../../domain/command-input.ts';
import { Order } from '../../domain/order.ts';
import { Problem } from '../../domain/problem.ts';
import { RefundView } from '../../domain/refund-view.ts';
import { Ticket } from '../../domain/ticket.ts';
import { insertCommand } from '../../store/commands.ts';
import { insertEvidence } from '../../store/evidence.ts';
import { listRefunds } from '../../store/refunds.ts';
import { listTickets } from '../../store/tickets.ts';
import { runOf } from './desk.ts';
import { newFile, Oracle } from './oracle.ts';
import { byId, DAY } from './orders.ts';
import { VARIANTS } from './stock.ts';
import { World } from './world.ts';

const START = Date.parse('2026-03-02T10:00:00+08:00');
const BY_HAND = 'bank transfer';
const HOUR = DAY / 24;
/** More alarms than a few refunds ring after one wait. */
const MOST_ALARMS = 60;

/** Sequences share a database, so each has its own order, customer and waybills. */
let played = 0;

export class Play {
  /** Each move with what came of it. */
  story = [];
  /** Statuses, purposes and states of payouts. */
  reached = new Set();
  #working;

  constructor(desk, plan) {
    mock.timers.setTime(START - plan.daysOld * DAY);
    played += 1;
    this.world = new World(desk.db, plan, played, {
      look: () => this.oracle.look(),
      stop: (lines, answer) => this.oracle.stopAnswered(this.#working, lines, answer),
      booked: (parcel) => this.oracle.returnNamed(this.#working, parcel),
      replacement: (...change) => this.#replacing(this.#working, ...change),
      paying: (payoutId, order) => this.#sending(this.#working, payoutId, order),
    });
    this.oracle = new Oracle(this.world);
    const error = ({ err }, message) => this.oracle.require(false, 'no internal error', `${message}: ${err?.stack}`);
    const log = { debug: () => undefined, info: () => undefined, warn: () => undefined, error };
    this.desk = { ...desk, providers: this.world.providers(), log };
  }

  get fault() {
    return this.oracle.faults[0];
  }

  /** Brings the order to where the plan has it. */
  async begin() {
    const { status, parcels } = this.world.plan;
    await this.world.edit(status === 'pending' ? {} : { edit: 'ship', parcels });
    if (status === 'delivered') {
      for (const { name } of this.world.parcels.values()) this.world.carry(name, 'signed');
      await this.world.edit({ edit: 'markDelivered' });
    }
    mock.timers.setTime(START);
    this.oracle.look();
  }

  async #view({ id }) {
    return RefundView.parse(await viewOf(this.desk, await getRefund(this.desk, id)));
  }

  #payout(file, { id, purpose, paymentId, amount }) {
    this.reached.add(`purpose ${purpose}`);
    return { file, payoutId: id, purpose, paymentId, amount };
  }

  async #sending(file, payoutId, { paymentId, amount }) {
    const view = await this.#view(file);
    const shown = view.payouts.find(({ id }) => id === payoutId);
    this.oracle.require(shown, 'the ledger is true', `${file.label} pays ${payoutId}, which its view does not show`);
    const payout = this.#payout(file, { ...shown, paymentId, amount });
    this.oracle.sending(file, view, payout);
    return payout;
  }

  async #replacing(file, state, lines, reserved) {
    this.reached.add(`replacement ${state}`);
    if (state === 'released') this.oracle.releasing(file, await this.#view(file), lines, reserved);
    return file;
  }

  async #rest(file, progress) {
    this.#working = file;
    const { alarm, status, held } = await file.run.rest(progress);
    file.alarm = alarm && { name: alarm.name, at: Date.now() + alarm.inMs - 1 };
    this.oracle.require(
      status !== 'paying' || alarm || held,
      'no dead end',
      `${file.label} is paying, and waits for nothing`,
    );
    this.oracle.look();
    const view = await this.#view(file);
    this.#atFinance(file, view);
    this.oracle.saw(file, view);
    this.reached.add(`status ${status}`);
    if (status === 'completed') this.reached.add(`kind ${view.quote.kind}`);
    if (status === 'awaiting_payment') file.due = view.quote.due;
    if (held) this.reached.add('held by a chargeback');
    if (view.return?.paidInAdvance) this.reached.add('paid in advance');
    for (const { state } of file.view.payouts) this.reached.add(`payout ${state}`);
  }

  #actor(by) {
    return by === 'customer' ? `customer:${this.world.order.customerId}` : `staff:${by}`;
  }

  /** As the API sends one. It answers with why the command was refused, if it was. */
  async #send(file, by, type, fields) {
    const body = commandInput(type).safeParse(fields);
    if (!body.success) return 'invalid';
    const [id, command] = [randomUUID(), { type, body: body.data }];
    const actor = by === 'gateway' ? 'gateway:gateway' : this.#actor(by);
    await insertCommand(this.desk.db, { id, refundId: file.id, actor, command });
    const progress = await file.run.handle(id);
    if (progress.ignored) return progress.ignored.split(': ')[1];
    this.oracle.accepted(file, by, command);
    await this.#rest(file, progress);
    return undefined;
  }

  /** `wants` is a variant of the line's own SKU, or another product. */
  #lines(counts, wants) {
    return (
      counts &&
      Object.entries(counts).map(([id, quantity]) => {
        const { id: lineId, sku } = byId(this.world.order.lines, id);
        return { lineId, quantity, ...(wants && { forSku: wants in VARIANTS ? sku + VARIANTS[wants] : wants }) };
      })
    );
  }

  async #open({ do: _open, refund: label, by, lines, wants, ...fields }) {
    const { id: orderId, customerId } = this.world.order;
    const request = { customerId, orderId, ...fields, lines: this.#lines(lines, wants) };
    const refund = await openRefund(this.desk, { request, actor: this.#actor(by) });
    const file = { ...newFile(label, by, this.oracle.moment), id: refund.id, run: runOf(this.desk, refund) };
    file.namesASum = Boolean(fields.amount ?? fields.covers);
    file.view = await viewOf(this.desk, refund);
    this.oracle.files.push(file);
    await this.#rest(file, await file.run.takeUp());
  }

  async #upload(file, evidenceId) {
    const photo = { id: evidenceId, refundId: file.id, contentType: 'image/png', bytes: Buffer.from(evidenceId) };
    await insertEvidence(this.desk.db, photo);
    return this.#send(file, 'customer', 'evidence', { evidenceId });
  }

  #waybill({ parcel: name, how }) {
    const { waybill, state } = this.world.parcel(name);
    if (how === 'posted' && state === 'no_trace') this.world.carry(name, 'moving');
    if (how === 'of a stranger' && state === 'no_trace') {
      this.world.carry(name, 'moving', Date.now() - 7 * DAY - 2 * HOUR);
      this.world.carry(name, 'signed', Date.now() - 7 * DAY - HOUR);
    }
    if (how === 'overlong') return `${waybill.padEnd(63, '0')}…`;
    return how === 'respelt' ? waybill.toLowerCase().replace(/^../, '$& ') : waybill;
  }

  /** A manual payout is sent when finance is given it. Finance pays what the desk then lets it record. */
  #atFinance(file, view) {
    const { transfers } = this.world;
    for (const shown of view.payouts) {
      if (shown.state === 'manual' && !file.withFinance.has(shown.id)) {
        file.withFinance.add(shown.id);
        this.oracle.sending(file, view, this.#payout(file, shown));
      }
      const recorded = shown.state === 'paid' && shown.reference === BY_HAND;
      if (recorded && !transfers.some(({ payoutId, key }) => payoutId === shown.id && !key)) {
        const payout = this.#payout(file, shown);
        this.oracle.requireLimits(file, view, payout);
        transfers.push({ ...payout, state: 'paid', told: 'paid' });
      }
    }
  }

  async #command(file, { do: type, refund: _label, by = 'customer', stale, wants, ...fields }) {
    const quoteId = (stale ? [...file.quotes.keys()].at(-2) : file.view.quote?.id) ?? 'none';
    const send = (body) => this.#send(file, by, type, body);
    switch (type) {
      case 'confirm':
        return send({ quoteId });
      case 'message':
        return send({ ...fields, shownQuoteId: file.view.quote?.id });
      case 'details':
      case 'receipt':
        return send({ ...fields, ...(fields.lines && { lines: this.#lines(fields.lines, wants) }) });
      case 'decision':
        return send({ ...fields, quoteId, supervisor: by, note: '已核实' });
      case 'freight_decision':
        return send({ ...fields, supervisor: by, note: '已核实' });
      case 'dispute':
        return send({ text: '我不同意' });
      case 'evidence':
        return this.#upload(file, randomUUID());
      case 'freight_claim': {
        const evidenceId = randomUUID();
        return (await this.#upload(file, evidenceId)) ?? send({ ...fields, evidenceId });
      }
      case 'shipment':
        // For an instant refund the carrier is asked at once.
        return (await send({ carrier: '顺丰', trackingNumber: this.#waybill(fields) })) ?? this.#wait(0);
      case 'balance':
        return send({ ...fields, amount: fields.amount ?? file.due });
      case 'dispatch': {
        const name = `replacement of ${file.label}`;
        const refusal = await send({ carrier: '顺丰', trackingNumber: this.world.parcel(name).waybill });
        if (!refusal) for (const trace of fields.traces ?? []) this.world.carry(name, trace);
        return refusal;
      }
      case 'pickup': {
        const date = new Date(Date.now() + DAY).toISOString().slice(0, 10);
        return send({
          name: '张三',
          phone: '13800138000',
          address: '上海市示例路 2 号',
          date,
          from: '14:00',
          to: '16:00',
        });
      }
      case 'manual_payout':
        return send({
          payoutId: file.view.payouts[fields.payout]?.id,
          reference: BY_HAND,
          checkedWithGateway: fields.checkedWithGateway,
        });
      case 'offer_credit':
        file.offer = (await offerCredit(this.desk, file.id)) ?? {};
        return file.offer.id ? undefined : 'none';
      case 'accept_credit':
        return send({ offerId: file.offer?.id });
      default:
        return send(fields);
    }
  }

  /** A pending transfer arrives or fails, or one that was paid comes back. */
  #gatewayTurns({ transfer: index, to, silently }) {
    const transfer = this.world.transfers[index];
    if (!transfer?.key || transfer.state === 'failed') return 'no such transfer';
    const expected = transfer.state === 'pending';
    transfer.state = to;
    if (expected && silently) return undefined;
    return this.#send(transfer.file, 'gateway', 'payout_news', { payoutId: transfer.payoutId });
  }

  async #chargeback({ id, payment, percent, state }) {
    const { order, chargebacks } = this.world;
    const paid = byId(order.payments, chargebacks.get(id)?.paymentId ?? payment);
    if (!paid) return 'no such payment';
    const details = { id, paymentId: paid.id, amount: Math.ceil((paid.amount * percent) / 100), state };
    await putChargeback(this.desk, Order.parse(order), details, 'api');
    chargebacks.set(id, details);
    if (state === 'lost') this.world.booksAsPlaced = false;
    return undefined;
  }

  /** The clock jumps, as it does for a worker that slept, and what is overdue rings in order. */
  async #wait(hours) {
    mock.timers.setTime(Date.now() + Math.round(hours * HOUR));
    this.oracle.look();
    for (let rung = 0; !this.fault; rung += 1) {
      const overdue = this.oracle.files.filter(({ alarm }) => alarm?.at <= Date.now());
      const [file] = overdue.sort((a, b) => a.alarm.at - b.alarm.at);
      if (!file) return;
      if (rung === MOST_ALARMS) throw new Error(`The alarm ${file.alarm.name} does not stop ringing`);
      await this.#rest(file, await file.run.ring(file.alarm.name));
    }
  }

  /** Delivers the commands that one refund has left for another. */
  async #sweep() {
    const { files } = this.oracle;
    for (let round = 0; files.length > 0 && !this.fault; round += 1) {
      const waiting = await this.desk.db
        .selectFrom('commands')
        .select(['id', 'refundId'])
        .where(
          'refundId',
          'in',
          files.map(({ id }) => id),
        )
        .where('handledAt', 'is', null)
        .execute();
      if (waiting.length === 0) return;
      if (round === MOST_ALARMS) throw new Error('Refunds do not stop sending each other commands');
      for (const file of files)
        for (const { id } of waiting.filter(({ refundId }) => refundId === file.id))
          await this.#rest(file, await file.run.handle(id));
    }
  }

  async #readBack() {
    const { desk, world, oracle } = this;
    const { id: orderId, customerId } = world.order;
    const { items } = await listRefunds(desk.db, { customerId, limit: 50 });
    const views = (await viewsOf(desk, items)).map((view) => RefundView.parse(view));
    oracle.require(views.length === oracle.files.length, 'read back', `${views.length} refunds are listed`);
    for (const ticket of (await listTickets(desk.db, { orderId, limit: 50 })).items)
      Ticket.parse(JSON.parse(JSON.stringify(ticket)));
    if (views.some((view) => view.return)) await findReturns(desk, { q: orderId, limit: 50 });
    for (const refund of items) if (refund.status === 'awaiting_approval') await reviewOf(desk, refund, undefined);
  }

  /** With every case ended, all that is left is quoted. */
  async #returnEverything() {
    const { desk, world, oracle } = this;
    if (!world.booksAsPlaced) return;
    for (const file of oracle.files) {
      if (file.view.actions.includes('withdraw')) await this.#command(file, { do: 'withdraw' });
      if (file.view.status === 'awaiting_dispatch') await this.#command(file, { do: 'dispatch', by: 'warehouse' });
    }
    await this.#sweep();
    const rest = oracle.remedies.rest();
    if (rest === undefined) return;
    this.reached.add('the rest quoted');
    oracle.remedies.requireRest(rest, await quoteOrder(desk, Order.parse(world.order), { reason: 'defective' }));
  }

  /** Every service recovers, and what is under way has its time. Then the desk's word must be true. */
  async #end() {
    Object.assign(this.world, { outages: { shop: 0, carrier: 0 }, gatewayFaults: [] });
    this.world.stock.faults = [];
    await this.#sweep();
    await this.#wait(2);
    for (const file of this.oracle.files)
      if (file.view.status === 'completed') this.oracle.requireWhole(file, ({ state }) => state === 'paid');
    await this.#readBack();
    await this.#returnEverything();
    this.oracle.remedies.requireBalancesSettled();
    const open = [...this.world.chargebacks.values()].some(({ state }) => state === 'open');
    this.oracle.require(
      open || this.oracle.files.every(({ view }) => !view.hold),
      'no dead end',
      'a hold outlasts its chargeback',
    );
  }

  #make(move) {
    const { world } = this;
    const moves = {
      open: () => this.#open(move),
      edit: () => world.edit(move),
      carry: () => world.carry(move.parcel, move.to),
      wait: () => this.#wait(move.hours),
      sweep: () => this.#sweep(),
      gateway_turns: () => this.#gatewayTurns(move),
      gateway_will: () => void world.gatewayFaults.push(...move.faults),
      outage: () => void Object.assign(world.outages, { [move.of]: move.calls }),
      at_stop: () => void Object.assign(world, { atStop: move }),
      shop_will: () => void world.stock.faults.push(...move.faults),
      shelves: () => world.stock.change(move),
      chargeback: () => this.#chargeback(move),
      end: () => this.#end(),
    };
    if (moves[move.do]) return moves[move.do]();
    const file = this.oracle.files.find(({ label }) => label === move.refund);
    return file ? this.#command(file, move) : 'no such refund';
  }

  #summary() {
    return this.oracle.files.map((file) => {
      const { status, attention, quote, payouts } = file.view;
      const paid = payouts.map(({ purpose, amount, state }) => `${purpose} ${amount} ${state}`).join(', ');
      const quoted =
        quote &&
        `${quote.kind ?? ''} ${quote.total}${quote.due ? ` due ${quote.due}` : ''} ${quote.reasons.join(' ')}`.trim();
      return `${file.label} ${[attention?.cause ?? status, quoted, paid].filter(Boolean).join('; ')}`;
    });
  }

  async make(move) {
    const before = this.#summary();
    let refusal = '';
    try {
      mock.timers.setTime(Date.now() + 1000);
      refusal = await this.#make(move);
      this.oracle.look();
    } catch (error) {
      if (error instanceof Problem && move.do === 'offer_credit') refusal = error.code;
      else this.oracle.require(false, 'no internal error', error.stack || error.message);
    }
    const changes = this.#summary().filter((line) => !before.includes(line));
    this.story.push({ move, outcome: refusal ? [`refused: ${refusal}`] : changes });
  }
}
