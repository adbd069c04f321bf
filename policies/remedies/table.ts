import type { OrderLine } from '../../domain/order.ts';
import type { RefundKind, Terms } from '../../domain/quote.ts';
import type { Situation } from '../eligibility.ts';
import { cancel } from './cancel.ts';
import { compensation } from './compensation.ts';
import { exchange } from './exchange.ts';
import { refundOnly } from './refund-only.ts';
import type { Remedy } from './remedy.ts';
import { reship } from './reship.ts';
import { returnGoods } from './return.ts';

export const REMEDIES: Readonly<Record<RefundKind, Remedy>> = {
  cancel,
  refund_only: refundOnly,
  return: returnGoods,
  compensation,
  exchange,
  reship,
};

export function kindOf(situation: Situation, accepted: readonly OrderLine[]): RefundKind {
  const kinds = Object.keys(REMEDIES) as RefundKind[];
  return kinds.find((kind) => REMEDIES[kind].suits?.(situation, accepted)) ?? 'return';
}

/** A refusal has no kind, and asks as little as a refund without a return. */
export function remedyOf({ kind }: Pick<Terms, 'kind'>): Remedy {
  return REMEDIES[kind ?? 'refund_only'];
}
