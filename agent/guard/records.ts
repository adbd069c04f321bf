import { creditsOf } from '../../store/credits.ts';
import { listRefunds } from '../../store/refunds.ts';
import { listTickets } from '../../store/tickets.ts';
import type { ActiveTurn } from '../dialogue/active-turn.ts';
import type { Backing } from './backing.ts';

const MOST_READ = 20;

/** What this turn has read, and the customer's cases as they stand now, whether or not a tool read them. */
export async function recordsOf(
  { desk, state, conversation }: ActiveTurn,
  customerId: string | undefined,
): Promise<Backing> {
  const read = { orders: state.orders, passages: state.facts };
  if (!customerId) return read;
  const [{ items: refunds }, { items: tickets }, credits] = await Promise.all([
    listRefunds(desk.db, { customerId, limit: MOST_READ }),
    listTickets(desk.db, { customerId, limit: MOST_READ }),
    creditsOf(desk.db, customerId),
  ]);
  // A claim that names no order is about the one in hand, so last month's refund must not back it.
  const inHand = new Set([state.focus.orderId, ...state.orders.map(({ id }) => id)]);
  const counts = ({ id, orderId }: { id: string; orderId: string | null }): boolean =>
    id === state.focus.refundId || (orderId !== null && inHand.has(orderId));
  const cases = refunds.filter(counts);
  return {
    ...read,
    orders: [
      ...state.orders,
      ...cases.flatMap(({ state: { quoted } }) =>
        quoted && !state.orders.some(({ id }) => id === quoted.order.id) ? quoted.order : [],
      ),
    ],
    refunds: cases.map(({ id, orderId, status, state: { quoted, trip } }) => ({
      id,
      orderId,
      status,
      paidEarly: trip.advance === 'paid',
      quote: quoted?.terms,
    })),
    credits: credits.filter((credit) => credit.status === 'booked' && counts(credit)),
    tickets: tickets
      .filter(({ id, conversationId }) => state.ticketIds.includes(id) || conversationId === conversation.id)
      .map(({ id }) => id),
  };
}
