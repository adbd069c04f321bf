import { orderChangeCalls } from '../activities/order-changes.ts';
import { reconcileCalls } from '../activities/reconcile.ts';
import { loadAlerts } from '../admin/connections/alert-phrases.ts';
import { deliverAlerts, deliverWebhooks, pruneOutbox } from '../admin/connections/outbox.ts';
import { deliverTicketNotices } from '../admin/connections/ticket-notices.ts';
import { diagnoseTickets } from '../admin/diagnosis/tickets.ts';
import { scheduleReconciliation } from '../admin/reconcile/runs.ts';
import type { Desk } from '../cases/desk.ts';
import { sweepOrderChanges } from '../cases/order-changes/request.ts';
import { TRACE_GAP_MS } from '../providers/logistics/kuaidi100-tracking.ts';
import { dropEndedTraces } from '../store/traces.ts';
import { repeat } from './chores.ts';
import type { WorkerPart } from './part.ts';

const SECOND_MS = 1000;
const MINUTE_MS = 60_000;

/** Tries until it has worked once, since Temporal may be unwell just as a worker starts. */
function scheduleOnce(desk: Desk, stop: AbortSignal): Promise<void> {
  const scheduled = new AbortController();
  stop.addEventListener('abort', () => scheduled.abort(), { once: true });
  return repeat(desk, 'scheduling of reconciliation', MINUTE_MS, scheduled.signal, async () => {
    await scheduleReconciliation(desk);
    scheduled.abort();
  });
}

export function connectionPart(desk: Desk): WorkerPart {
  const alerts = loadAlerts(desk.policyDirectory);
  return {
    activities: { ...reconcileCalls(desk, alerts), ...orderChangeCalls(desk) },
    chores: (stop) => [
      scheduleOnce(desk, stop),
      repeat(desk, 'sweep of order changes', 5 * SECOND_MS, stop, () => sweepOrderChanges(desk)),
      repeat(desk, 'diagnosis of tickets', SECOND_MS, stop, () => diagnoseTickets(desk)),
      repeat(desk, 'delivery of webhooks', SECOND_MS, stop, () => deliverWebhooks(desk, stop)),
      repeat(desk, 'delivery of alerts', SECOND_MS, stop, () => deliverAlerts(desk, alerts)),
      repeat(desk, 'delivery of ticket notices', 5 * SECOND_MS, stop, () => deliverTicketNotices(desk, stop)),
      repeat(desk, 'pruning of the outbox', MINUTE_MS, stop, () => pruneOutbox(desk)),
      repeat(desk, 'pruning of parcel traces', MINUTE_MS, stop, () => dropEndedTraces(desk.db, TRACE_GAP_MS)),
    ],
  };
}
