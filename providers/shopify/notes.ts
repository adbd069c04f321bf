import { payoutIdOf } from '../../domain/payout.ts';
import type { LedgerPayout } from '../../store/order-origins.ts';
import type { ShopifyOrder, ShopifyRefund } from './order-queries.ts';
import { hasFailed, minorUnits } from './to-order.ts';

/** Shopify forgets an idempotency key after 24 hours and cannot be asked for one, so a refund's note has its key. */
export const noteFor = (key: string): string => `Refund Desk ${key}`;

export function keyIn({ note }: ShopifyRefund): string | undefined {
  return /^Refund Desk ([\w-]{1,64})$/.exec(note.trim())?.[1];
}

/** What Shopify has under the payouts of one of our refunds. */
export function refundsOfCase({ refunds }: ShopifyOrder, refundId: string): ShopifyRefund[] {
  return refunds.filter((refund) => keyIn(refund)?.startsWith(`${refundId}-`));
}

/**
 * How much of each transaction stands for these payouts of our ledger. Anyone in Shopify's admin can write a note, so
 * those that name a payout count up to its amount: a copy, an excess or another installation's is a refund made elsewhere.
 */
export function ownAmounts(order: ShopifyOrder, payouts: readonly LedgerPayout[]): Map<string, number> {
  const left = new Map(payouts.map(({ id, amount }) => [id, amount]));
  const own = new Map<string, number>();
  for (const refund of order.refunds) {
    const key = keyIn(refund);
    const payout = payouts.find(({ id, reference }) => reference === refund.id || (key && id === payoutIdOf(key)));
    if (!payout) continue;
    for (const money of order.transactions) {
      if (hasFailed(money) || !refund.transactions.nodes.some(({ id }) => id === money.id)) continue;
      const unseen = left.get(payout.id) ?? 0;
      const amount = Math.min(unseen, minorUnits(money.amountSet, order.presentmentCurrencyCode));
      own.set(money.id, amount);
      left.set(payout.id, unseen - amount);
    }
  }
  return own;
}
