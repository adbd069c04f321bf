import { z } from 'zod';
import { Id, Instant } from './fields.ts';
import { Amount, Currency } from './money.ts';

export const ChargebackDetails = z.object({
  paymentId: Id,
  amount: Amount.min(1),
  state: z.enum(['open', 'won', 'lost']).describe("won: the shop keeps the money. lost: the customer's bank has it"),
});
export type ChargebackDetails = z.infer<typeof ChargebackDetails>;

/** A customer's dispute of a payment with their bank. */
export const Chargeback = z.object({
  id: Id,
  orderId: Id,
  ...ChargebackDetails.shape,
  currency: Currency,
  updatedAt: Instant,
});
export type Chargeback = z.infer<typeof Chargeback>;

/** What a gateway says of a dispute. It knows the payment by its own references, and need not know the order. */
export const ChargebackNews = ChargebackDetails.omit({ paymentId: true }).extend({
  id: Id,
  currency: z.string(),
  references: z.array(z.string()),
  /** When the gateway said so, which may be long before we hear it. */
  at: z.coerce.date(),
  /** An appeal is the one thing that opens a dispute which had ended. */
  appeal: z.boolean().optional(),
});
export type ChargebackNews = z.infer<typeof ChargebackNews>;

type Word = Pick<ChargebackNews, 'state' | 'at' | 'appeal'>;

/** Events come twice and in any order, and several may carry the same second. */
export function supersedes(news: Word, known: Word): boolean {
  const isLater = news.at > known.at;
  if (news.state === 'open') return isLater && (known.state === 'open' || news.appeal === true);
  if (known.state === 'open') return !known.appeal || news.at >= known.at;
  // A bank may turn a loss into a win, days later, but not the other way round.
  return isLater || (news.state === 'won' && news.at >= known.at);
}
