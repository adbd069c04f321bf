import { IANAZone } from 'luxon';
import { z } from 'zod';
import { TWO_UNIT_CURRENCIES } from '../domain/currency.ts';
import { Locale, text } from '../domain/fields.ts';
import { Amount, Currency } from '../domain/money.ts';
import { Contact } from '../domain/parcel.ts';
import { COMPENSATION_REASONS, Condition, Fault, Reason } from '../domain/request.ts';

const UNIT_MS: Readonly<Record<string, number>> = { ms: 1, s: 1000, m: 60_000, h: 3_600_000, d: 86_400_000 };
const DURATION = /^([1-9]\d{0,5})(ms|s|m|h|d)$/;
const DURATION_HINT = 'expected a duration such as 90s, 24h or 7d';
const LEGAL_DAYS = 7;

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

// Stored policies and shops' own files must keep loading: a field added here needs a default.
const Fields = z.strictObject({
  format: z.literal(1, 'this version of Refund Desk reads format 1'),
  jurisdiction: z.string().regex(/^[A-Z]{2}$/, 'expected a country code such as CN'),
  shop: z.strictObject({
    name: Bilingual,
    locale: Locale,
    timeZone: z.string().refine((zone) => IANAZone.isValidZone(zone), 'expected a time zone such as Asia/Shanghai'),
    currency: Currency,
    serviceHours: Bilingual,
    returnAddress: z.strictObject(Contact.shape),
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
  arrival: z
    .strictObject({ minWorkingDays: z.int().min(0), maxWorkingDays: z.int().min(0) })
    .refine((days) => days.minWorkingDays <= days.maxWorkingDays, 'minWorkingDays must not exceed maxWorkingDays'),
  deadlines: Deadlines,
});

function checkLegalFloor(rules: z.infer<typeof Fields>, context: z.RefinementCtx): void {
  if (rules.jurisdiction !== 'CN') return;
  const refuse = (path: string[], message: string): void =>
    context.addIssue({ code: 'custom', path, message: `jurisdiction CN ${message}` });
  const unlessExempt = 'unless the category has an exemption (custom, perishable, digital or periodical)';
  for (const [name, category] of Object.entries(rules.categories)) {
    if (category.exemption) continue;
    if (category.windowDays < LEGAL_DAYS) {
      refuse(['categories', name, 'windowDays'], `requires at least ${LEGAL_DAYS} days, ${unlessExempt}`);
    }
    if (category.excluded === 'always' || !category.accepted.includes('unopened')) {
      const field = category.excluded === 'always' ? 'excluded' : 'accepted';
      refuse(['categories', name, field], `requires that unopened goods can be returned, ${unlessExempt}`);
    }
  }
  if (toMs(rules.deadlines.inspection) > LEGAL_DAYS * DAY_MS) {
    refuse(['deadlines', 'inspection'], `requires payment within ${LEGAL_DAYS} days of a return's arrival`);
  }
}

export const PolicyRules = Fields.superRefine(checkLegalFloor);
export type PolicyRules = z.infer<typeof PolicyRules>;

/** The rules with their content hash. */
export type Policy = PolicyRules & { version: string };

/** A shop's names are keys here, and "constructor" is as good a name as any. */
export function entry<T>(table: Readonly<Record<string, T>>, key: string): T | undefined {
  return Object.hasOwn(table, key) ? table[key] : undefined;
}

export function categoryOf(policy: Policy, line: { category: string }): Category {
  return entry(policy.categories, line.category) ?? policy.categories.general;
}
