import fc from 'fast-check';
import type { Refund } from '../../api/client.ts';
import type { RefundRequest } from '../../domain/request.ts';
import type { RefundStatus } from '../../domain/status.ts';

export type Random = (() => number) & { of<const T>(choices: readonly T[]): T };

export const UNITS = 3;
export const STOCK = 5;
/** What is given as goodwill, lost to a chargeback, repaid by the shop, or lies between two products. */
export const DIFFERENCE = 300;

const STORIES = [
  'exchange_dearer',
  'compensation',
  'chargeback_lost',
  'channel',
  'instant',
  'edited',
  'exchange_cheaper',
  'reship',
  'chargeback_won',
  'exchange_even',
] as const;
export type Story = 'refund' | (typeof STORIES)[number];

/** Every status in which 0.1.0 can leave a refund. The last three need the gateways' help, so they come in this order. */
export const WAITS = [
  'collecting',
  'awaiting_confirmation',
  'awaiting_evidence',
  'awaiting_approval',
  'awaiting_return',
  'awaiting_receipt',
  'refused',
  'completed',
  'paying',
  'needs_attention',
] as const satisfies RefundStatus[];

/** A planned request, and what has come of it so far. */
export interface Request extends ReturnType<typeof conductOf> {
  key: string;
  story: Story;
  order: Order;
  quantity: number;
  asks: Partial<RefundRequest>;
  /** What it pays if it completes as asked. With `after`, all that the earlier request has left. */
  owed: number;
  after?: Request;
  /** Where the earlier release is to leave it. */
  waitsIn?: (typeof WAITS)[number];
  refund?: Refund;
  counterAmount?: number;
  /** The references of the differences that the customer has paid. */
  balances: Set<string>;
  /** What may have reached the product. */
  sent: Set<string>;
  /** What it answered with a 2xx. */
  acknowledged: { action: string; id: string; status: string }[];
  confirmedTotals: Set<number>;
  /** What its people saw go wrong on the way. */
  faults: string[];
}

export type Order = ReturnType<typeof orderOf>;

export interface Case {
  order: Order;
  /** What an exchange asks for. */
  wanted?: { sku: string; isVariant: boolean; price: number };
  requests: Request[];
}

/** A stream of numbers in [0, 1) that depends on the seed alone. */
export function randomFrom(seed: number): Random {
  const numbers = fc.sample(fc.noBias(fc.nat(999_999)), { seed, numRuns: 50_000 });
  let drawn = 0;
  const random = () => Number(numbers[drawn++ % numbers.length]) / 1_000_000;
  return Object.assign(random, {
    of: <T>(choices: readonly T[]) => choices[Math.floor(random() * choices.length)] as T,
  });
}

const REFERENCE_PREFIX = { wechat: '4200', alipay: '2026', stripe: 'pi_' };

/** What each request's customer, supervisor and warehouse will do, and how often each of them clicks. */
function conductOf(random: Random, verdicts: readonly ('approve' | 'counter' | 'reject')[], mayWithdraw: boolean) {
  return {
    ending: mayWithdraw && random() < 0.2 ? random.of(['withdraw_unconfirmed', 'withdraw_confirmed']) : 'pay',
    verdict: verdicts.length > 0 ? random.of(verdicts) : undefined,
    bySignal: random() < 0.3,
    doubled: random() < 0.25,
  };
}

function orderOf(random: Random, number: number, { dear = false, delivered = true, daysOld = 0, customer = '' }) {
  const unitPrice = dear ? 200_000 + Math.floor(random() * 99_999) : 1000 + Math.floor(random() * 19_999);
  const total = unitPrice * UNITS;
  const first = random() < 0.2 ? Math.floor(total / 3) + 1 : total;
  const payments = [first, total - first]
    .filter((amount) => amount > 0)
    .map((amount, index) => {
      const method = random.of(['wechat', 'alipay', 'stripe']);
      return {
        id: `P${index + 1}`,
        method,
        amount,
        reference: `${REFERENCE_PREFIX[method]}${String(number).padStart(20, '0')}${index}`,
      };
    });
  const at = new Date(Date.now() - daysOld * 86_400_000).toISOString();
  return {
    id: `CHAOS-${number}`,
    customerId: customer || `C-${number % 50}`,
    currency: 'CNY',
    status: delivered ? ('delivered' as const) : ('pending' as const),
    placedAt: at,
    deliveredAt: delivered ? at : undefined,
    lines: [{ id: 'L1', sku: `LAMP-${number}-A`, name: '台灯', unitPrice, quantity: UNITS }] satisfies [unknown],
    payments,
  };
}

type Planned = Pick<Request, 'story' | 'quantity' | keyof ReturnType<typeof conductOf>> & Partial<Request>;

function requestOf(order: Order, index: number, planned: Planned): Request {
  return {
    key: `${order.id}-${index}`,
    order,
    asks: {},
    owed: order.lines[0].unitPrice * planned.quantity,
    balances: new Set(),
    sent: new Set(),
    acknowledged: [],
    confirmedTotals: new Set(),
    faults: [],
    ...planned,
  };
}

/**
 * Requests that run at the same time and may want more units between them than there are. Most refund only part of a
 * payment, so that a gateway's own cap would not hide a double payout.
 */
function plainCase(random: Random, number: number): Case {
  const dear = random() < 0.2;
  const order = orderOf(random, number, { dear, delivered: random() < 0.25 });
  const quantities = random.of<number[]>([[1], [1], [1], [1], [1], [3], [1, 1], [2, 2], [3, 3, 3]]);
  const verdicts = dear ? (['approve', 'approve', 'approve', 'counter', 'reject'] as const) : [];
  return {
    order,
    requests: quantities.map((quantity, index) =>
      requestOf(order, index, { story: 'refund', quantity, ...conductOf(random, verdicts, true) }),
    ),
  };
}

/** After a remedy that leaves the customer goods, half of them return everything. */
function storyCase(random: Random, number: number, story: Exclude<Story, 'refund'>): Case {
  const customer = `${story === 'instant' ? 'GOLD' : 'OWN'}-${number}`;
  const order = orderOf(random, number, { delivered: story !== 'channel', customer });
  const { unitPrice } = order.lines[0];
  const exchange = (more: number) => ({
    wanted: { sku: `LAMP-${number}-B`, isVariant: more === 0, price: unitPrice + more },
    planned: { asks: { remedy: 'exchange' as const }, owed: Math.max(0, -more), ...conductOf(random, [], true) },
  });
  const reviewed = { verdict: 'approve' as const };
  const stories: Record<typeof story, { wanted?: Case['wanted']; planned?: Partial<Request> }> = {
    compensation: { planned: { asks: { reason: 'goodwill', amount: DIFFERENCE }, owed: DIFFERENCE } },
    exchange_even: exchange(0),
    exchange_cheaper: exchange(-DIFFERENCE),
    exchange_dearer: exchange(DIFFERENCE),
    reship: {
      planned: {
        asks: { remedy: 'reship', reason: 'missing_item' },
        owed: 0,
        ...conductOf(random, ['approve', 'approve', 'reject'], true),
      },
    },
    instant: {},
    chargeback_won: {},
    chargeback_lost: { planned: { owed: unitPrice - DIFFERENCE / UNITS, ...reviewed } },
    edited: { planned: { quantity: UNITS, owed: unitPrice * UNITS - DIFFERENCE, ...reviewed } },
    channel: { planned: { quantity: UNITS } },
  };
  const { wanted, planned } = stories[story];
  const first = requestOf(order, 0, { story, quantity: 1, ...conductOf(random, [], false), ...planned });
  const rest = requestOf(order, 1, { story: 'refund', quantity: UNITS, after: first, ...conductOf(random, [], false) });
  return { order, wanted, requests: (wanted || story === 'compensation') && random() < 0.5 ? [first, rest] : [first] };
}

/** Every other order has one of the stories, in turn, so that even a short run has them all. */
export function planRefunds(random: Random, count: number, without: readonly Story[] = [], from = 0): Case[] {
  const stories = STORIES.filter((story) => !without.includes(story));
  const cases: Case[] = [];
  for (let planned = 0; planned < count; ) {
    const story = cases.length % 2 ? undefined : stories[(cases.length / 2) % stories.length];
    const one = story ? storyCase(random, from + cases.length, story) : plainCase(random, from + cases.length);
    one.requests.splice(count - planned);
    cases.push(one);
    planned += one.requests.length;
  }
  return cases;
}

/** What an earlier release can do, with as many refunds for each status that it can leave one in. */
export function planWaiting(random: Random, count: number): Case[] {
  return Array.from({ length: count }, (_, number) => {
    const waitsIn = WAITS[number % WAITS.length];
    const dear = waitsIn === 'awaiting_approval';
    const order = orderOf(random, number, { dear, daysOld: waitsIn === 'refused' ? 60 : 0 });
    const conduct = conductOf(random, dear ? ['approve', 'counter', 'reject'] : [], false);
    const asks = waitsIn === 'awaiting_evidence' ? { reason: 'defective' as const } : {};
    return { order, requests: [requestOf(order, 0, { story: 'refund', quantity: 1, waitsIn, asks, ...conduct })] };
  });
}
