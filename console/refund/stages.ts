import type { Refund, RefundStatus } from '../../api/client.ts';
import type { Phrase } from '../wording/language.ts';
import { sendsGoods } from '../wording/refunds.ts';

export interface Stage {
  name: Phrase;
  state: 'done' | 'current' | 'ahead';
}

const ORDER = ['apply', 'confirm', 'review', 'balance', 'return', 'receipt', 'pay', 'dispatch'] as const;
type StageKey = (typeof ORDER)[number];

const NAMES: Record<StageKey, Phrase> = {
  apply: ['申请', 'Request'],
  confirm: ['确认', 'Confirm'],
  review: ['复核', 'Review'],
  return: ['寄回', 'Return'],
  receipt: ['收货', 'Receipt'],
  balance: ['补差价', 'Pay'],
  pay: ['退款', 'Refund'],
  dispatch: ['发货', 'Dispatch'],
};

const AT: Partial<Record<RefundStatus, StageKey>> = {
  collecting: 'apply',
  awaiting_confirmation: 'confirm',
  awaiting_evidence: 'confirm',
  awaiting_approval: 'review',
  awaiting_payment: 'balance',
  awaiting_return: 'return',
  awaiting_receipt: 'receipt',
  paying: 'pay',
  awaiting_dispatch: 'dispatch',
  completed: 'pay',
};

/** An exchange of goods that have not shipped has a return with nothing in it. */
export function goodsComeBack(trip: Refund['return']): boolean {
  return trip !== null && (trip.received || trip.expected.length > 0);
}

/** The steps of this refund and how far it has come; none once it has left the road. */
export function stagesOf({
  status,
  quote,
  decisions,
  return: trip,
}: Pick<Refund, 'status' | 'quote' | 'decisions' | 'return'>): Stage[] {
  const next = AT[status];
  if (!next || !quote) return [];
  const sends = sendsGoods(quote.kind);
  const has: Record<StageKey, boolean> = {
    apply: true,
    confirm: true,
    review: quote.outcome === 'review' || decisions.length > 0 || next === 'review',
    balance: quote.due > 0,
    return: goodsComeBack(trip),
    receipt: goodsComeBack(trip),
    pay: !sends || quote.total > 0,
    dispatch: sends,
  };
  const at = next === 'pay' && !has.pay ? 'dispatch' : next;
  const passed = (key: StageKey): boolean =>
    status === 'completed' ||
    ORDER.indexOf(key) < ORDER.indexOf(at) ||
    (key === 'pay' && trip?.paidInAdvance === true) ||
    // A failed inspection goes back to review with the goods already in.
    (['balance', 'return', 'receipt'].includes(key) && trip?.received === true);
  const names = { ...NAMES, ...(quote.kind === 'compensation' && { pay: ['补偿', 'Payout'] as const }) };
  // A phone has room for six, and the first goes without saying.
  return ORDER.filter((key) => has[key])
    .filter((key, _, all) => key !== 'apply' || all.length <= 6)
    .map((key) => ({
      name: names[key],
      state: passed(key) ? 'done' : key === at ? 'current' : 'ahead',
    }));
}
