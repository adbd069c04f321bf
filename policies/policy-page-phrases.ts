import { Condition, Reason } from '../domain/request.ts';
import { type Catalogue, loadCatalogue } from './catalogue.ts';

/** Each answer's variables. It also has a `_heading` and `_keywords`. */
const ANSWERS = {
  windows: ['rules', 'others'],
  steps: [],
  faults: ['merchant', 'photo', 'evidence'],
  cancelling: [],
  address: ['name', 'address', 'phone'],
  deadlines: ['confirmation', 'posting', 'inspection'],
  withdrawing: [],
  refusal: ['dispute'],
  arrival: ['days'],
  amount: [],
  freight: ['who', 'review', 'paidAs'],
  shipping: [],
  coupons: ['rules'],
  points: [],
  review: ['which', 'reminder', 'escalation'],
  exchanging: ['tolerance'],
  other_product: ['balance'],
  reshipping: [],
  keeping: [],
  lateness: ['amounts'],
  price_protection: ['days'],
  price_limits: [],
  instant: ['limits'],
  keep: ['limits'],
  pickup_fee: ['fees'],
  hours: ['shop', 'hours'],
  stalled: ['days'],
} as const;
export type AnswerName = keyof typeof ANSWERS;

/** The categories whose goods the file names, for search. */
export const NAMED_GOODS = ['electronics', 'apparel', 'food', 'virtual', 'custom'] as const;
export const NAMED_DISCOUNTS = ['coupon', 'item_coupon', 'red_packet', 'promotion', 'bundle'] as const;

function plain<P extends string, K extends string>(prefix: P, keys: readonly K[]): Record<`${P}${K}`, []> {
  return Object.fromEntries(keys.map((key) => [prefix + key, []])) as Record<`${P}${K}`, []>;
}

const LABELS = (Object.keys(ANSWERS) as AnswerName[]).flatMap(
  (name) => [`${name}_heading`, `${name}_keywords`] as const,
);

const VARIABLES = {
  ...ANSWERS,
  ...plain('', [...LABELS, 'windows_others', 'window_start', 'serial_photo', 'faulty_reviewed', 'all_reviewed']),
  ...plain('', ['review_all', 'none']),
  ...plain('title_', ['returns', 'refunds', 'remedies', 'markets', 'service']),
  ...plain('freight_', ['shop', 'review_all', 'manual', 'credit']),
  ...plain('goods_', NAMED_GOODS),
  ...plain('discount_', NAMED_DISCOUNTS),
  ...plain('effect_', ['restore', 'void', 'nothing', 'void_below_threshold']),
  ...plain('condition_', [...Condition.options, 'unused']),
  ...plain('reason_', Reason.options),
  ...plain('between_', ['rules', 'sentences', 'reasons', 'conditions', 'amounts', 'days']),
  rule: ['name', 'days', 'conditions'],
  rule_never: ['name'],
  shipping_withdrawal: [],
  market: ['market', 'rules', 'shipping', 'name', 'address', 'phone', 'posting'],
  market_heading: ['market'],
  market_keywords: ['market'],
  category: ['sentences'],
  category_heading: ['name'],
  category_keywords: ['goods'],
  faulty_reviewed_late: ['days'],
  freight_by_fault: ['merchant', 'customer'],
  freight_review_above: ['limits'],
  coupon_rule: ['name', 'all'],
  coupon_rule_split: ['name', 'all', 'some'],
  review_by_order: ['limits'],
  review_by_refunds: ['limits'],
} as const;

export type PagePhrases = Catalogue<typeof VARIABLES>;

export function loadPagePhrases(directory: string): PagePhrases {
  return loadCatalogue(directory, 'pages', VARIABLES);
}
