// Chargebacks, instant refunds and pickup fees in any order, judged from the sandbox's books.
import { mock } from 'node:test';
import { expect, test } from 'vitest';
import { putChargeback } from '../../cases/chargebacks/record.ts';
import { openRefund } from '../../cases/intake/open.ts';
import { viewOf } from '../../cases/view.ts';
import { getRefund } from '../../cases/work.ts';
import { sumBy } from '../../domain/money.ts';
import { Order } from '../../domain/order.ts';
import { versioned } from '../../policies/load.ts';
import { DAY_MS, PolicyRules } from '../../policies/policy.ts';
import { selectProviders } from '../../providers/selection.ts';
import { insertCommand } from '../../store/commands.ts';
import { saveCustomer } from '../../store/customers.ts';
import { saveOrder } from '../../store/orders.ts';
import { savePolicy } from '../../store/policies.ts';
import { sandboxLedger, setFault, setParcel } from '../../store/sandbox.ts';
import { saveStaff } from '../../store/staff.ts';
import { listTickets } from '../../store/tickets.ts';
import { anOrder, daysAgo, line } from '../setup/refunds.ts';
import { runOf, withDesk } from './desk.ts';
import { diceFor } from './dice.ts';

const SEQUENCES = Number(process.env.CHARGEBACK_SEQUENCES ?? 20);
const MOVES = 24;
const UP_TO = 12_000;
const FEE = 800;

async function play(desk, seed, reached) {
  const { db } = desk;
  const dice = diceFor(seed);
  const story = [];
  const holds = (condition, property) =>
    expect(Boolean(condition), `Seed ${seed}: ${property}\n${story.join('\n')}`).toBe(true);
  const status = () => dice.of(['delivered', 'delivered', 'pending']);
  const lines = [line('L1', 9000, { status: status() }), line('L2', 5000, { status: status() })];
  const order = Order.parse(anOrder({ id: `O${seed}`, customerId: `C${seed}`, lines, invoice: { number: 'F1' } }));
  await saveCustomer(db, order.customerId, { tier: 'gold' });
  await saveOrder(db, order);
  const cases = [];
  const disputes = new Map();
  const isOpen = () => [...disputes.values()].some(({ state }) => state === 'open');
  const paid = async () => sumBy((await sandboxLedger(db, order.id)).payouts, ({ amount }) => amount);

  async function rest(one, progress) {
    one.alarm = (await one.run.rest(progress)).alarm;
    one.dueAt = Date.now() + one.alarm?.inMs;
    one.view = await viewOf(desk, await getRefund(desk, one.id));
  }
  async function send(one, type, body = {}) {
    const id = `${seed}-${story.length}`;
    await insertCommand(db, { id, refundId: one.id, actor: 'backend:shop', command: { type, body } });
    await rest(one, await one.run.handle(id));
  }
  async function open() {
    const lines = dice.of([undefined, [{ lineId: 'L1', quantity: 1 }], [{ lineId: 'L2', quantity: 1 }]]);
    const request = {
      customerId: order.customerId,
      orderId: order.id,
      reason: 'changed_mind',
      condition: 'unopened',
      lines,
    };
    const refund = await openRefund(desk, { request, actor: 'backend:shop' });
    const one = { id: refund.id, run: runOf(desk, refund) };
    cases.push(one);
    await rest(one, await one.run.takeUp());
  }
  async function dispute(id, state) {
    disputes.set(id, { id, paymentId: 'P1', amount: disputes.get(id)?.amount ?? dice.of([3000, 3000, 14_000]), state });
    await putChargeback(desk, order, disputes.get(id), 'backend:shop');
  }
  async function ring(one) {
    mock.timers.setTime(Math.max(Date.now(), one.dueAt));
    await rest(one, await one.run.ring(one.alarm.name));
  }
  const carry = (trackingNumber, state) =>
    setParcel(db, trackingNumber, { state, collectedAt: daysAgo(0), lastMovedAt: daysAgo(0) });

  function movesOf(one) {
    const { status, quote, return: trip } = one.view;
    const waybill = trip?.shipment?.trackingNumber ?? trip?.pickup?.trackingNumber;
    const date = new Date(Date.now() + DAY_MS).toISOString().slice(0, 10);
    const pickup = {
      name: '张三',
      phone: '13800138000',
      address: '上海',
      date,
      from: '14:00',
      to: '23:00',
      agreedFee: FEE,
    };
    const decide = (verdict) => send(one, 'decision', { verdict, supervisor: 'boss', quoteId: quote.id });
    const post = async () => {
      await carry(`SF${one.id}`, 'moving');
      await send(one, 'shipment', { carrier: '顺丰', trackingNumber: `SF${one.id}` });
      if (one.dueAt < Date.now() + 1000) await ring(one);
    };
    return [
      [status === 'awaiting_confirmation' && 12, 'confirm', () => send(one, 'confirm', { quoteId: quote.id })],
      [status === 'awaiting_approval' && 6, 'approve', () => decide('approve')],
      [status === 'awaiting_approval' && 1, 'reject', () => decide('reject')],
      [status === 'awaiting_return' && 6, 'post', post],
      [status === 'awaiting_return' && 3, 'book', () => send(one, 'pickup', pickup)],
      [Boolean(waybill) && 1, 'carry', () => carry(waybill, dice.of(['moving', 'signed']))],
      [Boolean(trip) && (trip.pickup ? 5 : 1), 'pass', () => send(one, 'receipt', { ok: true })],
      [
        Boolean(trip) && (trip.paidInAdvance ? 3 : 1),
        'fail',
        () => send(one, 'receipt', { ok: false, note: 'broken' }),
      ],
      [status === 'needs_attention' && 4, 'retry', () => send(one, 'retry')],
      [Boolean(one.alarm) && 1, 'wait', () => ring(one)],
    ].map(([weight, name, make]) => [weight, [`${name} ${cases.indexOf(one)}`, make]]);
  }

  for (let turn = 0; turn < MOVES; turn += 1) {
    mock.timers.setTime(Date.now() + 60_000);
    const [id, state] = [dice.of(['D1', 'D1', 'D2']), dice.of(['open', 'open', 'won', 'lost'])];
    const mode = dice.of(['fail', 'commit_then_fail']);
    const [name, make] = dice.weighted([
      [cases.length < 3 && 3, ['open', open]],
      [2, [`${id} ${state}`, () => dispute(id, state)]],
      [isOpen() && 1, ['all won', () => Promise.all([...disputes.keys()].map((each) => dispute(each, 'won')))]],
      [0.7, [`gateway: ${mode}`, () => setFault(db, { target: 'payments', mode, count: 2 })]],
      [0.3, ['flag', () => saveOrder(db, { ...order, flags: ['suspicious'] })]],
      ...cases.flatMap(movesOf),
    ]);
    const before = await paid();
    story.push(name);
    await make();
    const waiting = db.selectFrom('commands').select(['id', 'refundId']).where('handledAt', 'is', null);
    for (const { id, refundId } of await waiting.execute()) {
      const one = cases.find((each) => each.id === refundId);
      await rest(one, await one.run.handle(id));
    }
    story.push(`  ${story.pop()} -> ${cases.map(({ view }) => `${view.status} ${view.quote?.total}`).join(', ')}`);

    const now = await paid();
    const lost = sumBy([...disputes.values()], ({ state, amount }) => (state === 'lost' ? amount : 0));
    holds(now === before || !isOpen(), 'nothing is paid while a chargeback is open');
    holds(now === before || now + lost <= 14_000, 'no more goes back than the lost chargebacks leave');
    const ahead = cases.filter(({ view }) => view.return?.paidInAdvance && !view.return.received);
    holds(sumBy(ahead, ({ view }) => view.quote.total) <= UP_TO, 'what is uninspected stays under the cap');
    for (const { view, alarm } of cases) {
      const trip = view.return;
      holds(!view.hold || isOpen(), 'a hold ends with the last chargeback');
      holds(view.status !== 'paying' || view.hold || alarm, 'nothing is left paying with no reason to go on');
      holds(view.status !== 'completed' || !trip || trip.received, 'a return stays open until its goods come');
      if (trip?.paidInAdvance && trip.receipt?.ok === false) holds(trip.debt > 0, 'a failed inspection is a debt');
      const charged = view.status === 'completed' && view.quote.adjustment === -FEE;
      holds(!charged || trip.pickup, 'only a pickup that was booked costs its fee');
      const goals = {
        held: view.hold,
        instant: trip?.paidInAdvance,
        debt: trip?.debt,
        charged,
        lowered: lost && now > before,
      };
      for (const [goal, met] of Object.entries(goals)) if (met) reached.add(goal);
    }
  }
  await setFault(db, { target: 'payments', mode: 'fail', count: 0 });
  const reversals = (await listTickets(db, { orderId: order.id, kind: 'reverse_invoice', limit: 50 })).items;
  const done = cases.filter(
    ({ view }) => (view.status === 'completed' || view.return?.paidInAdvance) && view.quote.total,
  );
  holds(reversals.length === done.length, 'each refund reverses the invoice once');
}

test(
  'chargebacks and the rules by customer pay only what is due, in any order',
  () =>
    withDesk(async (plain) => {
      const { version: _, ...rules } = plain.policy;
      const on = { instantRefund: { tiers: ['gold'], upTo: { CNY: UP_TO } }, pickupFee: { CNY: FEE } };
      const policy = versioned(PolicyRules.parse({ ...rules, ...on }));
      await savePolicy(plain.db, policy);
      await saveStaff(plain.db, { id: 'boss', name: 'boss', role: 'supervisor', active: true, approvalLimit: null });
      const errors = [];
      const log = { debug: () => undefined, warn: () => undefined, error: ({ err }) => errors.push(err) };
      const desk = { ...plain, policy, log, providers: selectProviders({}, plain.db, 'trial') };
      const reached = new Set();
      for (let seed = 1; seed <= SEQUENCES; seed += 1) {
        mock.timers.setTime(Date.parse('2026-03-02T10:00:00+08:00'));
        await play(desk, seed, reached);
      }
      expect(errors).toEqual([]);
      expect([...reached].sort()).toEqual(['charged', 'debt', 'held', 'instant', 'lowered']);
    }),
  590_000,
);
