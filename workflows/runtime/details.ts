import { setCurrentDetails, upsertSearchAttributes, workflowInfo } from '@temporalio/workflow';
import type { Progress, Stage } from '../../domain/progress.ts';
import { SEARCH_ATTRIBUTES } from '../definitions.ts';

/** Indented rather than fenced, so that nothing in an id or a rejected signal can end the block. */
function codeBlock(text: string): string {
  return text.replace(/^/gm, '    ');
}

/** A retry would only ask for these again. */
const NEXT: Readonly<Record<string, string>> = {
  manual_payout: 'pay by hand, and record it in the console or with `POST /v1/refunds/{id}/manual-payout`',
  stop_unconfirmed:
    'stop the shipment, and record the result in the console or with `POST /v1/refunds/{id}/stop-result`',
};

function describe(
  { status, orderId, quote, attention, held, paidInAdvance, ignored }: Progress,
  stage?: Stage,
): string {
  const sections = [`**Status:** ${status}`, ...(stage ? [`**Stage:** ${stage}`] : [])];
  if (quote)
    sections.push('**Quote** (amounts in minor units)', codeBlock(JSON.stringify({ orderId, ...quote }, null, 2)));
  if (quote && status === 'awaiting_approval') {
    const approval = { verdict: 'approve', supervisor: 'YOUR-STAFF-ID', quoteId: quote.id };
    sections.push('**To approve,** send the signal `decision` with:', codeBlock(JSON.stringify(approval, null, 2)));
  }
  if (status === 'awaiting_payment')
    sections.push('**Waiting** for the shop to report `due` as paid: `POST …/balance`.');
  if (status === 'awaiting_dispatch') sections.push('**Waiting** for the replacement to leave: `POST …/dispatch`.');
  if (paidInAdvance) sections.push('**Instant refund:** it was paid when the carrier collected the return.');
  if (held) sections.push('**Held:** the order has an open chargeback. The case goes on by itself when that ends.');
  if (attention) {
    sections.push(
      `**Needs attention:** see ticket ${attention.ticketId}, then ${NEXT[attention.cause] ?? 'send the signal `retry`'}.`,
      codeBlock([attention.cause, attention.code].join(' ')),
    );
  }
  if (ignored) sections.push('**The last signal was ignored:**', codeBlock(ignored));
  return sections.join('\n\n');
}

/** Shows where the refund stands in the Temporal Web UI, and makes it findable there. */
export function showInWebUi(progress: Progress, stage?: Stage): void {
  setCurrentDetails(describe(progress, stage));
  if (!progress.searchable) return;
  const { status, orderId, amount } = SEARCH_ATTRIBUTES;
  const shown = workflowInfo().typedSearchAttributes;
  const next = { orderId: progress.orderId ?? undefined, amount: progress.quote?.total };
  if (shown.get(status) === progress.status && shown.get(orderId) === next.orderId && shown.get(amount) === next.amount)
    return;
  upsertSearchAttributes([
    { key: status, value: progress.status },
    { key: orderId, value: next.orderId ?? null },
    { key: amount, value: next.amount ?? null },
  ]);
}
