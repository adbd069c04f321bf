import { z } from 'zod';
import { ticketsOfCustomer } from '../../admin/queues/tickets.ts';
import type { Call } from '../../domain/conversation-turn.ts';
import type { Order } from '../../domain/order.ts';
import type { Ticket } from '../../domain/ticket.ts';
import { entry } from '../../policies/policy.ts';
import { nameOf } from '../../policies/products.ts';
import { lockChat, updateChat } from '../../store/conversations.ts';
import { reviseTicket } from '../../store/conversations-tickets.ts';
import type { Database } from '../../store/database.ts';
import { findTicket, listTickets, type NewTicket, openTicket } from '../../store/tickets.ts';
import { argumentsOf, RemedyTopic, type Topic } from '../commands.ts';
import { type ActiveTurn, addOnce, type Toolbox } from '../dialogue/active-turn.ts';
import { answerIfAsked } from '../dialogue/ticket-answers.ts';
import { Wording } from '../dialogue/wording.ts';
import { isComing, TOPIC_FITS } from '../fits.ts';
import { linesIn } from '../refund-details.ts';
import { onlyRepeats } from '../understand/rules/tickets.ts';
import { remedyOf } from '../understand/situation.ts';
import { searchKnowledge } from './knowledge.ts';
import { describeOrder } from './orders.ts';
import { candidatesFor, orderOrAsk } from './own-order.ts';
import { ownRefunds } from './refund-link.ts';

const MOST_LISTED = 5;
const MOST_WORDS_KEPT = 20;

/** What staff need besides the order. */
const ASKS = {
  exchange: 'ask_exchange',
  reship: 'ask_reship',
  repair: 'ask_repair',
  price_protection: 'ask_price_protection',
  change_address: 'ask_change_address',
  invoice: 'ask_invoice',
  complaint: 'ask_complaint',
} as const;

const Said = z.array(z.string()).catch([]);

export function summaryOf(active: ActiveTurn, kind: string, orderId: string | null | undefined): string {
  const shop = new Wording(active.desk, active.policy.shop.locale);
  const topic = shop.topic(kind);
  return orderId
    ? shop.staff('ticket_summary', { topic, order: orderId })
    : shop.staff('ticket_summary_no_order', { topic, customer: active.customerId });
}

export async function openChatTicket(
  active: ActiveTurn,
  tx: Database,
  ticket: Omit<NewTicket, 'priority'> & { urgent?: boolean },
): Promise<Ticket & { isNew: boolean }> {
  const { urgent, ...fields } = ticket;
  const links = { customerId: active.customerId, conversationId: active.conversation.id };
  const opened = await openTicket(
    tx,
    { ...fields, ...links, priority: urgent ? 'urgent' : 'normal' },
    active.state.actor,
  );
  addOnce(active.state.ticketIds, opened.id);
  return opened;
}

function withWords({ details }: Ticket, words: string): Ticket['details'] {
  return { ...details, words: [...new Set([...Said.parse(details.words), words])].slice(-MOST_WORDS_KEPT) };
}

function detailsOf(call: Call, order: Order | undefined): Ticket['details'] {
  const named = order && linesIn(order, argumentsOf(call).items);
  const items = order?.lines.flatMap((line) => {
    const quantity = named ? named.find(({ lineId }) => lineId === line.id)?.quantity : line.quantity;
    return quantity ? [{ lineId: line.id, name: nameOf(line), sku: line.sku, quantity }] : [];
  });
  return { items: items?.slice(0, 20), orderStatus: order?.status, shipment: order?.shipment };
}

const subjectOf = ({ customerId, conversation }: ActiveTurn, orderId: string | undefined): string =>
  JSON.stringify([customerId, orderId ?? (conversation.guestOrderId && { guest: conversation.guestOrderId })]);

/** What the customer says next, if it asks for nothing else, is more for this ticket. */
function listenFor(active: ActiveTurn, topic: Topic, ticketId: string, complete: boolean): void {
  active.focus.pending = {
    call: { name: 'open_ticket', args: { topic, ticketId, complete }, words: '' },
    needs: 'detail',
  };
  addOnce(active.state.ticketIds, ticketId);
}

/** If the call names another order, the ticket was on the wrong one, or on none, and moves. */
async function addToTicket(active: ActiveTurn, call: Call, ticket: Ticket, topic: Topic): Promise<void> {
  const { db } = active.desk;
  const { orderId = ticket.orderId } = argumentsOf(call);
  const order = orderId === ticket.orderId ? undefined : await orderOrAsk(active, call);
  const { items: open } = await listTickets(db, {
    customerId: active.customerId,
    kind: topic,
    status: 'open',
    limit: 50,
  });
  const moves = order && open.every((other) => other.orderId !== order.id);
  const about = moves && {
    orderId: order.id,
    subjectKey: subjectOf(active, order.id),
    summary: summaryOf(active, topic, order.id),
  };
  const details = { ...withWords(ticket, call.words), ...(moves && detailsOf(call, order)) };
  await reviseTicket(db, ticket.id, { details, ...about });
  await db.transaction().execute((tx) => answerIfAsked(tx, ticket, active.turn));
  const values = { ticket: ticket.id, topic: active.topic(topic), order: order?.id ?? '' };
  const added = onlyRepeats(topic, call.words) ? 'ticket_exists' : 'ticket_updated';
  active.say(active.chat(moves && ticket.orderId ? 'ticket_moved' : added, values));
  if (!active.focus.pending) listenFor(active, topic, ticket.id, true);
}

async function openTicketFor(active: ActiveTurn, call: Call): Promise<void> {
  const { db } = active.desk;
  const { topic = 'question', ticketId, orderId, complete = false } = argumentsOf(call);
  const earlier = ticketId ? await findTicket(db, ticketId) : undefined;
  if (earlier?.customerId === active.customerId && earlier.kind === topic && earlier.status === 'open')
    return addToTicket(active, call, earlier, topic);

  const fits = TOPIC_FITS[topic];
  const order = fits || orderId ? await orderOrAsk(active, call, fits) : undefined;
  if (!order && (fits || orderId)) return;
  if (order && topic === 'urge_shipping') {
    await describeOrder(active, order);
    if (!isComing(order)) return;
  }
  if (order && topic === 'change_address' && !isComing(order) && order.status !== 'unpaid')
    return active.say(active.order(order), active.chat('too_late_for_address'));

  const words = [...new Set([active.focus.problem, call.words].flatMap((said) => said?.split('\n') ?? []))]
    .join('\n')
    .trim();
  const ticket = await db.transaction().execute(async (tx) => {
    const opened = await openChatTicket(active, tx, {
      kind: topic,
      subjectKey: subjectOf(active, order?.id),
      orderId: order?.id,
      summary: summaryOf(active, topic, order?.id),
      details: { words: [words], ...detailsOf(call, order) },
      urgent: topic === 'complaint' || topic === 'change_address',
    });
    if (!opened.isNew) await reviseTicket(tx, opened.id, { details: withWords(opened, words) });
    if (!opened.isNew) await answerIfAsked(tx, opened, active.turn);
    return opened;
  });
  const values = {
    ticket: ticket.id,
    topic: active.topic(topic),
    hours: active.policy.shop.serviceHours[active.locale],
  };
  const ask = ticket.isNew && !complete ? entry(ASKS, topic) : undefined;
  listenFor(active, topic, ticket.id, !ask);
  if (!ticket.isNew) active.say(active.chat(complete ? 'ticket_updated' : 'ticket_exists', values));
  else if (order) active.say(active.chat('ticket_opened', { ...values, order: order.id }));
  else active.say(active.chat('ticket_opened_no_order', values));
  if (ask) active.say(active.chat(ask));
}

/** "Can I exchange this?" is answered first; the ticket follows a yes, or an order. */
async function explainTicket(active: ActiveTurn, call: Call): Promise<void> {
  const { topic = 'question', orderId } = argumentsOf(call);
  const open = { ...call, name: 'open_ticket' };
  const explained = await searchKnowledge(active, call.words);
  const fits = TOPIC_FITS[topic] ?? (() => true);
  if (explained && !orderId && (await candidatesFor(active, call, fits)).length !== 1) {
    active.focus.pending = { call: open, needs: 'order' };
    return active.offer(active.topicLabel(topic), open);
  }
  const order = await orderOrAsk(active, open, fits);
  if (!order) return;
  active.keepInMind(call.words);
  const isOurs = RemedyTopic.safeParse(topic).success || topic === 'change_address';
  const question = active.chat(isOurs ? 'offer_request' : 'offer_ticket', {
    order: order.id,
    topic: active.topic(topic),
  });
  active.propose(question, { ...open, args: { ...open.args, orderId: order.id } });
}

async function ticketStatus(active: ActiveTurn, call: Call): Promise<void> {
  const { items } = await listTickets(active.desk.db, { customerId: active.customerId, limit: 50 });
  const known = await ticketsOfCustomer(active.desk, active.customerId);
  const theirs = items.filter(({ id }) => known.some((ticket) => ticket.id === id));
  const { ticketId, topic } = argumentsOf(call);
  const meant = theirs.filter(({ id, kind }) => (ticketId ? id === ticketId : !topic || kind === topic));
  const shown = meant.filter(({ kind }) => kind !== 'handover' || meant.length === 1).slice(0, MOST_LISTED);
  // An exchange or a reship that the desk sees to itself has no ticket.
  if (
    shown.length === 0 &&
    !topic &&
    !ticketId &&
    (await ownRefunds(active)).some((refund) => remedyOf(refund) !== 'refund')
  )
    return active.goOnTo('refund_status', call.words);
  if (shown.length === 0) active.say(active.chat('no_tickets'));
  for (const ticket of shown) {
    const told = known.find(({ id }) => id === ticket.id);
    const reply = ticket.status === 'resolved' ? told?.outcome : told?.replies.at(-1)?.text;
    active.say(active.ticket(ticket), ...(reply ? [active.chat('ticket_reply', { reply })] : []));
    addOnce(active.state.ticketIds, ticket.id);
  }
  if (shown.length === 1) active.focus.orderId = shown[0]?.orderId ?? active.focus.orderId;
}

/** It needs nothing but our own database, so it works whatever else is down. */
async function handOver(active: ActiveTurn): Promise<void> {
  const { id } = active.conversation;
  const wasWaiting = await active.desk.db.transaction().execute(async (tx) => {
    if ((await lockChat(tx, id))?.status !== 'agent') return true;
    await updateChat(tx, id, { status: 'waiting', handedOverAt: new Date() });
    const { orderId } = active.focus;
    await openChatTicket(active, tx, {
      kind: 'handover',
      subjectKey: id,
      orderId,
      summary: summaryOf(active, 'handover', orderId),
      details: {},
    });
    return false;
  });
  active.say(
    active.chat(wasWaiting ? 'still_waiting' : 'handed_over', {
      hours: active.policy.shop.serviceHours[active.locale],
    }),
  );
}

export const TICKET_TOOLS: Toolbox = {
  open_ticket: { run: openTicketFor, uses: 'outside', progress: 'opening_ticket' },
  explain_ticket: { run: explainTicket, uses: 'outside', progress: 'searching' },
  ticket_status: { run: ticketStatus, progress: 'looking_up_records' },
  hand_over: { run: handOver },
};
