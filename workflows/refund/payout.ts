import type { Progress } from '../../domain/progress.ts';
import { failureOf, outside, records, sms, twice } from '../runtime/calls.ts';
import { onFreshOrder } from './lookup.ts';
import type { Run } from './run.ts';

/** A check moves nothing, so one that fails calls nobody: the slow timer brings the next. */
async function check(payoutId: string): Promise<void> {
  try {
    await outside(`Ask the gateway about ${payoutId}`).checkPayout(payoutId);
  } catch (error) {
    if (failureOf(error).source !== 'provider') throw error;
  }
}

/** One payout after another, so that a gateway that is down gets two calls and no more. */
async function sendAndSettle({ refundId, step, payouts }: Progress): Promise<Progress> {
  let settled: Progress | undefined;
  for (const { id, action } of payouts) {
    const thenSettle = id === payouts.at(-1)?.id ? refundId : undefined;
    if (action === 'check') await check(id);
    else settled = await twice('payout_failed', outside(`Pay out ${id}`).sendPayout(id, thenSettle));
  }
  return settled ?? records('Settle the payouts').settlePayouts(refundId, step);
}

/** The door permits each payout on the order as it is now; only then is it sent, and watched until it is paid. */
export async function payOut(run: Run): Promise<void> {
  while (run.isAt('payout')) {
    if (run.step === 'reread_order')
      await run.advance(onFreshOrder(run.id, 'Read the order again before paying', 'checkOrder'));
    else if (run.step) await run.advance(sendAndSettle(run.progress));
    else await run.wait();
  }
}

/** An SMS that fails twice is noted in the thread, and the refund goes on. */
async function text({ refundId, noticeId = '' }: Progress): Promise<Progress> {
  try {
    return await sms('Text the customer').sendSms(refundId, noticeId);
  } catch (error) {
    const { source, code } = failureOf(error);
    if (source === 'database') throw error;
    return records('The SMS failed: tell the customer in the thread').giveUpSms(refundId, noticeId, code);
  }
}

export async function tellTheCustomer(run: Run): Promise<void> {
  while (run.isAt('notice')) await run.advance(text(run.progress));
}
