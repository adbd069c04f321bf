import type { Command, CommandType } from '../../domain/command.ts';
import { Problem } from '../../domain/problem.ts';
import type { LockedRefund } from '../locked-refund.ts';

const CUSTOMERS_WORD: readonly CommandType[] = [
  'message',
  'details',
  'confirm',
  'dispute',
  'withdraw',
  'freight_claim',
  'accept_credit',
];

function vouchesForGoods({ type, body }: Command): boolean {
  return (type === 'stop_result' && body.stopped) || (type === 'receipt' && body.ok) || type === 'balance';
}

/** No member of staff is both the customer's voice and a check on it: the supervisor, or the witness for the goods. */
export function keepDutiesApart({ actor, refund, state: { review } }: LockedRefund, command: Command): void {
  if (!actor.startsWith('staff:')) return;
  const spoke = refund.openedBy === actor || review.proxies.includes(actor);
  if (spoke && vouchesForGoods(command))
    throw new Problem(
      'forbidden',
      'You have acted for the customer on this refund, so a colleague must vouch for its goods or its balance',
    );
  if (!CUSTOMERS_WORD.includes(command.type)) return;
  if (review.decisions.some(({ supervisor }) => `staff:${supervisor}` === actor))
    throw new Problem('forbidden', 'You have decided this refund, so you cannot act for its customer');
}

export function noteProxy({ actor, state: { review } }: LockedRefund, { type }: Command): void {
  const speaksForCustomer = actor.startsWith('staff:') && CUSTOMERS_WORD.includes(type);
  if (speaksForCustomer && !review.proxies.includes(actor)) review.proxies.push(actor);
}
