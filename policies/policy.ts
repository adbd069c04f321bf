import { IANAZone } from 'luxon';
import { z } from 'zod';
import { TWO_UNIT_CURRENCIES } from '../domain/currency.ts';
import { Locale, text } from '../domain/fields.ts';
import { Amount, Currency } from '../domain/money.ts';
import { Contact } from '../domain/parcel.ts';
import { RefundKind } from '../domain/quote.ts';
import { COMPENSATION_REASONS, Condition, Fault, Reason } from '../domain/request.ts';

const UNIT_MS: Readonly<Record<string, number>> = { ms: 1, s: 1000, m: 60_000, h: 3_600_000, d: 86_400_000 };
const DURATION = /^([1-9]\d{0,5})(ms|s|m|h|d)$/;
const DURATION_HINT = 'expected a duration such as 90s, 24h or 7d';
const LEGAL_DAYS = 7;

/** Where a customer may withdraw from a distance sale: the EU, the rest of the EEA, and the UK. */
const WITHDRAWAL_LAW = new Set(
  'EU AT BE BG CY CZ DE DK EE ES FI FR GR HR HU IE IT LT LU LV MT NL PL PT RO SE SI SK IS LI NO UK GB'.split(' '),
);
export const WITHDRAWAL_DAYS = 14;

export function grantsWithdrawal({ jurisdiction }: { jurisdiction: string }): boolean {
  return WITHDRAWAL_LAW.has(jurisdiction);
}

export const DAY_MS = 86_400_000;

export function toMs(duration: string): number {
  const [, count, unit = ''] = DURATION.exec(duration) ?? [];
  return Number(count) * (UNIT_MS[unit] ?? Number.NaN);
}

const Duration = z
  .string(DURATION_HINT)
  .regex(DURATION, DURATION_HINT)
  .refine((duration) => !(toMs(duration) > 3650 * DAY_MS), 'must be at most 3650d');

const Bilingual = z.strictObject({ zh: text(300), en: text(300) });
const PerCurrency = z.record(Currency, Amount);

const Category = z.strictObject({
  name: Bilingual,
  excluded: z.enum(['never', 'unless_unopened', 'always']).default('never'),
  windowDays: z.int().min(0).max(3650),
  accepted: z.array(Condition),
  physical: z.boolean().default(true),
  serialPhoto: z.boolean().default(false),
  review: z.enum(['custom_item', 'unverified_licence']).optional(),
  note: Bilingual.optional(),
  keepGoodsUpTo: PerCurrency.optional(),
  exemption: z.enum(['custom', 'perishable', 'digital', 'periodical']).optional(),
});
export type Category = z.infer<typeof Category>;

const ReasonRule = z.strictObject({ fault: Fault, photo: z.boolean().default(false) });
const NobodysFault = ReasonRule.extend({
  fault: z.literal('customer', 'this reason is never a merchant fault').default('customer'),
});

function each<K extends string, S>(keys: readonly K[], schema: S): Record<K, S> {
  return Object.fromEntries(keys.map((key) => [key, schema])) as Record<K, S>;
}

const Compensation = z.strictObject({
  allowance: PerCurrency,
  lateDelivery: PerCurrency.default({}),
  customerCap: z.strictObject({ days: z.int().min(1).max(36_500), allowance: PerCurrency, keepGoods: PerCurrency }),
});

const Days = z.int().min(1).max(3650);
const Labels = z.array(text(64)).default([]);

const ByCustomer = z
  .strictObject({
    instantRefund: z
      .strictObject({
        tiers: Labels,
        tags: Labels,
        exceptTags: Labels,
        cleanReturns: z.int().min(0).optional(),
        upTo: PerCurrency,
      })
      .refine(
        ({ tiers, tags, cleanReturns }) => tiers.length + tags.length > 0 || cleanReturns !== undefined,
        'needs tiers, tags or cleanReturns, to say whom it is for',
      ),
    notWorthReturning: z.strictObject({ upTo: PerCurrency, customerCap: PerCurrency, capDays: Days }),
    frequentReturner: z
      .strictObject({
        days: Days,
        count: z.int().min(2).optional(),
        sum: PerCurrency.default({}),
        percent: z.int().min(1).max(100).optional(),
        minOrders: z.int().min(1).default(4),
        kinds: z.array(RefundKind).min(1).default(['return', 'refund_only']),
      })
      .refine(
        ({ count, sum, percent }) => count ?? percent ?? Object.keys(sum).length,
        'needs a count, a sum or a percent',
      ),
    pickupFee: PerCurrency,
  })
  .partial();

const Deadlines = z.strictObject({
  details: Duration,
  confirmation: Duration,
  evidence: Duration,
  dispute: Duration,
  approvalReminder: Duration,
  approvalEscalation: Duration,
  posting: Duration,
  receipt: Duration,
  inspectionReminder: Duration,
  inspection: Duration,
  carrierCheck: Duration,
  payoutCheck: Duration,
  stopped: Duration,
  balance: Duration.default('3d'),
  dispatch: Duration.default('3d'),
});
export type DeadlineName = keyof z.infer<typeof Deadlines>;

const Jurisdiction = z.string().regex(/^[A-Z]{2}$/, 'expected a country code such as CN');
const TimeZone = z.string().refine((zone) => IANAZone.isValidZone(zone), 'expected a time zone such as Asia/Shanghai');
const ReturnAddress = z.strictObject(Contact.shape);

const Market = z
  .strictObject({
    name: Bilingual,
    jurisdiction: Jurisdiction,
    timeZone: TimeZone,
    returnAddress: ReturnAddress,
    windowDays: z.record(z.string(), Category.shape.windowDays),
    deadlines: z.partialRecord(Deadlines.keyof(), Duration),
  })
  .partial();
type Market = z.infer<typeof Market>;

// Stored policies and shops' own files must keep loading: a field added here needs a default.
const Fields = z.strictObject({
  format: z.literal(1, 'this version of Refund Desk reads format 1'),
  jurisdiction: Jurisdiction,
  shop: z.strictObject({
    name: Bilingual,
    locale: Locale,
    timeZone: TimeZone,
    currency: Currency,
    serviceHours: Bilingual,
    returnAddress: ReturnAddress,
  }),
  amountUnits: z
    .record(Currency, z.enum(['minor', 'whole']))
    .refine(
      (units) => Object.entries(units).every(([code, unit]) => unit === 'minor' || TWO_UNIT_CURRENCIES.includes(code)),
      `only ${TWO_UNIT_CURRENCIES.join(', ')} can be counted in whole units`,
    )
    .optional(),
  reasons: z.strictObject({
    ...each(Reason.exclude(['spoiled', ...COMPENSATION_REASONS]).options, ReasonRule),
    spoiled: ReasonRule.default({ fault: 'merchant', photo: true }),
    ...each(COMPENSATION_REASONS, NobodysFault.prefault({})),
  }),
  categories: z.object({ general: Category }).catchall(Category),
  review: z.strictObject({
    highValue: PerCurrency,
    highValueBasis: z.enum(['order_total', 'refunds_so_far']),
    stalledAfterDays: z.int().min(1),
  }),
  discounts: z.record(
    z.string(),
    z.strictObject({
      all: z.enum(['restore', 'void', 'nothing']),
      some: z.enum(['void', 'void_below_threshold', 'nothing']),
    }),
  ),
  returnFreight: z.strictObject({
    paidBy: z.enum(['at_fault', 'shop']),
    claimLimit: PerCurrency,
    claimPaidAs: z.enum(['manual', 'store_credit']),
  }),
  storeCredit: z
    .strictObject({ percent: z.int().min(0).max(100), customerCap: PerCurrency, capDays: z.int().min(1).max(36_500) })
    .default({ percent: 0, customerCap: {}, capDays: 365 }),
  compensation: Compensation.optional(),
  priceProtection: z.strictObject({ days: z.int().min(0).max(3650) }).optional(),
  exchange: z.strictObject({ variantTolerance: z.int().min(0).max(1000) }).optional(),
  reship: z.boolean().default(false),
  fees: z.record(z.string(), z.enum(['always', 'never'])).default({}),
  ...ByCustomer.shape,
  arrival: z
    .strictObject({ minWorkingDays: z.int().min(0), maxWorkingDays: z.int().min(0) })
    .refine((days) => days.minWorkingDays <= days.maxWorkingDays, 'minWorkingDays must not exceed maxWorkingDays'),
  deadlines: Deadlines,
  markets: z
    .record(z.string().regex(/^[A-Z0-9_-]{1,32}$/, 'expected a code in capitals, such as DE'), Market)
    .optional(),
});
type Fields = z.infer<typeof Fields>;

export function withMarket<Rules extends Fields>(rules: Rules, market: Market): Rules {
  const { jurisdiction = rules.jurisdiction, windowDays = {} } = market;
  const { timeZone = rules.shop.timeZone, returnAddress = rules.shop.returnAddress } = market;
  const categories = Object.entries(rules.categories).map(([name, category]) => [
    name,
    { ...category, windowDays: entry(windowDays, name) ?? category.windowDays },
  ]);
  return {
    ...rules,
    jurisdiction,
    shop: { ...rules.shop, timeZone, returnAddress },
    categories: Object.fromEntries(categories),
    deadlines: { ...rules.deadlines, ...market.deadlines },
  };
}

type Refuse = (path: string[], message: string) => void;

const UNLESS_EXEMPT = 'unless the category has an exemption (custom, perishable, digital or periodical)';

function checkLegalFloor(rules: Fields, report: Refuse): void {
  if (rules.jurisdiction !== 'CN') return;
  const refuse: Refuse = (path, message) => report(path, `jurisdiction CN ${message}`);
  for (const [name, category] of Object.entries(rules.categories)) {
    if (category.exemption) continue;
    if (category.windowDays < LEGAL_DAYS) {
      refuse(['categories', name, 'windowDays'], `requires at least ${LEGAL_DAYS} days, ${UNLESS_EXEMPT}`);
    }
    if (category.excluded === 'always' || !category.accepted.includes('unopened')) {
      const field = category.excluded === 'always' ? 'excluded' : 'accepted';
      refuse(['categories', name, field], `requires that unopened goods can be returned, ${UNLESS_EXEMPT}`);
    }
  }
  if (toMs(rules.deadlines.inspection) > LEGAL_DAYS * DAY_MS) {
    refuse(['deadlines', 'inspection'], `requires payment within ${LEGAL_DAYS} days of a return's arrival`);
  }
}

/** A window that a market inherits is lengthened to its floor, but one that it sets itself below that is a mistake. */
function checkMarket(home: Fields, market: Market, refuse: Refuse): void {
  const rules = withMarket(home, market);
  checkLegalFloor(rules, (path, message) => refuse([], `${path.join('.')}: ${message}`));
  for (const [name, days] of Object.entries(market.windowDays ?? {})) {
    const category = entry(rules.categories, name);
    if (!category) refuse(['windowDays', name], 'is not among the categories');
    else if (grantsWithdrawal(rules) && days < WITHDRAWAL_DAYS && !category.exemption)
      refuse(
        ['windowDays', name],
        `jurisdiction ${rules.jurisdiction} requires at least ${WITHDRAWAL_DAYS} days, ${UNLESS_EXEMPT}`,
      );
  }
}

export const PolicyRules = Fields.superRefine((rules, context) => {
  const refuse: Refuse = (path, message) => context.addIssue({ code: 'custom', path, message });
  checkLegalFloor(rules, refuse);
  for (const [code, market] of Object.entries(rules.markets ?? {}))
    checkMarket(rules, market, (path, message) => refuse(['markets', code, ...path], message));
});
export type PolicyRules = z.infer<typeof PolicyRules>;

/** The rules with their content hash. `home` is the shop's own, where these are what a market has made of them. */
export type Policy = PolicyRules & { version: string; home?: Policy };

/** A shop's names are keys here, and "constructor" is as good a name as any. */
export function entry<T>(table: Readonly<Record<string, T>>, key: string): T | undefined {
  return Object.hasOwn(table, key) ? table[key] : undefined;
}

export function categoryOf(policy: Policy, line: { category: string }): Category {
  return entry(policy.categories, line.category) ?? policy.categories.general;
}
