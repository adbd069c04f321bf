import { DateTime } from 'luxon';
import type { Desk } from '../../cases/desk.ts';
import type { Locale } from '../../domain/fields.ts';
import { toDecimal } from '../../domain/money.ts';
import { type Database, type Page, type PageRequest, pageOf } from '../../store/database.ts';
import { type EntryRow, type Journal, listEntries, reversalsIn, type Span } from '../../store/reports-payouts.ts';
import type { PayoutEntry, PayoutSearch, Tender } from '../../store/views/reports.ts';
import { asCsv, asText, BATCH, localTime } from './csv.ts';
import { dayOf, spanOf } from './period.ts';

/**
 * A day that has ended never changes, so a payment that fails later stays in it and is reversed on the day of the
 * failure. One that fails on its own day was never paid.
 */
export async function journalOf(db: Database, span: Partial<Span>, zone: string): Promise<Journal> {
  const cancelled = (await reversalsIn(db, span))
    .filter(({ paidAt, failedAt }) => dayOf(paidAt, zone) === dayOf(failedAt, zone))
    .flatMap(({ paid, failed }) => [paid, failed]);
  return { ...span, cancelled };
}

/** Checks the period at once, and returns the way to read its pages. */
export async function payoutPages(
  { db, policy: { shop } }: Pick<Desk, 'db' | 'policy'>,
  { from, to, ...filter }: PayoutSearch,
): Promise<(page: PageRequest) => Promise<Page<PayoutEntry>>> {
  const journal = await journalOf(db, spanOf({ from, to }, shop.timeZone), shop.timeZone);
  const toEntry = ({ seq, at, ...row }: EntryRow): PayoutEntry => ({
    ...row,
    id: String(seq),
    paidAt: at.toISOString(),
    day: dayOf(at, shop.timeZone),
  });
  return async (page) => pageOf(await listEntries(db, journal, { ...filter, ...page }), page.limit, toEntry);
}

type Words = readonly [zh: string, en: string];

const HEADINGS = {
  paidAt: ['支付时间', 'Paid'],
  refundId: ['退款单号', 'Refund'],
  orderId: ['订单号', 'Order'],
  purpose: ['用途', 'Purpose'],
  method: ['退回方式', 'Method'],
  currency: ['币种', 'Currency'],
  amount: ['金额', 'Amount'],
  cash: ['其中现金', 'In cash'],
  inPoints: ['其中积分', 'In points'],
  inCredit: ['其中余额', 'In store credit'],
  tax: ['所含税额', 'Tax included'],
  provider: ['支付通道', 'Paid through'],
  reference: ['流水号', 'Reference'],
  approvedBy: ['审批人', 'Approved by'],
  payoutId: ['支出编号', 'Payout'],
  reversal: ['冲正', 'Reversal'],
} as const satisfies Record<string, Words>;

const WORDS: Readonly<Record<PayoutEntry['purpose' | 'method'] | 'staff' | 'true' | 'false', Words>> = {
  refund: ['退款', 'Refund'],
  shipping: ['补退运费', 'Shipping'],
  freight: ['退货运费', 'Return postage'],
  credit: ['余额补偿', 'Goodwill credit'],
  balance: ['退还差价', 'Exchange balance'],
  coupon: ['优惠券', 'Coupon'],
  wechat: ['微信支付', 'WeChat Pay'],
  alipay: ['支付宝', 'Alipay'],
  stripe: ['Stripe', 'Stripe'],
  shopify: ['Shopify', 'Shopify'],
  points: ['积分', 'Points'],
  store_credit: ['账户余额', 'Store credit'],
  manual: ['线下转账', 'Transfer'],
  staff: ['人工', 'By hand'],
  true: ['是', 'Yes'],
  false: ['', ''],
};

function rowOf(entry: PayoutEntry, zone: string, locale?: Locale): Record<keyof typeof HEADINGS, unknown> {
  const { amount, currency, provider, paidAt } = entry;
  const word = (code: keyof typeof WORDS): string => (locale ? WORDS[code][locale === 'zh' ? 0 : 1] : code);
  const inTender = (tender: Tender): string => toDecimal(entry.tender === tender ? amount : 0, currency);
  return {
    paidAt: locale ? localTime(paidAt, zone) : DateTime.fromISO(paidAt, { zone }).toISO(),
    refundId: asText(entry.refundId),
    orderId: asText(entry.orderId),
    purpose: word(entry.purpose),
    method: word(entry.method),
    currency,
    amount: toDecimal(amount, currency),
    cash: inTender('cash'),
    inPoints: inTender('points'),
    inCredit: inTender('credit'),
    tax: toDecimal(entry.tax, currency),
    provider: provider === 'staff' ? word(provider) : provider,
    reference: asText(entry.reference),
    approvedBy: asText(entry.approvedBy),
    payoutId: asText(entry.payoutId),
    reversal: word(`${entry.reversal}`),
  };
}

/** With a locale it is in words, for a person. Without one it has the API's names and codes, for a program. */
export async function payoutsAsCsv(desk: Desk, search: PayoutSearch, locale?: Locale): Promise<AsyncGenerator<string>> {
  const read = await payoutPages(desk, search);
  const columns = Object.entries(HEADINGS).map(([key, [zh, en]]) => ({
    key,
    header: locale ? { zh, en }[locale] : key,
  }));
  return asCsv(columns, async (cursor) => {
    const { items, nextCursor } = await read({ limit: BATCH, cursor });
    return { items: items.map((entry) => rowOf(entry, desk.policy.shop.timeZone, locale)), nextCursor };
  });
}
