import { proxyActivities, proxyLocalActivities, sleep } from '@temporalio/workflow';
import type { OrderChangeCalls } from '../activities/order-changes.ts';
import { failureOf, TWO_ATTEMPTS, UNTIL_RECORDED } from './runtime/calls.ts';

/** An address change, a hold or an interception. The address stays in the row, out of the history. */
export async function orderChange(changeId: string): Promise<void> {
  const shop = proxyActivities<OrderChangeCalls>({ ...TWO_ATTEMPTS, summary: 'Ask the shop' });
  const records = proxyLocalActivities<OrderChangeCalls>({ ...UNTIL_RECORDED, summary: 'Give staff the task' });
  for (;;) {
    try {
      return await shop.askShopToChange(changeId);
    } catch (error) {
      const { source, code } = failureOf(error);
      if (source !== 'database') return records.giveUpChange(changeId, code);
      await sleep('10s', { summary: 'The database is unavailable' });
    }
  }
}
