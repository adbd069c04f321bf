import { isDelivered, isPending, type Order, type OrderLine } from '../domain/order.ts';
import type { Need } from '../domain/progress.ts';
import { isInstant, isSetAside, type Quoted, type RefundState } from '../domain/refund-state.ts';
import { isLeftBehind, physicalLines, quotedLines } from './goods.ts';
import { categoryOf, entry, type Policy } from './policy.ts';
import { remedyOf } from './remedies/table.ts';
import { countIn, without } from './units.ts';

export interface Facts {
  policy: Policy;
  quoted: Quoted;
  state: Pick<RefundState, 'consent' | 'review' | 'stop' | 'trip' | 'replacement'>;
  /** The order as just read, if it has been. */
  order?: Order;
}

export function photoNeeded(policy: Policy, { order, reason, terms }: Quoted): 'problem' | 'serial' | undefined {
  const remedy = remedyOf(terms);
  if (remedy.beforeShipping) return undefined;
  if (policy.reasons[reason].photo) return 'problem';
  const goods = remedy.goodsComeBack ? physicalLines(policy, order, terms) : [];
  return goods.some((line) => categoryOf(policy, line).serialPhoto && isDelivered(order, line)) ? 'serial' : undefined;
}

/** The lines that have not left the shop, and that it is to stop. It is asked once for a quote's lines. */
export function linesToStop({ policy, quoted, state, order = quoted.order }: Facts): OrderLine[] {
  const remedy = remedyOf(quoted.terms);
  const answered = state.stop === 'stopped' || (state.stop === 'too_late' && state.trip.stopLines !== undefined);
  if (answered) return [];
  if (remedy.beforeShipping) return quotedLines(quoted.order, quoted.terms);
  const givenUp = remedy.givesUpGoods(quoted.reason) ? physicalLines(policy, order, quoted.terms) : [];
  const isRefunded = quoted.terms.kind === 'return' || quoted.terms.kind === 'refund_only';
  return quotedLines(order, quoted.terms).filter(
    (line) => (givenUp.includes(line) && isLeftBehind(order, line)) || (isRefunded && isPending(order, line)),
  );
}

export function isStopped({ stop, trip }: Pick<RefundState, 'stop' | 'trip'>, lineId: string): boolean {
  return stop === 'stopped' && (trip.stopLines?.includes(lineId) ?? true);
}

/** What was to come back, each line with that many units. A supervisor may ask for goods that the policy would not. */
export function linesComingBack({ policy, quoted: { order, claim }, state }: Facts): OrderLine[] {
  const units = [...claim.units, ...without(state.trip.missing, claim.units)];
  const lines = order.lines
    .map((line) => ({ ...line, quantity: countIn(units, line.id) }))
    .filter(({ quantity }) => quantity > 0);
  const physical = lines.filter((line) => categoryOf(policy, line).physical);
  return (physical.length > 0 ? physical : lines).filter(({ id }) => !isStopped(state, id));
}

/** Of those, the ones that the customer still has to refuse or post. */
export function linesAwaited(facts: Facts): OrderLine[] {
  const { quoted, state } = facts;
  if (!remedyOf(quoted.terms).goodsComeBack || state.trip.received || isInstant(state.trip)) return [];
  return linesComingBack(facts).filter(({ id }) => entry(state.trip.refused, id) === undefined);
}

function lacksYes({ quoted: { confirmed, terms }, state: { consent } }: Facts): boolean {
  const { agreed = terms } = consent;
  const isWorse = terms.total < agreed.total || terms.cash < agreed.cash || terms.due > agreed.due;
  return !confirmed || terms.currency !== agreed.currency || isWorse;
}

function lacksBalance({ quoted: { terms }, state: { replacement } }: Facts): boolean {
  const paid = replacement.balances.find(({ back }) => back === 0)?.amount ?? 0;
  return replacement.state !== 'released' && paid < terms.due;
}

/** The next stage of a refund that the customer has confirmed. Nothing else decides it. */
export function nextStage(facts: Facts): Need {
  const { policy, quoted, state } = facts;
  const replaces = quoted.terms.outbound.length > 0;
  if (replaces && quoted.confirmed && (state.replacement.state ?? 'reserving') === 'reserving') return 'reservation';
  const pastEvidence = state.trip.received || quoted.countered || quoted.claim.paying;
  if (photoNeeded(policy, quoted) && state.review.evidenceIds.length === 0 && !pastEvidence) return 'evidence';
  if ((quoted.terms.outcome !== 'auto' || quoted.countered) && !quoted.approvedBy) return 'approval';
  if (lacksYes(facts)) return 'consent';
  if (!replaces && isSetAside(state.replacement)) return 'reservation';
  if (lacksBalance(facts)) return 'payment';
  if (linesToStop(facts).length > 0) return 'stop';
  return linesAwaited(facts).length > 0 ? 'goods' : 'payout';
}
