import { z } from 'zod';
import { Claim, type Offer } from '../domain/claim.ts';
import { History } from '../domain/history.ts';
import { Order } from '../domain/order.ts';
import type { Terms } from '../domain/quote.ts';
import { Reason } from '../domain/request.ts';
import type { Policy } from './policy.ts';
import { type QuoteInput, quote } from './quote.ts';
import { conditionMatters } from './requirements.ts';

const Held = Claim.and(z.object({ refundId: z.string().optional() }));
type Held = z.infer<typeof Held>;

/** A stored QuoteInput. Parsing gives its order and claims the fields that they have gained since. */
export const PastFacts = z.looseObject({
  history: History.optional(),
  order: Order,
  others: z.array(Held),
  request: z.looseObject({ reason: Reason }),
});

export interface PastRequest extends Pick<Terms, 'outcome' | 'total'> {
  refundId: string;
  input: Omit<QuoteInput, 'policy' | 'others'> & { others: readonly Held[] };
}

export interface Replayed {
  before: Terms;
  after: Terms;
  /** The new policy would have asked for the goods' condition, and nobody did. */
  unsure: boolean;
}

/**
 * One order's history under one policy. A request that would have been answered otherwise takes other units, or none,
 * and later requests must find the order so: else two refusals of the same goods would become two refunds.
 */
class OrderHistory {
  /** What such a request would hold; null if it would have been refused. */
  private readonly rewritten = new Map<string | undefined, Held | null>();
  private readonly newlyGranted: Held[] = [];

  constructor(private readonly policy: Policy) {}

  inputFor({ input }: PastRequest): QuoteInput {
    const kept = input.others.flatMap((held) => {
      const { paying, done, sent } = held;
      const other = this.rewritten.get(held.refundId);
      return other === undefined ? [held] : other ? [{ ...other, paying, done, sent }] : [];
    });
    return { ...input, policy: this.policy, others: [...kept, ...this.newlyGranted] };
  }

  note({ refundId, outcome, total }: PastRequest, { terms, claim }: Offer): Terms {
    const [wasRefused, isRefused] = [outcome === 'refused', terms.outcome === 'refused'];
    if (wasRefused && !isRefused) this.newlyGranted.push({ ...claim, paying: true, done: true });
    else if (isRefused || terms.total !== total) this.rewritten.set(refundId, isRefused ? null : claim);
    return terms;
  }
}

function withholdsSome(input: QuoteInput): boolean {
  const { outcome, excluded } = quote({ ...input, disputed: false }).terms;
  return outcome === 'refused' || excluded.length > 0;
}

/** Returns the way to quote one order's requests again, which must come in the order that they were quoted. */
export function replayOrder(inForce: Policy, proposed: Policy): (request: PastRequest) => Replayed {
  const [before, after] = [new OrderHistory(inForce), new OrderHistory(proposed)];
  return (request) => {
    const [old, next] = [before.inputFor(request), after.inputFor(request)];
    // Nobody disputes a refusal that they did not get.
    if (next.disputed && withholdsSome(old) && !withholdsSome(next)) next.disputed = false;
    const offer = quote(next);
    const { fault, kind } = offer.terms;
    const mayDepend = !next.request.condition && fault === 'customer' && kind !== null && kind !== 'cancel';
    return {
      before: before.note(request, quote(old)),
      after: after.note(request, offer),
      unsure: mayDepend && conditionMatters(next),
    };
  };
}
