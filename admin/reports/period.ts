import { DateTime } from 'luxon';
import { Problem } from '../../domain/problem.ts';
import type { Span } from '../../store/reports-payouts.ts';
import type { Period } from '../../store/views/reports.ts';

const DEFAULT_DAYS = 30;
const MAX_DAYS = 366;

export function dayOf(at: Date, zone: string): string {
  return DateTime.fromJSDate(at, { zone }).toFormat('yyyy-MM-dd');
}

export function dayAfter(day: string, days: number): string {
  return DateTime.fromISO(day, { zone: 'utc' }).plus({ days }).toFormat('yyyy-MM-dd');
}

/** Where the clocks go back to midnight, a day begins at the first of its two. */
export function startOf(day: string, zone: string): Date {
  return new Date(Math.min(...DateTime.fromISO(day, { zone }).getPossibleOffsets().map(Number)));
}

/** An end that is left out stays open. */
export function spanOf({ from, to }: Period, zone: string): Partial<Span> {
  if (from && to && from > to) throw new Problem('invalid_request', `from: must not be after ${to}`);
  return { since: from ? startOf(from, zone) : undefined, before: to ? startOf(dayAfter(to, 1), zone) : undefined };
}

/** A period of the overview: by default the last 30 days, and at most a year. */
export function boundedPeriod(period: Period, zone: string): Required<Period> & { length: number; span: Span } {
  const { to = dayOf(new Date(), zone) } = period;
  const { from = dayAfter(to, 1 - DEFAULT_DAYS) } = period;
  const length = DateTime.fromISO(to, { zone: 'utc' }).diff(DateTime.fromISO(from, { zone: 'utc' }), 'days').days + 1;
  if (length < 1 || length > MAX_DAYS)
    throw new Problem('invalid_request', `from: the period must be 1 to ${MAX_DAYS} days, ending on ${to}`);
  return { from, to, length, span: { since: startOf(from, zone), before: startOf(dayAfter(to, 1), zone) } };
}
