import { payoutIdOf } from '../../domain/payout.ts';
import type { ShopifyOrder, ShopifyRefund } from './order-queries.ts';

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
 * The transactions that stand for these payouts of our ledger. A note counts once, and only for a payout that the
 * ledger has: a copied one, or another installation's, is a refund made elsewhere.
 */
export function ownTransactions(
  { refunds }: ShopifyOrder,
  payouts: readonly { id: string; reference: string | null }[],
): Set<string> {
  const keys = refunds.map(keyIn);
  const isOurs = ({ id }: ShopifyRefund, at: number): boolean => {
    const key = keys[at];
    const payoutId = key && keys.indexOf(key) === at && payoutIdOf(key);
    return payouts.some((payout) => payout.id === payoutId || payout.reference === id);
  };
  return new Set(refunds.filter(isOurs).flatMap(({ transactions }) => transactions.nodes.map(({ id }) => id)));
}
