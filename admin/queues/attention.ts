import type { Desk } from '../../cases/desk.ts';
import { post } from '../../cases/runs/submit.ts';
import { ANSWER_WITHIN_MS, waitFor } from '../../cases/runs/waiting.ts';
import { Problem } from '../../domain/problem.ts';
import type { ActorName } from '../../domain/staff.ts';
import type { AttentionCause } from '../../domain/status.ts';
import { appendAudit } from '../../store/audit.ts';
import { attentionGroups, refundsToRetry, retriesOf } from '../../store/queues.ts';
import type { AttentionGroup, RetryOutcome } from '../../store/views/queues.ts';

export const MAX_RETRIES = 200;
const AT_ONCE = 10;

/** These wait for someone to record what they did; a retry would only ask again. */
const BY_HAND: readonly AttentionCause[] = ['manual_payout', 'stop_unconfirmed'];

export async function needingAttention({ db }: Desk): Promise<AttentionGroup[]> {
  return (await attentionGroups(db, 50)).map((group) => ({ ...group, retryable: !BY_HAND.includes(group.cause) }));
}

export async function retryAll(
  desk: Desk,
  { cause, limit }: { cause: AttentionCause; limit: number },
  actor: ActorName,
): Promise<RetryOutcome> {
  if (BY_HAND.includes(cause))
    throw new Problem('invalid_request', `cause: ${cause} waits for a person to record the outcome, not for a retry`);
  const deadline = Date.now() + ANSWER_WITHIN_MS;
  const { refunds, total } = await refundsToRetry(desk.db, cause, limit);
  let retried = 0;
  while (retried < refunds.length && Date.now() < deadline) {
    const batch = refunds.slice(retried, retried + AT_ONCE);
    // Named by the version, so that two people who press the button together retry each refund once.
    await Promise.all(
      batch.map((refund) =>
        post(desk, refund, {
          command: { type: 'retry', body: {} },
          actor,
          commandId: `retry-${refund.id}-${refund.version}`,
        }),
      ),
    );
    retried += batch.length;
  }
  await appendAudit(desk.db, [{ refundId: null, actor, event: 'retried_all', data: { cause, retried } }]);
  const ids = refunds.slice(0, retried).map(({ id }) => id);
  await waitFor(
    desk,
    ids.at(-1) ?? '',
    deadline,
    async () => (await retriesOf(desk.db, ids)).working === 0 || undefined,
  );
  return { retried, ...(await retriesOf(desk.db, ids)), remaining: total - retried };
}
