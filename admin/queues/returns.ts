import { type Desk, policyAt } from '../../cases/desk.ts';
import { expectedGoods } from '../../cases/returns/instructions.ts';
import type { Locale } from '../../domain/fields.ts';
import { Problem } from '../../domain/problem.ts';
import { type Refund, stageOf } from '../../domain/refund.ts';
import type { ActorName } from '../../domain/staff.ts';
import type { Ticket } from '../../domain/ticket.ts';
import { spellWaybill } from '../../domain/waybill.ts';
import { isHeld } from '../../store/chargebacks.ts';
import type { Page, PageRequest } from '../../store/database.ts';
import { refundsOfParcel, searchDispatches, searchReturns } from '../../store/search.ts';
import { listTickets, openTicket } from '../../store/tickets.ts';
import { insertNote, notesOn } from '../../store/tickets-notes.ts';
import type { DueDispatch, ExpectedReturn, StrayParcel } from '../../store/views/queues.ts';

const SUMMARIES: Readonly<Record<Locale, Record<'late_parcel' | 'unknown_parcel', (waybill: string) => string>>> = {
  zh: {
    late_parcel: (waybill) => `仓库收到退货包裹 ${waybill}，但对应的退款已不在待收货状态，请核实处理`,
    unknown_parcel: (waybill) => `仓库收到包裹 ${waybill}，找不到对应的退款，请核实来源`,
  },
  en: {
    late_parcel: (waybill) => `Parcel ${waybill} reached the warehouse, and its refund does not await it`,
    unknown_parcel: (waybill) => `Parcel ${waybill} reached the warehouse, and matches no refund`,
  },
};

function isReceivable(refund: Refund): boolean {
  const { attention } = refund.state;
  const awaited = ['awaiting_return', 'awaiting_receipt'].includes(stageOf(refund));
  return awaited && (!attention || attention.cause === 'logistics');
}

export async function findReturns(desk: Desk, query: { q?: string } & PageRequest): Promise<Page<ExpectedReturn>> {
  const page = await searchReturns(desk.db, query);
  const items: ExpectedReturn[] = [];
  for (const { refund, phone } of page.items) {
    const {
      quoted,
      trip,
      request,
      review: { evidenceIds },
    } = refund.state;
    if (!quoted) continue;
    const { booking } = trip;
    const booked = booking?.trackingNumber
      ? { carrier: booking.carrier, trackingNumber: booking.trackingNumber }
      : null;
    const sendBack = trip.received
      ? await listTickets(desk.db, { refundId: refund.id, kind: 'send_back', limit: 1 })
      : undefined;
    items.push({
      refundId: refund.id,
      orderId: quoted.order.id,
      status: refund.status,
      receivable: isReceivable(refund),
      reason: quoted.reason,
      condition: request.condition ?? null,
      expected: expectedGoods({ policy: await policyAt(desk, refund.policyVersion), quoted, state: refund.state }).map(
        (line) => ({
          ...line,
          sku: line.sku ?? null,
        }),
      ),
      outbound: quoted.terms.outbound,
      paidInAdvance: trip.advance === 'paid',
      evidenceIds,
      shipment: trip.shipment ?? booked,
      atDoor: trip.atDoor,
      phoneEnding: (trip.pickup?.phone ?? phone)?.replace(/\D/g, '').slice(-4) || null,
      received: trip.received,
      receipt: trip.receipt ?? null,
      sendBackTicketId: sendBack?.items[0]?.id ?? null,
      statusSince: refund.statusSince.toISOString(),
    });
  }
  return { ...page, items };
}

export async function findDispatches(desk: Desk, query: { q?: string } & PageRequest): Promise<Page<DueDispatch>> {
  const page = await searchDispatches(desk.db, query);
  const items: DueDispatch[] = [];
  for (const { id, statusSince, state } of page.items) {
    if (!state.quoted) continue;
    const { order, terms } = state.quoted;
    const times = { dispatchBy: state.alarms.dispatch ?? null, statusSince: statusSince.toISOString() };
    const chargeback = await isHeld(desk.db, order.id, times.statusSince);
    items.push({ refundId: id, orderId: order.id, kind: terms.kind, outbound: terms.outbound, chargeback, ...times });
  }
  return { ...page, items };
}

/** Scanning the same parcel again gives the same ticket, with any new note added. */
export async function reportStrayParcel(
  desk: Desk,
  { trackingNumber: scanned, carrier, note }: StrayParcel,
  refund: Refund | undefined,
  actor: ActorName,
): Promise<Ticket> {
  const awaiting = [...(refund ? [refund] : []), ...(await refundsOfParcel(desk.db, scanned))].find(isReceivable);
  if (awaiting)
    throw new Problem('wrong_state', `Refund ${awaiting.id} awaits its return; record a receipt instead`, {
      refundId: awaiting.id,
      orderId: awaiting.orderId,
    });
  const trackingNumber = spellWaybill(scanned);
  const kind = refund ? 'late_parcel' : 'unknown_parcel';
  const summary = SUMMARIES[desk.policy.shop.locale][kind](trackingNumber);
  const links = refund && { refundId: refund.id, orderId: refund.orderId, customerId: refund.customerId };
  const subjectKey = refund ? `${refund.id}/${trackingNumber}` : trackingNumber;
  return desk.db.transaction().execute(async (tx) => {
    const details = { trackingNumber, carrier };
    const ticket = await openTicket(tx, { kind, subjectKey, priority: 'normal', summary, details, ...links }, actor);
    const isNew = note && (await notesOn(tx, [ticket.id])).every(({ text }) => text !== note);
    if (isNew) await insertNote(tx, { ticketId: ticket.id, kind: 'note', author: actor, text: note });
    return ticket;
  });
}
