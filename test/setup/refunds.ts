import { randomUUID } from 'node:crypto';
import { expect, vi } from 'vitest';
import { sumBy } from '../../domain/money.ts';
import { keepHistory } from './histories.ts';

export const PHOTO = Buffer.from(
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAAAAAA6fptVAAAACklEQVR4nGNoAAAAggCBd81ytgAAAABJRU5ErkJggg==',
  'base64',
);

/** For concurrent tests, which `expect.poll` loses track of. Retries `check` until it stops throwing. */
export const soon = (check) => vi.waitFor(check, { timeout: 60_000, interval: 100 });

export const daysAgo = (days) => new Date(Date.now() - days * 86_400_000).toISOString();

export const line = (id, unitPrice, more = {}) => ({ id, name: `商品${id}`, unitPrice, quantity: 1, ...more });

/** A delivered order of the demo customer C-1, paid in full by WeChat unless `more` says otherwise. */
export function anOrder(more = {}) {
  const { price = 10_000, lines = [line('L1', price)], ...rest } = more;
  const amount =
    sumBy(lines, (l) => l.unitPrice * l.quantity) +
    (rest.shippingFee ?? 0) -
    sumBy(rest.discounts ?? [], (d) => d.amount);
  const status = rest.status ?? 'delivered';
  return {
    id: `ORD-${randomUUID().slice(0, 8).toUpperCase()}`,
    customerId: 'C-1',
    currency: 'CNY',
    status,
    placedAt: daysAgo(5),
    deliveredAt: status === 'delivered' ? daysAgo(2) : undefined,
    lines,
    payments: [{ id: 'P1', method: 'wechat', amount }],
    ...rest,
  };
}

/** The moves that tests make on a refund. `running` may be filled in later, as `useDesk` does. */
export function movesOn(running) {
  const refunds = () => running.client.refunds;

  /** A busy machine can take longer than the API waits, and then gets a 202. */
  async function rested(answer) {
    const { id } = await answer;
    const busy = async () => {
      const { db } = running.desk;
      const unhandled = await db
        .selectFrom('commands')
        .select('id')
        .where('refundId', '=', id)
        .where('handledAt', 'is', null)
        .execute();
      return (
        unhandled.length > 0 ||
        (await db.selectFrom('refunds').select('busy').where('id', '=', id).executeTakeFirstOrThrow()).busy
      );
    };
    await soon(async () => expect(await busy()).toBe(false));
    return refunds().get(id);
  }

  const moves = {
    rested,
    put: (more) => running.client.orders.put(anOrder(more)),
    open: (order, more = {}) =>
      rested(
        refunds().open({
          customerId: order.customerId,
          orderId: order.id,
          reason: 'changed_mind',
          condition: 'unopened',
          ...more,
        }),
      ),
    confirm: (refund) => rested(refunds().confirm(refund.id, refund.quote.id)),
    confirmed: async (order, more) => moves.confirm(await moves.open(order, more)),
    photo: (refund) => rested(refunds().addPhoto(refund.id, new Blob([PHOTO]))),
    decide: (refund, verdict, more = {}) =>
      rested(refunds().decide(refund.id, { verdict, supervisor: 'sup-1', quoteId: refund.quote.id, ...more })),
    post: (refund, trackingNumber = `SF${randomUUID().slice(0, 8)}`) =>
      rested(refunds().recordShipment(refund.id, { carrier: '顺丰', trackingNumber })),
    receive: (refund, receipt = { ok: true }) => rested(refunds().recordReceipt(refund.id, receipt)),
    withdraw: (refund) => rested(refunds().withdraw(refund.id)),
    retry: (refund) => rested(refunds().retry(refund.id)),
    async reaches(refund, status) {
      await soon(async () => expect((await refunds().get(refund.id)).status).toBe(status));
      return rested(refund);
    },
    ledger: (order) => running.client.sandbox.ledger(order.id),
    paid: async (order) => (await moves.ledger(order)).payouts.map(({ amount }) => amount),
    tickets: async (refund) => (await running.client.tickets.list({ refundId: refund.id })).items,
    events: async (refund) => (await refunds().audit(refund.id)).items,
    handle: (refund) => running.desk.temporal.workflow.getHandle(refund.workflowId),
    keep: (name, refund) => keepHistory(name, moves.handle(refund)),
  };
  return moves;
}
