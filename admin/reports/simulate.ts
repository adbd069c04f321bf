import { setImmediate as letOthersRun } from 'node:timers/promises';
import { z } from 'zod';
import type { History } from '../../domain/history.ts';
import type { OrderLine } from '../../domain/order.ts';
import { Problem } from '../../domain/problem.ts';
import type { Terms } from '../../domain/quote.ts';
import { Quoted } from '../../domain/refund-state.ts';
import { daysOfHistory, pastCaseOf } from '../../policies/by-customer.ts';
import { DAY_MS, entry, type Policy } from '../../policies/policy.ts';
import { PastFacts, type PastRequest, type Replayed, replayOrder } from '../../policies/replay.ts';
import type { Database } from '../../store/database.ts';
import {
  countOpened,
  customerAsOf,
  inputsBeginningWith,
  openedAfter,
  type StoredInput,
} from '../../store/quote-inputs.ts';
import type { Span } from '../../store/reports-payouts.ts';
import { fromStored } from '../../store/stored.ts';
import type { SimulatedCase, SimulatedQuote, Simulation, SimulationProgress } from '../../store/views/simulation.ts';
import { Differences } from './comparison.ts';

const BATCH = 200;
/** The longest that a request to this process waits for the simulation. */
const SLICE_MS = 2;

export interface Trial {
  inForce: Policy;
  proposed: Policy;
  /** Of opening. */
  span: Partial<Span>;
  onProgress?: (progress: SimulationProgress) => void;
  signal?: AbortSignal;
}

function shown({ outcome, total, reasons, kind, returnFreight, coupons, due }: Terms): SimulatedQuote {
  const nothing = { total: 0, returnFreight: null, coupons: [], due: 0 };
  return { outcome, reasons, kind, ...(outcome === 'refused' ? nothing : { total, returnFreight, coupons, due }) };
}

/** A case is counted under one category, so that the categories add up. */
function categoryFor({ inForce, proposed }: Trial, { input }: PastRequest, { before, after }: Replayed): string {
  const amountIn = (terms: Terms, { id }: OrderLine): number | undefined =>
    terms.lines.find(({ lineId }) => lineId === id)?.amount;
  const { order, request } = input;
  const asked = order.lines.filter(({ id }) => request.lines?.some(({ lineId }) => lineId === id) ?? true);
  const changing = asked.filter((line) => amountIn(before, line) !== amountIn(after, line));
  const quoted = asked.filter((line) => amountIn(after, line) !== undefined);
  const lines = [changing, quoted].find(({ length }) => length > 0) ?? asked;
  const [{ category } = { category: '' }] = lines.toSorted(
    (a, b) => b.unitPrice * b.quantity - a.unitPrice * a.quantity,
  );
  return (entry(proposed.categories, category) ?? entry(inForce.categories, category)) ? category : 'general';
}

/** Rules by customer may look further back than those of the request's own day did, if it had any. */
async function historyFor(
  db: Database,
  { inForce, proposed }: Trial,
  { refundId, input }: PastRequest,
): Promise<History | undefined> {
  const days = Math.max(daysOfHistory(inForce), daysOfHistory(proposed));
  if (days === 0) return input.history;
  const back = (by: number): Date => new Date(input.now.getTime() - by * DAY_MS);
  const found = await customerAsOf(db, refundId, {
    cases: back(days),
    orders: back((proposed.frequentReturner ?? inForce.frequentReturner)?.days ?? 0),
  });
  const { cases = [], ordersPlaced = found.ordersPlaced } = input.history ?? {};
  const more = found.cases
    .map(({ quoted, createdAt }) => pastCaseOf(inForce, fromStored(Quoted, quoted), createdAt))
    .filter(({ at, orderId }) => !cases.some((known) => known.at === at && known.orderId === orderId));
  return { cases: [...cases, ...more], ordersPlaced };
}

/** Undefined for an input that today's rules cannot read. */
async function tryCase(
  db: Database,
  trial: Trial,
  replay: (request: PastRequest) => Replayed,
  stored: StoredInput,
): Promise<SimulatedCase | undefined> {
  const { refundId, orderId, status, askedAt } = stored;
  try {
    const input = { ...fromStored(PastFacts, stored.input), now: askedAt } as PastRequest['input'];
    const request = { ...stored, input };
    input.history = await historyFor(db, trial, request);
    const replayed = replay(request);
    return {
      refundId,
      orderId,
      status,
      askedAt: askedAt.toISOString(),
      category: categoryFor(trial, request, replayed),
      reason: input.request.reason,
      currency: input.order.currency,
      before: shown(replayed.before),
      after: shown(replayed.after),
      unsure: replayed.unsure,
    };
  } catch (error) {
    if (error instanceof z.ZodError || error instanceof Problem) return undefined;
    throw error;
  }
}

/** Quotes past requests under two policies. It only reads, a batch at a time and in no transaction. */
export async function simulate(db: Database, trial: Trial): Promise<Simulation> {
  const { inForce, proposed, onProgress, signal } = trial;
  // Refunds go on meanwhile, and those opened from here on are left out.
  const now = new Date(Date.now() + 1);
  const span = { ...trial.span, before: trial.span.before && trial.span.before < now ? trial.span.before : now };
  const total = await countOpened(db, span);
  const differences = new Differences();
  let done = 0;
  let refunds = await openedAfter(db, span, undefined, BATCH);
  while (refunds.length > 0) {
    signal?.throwIfAborted();
    differences.skipped += refunds.filter(({ orderId }) => orderId === null).length;
    const inputs = await inputsBeginningWith(db, span, refunds);
    let replay = replayOrder(inForce, proposed);
    let sliceEnd = performance.now() + SLICE_MS;
    for (const [index, stored] of inputs.entries()) {
      if (stored.orderId !== inputs[index - 1]?.orderId) replay = replayOrder(inForce, proposed);
      const simulated = await tryCase(db, trial, replay, stored);
      if (simulated) differences.add(simulated);
      else differences.skipped += 1;
      if (performance.now() < sliceEnd) continue;
      await letOthersRun();
      sliceEnd = performance.now() + SLICE_MS;
    }
    done += refunds.length;
    onProgress?.({ done, total: Math.max(done, total) });
    refunds = await openedAfter(db, span, refunds.at(-1)?.id, BATCH);
  }
  return differences.result(inForce, proposed);
}
