import type { Desk } from '../cases/desk.ts';
import { useLookup } from '../cases/intake/lookup.ts';
import { checkPayout, sendPayout } from '../cases/ledger/payouts.ts';
import { settle } from '../cases/ledger/settle.ts';
import { ON_FRESH_ORDER } from '../cases/reread.ts';
import { finishStep } from '../cases/work.ts';
import type { Progress } from '../domain/progress.ts';
import type { Step } from '../domain/status.ts';
import { reporting, type Work } from './progress.ts';

export type Payouts = {
  /** The door, once the carrier has been asked too. Recorded histories hold it under this name. */
  checkOrder: Work;
  /** The last of a refund's payouts is given its id as `thenSettle`, which saves a step. */
  sendPayout(payoutId: string, thenSettle?: string): Promise<Progress | undefined>;
  checkPayout(payoutId: string): Promise<void>;
  settlePayouts: Work<[step?: Step]>;
};

export function payouts(desk: Desk): Payouts {
  const settlePayouts = reporting(desk, (id, step?: Step) => finishStep(desk, id, step ?? 'pay', settle));
  return {
    checkOrder: reporting(desk, (id) => useLookup(desk, id, 'reread_order', ON_FRESH_ORDER.reread_order)),
    async sendPayout(payoutId, thenSettle) {
      await sendPayout(desk, payoutId);
      return thenSettle ? settlePayouts(thenSettle) : undefined;
    },
    checkPayout: (payoutId) => checkPayout(desk, payoutId),
    settlePayouts,
  };
}
