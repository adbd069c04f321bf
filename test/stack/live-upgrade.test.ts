import { randomUUID } from 'node:crypto';
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Client, Connection } from '@temporalio/client';
import { expect, onTestFinished, test } from 'vitest';
import { parseDocument } from 'yaml';
import { IN_MINOR_UNITS, RefundDesk } from '../../api/client.ts';
import { freePort } from '../../cli/embedded/ports.ts';
import { RefundStatus } from '../../domain/status.ts';
import { openDatabase } from '../../store/database.ts';
import { migrate } from '../../store/migrate.ts';
import { startStripe } from '../doubles/stripe.ts';
import { NEEDS_POSTGRES, servers, startDesk } from '../setup/desk.ts';
import { createDatabase } from '../setup/postgres.ts';
import { finished, launch } from '../setup/product.ts';
import { anOrder, daysAgo, line, PHOTO } from '../setup/refunds.ts';
import { buildRelease, needsCommit } from '../setup/release.ts';

const RELEASE = 'f9b62e0';
const PENDING = { status: 'pending' };
const TOO_OLD = { placedAt: daysAgo(60), deliveredAt: daysAgo(50) };
/** 0.1.0 counts leks in whole units under every version of Node. */
const LEKS = { currency: 'ALL' };

/** The release's own policy folder, with thresholds in leks as a shop would have written them. */
function policyOf(release) {
  const folder = join(servers.directory, `policy-${randomUUID()}`);
  cpSync(join(release, 'policies', 'default'), folder, { recursive: true });
  const document = parseDocument(readFileSync(join(folder, 'policy.yaml'), 'utf8'));
  document.setIn(['review', 'highValue', 'ALL'], 500_000);
  document.setIn(['returnFreight', 'claimLimit', 'ALL'], 2000);
  document.setIn(['storeCredit', 'customerCap', 'ALL'], 5000);
  writeFileSync(join(folder, 'policy.yaml'), String(document));
  return folder;
}

/** A shop's program, written against 0.1.0. It uses the public API alone, and one address for both releases. */
function programFor(client, stripe) {
  const { refunds, conversations } = client;
  const reaches = async ({ id }, status) => {
    await expect.poll(async () => (await refunds.get(id)).status, { timeout: 60_000, interval: 250 }).toBe(status);
    return refunds.get(id);
  };
  const program = {
    reaches,
    put(more = {}) {
      const order = anOrder({ customerId: `U-${randomUUID()}`, ...more });
      const [{ amount }] = order.payments;
      const reference = `pi_${order.id.slice(4)}`;
      stripe.addPayment({
        reference,
        currency: order.currency,
        amount: order.currency === 'ALL' ? amount * 100 : amount,
      });
      return client.orders.put({ ...order, payments: [{ id: 'P1', method: 'stripe', amount, reference }] });
    },
    async open(more, request, status = 'awaiting_confirmation') {
      const { id: orderId, customerId } = await program.put(more);
      return reaches(
        await refunds.open({ customerId, orderId, reason: 'changed_mind', condition: 'unopened', ...request }),
        status,
      );
    },
    confirm: async (refund, status) => reaches(await refunds.confirm(refund.id, refund.quote.id), status),
    confirmed: async (more, request, status) => program.confirm(await program.open(more, request), status),
    decide: async (refund, verdict, status, more) =>
      reaches(
        await refunds.decide(refund.id, { verdict, supervisor: 'sup-1', quoteId: refund.quote.id, ...more }),
        status,
      ),
    photo: async (refund) => reaches(await refunds.addPhoto(refund.id, new Blob([PHOTO])), 'awaiting_return'),
    post: async (refund, trackingNumber = `SF${refund.id}1`) =>
      reaches(await refunds.recordShipment(refund.id, { carrier: '顺丰', trackingNumber }), 'awaiting_receipt'),
    receive: async (refund, status = 'completed') =>
      reaches(await refunds.recordReceipt(refund.id, { ok: true }), status),
    async chat(more, ...texts) {
      const order = await program.put(more);
      const { id } = await conversations.create({ customerId: order.customerId });
      const answers = [];
      for (const text of texts) answers.push(await conversations.send(id, text.replace('#', order.id)));
      return { id, order, answer: answers.at(-1) };
    },
    atStripe: ({ id }) =>
      stripe.books().flatMap(({ key, amount, state }) => (key.startsWith(id) && state === 'paid' ? amount : [])),
    credited: async ({ order }) => (await client.sandbox.ledger(order.id)).payouts.map(({ amount }) => amount),
  };
  return program;
}

/** Each leaves something waiting on the old release, and returns what finishes it on this one. */
function stories(client, stripe) {
  const { refunds, conversations } = client;
  const { reaches, open, confirm, confirmed, decide, photo, post, receive, chat, atStripe, credited } = programFor(
    client,
    stripe,
  );
  const paid = async (refund, ...amounts) =>
    expect(atStripe(await reaches(await refund, 'completed'))).toEqual(amounts);
  const defective = async (more) => photo(await confirmed(more, { reason: 'defective' }, 'awaiting_evidence'));
  const inReview = (more) => confirmed({ ...PENDING, price: 600_000, ...more }, {}, 'awaiting_approval');
  const offered = async (more) => {
    const talk = await chat({ ...TOO_OLD, ...more }, '# 不想要了', '有余额补偿吗');
    return { ...talk, offer: talk.answer.messages.at(-1).offer };
  };

  // These set how the gateway behaves, so they run one at a time.
  const atTheGateway = {
    async 'a failed payout'() {
      const refund = await open({ ...PENDING, ...LEKS });
      stripe.inject('rate_limit', 'create', 2);
      expect((await confirm(refund, 'needs_attention')).attention.cause).toBe('payout_failed');
      return () => paid(refunds.retry(refund.id), 1_000_000);
    },
    async 'a payout that the gateway has yet to settle'() {
      stripe.holdRefunds(true);
      const refund = await confirmed({ ...PENDING, ...LEKS }, {}, 'paying');
      await expect.poll(async () => (await refunds.get(refund.id)).payouts[0]?.state).toBe('pending');
      stripe.holdRefunds(false);
      return async () => {
        await stripe.settle(stripe.books().find(({ key }) => key.startsWith(refund.id)).key, 'paid');
        await paid(refund, 1_000_000);
      };
    },
  };

  const others = {
    async 'a question'() {
      const refund = await open({}, { reason: undefined, condition: undefined }, 'collecting');
      return async () => {
        const quoted = await reaches(
          await refunds.amend(refund.id, { reason: 'changed_mind', condition: 'unopened' }),
          'awaiting_confirmation',
        );
        await paid(receive(await post(await confirm(quoted, 'awaiting_return'))), 10_000);
      };
    },
    async 'a quote'() {
      const refund = await open(PENDING);
      return () => paid(confirm(refund, 'completed'), 10_000);
    },
    async 'a photo'() {
      const refund = await confirmed({}, { reason: 'defective' }, 'awaiting_evidence');
      return async () => paid(receive(await post(await photo(refund))), 10_000);
    },
    async 'an approval'() {
      const refund = await inReview();
      return () => paid(decide(refund, 'approve', 'completed'), 600_000);
    },
    async 'a counter-offer'() {
      const refund = await decide(await inReview(LEKS), 'counter', 'awaiting_confirmation', {
        amount: 100_000,
        note: '折旧',
      });
      return async () => {
        await paid(confirm(refund, 'completed'), 10_000_000);
        const decided = (await refunds.audit(refund.id)).items.find(({ event }) => event === 'decided');
        expect(decided.data.amount).toBe(100_000);
      };
    },
    async 'a return'() {
      const refund = await confirmed({}, {}, 'awaiting_return');
      return async () => paid(receive(await post(refund)), 10_000);
    },
    async 'a receipt and a freight claim, in leks'() {
      const posted = await post(await defective({ ...LEKS, shippingFee: 300 }));
      const refund = await refunds.claimFreight(posted.id, { amount: 2500, evidenceId: posted.evidenceIds[0] });
      return async () => {
        const review = await receive(refund, 'awaiting_approval');
        expect(review.quote).toMatchObject({ total: 10_300, reasons: ['unit_not_set'] });
        await paid(decide(review, 'approve', 'completed'), 1_030_000);
        expect((await client.tickets.list({ refundId: refund.id })).items).toContainEqual(
          expect.objectContaining({ kind: 'freight_review', details: expect.objectContaining({ amount: 2500 }) }),
        );
        const { payouts } = await refunds.decideFreight(refund.id, { verdict: 'approve', supervisor: 'sup-1' });
        expect(payouts).toMatchObject([{ amount: 10_300 }, { purpose: 'freight', amount: 2500, state: 'manual' }]);
      };
    },
    async 'the rest of an order that is partly refunded'() {
      const order = {
        ...PENDING,
        ...LEKS,
        lines: [line('L1', 1000, { quantity: 3 })],
        discounts: [{ id: 'D', kind: 'promotion', amount: 100 }],
      };
      const first = await confirmed(order, { lines: [{ lineId: 'L1', quantity: 1 }] }, 'completed');
      return async () => {
        const { customerId, orderId } = first;
        const rest = await reaches(
          await refunds.open({ customerId, orderId, reason: 'changed_mind' }),
          'awaiting_confirmation',
        );
        await paid(decide(await confirm(rest, 'awaiting_approval'), 'approve', 'completed'), 193_400);
        await paid(first, 96_600);
      };
    },
    async 'a refusal'() {
      const refund = await open(TOO_OLD, {}, 'refused');
      return async () => {
        const quoted = await reaches(await refunds.dispute(refund.id, '我出差了'), 'awaiting_confirmation');
        await decide(await confirm(quoted, 'awaiting_approval'), 'reject', 'rejected', { note: '已过期' });
      };
    },
    async 'an offer of store credit'() {
      const talk = await offered();
      return async () => {
        await conversations.acceptOffer(talk.id, talk.offer.id);
        await expect.poll(() => credited(talk)).toEqual([1000]);
      };
    },
    async 'store credit that is booked'() {
      const talk = await offered(LEKS);
      await conversations.acceptOffer(talk.id, talk.offer.id);
      return async () => {
        await conversations.acceptOffer(talk.id, talk.offer.id);
        expect((await conversations.messages(talk.id)).items.find(({ offer }) => offer).offer).toMatchObject({
          status: 'booked',
          amount: 1000,
        });
        expect(await credited(talk)).toEqual([100_000]);
      };
    },
    async 'a chat at a question'() {
      const { id, answer } = await chat({}, '# 我要退货');
      const refund = await reaches({ id: answer.refundIds[0] }, 'collecting');
      return async () => {
        await conversations.send(id, '不想要了，没拆封');
        await reaches(refund, 'awaiting_confirmation');
        // On a busy machine the quote comes after the reply, and only one that was seen can be confirmed.
        await conversations.messages(id);
        await conversations.send(id, '确认');
        await paid(receive(await post(await reaches(refund, 'awaiting_return'))), 10_000);
      };
    },
    async 'a chat at a quote'() {
      const { id, answer } = await chat(PENDING, '# 不想要了，退款');
      const refund = await reaches({ id: answer.refundIds[0] }, 'awaiting_confirmation');
      await conversations.messages(id);
      return async () => {
        await conversations.send(id, '确认');
        await paid(refund, 10_000);
      };
    },
  };
  return { atTheGateway, others, inReview, paid };
}

const named = (name, work) =>
  work().catch((error) => {
    throw new Error(`${name}: ${error.message}`, { cause: error });
  });

test('what waits on 0.1.0 is out of its reach once the database is migrated, and is finished here', {
  timeout: 600_000,
}, async ({ skip }) => {
  skip(...NEEDS_POSTGRES);
  skip(...needsCommit(RELEASE));
  const release = buildRelease(RELEASE);
  const stripe = await startStripe();
  onTestFinished(stripe.close);
  const [name, port] = [`upgrade-${randomUUID()}`, await freePort()];
  const baseUrl = `http://127.0.0.1:${port}`;
  stripe.setCallbacks('once', `${baseUrl}/v1/callbacks/stripe`);
  const env = {
    ...stripe.env,
    SANDBOX: 'all',
    PORT: String(port),
    API_KEY: name,
    DATA_DIR: join(servers.directory, name),
    POLICY_DIR: policyOf(release),
    DATABASE_URL: await createDatabase(servers.postgresUrl, name),
    TEMPORAL_ADDRESS: servers.temporalAddress,
    TEMPORAL_TASK_QUEUE: name,
  };
  const runOld = (command) => launch(process.execPath, ['dist/cli/main.js', command], env, release);
  const old = runOld('start');
  onTestFinished(() => old.killAll());
  await old.prints(/Refund Desk is ready/);

  const client = new RefundDesk({ baseUrl, apiKey: name });
  await client.staff.put({ id: 'sup-1', name: 'Lin', role: 'supervisor', active: true, approvalLimit: null });
  const { atTheGateway, others, inReview, paid } = stories(client, stripe);
  const endings = [];
  const begin = async ([story, start]) => endings.push([story, await named(story, start)]);
  for (const story of Object.entries(atTheGateway)) await begin(story);
  const [signalled] = await Promise.all([inReview(), ...Object.entries(others).map(begin)]);
  const before = (await client.refunds.list()).items;
  const notWaitedAtThen = ['rejected', 'withdrawn', 'expired', 'awaiting_payment', 'awaiting_dispatch'];
  expect(new Set(before.map(({ status }) => status))).toEqual(
    new Set(RefundStatus.options.filter((status) => !notWaitedAtThen.includes(status))),
  );
  const chat = await client.conversations.create({ customerId: 'C-9' });
  const tickets = (await client.tickets.list()).items.map(({ id }) => id);

  const db = openDatabase(env.DATABASE_URL, 1);
  await migrate(db).finally(() => db.destroy());

  const quoted = before.find(({ status }) => status === 'awaiting_confirmation');
  for (const write of [
    () => client.orders.put(anOrder()),
    () => client.refunds.open({ customerId: 'C-9', message: '退款' }),
    () => client.refunds.confirm(quoted.id, quoted.quote.id),
    () => client.conversations.send(chat.id, '你好'),
  ])
    await expect(write()).rejects.toMatchObject({ status: 503, code: 'not_ready' });
  const connection = await Connection.connect({ address: servers.temporalAddress });
  onTestFinished(() => connection.close());
  const approval = { verdict: 'approve', supervisor: 'sup-1', quoteId: signalled.quote.id };
  await new Client({ connection }).workflow.getHandle(signalled.workflowId).signal('decision', approval);
  await old.prints(new RegExp(`${signalled.id}.*The database is unavailable`));
  const late = await finished(runOld('worker'));
  expect(late).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('a newer release of Refund Desk has upgraded this database'),
  });
  await old.killAll();

  const upgraded = await startDesk({ env, port });
  onTestFinished(upgraded.stop);
  const kept = ({ id, status, quote, payouts, freightClaim, decisions }) => {
    const { outcome: _outcome, reasons: _reasons, ...amounts } = quote ?? {};
    return { id, status, payouts, freightClaim, decisions, ...(quote && { quote: amounts }) };
  };
  const untouched = ({ id }) => id !== signalled.id;
  const after = (await client.refunds.list()).items.filter(untouched);
  expect(
    after.map(({ payouts, ...refund }) => ({
      ...refund,
      payouts: payouts.filter(({ purpose }) => purpose !== 'credit'),
    })),
  ).toMatchObject(before.filter(untouched).map(kept));
  expect((await client.tickets.list()).items.map(({ id }) => id)).toEqual(tickets);
  const inLeks = before.find(({ counterOffer }) => counterOffer);
  const inMinorUnits = new RefundDesk({ baseUrl, apiKey: name, headers: IN_MINOR_UNITS });
  expect((await inMinorUnits.refunds.get(inLeks.id)).quote.total).toBe(10_000_000);

  await Promise.all([paid(signalled, 600_000), ...endings.map(([story, finish]) => named(story, finish))]);
});
