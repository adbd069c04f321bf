import { type Claim, type ClaimedPart, isOnBalance } from '../domain/claim.ts';
import { share, sumBy } from '../domain/money.ts';
import type { Order, Payment } from '../domain/order.ts';
import type { PricedOrder } from './amounts.ts';
import { prorate } from './proration.ts';

/** One payment as two pots: the points that paid for goods, and everything else. */
interface Pots {
  payment: Payment;
  earlier: ClaimedPart[];
  paidForGoods: number;
  goodsLeft: number;
  restLeft: number;
  forGoods: number;
}

type Drawing = Pick<Claim, 'parts' | 'goods'>;

/** The order's payment that a part draws on: the one with its id, or else the one that has taken that one's place. */
function paymentOf({ payments }: Order, { paymentId, drawnOn }: ClaimedPart): Payment | undefined {
  const alike = payments.filter(({ method }) => method === drawnOn?.method);
  const inPlace = alike.find((payment) => payment === payments[drawnOn?.position ?? -1]);
  return payments.find(({ id }) => id === paymentId) ?? inPlace ?? alike[0];
}

function partsOn(order: Order, payment: Payment, claims: readonly Drawing[]): ClaimedPart[] {
  return claims.flatMap(({ parts }) =>
    parts.filter((part) => !isOnBalance(part) && paymentOf(order, part) === payment),
  );
}

/** Below 0 if the shop has paid back elsewhere what these claims draw too. */
export function leftOfPayment(order: Order, payment: Payment, claims: readonly Drawing[]): number {
  return (
    payment.amount - (payment.refundedElsewhere ?? 0) - sumBy(partsOn(order, payment, claims), (part) => part.amount)
  );
}

/** It counts what was drawn on a payment that is overdrawn, or that the order no longer has. */
export function leftOfOrder(order: Order, claims: readonly Drawing[]): number {
  return (
    sumBy(order.payments, (payment) => leftOfPayment(order, payment, [])) -
    sumBy(
      claims.flatMap(({ parts }) => parts),
      (part) => (isOnBalance(part) ? 0 : part.amount),
    )
  );
}

/** One part for each payment, in the order's own sequence. A part may be negative, to take another away. */
export function mergeParts(order: Order, parts: readonly ClaimedPart[]): ClaimedPart[] {
  const ids = new Set([...order.payments.map(({ id }) => id), ...parts.map(({ paymentId }) => paymentId)]);
  return [...ids].flatMap((paymentId) => {
    const own = parts.filter((part) => part.paymentId === paymentId);
    const amount = sumBy(own, (part) => part.amount);
    const points = own.some((part) => part.points !== undefined) && {
      points: Math.max(
        0,
        sumBy(own, (part) => part.points ?? 0),
      ),
    };
    const method = own.find((part) => part.method)?.method;
    return amount > 0
      ? [
          {
            paymentId,
            amount,
            ...points,
            ...(method && { method }),
            drawnOn: own.find(({ drawnOn }) => drawnOn)?.drawnOn,
            forGoods: clamp(
              sumBy(own, (part) => part.forGoods),
              amount,
            ),
          },
        ]
      : [];
  });
}

function potsOf(priced: PricedOrder, others: readonly Drawing[]): Pots[] {
  let goodsUncovered = priced.goods;
  return priced.order.payments.map((payment) => {
    const earlier = partsOn(priced.order, payment, others);
    const left = Math.max(0, leftOfPayment(priced.order, payment, others));
    const paidForGoods = payment.method === 'points' ? Math.min(payment.amount, goodsUncovered) : 0;
    goodsUncovered -= paidForGoods;
    const goodsLeft = clamp(paidForGoods - sumBy(earlier, (part) => part.forGoods), left);
    return { payment, earlier, paidForGoods, goodsLeft, restLeft: left - goodsLeft, forGoods: 0 };
  });
}

function clamp(value: number, most: number): number {
  return Math.max(0, Math.min(value, most));
}

/** Rounded down over the order's refunds as a whole, so that rounding never loses a point for good. */
function pointsFor({ payment, earlier }: Pots, amount: number): { points?: number } {
  if (payment.method !== 'points' || payment.points === undefined) return {};
  const due = share(payment.points, amount + sumBy(earlier, (part) => part.amount), payment.amount);
  return { points: Math.max(0, due - sumBy(earlier, (part) => part.points ?? 0)) };
}

/**
 * Gives each payment its part of `total`, of which `goods` is for goods. The parts add up to less than `total`
 * only when the payments have no more left.
 */
export function splitOverPayments(
  priced: PricedOrder,
  others: readonly Drawing[],
  asked: { goods: number; total: number },
): ClaimedPart[] {
  const total = clamp(asked.total, leftOfOrder(priced.order, others));
  const { goods } = asked;
  const all = potsOf(priced, others);
  const takenByPoints = (): number => sumBy(all, (pots) => pots.forGoods);

  // Points return in step with the goods, so that all are back even if the shop keeps the shipping.
  const goodsSoFar = Math.min(priced.goods, goods + sumBy(others, (claim) => claim.goods));
  for (const pots of all) {
    const due =
      share(pots.paidForGoods / priced.coin, goodsSoFar, priced.goods) * priced.coin -
      sumBy(pots.earlier, (part) => part.forGoods);
    pots.forGoods = clamp(due, Math.min(pots.goodsLeft, Math.min(goods, total) - takenByPoints()));
  }

  const rest = total - takenByPoints();
  const coin = [rest, ...all.map(({ restLeft }) => restLeft)].some((amount) => amount % priced.coin) ? 1 : priced.coin;
  const shares = prorate(
    rest / coin,
    all.map((pots) => ({ pots, count: 1, value: pots.restLeft / coin })),
  );
  let overflow = rest - coin * sumBy(shares, ({ each, extra }) => each + extra);

  return shares
    .map(({ pots, each, extra }, position) => {
      const moved = Math.min(overflow, pots.goodsLeft - pots.forGoods);
      overflow -= moved;
      const forGoods = pots.forGoods + moved;
      const amount = forGoods + (each + extra) * coin;
      return {
        paymentId: pots.payment.id,
        amount,
        ...pointsFor(pots, amount),
        forGoods,
        drawnOn: { method: pots.payment.method, position },
      };
    })
    .filter((part) => part.amount > 0);
}
