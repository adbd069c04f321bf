import type { CustomerOrder, Reason, Refund, Shop } from '../../api/client.ts';
import type { Phrase } from '../wording/language.ts';
import { REASONS } from '../wording/refunds.ts';
import { shippingPaid } from './quote-card.tsx';

export const NEVER_CAME: readonly Reason[] = ['missing_item', 'not_received'];
const GOODWILL: readonly Reason[] = ['goodwill', 'late_delivery'];
const ABOUT_GOODS = (Object.keys(REASONS) as Reason[]).filter(
  (reason) => !['price_drop', ...GOODWILL].includes(reason),
);

export interface Asker {
  shop: Shop;
  order: CustomerOrder;
  forStaff?: boolean;
}

interface AskForm {
  name: Phrase;
  hint?: Phrase;
  remedy: Refund['remedy'];
  /** One alone is not asked for. */
  reasons: (shop: Shop) => readonly Reason[];
  /** The heading of the items, unless it is about the order as a whole. */
  items?: Phrase;
  /** Of several items none is ticked at first: half a box of peaches must not claim half the kettle beside it. */
  seldomAll?: boolean;
  submit: Phrase;
  suits?: (asker: Asker) => boolean;
}

const hasShipped = ({ order }: Asker): boolean => order.lines.some(({ stage }) => stage !== 'pending');
const SEE_COMPENSATION: Phrase = ['查看补偿金额', 'See the compensation'];

const FORMS = {
  refund: {
    name: ['退款', 'Refund'],
    remedy: 'refund',
    reasons: () => ABOUT_GOODS,
    items: ['要退的商品', 'Items to refund'],
    submit: ['查看可退金额', 'See the refund amount'],
  },
  exchange: {
    name: ['换货', 'Exchange'],
    remedy: 'exchange',
    reasons: () => ABOUT_GOODS.filter((reason) => !NEVER_CAME.includes(reason)),
    items: ['要换的商品', 'Items to exchange'],
    seldomAll: true,
    submit: ['查看换货方案', 'See the exchange'],
  },
  reship: {
    name: ['补发', 'Send it again'],
    hint: [
      '商品有问题或没有收到时，免费再寄一件，无需寄回。',
      'For goods that are faulty or never came. It is free, and nothing goes back.',
    ],
    remedy: 'reship',
    reasons: ({ merchantFaults }) => merchantFaults,
    items: ['要补发的商品', 'Items to send again'],
    seldomAll: true,
    submit: ['查看补发方案', 'See what will be sent'],
    suits: hasShipped,
  },
  share: {
    name: ['部分补偿', 'Partial refund'],
    hint: ['商品无需寄回，按受损比例退还货款。', 'The goods are kept, and the share that is affected is paid back.'],
    remedy: 'compensation',
    reasons: ({ merchantFaults }) => merchantFaults.filter((reason) => reason !== 'not_received'),
    items: ['有问题的商品', 'Items affected'],
    seldomAll: true,
    submit: SEE_COMPENSATION,
    suits: hasShipped,
  },
  price_drop: {
    name: ['价保', 'Price protection'],
    hint: [
      '商品降价了，退还与当前售价的差额。',
      'If the price has dropped since the order, the difference is paid back.',
    ],
    remedy: 'compensation',
    reasons: () => ['price_drop'],
    items: ['申请价保的商品', 'Items to check'],
    submit: ['查看可退差价', 'Check today’s price'],
  },
  late_delivery: {
    name: ['超时补偿', 'It is late'],
    hint: ['订单超过了承诺的发货或送达时间。', 'For an order that missed the day promised for dispatch or delivery.'],
    remedy: 'compensation',
    reasons: () => ['late_delivery'],
    submit: SEE_COMPENSATION,
    suits: ({ order }) => Boolean(order.shipBy ?? order.estimatedDelivery),
  },
  amount: {
    name: ['按金额补偿', 'Give a sum'],
    hint: [
      '商品由客户保留。超出免审额度需主管审批。',
      'The customer keeps the goods. Above the allowance, a supervisor decides.',
    ],
    remedy: 'compensation',
    reasons: ({ merchantFaults }) => [...GOODWILL, ...merchantFaults],
    items: ['涉及的商品', 'Items concerned'],
    submit: SEE_COMPENSATION,
    suits: ({ forStaff = false }) => forStaff,
  },
  shipping: {
    name: ['退运费', 'Shipping only'],
    hint: [
      '只退运费。超出免审额度需主管审批。',
      'Only the shipping goes back. Above the allowance, a supervisor decides.',
    ],
    remedy: 'compensation',
    reasons: ({ merchantFaults }) => [...GOODWILL, ...merchantFaults],
    submit: SEE_COMPENSATION,
    suits: ({ forStaff = false, order }) => forStaff && shippingPaid(order) > 0,
  },
} satisfies Record<string, AskForm>;

/** What a form can ask for: a remedy, or one way to be compensated. */
export type Ask = keyof typeof FORMS;
export const ASKS: Readonly<Record<Ask, AskForm>> = FORMS;

export function asksFor(asker: Asker): Ask[] {
  return (Object.keys(ASKS) as Ask[]).filter((ask) => {
    const { remedy, suits } = ASKS[ask];
    const offer = ask === 'price_drop' || ask === 'late_delivery' ? ask : remedy;
    return asker.shop.offers.includes(offer) && (suits?.(asker) ?? true);
  });
}

export function askOf({ remedy, reason, share, quote, asking }: Refund): Ask {
  if (remedy !== 'compensation') return remedy;
  if (reason === 'price_drop') return reason;
  if (share || asking.length > 0 || !quote?.kind) return reason === 'late_delivery' ? reason : 'share';
  return quote.lines.length === 0 ? 'shipping' : 'amount';
}
