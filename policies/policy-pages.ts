import { Duration } from 'luxon';
import { Locale } from '../domain/fields.ts';
import { formatMoney } from '../domain/money.ts';
import { REASONS_ABOUT_GOODS, type Reason } from '../domain/request.ts';
import { DEFAULT_POLICY_DIR } from './load.ts';
import { policyFor } from './markets.ts';
import { type Category, DAY_MS, type DeadlineName, grantsWithdrawal, type Policy, toMs } from './policy.ts';
import {
  type AnswerName,
  loadPagePhrases,
  NAMED_DISCOUNTS,
  NAMED_GOODS,
  type PagePhrases,
} from './policy-page-phrases.ts';

type Answer = Record<'heading' | 'keywords' | 'text', string>;
type PolicyAnswer = Answer & { title: string; locale: Locale };

/** A policy, and the language to say it in. */
interface Telling {
  policy: Policy;
  locale: Locale;
  t: PagePhrases[Locale];
}

function answer({ t }: Telling, name: AnswerName, text: string): Answer {
  return { heading: t(`${name}_heading`), keywords: t(`${name}_keywords`), text };
}

function reasons({ policy, t }: Telling, test: (rule: Policy['reasons'][Reason]) => boolean): string {
  const found = REASONS_ABOUT_GOODS.filter(
    (reason) => test(policy.reasons[reason]) && (reason !== 'spoiled' || policy.compensation),
  );
  return found.map((reason) => t(`reason_${reason}`)).join(t('between_reasons')) || t('none');
}

function faultsOf(telling: Telling, party: 'merchant' | 'customer'): string {
  return reasons(telling, ({ fault }) => fault === party);
}

function amounts({ t }: Telling, table: Readonly<Record<string, number>>): string {
  const each = Object.entries(table).map(([currency, amount]) => formatMoney(amount, currency));
  return each.join(t('between_amounts'));
}

function deadline({ policy, locale }: Telling, name: DeadlineName): string {
  const ms = toMs(policy.deadlines[name]);
  const inDays = ms > DAY_MS && ms % DAY_MS === 0;
  const parts = Duration.fromMillis(ms, { locale }).shiftTo(inDays ? 'days' : 'hours', 'minutes', 'seconds');
  return parts.toHuman({ showZeros: false }).replace(/(\d)(?=\p{Script=Han})/gu, '$1 ');
}

/** The conditions in which the customer's own reasons are accepted; none means never. */
function returnableWhen({ excluded, accepted }: Category): Category['accepted'] {
  if (excluded === 'always') return [];
  return excluded === 'unless_unopened' ? accepted.filter((condition) => condition === 'unopened') : accepted;
}

function categoryRule({ t, locale }: Telling, category: Category): string {
  const conditions = returnableWhen(category)
    .map((condition) => t(`condition_${condition === 'unopened' && !category.physical ? 'unused' : condition}`))
    .join(t('between_conditions'));
  const name = category.name[locale];
  return conditions ? t('rule', { name, days: category.windowDays, conditions }) : t('rule_never', { name });
}

function categoryAnswer(telling: Telling, key: string, category: Category): Answer {
  const { t, locale } = telling;
  const returnable = returnableWhen(category).length > 0;
  const sentences = [
    categoryRule(telling, category),
    returnable && t('window_start'),
    category.note?.[locale],
    category.serialPhoto && t('serial_photo'),
    category.review ? t('faulty_reviewed') : t('faulty_reviewed_late', { days: category.windowDays }),
    category.review && returnable && t('all_reviewed'),
  ];
  const goods = NAMED_GOODS.find((named) => named === key);
  return {
    heading: t('category_heading', { name: locale === 'en' ? category.name.en.toLowerCase() : category.name.zh }),
    keywords: t('category_keywords', { goods: goods ? t(`goods_${goods}`) : '' }),
    text: t('category', { sentences: sentences.filter(Boolean).join(t('between_sentences')) }),
  };
}

function returns(telling: Telling): Answer[] {
  const { policy, t } = telling;
  const within = (name: DeadlineName): string => deadline(telling, name);
  const all = Object.values(policy.categories);
  const shown = all.length > 8 ? [policy.categories.general] : all;
  const rules = shown.map((category) => categoryRule(telling, category)).join(t('between_rules'));
  const [merchant, photo] = [faultsOf(telling, 'merchant'), reasons(telling, (rule) => rule.photo)];
  const limits = { confirmation: within('confirmation'), posting: within('posting'), inspection: within('inspection') };
  return [
    answer(telling, 'windows', t('windows', { rules, others: shown === all ? '' : t('windows_others') })),
    ...Object.entries(policy.categories).map(([key, category]) => categoryAnswer(telling, key, category)),
    answer(telling, 'steps', t('steps')),
    answer(telling, 'faults', t('faults', { merchant, photo, evidence: within('evidence') })),
    answer(telling, 'cancelling', t('cancelling')),
    answer(telling, 'address', t('address', policy.shop.returnAddress)),
    answer(telling, 'deadlines', t('deadlines', limits)),
    answer(telling, 'withdrawing', t('withdrawing')),
    answer(telling, 'refusal', t('refusal', { dispute: within('dispute') })),
  ];
}

function freight(telling: Telling): string {
  const { policy, t } = telling;
  const { paidBy, claimLimit, claimPaidAs } = policy.returnFreight;
  const faults = { merchant: faultsOf(telling, 'merchant'), customer: faultsOf(telling, 'customer') };
  const limits = amounts(telling, claimLimit);
  return t('freight', {
    who: paidBy === 'shop' ? t('freight_shop') : t('freight_by_fault', faults),
    review: limits ? t('freight_review_above', { limits }) : t('freight_review_all'),
    paidAs: t(claimPaidAs === 'manual' ? 'freight_manual' : 'freight_credit'),
  });
}

function coupons({ policy, t }: Telling): string {
  const rules = Object.entries(policy.discounts).map(([kind, { all, some }]) => {
    const named = NAMED_DISCOUNTS.find((discount) => discount === kind);
    const words = { name: named ? t(`discount_${named}`) : kind, all: t(`effect_${all}`), some: t(`effect_${some}`) };
    return t(all === some ? 'coupon_rule' : 'coupon_rule_split', words);
  });
  return t('coupons', { rules: rules.join('') });
}

function review(telling: Telling): string {
  const { policy, t } = telling;
  const limits = amounts(telling, policy.review.highValue);
  const basis = policy.review.highValueBasis === 'order_total' ? 'review_by_order' : 'review_by_refunds';
  return t('review', {
    which: limits ? t(basis, { limits }) : t('review_all'),
    reminder: deadline(telling, 'approvalReminder'),
    escalation: deadline(telling, 'approvalEscalation'),
  });
}

function refunds(telling: Telling): Answer[] {
  const { policy, t } = telling;
  const days = [...new Set([policy.arrival.minWorkingDays, policy.arrival.maxWorkingDays])].join(t('between_days'));
  return [
    answer(telling, 'arrival', t('arrival', { days })),
    answer(telling, 'amount', t('amount')),
    answer(telling, 'freight', freight(telling)),
    answer(telling, 'shipping', grantsWithdrawal(policy) ? t('shipping_withdrawal') : t('shipping')),
    answer(telling, 'coupons', coupons(telling)),
    answer(telling, 'points', t('points')),
    answer(telling, 'review', review(telling)),
    ...byCustomer(telling),
  ];
}

/** One answer for each market, with all that it may override. */
function markets(home: Telling): Answer[] {
  const { t, locale } = home;
  return Object.entries(home.policy.markets ?? {}).map(([code, { name }]) => {
    const policy = policyFor(home.policy, { market: code });
    const telling = { ...home, policy };
    const market = name?.[locale] ?? code;
    const text = t('market', {
      ...policy.shop.returnAddress,
      market,
      rules: Object.values(policy.categories)
        .map((category) => categoryRule(telling, category))
        .join(t('between_rules')),
      shipping: t(grantsWithdrawal(policy) ? 'shipping_withdrawal' : 'shipping'),
      posting: deadline(telling, 'posting'),
    });
    return { heading: t('market_heading', { market }), keywords: t('market_keywords', { market }), text };
  });
}

/** Who counts as a frequent returner is for staff alone. */
function byCustomer(telling: Telling): Answer[] {
  const { policy, t } = telling;
  const { instantRefund, notWorthReturning, pickupFee } = policy;
  const [instant, keep, fees] = [instantRefund?.upTo, notWorthReturning?.upTo, pickupFee].map((table) =>
    amounts(telling, table ?? {}),
  );
  return [
    ...(instant ? [answer(telling, 'instant', t('instant', { limits: instant }))] : []),
    ...(keep ? [answer(telling, 'keep', t('keep', { limits: keep }))] : []),
    ...(fees ? [answer(telling, 'pickup_fee', t('pickup_fee', { fees }))] : []),
  ];
}

function remedies(telling: Telling): Answer[] {
  const { policy, t } = telling;
  const { exchange, reship, compensation, priceProtection } = policy;
  const forLateness = amounts(telling, compensation?.lateDelivery ?? {});
  return [
    exchange && answer(telling, 'exchanging', t('exchanging', { tolerance: exchange.variantTolerance })),
    exchange && answer(telling, 'other_product', t('other_product', { balance: deadline(telling, 'balance') })),
    reship && answer(telling, 'reshipping', t('reshipping')),
    compensation && answer(telling, 'keeping', t('keeping')),
    forLateness && answer(telling, 'lateness', t('lateness', { amounts: forLateness })),
    priceProtection && answer(telling, 'price_protection', t('price_protection', priceProtection)),
    priceProtection && answer(telling, 'price_limits', t('price_limits')),
  ].flatMap((offered) => offered || []);
}

function service(telling: Telling): Answer[] {
  const { policy, locale, t } = telling;
  return [
    answer(telling, 'hours', t('hours', { shop: policy.shop.name[locale], hours: policy.shop.serviceHours[locale] })),
    answer(telling, 'stalled', t('stalled', { days: policy.review.stalledAfterDays })),
  ];
}

const PAGES = [
  ['title_returns', returns],
  ['title_refunds', refunds],
  ['title_remedies', remedies],
  ['title_markets', markets],
  ['title_service', service],
] as const;

/** The policy in the words of `messages/pages.yaml`, so that an answer cannot contradict a quote. */
export function policyPages(policy: Policy, directory: string = DEFAULT_POLICY_DIR): PolicyAnswer[] {
  const phrases = loadPagePhrases(directory);
  return Locale.options.flatMap((locale) => {
    const t = phrases[locale];
    return PAGES.flatMap(([title, answersOf]) =>
      answersOf({ policy: policyFor(policy), locale, t }).map((one) => ({ title: t(title), ...one, locale })),
    );
  });
}
