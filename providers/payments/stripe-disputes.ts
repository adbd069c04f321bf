import { z } from 'zod';
import type { ChargebackNews } from '../../domain/chargeback.ts';
import { GatewayCode } from './gateway-call.ts';
import { fromStripeAmount } from './stripe-amount.ts';

const Reference = z.union([GatewayCode, z.object({ id: GatewayCode }).transform(({ id }) => id)]).nullish();

const Dispute = z.object({
  object: z.literal('dispute'),
  id: GatewayCode,
  amount: z.int().min(1),
  currency: z.string().regex(/^[A-Za-z]{3}$/),
  charge: Reference,
  payment_intent: Reference,
  status: z.string(),
  payment_method_details: z
    .object({ card: z.object({ case_type: z.string() }) })
    .nullish()
    .catch(undefined),
});

const DisputeEvent = z.object({ created: z.int().min(0).max(1e11).optional(), data: z.object({ object: Dispute }) });

/** An inquiry holds the order as a dispute does, and so does a status that Stripe adds later. */
function stateOf({ status, payment_method_details: details }: z.infer<typeof Dispute>): ChargebackNews['state'] {
  // A dispute is prevented either by blocking it, or by resolving it: that is, by giving the money back.
  if (status === 'prevented') return details?.card.case_type === 'resolution' ? 'lost' : 'won';
  if (status === 'won' || status === 'warning_closed') return 'won';
  return status === 'lost' ? 'lost' : 'open';
}

/** Each of the `charge.dispute.*` events carries the whole dispute as it then stood. */
export function disputeNewsOf(event: unknown): ChargebackNews | undefined {
  const { created, data } = DisputeEvent.safeParse(event).data ?? {};
  if (!data) return undefined;
  const dispute = data.object;
  const currency = dispute.currency.toUpperCase();
  return {
    id: dispute.id,
    state: stateOf(dispute),
    amount: fromStripeAmount(dispute.amount, currency),
    currency,
    references: [dispute.payment_intent, dispute.charge].flatMap((reference) => reference ?? []),
    at: created === undefined ? new Date() : new Date(created * 1000),
    appeal: dispute.status.startsWith('appeal_'),
  };
}
