import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { sumBy } from '../../domain/money.ts';
import { loadPolicy } from '../../policies/load.ts';
import { QuoteSeries, quoteSeries } from '../../policies/quote-series.ts';

const policy = loadPolicy();
const cases = ['quotes', 'remedies']
  .flatMap((name) =>
    readFileSync(new URL(`../fixtures/${name}.jsonl`, import.meta.url), 'utf8')
      .trim()
      .split('\n'),
  )
  .map((line) => JSON.parse(line));

const sorted = (quote) => (quote.reasons ? { ...quote, reasons: quote.reasons.toSorted() } : quote);

test.each(cases)('$name', (worked) => {
  const quotes = quoteSeries(policy, QuoteSeries.parse(worked));
  expect(quotes.map(sorted)).toMatchObject(worked.expect.map(sorted));
  if (worked.expectSum) expect(sumBy(quotes, (quote) => quote.total)).toBe(worked.expectSum);
});
