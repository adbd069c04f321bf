import { sql } from 'kysely';
import type { Refund } from '../domain/refund.ts';
import { RefundTicketKind } from '../domain/ticket.ts';
import type { Database } from './database.ts';
import { toRefund } from './refunds.ts';
import { readableOf } from './stored.ts';

/** Stands where a text is required. */
export const ERASED = '[erased]';

export async function lockRefundsOf(tx: Database, customerId: string): Promise<Refund[]> {
  // The full lock, so that no command or photo can be stored for them meanwhile.
  const rows = await tx
    .selectFrom('refunds')
    .selectAll()
    .where('customerId', '=', customerId)
    .orderBy('seq')
    .forUpdate()
    .execute();
  return readableOf(rows, toRefund);
}

/** Of these refunds, those with a command yet to be handled or a payout yet to be made. */
export async function withWorkOutstanding(tx: Database, refundIds: readonly string[]): Promise<Set<string>> {
  const { rows } = await sql<{ refundId: string }>`
    select refund_id from commands where refund_id = any(${refundIds}) and handled_at is null
    union select refund_id from payouts where refund_id = any(${refundIds}) and state not in ('paid', 'withheld')`.execute(
    tx,
  );
  return new Set(rows.map(({ refundId }) => refundId));
}

/** A refund whose state is damaged keeps only its quote, which holds nobody's words. */
export async function eraseUnreadable(tx: Database, customerId: string, readableIds: readonly string[]): Promise<void> {
  await sql`
    update refunds set conversation_id = null,
      state = jsonb_strip_nulls(jsonb_build_object('locale', state -> 'locale', 'quoted', state -> 'quoted'))
    where customer_id = ${customerId} and id <> all(${readableIds})`.execute(tx);
}

export async function eraseRefundRecords(tx: Database, customerId: string): Promise<void> {
  const refundIds = sql`select id from refunds where customer_id = ${customerId}`;
  for (const table of ['refund_messages', 'commands', 'evidence', 'notices', 'quote_inputs'])
    await sql`delete from ${sql.table(table)} where refund_id in (${refundIds})`.execute(tx);
  // A short message could be guessed from its hash, and a caller may make a key of anything.
  await sql`update refunds set request_hash = '', idempotency_key = null where customer_id = ${customerId}`.execute(tx);
  await sql`delete from customer_storage where customer_id = ${customerId}`.execute(tx);
}

export async function orderIdsOf(tx: Database, customerId: string): Promise<string[]> {
  const rows = await tx.selectFrom('orders').select('id').where('customerId', '=', customerId).execute();
  return rows.map(({ id }) => id);
}

/** A ticket that the customer raised is closed too, as nothing is left of what they asked. */
export async function eraseTickets(tx: Database, customerId: string): Promise<void> {
  const ticketIds = sql`select id from tickets where customer_id = ${customerId}`;
  for (const table of ['ticket_notes', 'ticket_notices'])
    await sql`delete from ${sql.table(table)} where ticket_id in (${ticketIds})`.execute(tx);
  const fromTemplate = sql`kind = any(${[...RefundTicketKind.options, 'late_parcel']})`;
  await sql`
    update tickets set status = 'resolved', resolved_at = now()
    where customer_id = ${customerId} and status = 'open'
      and (kind = 'dispute' or details ? 'openedBy' or (conversation_id is not null and not ${fromTemplate}))`.execute(
    tx,
  );
  await sql`
    update tickets set details = '{}', resolution = null, unanswered = false,
      subject_key = case when details ? 'openedBy' then id else subject_key end, conversation_id = null,
      summary = case when ${fromTemplate} then summary else ${ERASED} end
    where customer_id = ${customerId}`.execute(tx);
}

/** A carrier's trace names streets and people. Its key ends in the waybill. */
export async function eraseTraces(tx: Database, customerId: string): Promise<void> {
  await sql`
    with bodies as (
      select body from orders where customer_id = ${customerId}
      union all select state from refunds where customer_id = ${customerId}
    ), waybills as (
      select upper(number #>> '{}') as number from bodies, jsonb_path_query(body, 'strict $.**.trackingNumber', '{}', true) as number
    ), in_sandbox as (
      update sandbox_parcels set parcel = parcel - 'latestTrace' where tracking_number in (select number from waybills)
    )
    update parcel_traces set answer = null where upper(split_part(waybill, ':', -1)) in (select number from waybills)`.execute(
    tx,
  );
}

/** Their opt-out from SMS stays, since the shop's own system may still hold their number. */
export async function eraseContact(tx: Database, customerId: string): Promise<void> {
  await sql`
    delete from sandbox_effects where kind in ('sms', 'email') and (
      order_id in (
        select id from orders where customer_id = ${customerId}
        union select order_id from refunds where customer_id = ${customerId}
      )
      or body ->> 'to' in (select unnest(array[email, phone]) from customers where id = ${customerId})
    )`.execute(tx);
  await sql`
    delete from channel_sessions
    where (channel, sender) in (select channel, sender from channel_links where customer_id = ${customerId})`.execute(
    tx,
  );
  for (const table of ['customer_tokens', 'guest_codes', 'channel_links', 'order_buyers'])
    await sql`delete from ${sql.table(table)} where customer_id = ${customerId}`.execute(tx);
  await tx
    .updateTable('customers')
    .set({ name: null, phone: null, email: null, locale: null, tier: null, tags: null })
    .where('id', '=', customerId)
    .execute();
}
