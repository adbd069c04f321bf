import { CancellationScope } from '@temporalio/workflow';
import { openInbox } from '../runtime/inbox.ts';
import { approvalGate } from './approval.ts';
import { callAPerson, waitForAPerson } from './attention.ts';
import { lookUpAndQuote, understand, waitForEvidence, waitForYes } from './intake.ts';
import { payOut, tellTheCustomer } from './payout.ts';
import { holdTheReplacement, sendTheReplacement, waitForTheBalance } from './replacement.ts';
import { getTheGoodsBack, stopWhatHasNotShipped } from './returns.ts';
import { type Outcome, Run } from './run.ts';

/**
 * One refund, compensation, exchange or reship, from the customer's first words to the last SMS. `input` is the body of `POST /v1/refunds`, or
 * `{refundId}` for a refund that has its row.
 *
 * The row says where the refund stands, and each stage works and waits for as long as that is its own. So a stage that
 * is not due is passed over, a counter-offer or a changed order goes round again, and a run that was reset, or started
 * in place of a dead one, carries on from the row.
 */
export function refund(input: unknown): Promise<Outcome> {
  const inbox = openInbox();
  // A cancellation is heard only at the next wait: a payout that has begun is seen through to its record.
  return CancellationScope.nonCancellable(async () => {
    const run = await Run.takeUp(input, inbox);
    while (await run.carriesOn()) {
      try {
        await understand(run);
        await lookUpAndQuote(run);
        await waitForYes(run);
        await holdTheReplacement(run);
        await waitForEvidence(run);
        await approvalGate(run); // Until the signal `decision`. It reminds, then escalates; silence never decides.
        await waitForTheBalance(run);
        await stopWhatHasNotShipped(run);
        await getTheGoodsBack(run);
        await payOut(run); // Through the one door for money, on the order as it is now.
        await sendTheReplacement(run);
        await tellTheCustomer(run);
        await waitForAPerson(run);
      } catch (failure) {
        // Two failures, then a person: each outside call has two attempts, and one that used them up lands here.
        await callAPerson(run, failure);
      }
    }
    return run.finish();
  });
}
