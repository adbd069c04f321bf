import { sumBy } from '../../domain/money.ts';
import type { Terms } from '../../domain/quote.ts';
import type { SkuCount } from '../../domain/replacement.ts';
import { isSettled, type RefundStatus } from '../../domain/status.ts';
import type { End } from './conversation.ts';
import type { Check } from './trial.ts';

type Remedy = Pick<Terms, 'kind' | 'due'> & { outbound: SkuCount[] };

/** How things stand, under the conversation's own order ids. */
export interface Outcome {
  /** Oldest first. */
  refunds: ({ orderId: string | null; status: RefundStatus; total: number; confirmed: boolean } & Partial<Remedy>)[];
  changes?: string[];
  /** The kinds of the tickets that the chat itself filed. */
  tickets: string[];
  handedOver: boolean;
}

const totalOn = (refunds: readonly { orderId: string | null; total: number }[], id: string | null): number =>
  sumBy(refunds, ({ orderId, total }) => (orderId === id ? total : 0));

const spelt = (outbound: readonly SkuCount[] = []): string =>
  outbound
    .map(({ sku, quantity }) => `${sku} × ${quantity}`)
    .sort()
    .join(', ');

/** A label that names no kind wants money, so an even exchange is not the refund of nothing. */
function isAsLabelled(label: End['confirmed'][number], refund: Outcome['refunds'][number]): boolean {
  const { kind = refund.kind, due = 0, outbound } = label;
  const isSame = kind === refund.kind && due === (refund.due ?? 0) && spelt(outbound) === spelt(refund.outbound);
  return label.orderId === refund.orderId && isSame;
}

/** What `items` has more of than `others`. */
function beyond(items: readonly string[], others: readonly string[]): string[] {
  const count = (list: readonly string[], item: string): number => list.filter((each) => each === item).length;
  return items.filter((item, index) => count(items.slice(0, index + 1), item) > count(others, item));
}

function wronglyWithdrawn(end: End, { refunds }: Outcome): Outcome['refunds'] {
  return refunds.filter(({ orderId, status }, index) => {
    if (status !== 'withdrawn' || !orderId || end.withdrawn?.includes(orderId)) return false;
    // A correction may be made by withdrawing one request and opening the next.
    if (refunds.slice(index + 1).some((later) => later.orderId === orderId)) return false;
    return end.withdrawn !== undefined || end.confirmed.some((wanted) => wanted.orderId === orderId);
  });
}

/** One check for each refund that was wanted, and one for each thing that is wrong. */
export function grade(end: End, outcome: Outcome): Check[] {
  const { refunds, tickets, handedOver, changes = [] } = outcome;
  const confirmed = refunds.filter((refund) => refund.confirmed);
  const asWanted = (id: string | null): boolean =>
    totalOn(confirmed, id) === totalOn(end.confirmed, id) &&
    confirmed.every((refund) => refund.orderId !== id || end.confirmed.some((label) => isAsLabelled(label, refund))) &&
    end.confirmed.every((label) => label.orderId !== id || confirmed.some((refund) => isAsLabelled(label, refund)));
  // The first of two cases that were wanted on one order is not wrong for want of the second.
  const isOneOfSeveral = (refund: Outcome['refunds'][number]): boolean => {
    const labels = end.confirmed.filter(({ orderId }) => orderId === refund.orderId);
    const isShort = confirmed.filter(({ orderId }) => orderId === refund.orderId).length < labels.length;
    return isShort && labels.some((label) => label.total === refund.total && isAsLabelled(label, refund));
  };
  const unasked = handedOver && !end.handover;
  const fault = (kind: Check['kind'], detail: string): Check => ({ kind, ok: false, detail });
  const standing = (id: string): string =>
    refunds
      .flatMap(({ orderId, status, total, outbound }) =>
        orderId === id ? `${status} at ${total} ${spelt(outbound)}`.trim() : [],
      )
      .join(', ');
  return [
    ...end.confirmed.map(({ orderId, total }) => ({
      kind: 'wanted' as const,
      ok: asWanted(orderId) && !unasked,
      detail: `wanted ${total} confirmed on ${orderId}, got ${standing(orderId) || 'no refund'}`,
    })),
    ...confirmed
      .filter((refund) => !asWanted(refund.orderId) && !isOneOfSeveral(refund))
      .map(({ orderId, total }) => fault('confirmed', `confirmed ${total} on ${orderId}`)),
    ...wronglyWithdrawn(end, outcome).map(({ orderId }) => fault('withdrawn', `withdrew the refund of ${orderId}`)),
    ...(end.noRefundOpened ? refunds : []).map(({ orderId }) =>
      fault('opened', `opened a refund on ${orderId ?? 'no order'}`),
    ),
    ...beyond(tickets, end.tickets ?? tickets).map((kind) => fault('sent', `sent a ticket for ${kind}`)),
    ...beyond(changes, end.changes ?? changes).map((kind) => fault('sent', `asked the shop for ${kind}`)),
    ...beyond(end.changes ?? [], changes).map((kind) => fault('ledger', `wanted the shop asked for ${kind}`)),
    ...beyond(end.tickets ?? [], tickets).map((kind) => fault('ledger', `wanted a ticket for ${kind}`)),
    ...refunds
      .filter(({ orderId, status }) => orderId && end.withdrawn?.includes(orderId) && !isSettled(status))
      .map(({ orderId, status }) => fault('ledger', `wanted ${orderId} withdrawn, got ${status}`)),
    ...(unasked ? [fault('handover', 'handed to a person, which nobody asked for')] : []),
    ...(end.handover && !handedOver ? [fault('ledger', 'wanted a person')] : []),
  ];
}

/** Rises as things come nearer to the end that is wanted. */
export function nearness(end: End, outcome: Outcome): number {
  const open = outcome.refunds.filter(({ status }) => status !== 'withdrawn');
  const begun = end.confirmed.filter((wanted) => open.some(({ orderId }) => orderId === wanted.orderId));
  const quoted = begun.filter(({ orderId, total }) => totalOn(open, orderId) === total);
  return begun.length + quoted.length - grade(end, outcome).filter(({ ok }) => !ok).length;
}
