import { z } from 'zod';
import { share, sumBy, toDecimal } from '../../domain/money.ts';
import { payoutIdOf } from '../../domain/payout.ts';
import { afterRefusal, declinedForGood, declinedForNow, type Lookup, MISMATCH } from '../payments/gateway-answers.ts';
import type { PayoutAnswer, PayoutOrder, PayoutStatus } from '../payments/port.ts';
import { ProviderFailure } from '../provider.ts';
import { type Ask, gid, UserErrors } from './api.ts';
import { consignmentsOf, isStoppedFor, liftSpentStops, unitsIn } from './fulfilment.ts';
import { keyIn, noteFor, refundsOfCase } from './notes.ts';
import { readOrder, requireOrder, type ShopifyOrder } from './order-queries.ts';
import { disputeState, hasFailed, minorUnits, parcelsOf, shippingOf } from './to-order.ts';

export const REFUND_OPERATIONS = {
  create: {
    text: `mutation Refund($input: RefundInput!, $key: String!) {
      refundCreate(input: $input) @idempotent(key: $key) { refund { id } userErrors { field message } } }`,
    reply: z.object({
      refundCreate: z.object({ refund: z.object({ id: z.string() }).optional(), userErrors: UserErrors }),
    }),
  },
};

/** A refund is only a record. Whether its money has moved is on its transaction. */
function lookUp(order: ShopifyOrder, payout: PayoutOrder): Lookup {
  const refund = order.refunds.find((one) => keyIn(one) === payout.key);
  if (!refund) {
    const recorded = order.refunds.flatMap(({ transactions }) => transactions.nodes.map(({ id }) => id));
    const inFlight = order.transactions.filter(
      (one) => one.kind === 'REFUND' && one.status !== 'SUCCESS' && !hasFailed(one),
    );
    return { status: { outcome: 'not_found' }, doubtful: inFlight.some(({ id }) => !recorded.includes(id)) };
  }
  const [money, more] = order.transactions.filter(({ id }) => refund.transactions.nodes.some((one) => one.id === id));
  const isOurs = money && !more && money.parentTransaction?.id === payout.paymentReference;
  if (!isOurs || minorUnits(money.amountSet, order.presentmentCurrencyCode) !== payout.amount)
    return { status: MISMATCH };
  if (hasFailed(money)) return { status: declinedForGood(money.errorCode ?? money.status) };
  return { status: { outcome: money.status === 'SUCCESS' ? 'paid' : 'pending', reference: refund.id } };
}

/** What the money is for, so that Shopify's sales, tax and stock agree. Returned goods are left for staff to restock. */
async function goodsFor(ask: Ask, order: ShopifyOrder, { goods, currency }: PayoutOrder): Promise<object> {
  if (!goods) return {};
  // An earlier attempt whose money failed has told Shopify already.
  const told = refundsOfCase(order, goods.refundId).some(({ refundLineItems }) => refundLineItems.nodes.length > 0);
  if (told && goods.lines.length > 0) return {};
  const lines = goods.lines.flatMap(({ lineId, quantity }) => {
    const line = order.lines.find(({ id }) => id === gid('LineItem', lineId));
    return line ? [{ line, quantity: Math.min(quantity, line.refundableQuantity) }] : [];
  });
  const unsent = lines.some(({ line }) => line.unfulfilledQuantity > 0) ? await consignmentsOf(ask, order) : [];
  const stopped = unsent.filter((one) => isStoppedFor(one, goods.refundId));
  const items = lines.flatMap(({ line, quantity }) => {
    // Units beyond those that have left cannot have come back, and would still be sent unless cancelled.
    const sent = parcelsOf(order, line).length > 0 ? line.refundableQuantity - unitsIn(unsent, line.id) : 0;
    let left = Math.min(quantity, Math.max(unitsIn(stopped, line.id), quantity - sent));
    const cancelled = [...new Set([...stopped, ...unsent])].map((one) => {
      const units = one.locationId ? Math.min(left, unitsIn([one], line.id)) : 0;
      left -= units;
      return { lineItemId: line.id, quantity: units, restockType: 'CANCEL', locationId: one.locationId };
    });
    const rest = quantity - sumBy(cancelled, (item) => item.quantity);
    return [...cancelled, { lineItemId: line.id, quantity: rest, restockType: 'NO_RESTOCK' }];
  });
  const { price, paid } = shippingOf(order);
  const shipping =
    goods.shipping >= paid ? { fullRefund: true } : { amount: toDecimal(share(goods.shipping, price, paid), currency) };
  return {
    refundLineItems: items
      .filter(({ quantity }) => quantity > 0)
      .sort((a, b) => a.restockType.localeCompare(b.restockType)),
    ...(goods.shipping > 0 && { shipping }),
  };
}

/** Undefined if Shopify has made the refund, and else why not. */
async function send(ask: Ask, key: string, input: object): Promise<string | undefined> {
  try {
    const { refund, userErrors } = (await ask(REFUND_OPERATIONS.create, { key, input })).refundCreate;
    const [error] = userErrors;
    if (refund || !error) return undefined;
    // These errors have no codes.
    if (/in progress|being processed/i.test(error.message)) return 'IDEMPOTENCY_CONCURRENT_REQUEST';
    if (/idempoten/i.test(error.message)) return 'IDEMPOTENCY_KEY_REFUSED';
    return ['refused', ...error.field.filter((part) => /^[a-z]{1,30}$/i.test(part) && part !== 'input')].join('_');
  } catch (error) {
    if (error instanceof ProviderFailure && /^(IDEMPOTENCY_|ACCESS_DENIED)/.test(error.code)) return error.code;
    throw error;
  }
}

export async function queryRefund(ask: Ask, payout: PayoutOrder): Promise<PayoutStatus> {
  return lookUp(await requireOrder(ask, payout.orderId), payout).status;
}

/** The order is read before and after: it remembers a key for good, and it alone says what the money did. */
export async function createRefund(ask: Ask, payout: PayoutOrder): Promise<PayoutAnswer> {
  const { key, amount, currency, paymentReference: parentId } = payout;
  const order = await requireOrder(ask, payout.orderId);
  const { status: earlier } = lookUp(order, payout);
  if (earlier.outcome !== 'not_found') return earlier;
  const charge = order.transactions.find(({ id }) => id === parentId);
  if (!charge || charge.manualPaymentGateway || currency !== order.presentmentCurrencyCode)
    return declinedForGood('not_a_payment_of_this_order');
  if (order.refunds.some((one) => keyIn(one) === payoutIdOf(key))) return declinedForGood('paid_by_hand_at_shopify');
  if (order.disputes.some(({ status }) => disputeState(status) === 'open')) return declinedForNow('dispute_open');

  const transactions = [
    { orderId: order.id, parentId, kind: 'REFUND', gateway: charge.gateway, amount: toDecimal(amount, currency) },
  ];
  const input = { orderId: order.id, currency, note: noteFor(key), notify: false, transactions };
  const refusal = await send(ask, key, { ...input, ...(await goodsFor(ask, order, payout)) });

  const after = (await readOrder(ask, order.id)) ?? (await requireOrder(ask, payout.orderId));
  // The webhook for this refund does it again, so that a failure here need not hide the answer about the money.
  await liftSpentStops(ask, after).catch(() => undefined);
  const found = lookUp(after, payout);
  if (found.status.outcome !== 'not_found') return found.status;
  if (!refusal || refusal === 'IDEMPOTENCY_CONCURRENT_REQUEST') return { outcome: 'pending' };
  return refusal.startsWith('refused') ? afterRefusal(refusal, found) : declinedForNow(refusal);
}
