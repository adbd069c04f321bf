import { askedAt } from '../../domain/refund.ts';
import type { RefundState } from '../../domain/refund-state.ts';
import { toMs } from '../../policies/policy.ts';
import { namesASum, remedyAskedFor, sensible } from '../../policies/requests.ts';
import type { LockedRefund } from '../locked-refund.ts';
import { sameOrderId } from './lookup.ts';

/** Longer than a request lives if the customer uses each of its waits once. */
function isKeptAlive({ refund, policy: { deadlines }, now }: LockedRefund): boolean {
  const life = toMs(deadlines.details) + toMs(deadlines.confirmation) + toMs(deadlines.dispute);
  return now.getTime() - askedAt(refund).getTime() > life;
}

/** Takes in new details. What was said about one order's items does not carry over to another. */
export function amendRequest(locked: LockedRefund, details: RefundState['request']): void {
  const { state, refund } = locked;
  const { orderId, lines } = details;
  locked.callFor('quote');
  const named = state.request.orderId;
  const otherOrder = orderId !== undefined && named !== undefined && !sameOrderId(orderId, named);
  const kept: RefundState['request'] = otherOrder
    ? { reason: state.request.reason, remedy: state.request.remedy }
    : state.request;
  // A stop or store credit ties the refund to its order: another could not use the same key again.
  if (otherOrder && (state.stop || state.ledger.creditId)) return;
  if (otherOrder) state.intake = { ...state.intake, listedLines: [], disputed: false };
  if (otherOrder || lines) state.intake = { ...state.intake, mentions: [], itemsUnclear: false };
  // A request is judged as of when its order is named, so one that is kept open reserves no old rule or date.
  if (otherOrder || state.intake.asked.includes('order') || (refund.orderId && isKeptAlive(locked)))
    locked.startAfresh();
  // A sum that staff named was for that order and that reason.
  const otherAsk = (['reason', 'remedy', 'share'] as const).some(
    (field) => details[field] !== undefined && kept[field] !== undefined && details[field] !== kept[field],
  );
  const replacesSum = otherAsk || details.share !== undefined || namesASum(details);
  const stays = {
    ...kept,
    ...(details.covers && { lines: undefined }),
    ...(replacesSum && { amount: undefined, covers: undefined, share: namesASum(details) ? undefined : kept.share }),
  };
  const given = Object.fromEntries(Object.entries(details).filter(([, value]) => value !== undefined));
  // What has just been said decides the remedy, where it implies one.
  const implied = remedyAskedFor(details);
  const remedy = details.remedy ?? (implied !== 'refund' && details.reason !== 'spoiled' ? implied : kept.remedy);
  state.request = sensible(locked.policy, { ...stays, ...given, remedy, orderId: kept.orderId ?? orderId });
}
