import { isDeepStrictEqual } from 'node:util';
import type { Reason } from '../../domain/request.ts';
import { categoryOf, type Policy } from '../../policies/policy.ts';
import type {
  Comparison,
  SimulatedCase,
  SimulatedQuote,
  SimulatedTotals,
  Simulation,
} from '../../store/views/simulation.ts';

/** The lists are bounded, so that memory does not grow with the shop's past. The counts and sums are whole. */
const MOST_CHANGED = 5000;
const AT_LEAST_IN_A_GROUP = 20;
const MOST_UNSURE = 200;

const COUNTED_AS = { auto: 'automatic', review: 'reviews', refused: 'refusals' } as const;

function empty(): Comparison {
  const side = (): SimulatedTotals => ({ money: [], automatic: 0, reviews: 0, refusals: 0 });
  return { cases: 0, changedCount: 0, unsureCount: 0, before: side(), after: side() };
}

function addQuote(totals: SimulatedTotals, currency: string, { outcome, total }: SimulatedQuote): void {
  const money = totals.money.find((row) => row.currency === currency) ?? { currency, total: 0, inReview: 0 };
  if (!totals.money.includes(money)) totals.money.push(money);
  money.total += total;
  if (outcome === 'review') money.inReview += total;
  totals[COUNTED_AS[outcome]] += 1;
}

function groupOf<Key>(groups: Map<Key, Comparison>, key: Key): Comparison {
  const group = groups.get(key) ?? empty();
  groups.set(key, group);
  return group;
}

function mostChangedFirst<Row extends Comparison>(rows: Row[]): Row[] {
  return rows.sort((a, b) => b.changedCount - a.changedCount || b.cases - a.cases);
}

/** Adds cases up as they are quoted again. */
export class Differences {
  skipped = 0;
  private readonly whole = empty();
  private readonly categories = new Map<string, Comparison>();
  private readonly reasons = new Map<Reason, Comparison>();
  private readonly changed: SimulatedCase[] = [];
  private readonly unsure: SimulatedCase[] = [];

  add(one: SimulatedCase): void {
    // Other grounds for the same answer change nothing for the customer or the supervisor's queue.
    const differs = !isDeepStrictEqual({ ...one.before, reasons: [] }, { ...one.after, reasons: [] });
    const groups = [groupOf(this.categories, one.category), groupOf(this.reasons, one.reason)];
    const hasRoom =
      this.changed.length < MOST_CHANGED || groups.some((group) => group.changedCount < AT_LEAST_IN_A_GROUP);
    if (differs && hasRoom) this.changed.push(one);
    if (one.unsure && this.unsure.length < MOST_UNSURE) this.unsure.push(one);
    for (const group of [this.whole, ...groups]) {
      group.cases += 1;
      group.changedCount += Number(differs);
      group.unsureCount += Number(one.unsure);
      addQuote(group.before, one.currency, one.before);
      addQuote(group.after, one.currency, one.after);
    }
  }

  result(inForce: Policy, proposed: Policy): Simulation {
    const named = { ...proposed, categories: { ...inForce.categories, ...proposed.categories } };
    const byCategory = [...this.categories].map(([category, group]) => ({
      category,
      name: categoryOf(named, { category }).name,
      ...group,
    }));
    const inTime = (cases: SimulatedCase[]): SimulatedCase[] =>
      cases.sort((a, b) => Date.parse(a.askedAt) - Date.parse(b.askedAt));
    return {
      ...this.whole,
      skipped: this.skipped,
      changed: inTime(this.changed),
      unsure: inTime(this.unsure),
      byCategory: mostChangedFirst(byCategory),
      byReason: mostChangedFirst([...this.reasons].map(([reason, group]) => ({ reason, ...group }))),
    };
  }
}
