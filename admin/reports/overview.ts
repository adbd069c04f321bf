import type { Desk } from '../../cases/desk.ts';
import type { Page, PageRequest } from '../../store/database.ts';
import { casesBehind, refundCounts, risingFaults, timeToDecision, timeToPayout } from '../../store/reports.ts';
import { chatFigures } from '../../store/reports-chats.ts';
import { type Breakdown, productsIn, type TallyRow, talliesIn } from '../../store/reports-payouts.ts';
import type { RefundSummary } from '../../store/views/queues.ts';
import { type CaseSearch, CurrencyFigures, type Overview, type Period, type Tally } from '../../store/views/reports.ts';
import { journalOf } from './payouts.ts';
import { boundedPeriod, dayAfter, startOf } from './period.ts';

const TOP_PRODUCTS = 20;
const TOP = 10;

const NOTHING: Tally = { refunds: 0, amount: 0, cash: 0, inPoints: 0, inCredit: 0, tax: 0 };

function figuresIn(
  currency: string,
  days: readonly { day: string }[],
  tallies: readonly TallyRow[],
  products: readonly { currency: string }[],
): CurrencyFigures {
  const own = tallies.filter((row) => row.currency === currency);
  const rowsBy = (field: Breakdown): TallyRow[] =>
    own.filter(({ by, value }) => by === field && value !== null).map((row) => ({ ...row, [field]: row.value }));
  const daily = new Map(rowsBy('day').map((row) => [row.value, row]));
  return CurrencyFigures.parse({
    ...(own.find(({ by }) => by === null) ?? NOTHING),
    currency,
    byDay: days.map(({ day }) => daily.get(day) ?? { day, ...NOTHING }),
    byReason: rowsBy('reason'),
    byRemedy: rowsBy('remedy'),
    byMethod: rowsBy('method'),
    byPurpose: rowsBy('purpose'),
    byProduct: products.filter((row) => row.currency === currency),
  });
}

export async function overviewOf({ db, policy }: Pick<Desk, 'db' | 'policy'>, period: Period): Promise<Overview> {
  const { timeZone, currency: home } = policy.shop;
  const { from, to, length, span } = boundedPeriod(period, timeZone);
  const days = Array.from({ length }, (_, index) => dayAfter(from, index)).map((day) => ({
    day,
    since: startOf(day, timeZone),
  }));

  // One snapshot, so that the figures add up, and one connection, so that a long report leaves the rest to refunds.
  return db
    .transaction()
    .setIsolationLevel('repeatable read')
    .execute(async (tx) => {
      const journal = await journalOf(tx, span, timeZone);
      const tallies = await talliesIn(tx, journal, days);
      const products = await productsIn(tx, journal, TOP_PRODUCTS);
      const currencies = new Set([home, ...tallies.map((row) => row.currency).sort()]);
      const counts = await refundCounts(tx, span);
      return {
        from,
        to,
        timeZone,
        ...counts,
        shareHandledAlone: counts.completed > 0 ? counts.handledAlone / counts.completed : null,
        timeToDecision: await timeToDecision(tx, span),
        timeToPayout: await timeToPayout(tx, span),
        currencies: [...currencies].map((currency) => figuresIn(currency, days, tallies, products)),
        chats: await chatFigures(tx, span, TOP),
        risingFaults: await risingFaults(tx, span, startOf(dayAfter(from, -length), timeZone), TOP),
      };
    });
}

/** The refunds that one figure of the overview counts. */
export async function casesOf(
  { db, policy: { shop } }: Desk,
  { from, to, ...search }: CaseSearch & PageRequest,
): Promise<Page<RefundSummary>> {
  const { span } = boundedPeriod({ from, to }, shop.timeZone);
  return casesBehind(db, await journalOf(db, span, shop.timeZone), search);
}
