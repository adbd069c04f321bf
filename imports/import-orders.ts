import { randomUUID } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import type { Order } from '../domain/order.ts';
import type { ActorName } from '../domain/staff.ts';
import { appendAudit } from '../store/audit.ts';
import type { Database } from '../store/database.ts';
import {
  addNewOrders,
  beginPublishing,
  discardStaged,
  overwriteOrders,
  publishCustomers,
  revisionsIn,
  type StagedRange,
  stageOrders,
} from '../store/imports.ts';
import { publishBuyers } from '../store/order-buyers.ts';
import { ownersOf } from '../store/orders.ts';
import type { ImportedOrder } from './assemble.ts';
import { isGuest } from './layouts/entries.ts';
import { Findings, ImportRefused } from './problems.ts';
import { type ImportRequest, readOrders } from './read.ts';
import { revise } from './revise.ts';
import type { ImportSummary } from './summary.ts';

/** As the database would give it back, without the fields that are undefined. */
function asStored(order: Order): unknown {
  return JSON.parse(JSON.stringify(order));
}

/** Whoever has an order can have it refunded, so that is said before the import as well as by it. */
async function warnOfNewOwners(db: Database, batch: readonly ImportedOrder[], findings: Findings): Promise<void> {
  const orders = batch.map(({ order }) => order).filter((order) => !isGuest(order));
  const owners = await ownersOf(
    db,
    orders.map(({ id }) => id),
  );
  for (const { id, customerId } of orders) {
    const owner = owners.get(id) ?? customerId;
    if (owner !== customerId && !isGuest({ id, customerId: owner }))
      findings.warn({ orderId: id, cause: `belongs to customer ${owner}, and the export gives it to ${customerId}` });
  }
}

async function publish(
  tx: Database,
  importId: string,
  batches: readonly StagedRange[],
  request: ImportRequest,
  findings: Findings,
): Promise<Omit<ImportSummary, 'warnings' | 'warningCount'>> {
  const orders = batches.at(-1)?.to ?? 0;
  if ((await beginPublishing(tx, importId)) !== orders) {
    throw new ImportRefused([
      { cause: 'the database lost the staged orders, as it does when it crashes; import again' },
    ]);
  }
  let [added, updated] = [0, 0];
  for (const batch of batches) {
    request.signal?.throwIfAborted();
    const fresh = await addNewOrders(tx, batch);
    const changed = (await revisionsIn(tx, batch)).flatMap((revision) => {
      // A new order can have refunds already, made while it was read from the shop's own system.
      const stored = fresh.has(revision.stored.id) ? withoutRefunds(revision.stored) : revision.stored;
      const { order, kept } = revise({ ...revision, stored });
      if (kept) findings.warn({ orderId: order.id, cause: kept });
      return isDeepStrictEqual(asStored(order), revision.stored) ? [] : [order];
    });
    await overwriteOrders(tx, changed);
    added += fresh.size;
    updated += changed.filter((order) => !fresh.has(order.id)).length;
    request.onProgress?.({ phase: 'publishing', done: batch.to, total: orders });
  }
  await publishBuyers(tx, importId);
  const customers = await publishCustomers(tx, importId);
  return { orders, added, updated, unchanged: orders - added - updated, customers };
}

function withoutRefunds(order: Order): Order {
  return { ...order, payments: order.payments.map((payment) => ({ ...payment, refundedElsewhere: undefined })) };
}

/** Stores every order in the files, or throws `ImportRefused` and stores none. */
export async function importOrders(db: Database, request: ImportRequest, actor: ActorName): Promise<ImportSummary> {
  const importId = randomUUID();
  const findings = new Findings();
  const batches: StagedRange[] = [];
  try {
    for await (const batch of readOrders(request, findings)) {
      const from = batches.at(-1)?.to ?? 0;
      await warnOfNewOwners(db, batch, findings);
      await stageOrders(db, importId, from, batch);
      batches.push({ importId, from, to: from + batch.length });
    }
    const counts = await db.transaction().execute(async (tx) => {
      const counts = await publish(tx, importId, batches, request, findings);
      if (counts.added + counts.updated + counts.customers > 0) {
        await appendAudit(tx, [{ refundId: null, actor, event: 'orders_imported', data: counts }]);
      }
      return counts;
    });
    return { ...counts, warnings: findings.warnings, warningCount: findings.warningCount };
  } finally {
    // Failing to tidy up must not hide how the import ended; a later import clears what is left.
    await discardStaged(db, importId).catch(() => undefined);
  }
}

/** Reads and checks the files as an import would, and stores nothing. */
export async function checkOrders(db: Database, request: ImportRequest): Promise<ImportSummary> {
  const findings = new Findings();
  let orders = 0;
  for await (const batch of readOrders(request, findings)) {
    await warnOfNewOwners(db, batch, findings);
    orders += batch.length;
  }
  const { warnings, warningCount } = findings;
  return { orders, added: 0, updated: 0, unchanged: 0, customers: 0, warnings, warningCount };
}
