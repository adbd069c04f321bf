import { setTimeout as sleep } from 'node:timers/promises';
import { type Refund, type RefundDesk, RefundDeskError } from '../../api/client.ts';
import type { GatewayDouble } from '../../test/doubles/gateway.ts';
import type { Cluster } from '../cluster.ts';
import type { Channel } from './channel.ts';
import { type Case, DIFFERENCE, type Random, type Request } from './plan.ts';
import type { Entry, Shop } from './shop.ts';

const ENDED = ['completed', 'refused', 'rejected', 'withdrawn', 'expired'];
const CONFIRMED = ['awaiting_approval', 'awaiting_return'];
const PAUSE_MS = 1000;
/** How long a parcel that earns an instant refund takes to the warehouse. */
const IN_TRANSIT_MS = 20_000;
const PHOTO = 'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAAAAAA6fptVAAAACklEQVR4nGNoAAAAggCBd81ytgAAAABJRU5ErkJggg==';

type Send<T = Refund> = (client: RefundDesk) => Promise<T>;
type Move = Promise<Refund | undefined> | undefined;

/** All that is around the product. */
export interface Outside {
  shop: Shop;
  channel: Channel;
  gateways: GatewayDouble[];
  cases: Case[];
}

/** Money that has left, by the books of those who paid it. */
export function entriesOf({ gateways, shop }: Outside): Entry[] {
  return [...gateways, shop]
    .flatMap((one) => one.books())
    .filter(({ state }) => state === 'paid' || state === 'pending');
}

/** Customers, supervisors and the warehouse, as a backend that retries would relay them. */
export function people({ clients, temporalClient }: Cluster, outside: Outside, random: Random, deadline: number) {
  const { shop, channel, gateways, cases } = outside;

  /** Until some API answers. A 4xx is an answer, and gives undefined. */
  async function call<T>(send: Send<T>): Promise<T | undefined> {
    while (Date.now() < deadline) {
      try {
        return await send(random.of(clients));
      } catch (error) {
        if (error instanceof RefundDeskError && error.status === 409) return undefined;
        if (error instanceof RefundDeskError && error.status < 500) throw error;
        await sleep(PAUSE_MS / 2);
      }
    }
    throw new Error('The run has taken longer than it may');
  }

  const repeat = <T>({ doubled }: Request, send: Send<T>) =>
    Promise.all(Array.from({ length: doubled ? 2 : 1 }, () => call(send)));

  async function act(request: Request, action: string, send: Send): Promise<Refund | undefined> {
    request.sent.add(action);
    const answers = await repeat(request, send);
    for (const answer of answers)
      if (answer?.id) request.acknowledged.push({ action, id: answer.id, status: answer.status });
    return answers.findLast((answer) => answer?.id);
  }

  async function decide(request: Request, { id, workflowId, quote }: Refund): Promise<Refund | undefined> {
    const { verdict } = request;
    if (!verdict || !quote?.lines[0])
      throw new Error(`${id} (${request.story}) awaits an approval that the plan does not have: ${quote?.reasons}`);
    request.counterAmount = verdict === 'counter' ? Math.floor(quote.lines[0].amount / 2) : undefined;
    const decision = { verdict, supervisor: 'sup-1', quoteId: quote.id, amount: request.counterAmount };
    if (!request.bySignal) return act(request, verdict, ({ refunds }) => refunds.decide(id, decision));
    request.sent.add(verdict);
    const signal = () => temporalClient.workflow.getHandle(workflowId).signal('decision', decision);
    await temporalClient.withDeadline(Date.now() + 3000, signal).catch(() => undefined);
    return undefined;
  }

  async function confirm(request: Request, { id, quote }: Refund): Promise<Refund | undefined> {
    if (!quote) return undefined;
    request.confirmedTotals.add(quote.total);
    if (request.story === 'channel') return void (await channel.confirm(request));
    return act(request, 'confirm', ({ refunds }) => refunds.confirm(id, quote.id));
  }

  /** A customer who clicks twice also pays twice, and the second must go back. */
  async function payBalance(request: Request, { id }: Refund): Promise<undefined> {
    const stripe = gateways.find(({ name }) => name === 'stripe');
    for (const reference of [`pi_${id}a`, `pi_${id}b`].slice(0, request.doubled ? 2 : 1)) {
      if (!request.balances.has(reference))
        stripe?.addPayment({ reference, amount: DIFFERENCE, currency: request.order.currency });
      request.balances.add(reference);
      const balance = { method: 'stripe' as const, amount: DIFFERENCE, reference };
      await act(request, 'balance', ({ refunds }) => refunds.recordBalance(id, balance));
    }
    return undefined;
  }

  async function chargeback(request: Request, state: 'open' | 'won' | 'lost'): Promise<undefined> {
    const { id, payments } = request.order;
    const details = { paymentId: payments[0]?.id ?? '', amount: DIFFERENCE, state };
    if (entriesOf(outside).some(({ key }) => key.startsWith(`${request.refund?.id}-`)))
      request.faults.push('it was paid while a chargeback was open');
    request.sent.add(state === 'open' ? 'chargeback' : 'chargeback ended');
    await repeat(request, ({ orders }) => orders.putDispute(id, `CB-${request.key}`, details));
    return undefined;
  }

  async function post(request: Request, { id }: Refund): Promise<Refund | undefined> {
    const [trackingNumber, at] = [`SF${id}1`, new Date().toISOString()];
    await call(({ sandbox }) =>
      sandbox.setParcel(trackingNumber, { state: 'moving', collectedAt: at, lastMovedAt: at }),
    );
    return act(request, 'post', ({ refunds }) => refunds.recordShipment(id, { carrier: '顺丰', trackingNumber }));
  }

  /** What the story has happen to the order, it has happen between the customer's yes and the goods. */
  async function returnGoods(request: Request, refund: Refund): Promise<Refund | undefined> {
    const { story, order, sent, waitsIn } = request;
    if (refund.status === 'awaiting_return' && (story === 'instant' || waitsIn === 'awaiting_receipt'))
      return post(request, refund);
    if (refund.return?.paidInAdvance) sent.add('paid in advance');
    else if (story === 'instant' && Date.now() - Date.parse(refund.statusSince) < IN_TRANSIT_MS) return undefined;
    if (story === 'edited') await call((client) => shop.repay(order, client));
    if (story.startsWith('chargeback') && !sent.has('chargeback')) await chargeback(request, 'open');
    return act(request, 'receipt', ({ refunds }) => refunds.recordReceipt(refund.id, { ok: true }));
  }

  function nextMove(request: Request, refund: Refund): Move {
    const { id, status } = refund;
    const { ending, story } = request;
    if (
      ending === 'withdraw_unconfirmed'
        ? status === 'awaiting_confirmation'
        : ending !== 'pay' && CONFIRMED.includes(status)
    )
      return act(request, 'withdraw', ({ refunds }) => refunds.withdraw(id));
    if (refund.hold && status === 'paying') return chargeback(request, story === 'chargeback_won' ? 'won' : 'lost');
    const simply = (action: string, send: Send) => () => act(request, action, send);
    const shipment = { carrier: '顺丰', trackingNumber: `SF${id}2` };
    const moves: Partial<Record<Refund['status'], (request: Request, refund: Refund) => Move>> = {
      collecting: () =>
        refund.asking.includes('reason')
          ? act(request, 'details', ({ refunds }) => refunds.amend(id, { reason: 'changed_mind' }))
          : undefined,
      awaiting_confirmation: confirm,
      awaiting_evidence: simply('photo', ({ refunds }) =>
        refunds.addPhoto(id, new Blob([Buffer.from(PHOTO, 'base64')])),
      ),
      awaiting_approval: decide,
      awaiting_payment: payBalance,
      awaiting_return: returnGoods,
      awaiting_receipt: returnGoods,
      awaiting_dispatch: simply('dispatch', ({ refunds }) => refunds.recordDispatch(id, shipment)),
      needs_attention: simply('retry', ({ refunds }) => refunds.retry(id)),
    };
    return moves[status]?.(request, refund);
  }

  async function openInChannel(request: Request): Promise<Refund> {
    await call((client) => channel.link(request, client));
    for (; ; await sleep(PAUSE_MS)) {
      await channel.ask(request);
      const listed = await call(({ refunds }) => refunds.list({ customerId: request.order.customerId }));
      if (listed?.items[0]) return listed.items[0];
    }
  }

  function open(request: Request): Promise<Refund | undefined> {
    const { order, quantity, key, asks, story, waitsIn } = request;
    if (story === 'channel') return openInChannel(request);
    const forSku = asks.remedy && cases.find((one) => one.order === order)?.wanted?.sku;
    const body = {
      customerId: order.customerId,
      orderId: order.id,
      reason: waitsIn === 'collecting' ? undefined : ('changed_mind' as const),
      condition: 'unopened' as const,
      lines: [{ lineId: order.lines[0].id, quantity, forSku }],
      ...asks,
    };
    return act(request, 'open', ({ refunds }) => refunds.open(body, { idempotencyKey: key }));
  }

  /** Takes a refund to its end; with `leaveAt`, only as far as one of those statuses. Nobody leaves one that is held. */
  async function follow(request: Request, leaveAt: string[] = []): Promise<void> {
    const read = ({ id }: Refund) => call(({ refunds }) => refunds.get(id));
    for (let refund = await (request.refund ? read(request.refund) : open(request)); ; ) {
      if (!refund) throw new Error(`Request ${request.key} has no refund`);
      request.refund = refund;
      const isHeld = refund.hold && refund.status === 'paying';
      if (ENDED.includes(refund.status) || (leaveAt.includes(refund.status) && !isHeld)) return;
      const answer = await nextMove(request, refund);
      refund = answer && answer.version !== refund.version ? answer : await sleep(PAUSE_MS, refund).then(read);
    }
  }

  /** At the same time, but for a request that comes after another. */
  async function followAll({ requests }: Case, leaveAt: string[]): Promise<void> {
    for (const later of [false, true])
      await Promise.all(requests.filter(({ after }) => Boolean(after) === later).map((one) => follow(one, leaveAt)));
  }

  return { follow, followAll };
}
