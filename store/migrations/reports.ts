/**
 * A journal of money paid, the inputs of quotes, and what the overview and retention look up.
 *
 * A payout's row says only how it stands now, and its refund may be priced again. So the database itself enters each
 * payment, with the facts of that moment, and enters the opposite if the gateway later takes it back.
 */
export const REPORTS = String.raw`
create table payout_entries (
  seq bigint generated always as identity primary key,
  at timestamptz not null,
  payout_id text not null,
  refund_id text not null,
  order_id text not null,
  purpose text not null,
  method text not null,
  provider text not null,
  reference text,
  amount bigint not null,
  tax bigint not null default 0,
  currency text not null,
  approved_by text,
  reason text not null,
  remedy text not null,
  -- [{name, sku, units, amount}], never negative.
  goods jsonb not null default '[]',
  reverses bigint unique references payout_entries
);
create index payout_entries_by_time on payout_entries (at, seq);
create index payout_entries_by_refund on payout_entries (refund_id);
create index payout_entries_reversing on payout_entries (at) where reverses is not null;

-- What was paid goes to the goods first, and is spread over lines and payouts by running totals, so no fen is lost.
create function enter_payout(payout payouts) returns void language plpgsql as $$
begin
  with refund as (
    select coalesce(reason, state #>> '{request,reason}', 'changed_mind') as reason, state -> 'quoted' as quoted
    from refunds where id = payout.refund_id
  ), parts as (
    select nullif(sum(amount), 0) as total, coalesce(sum(amount) filter (where seq < payout.seq), 0) as earlier
    from payouts where refund_id = payout.refund_id and purpose = 'refund' and (state <> 'withheld' or id = payout.id)
  ), lines as (
    select name, sku, quantity, amount, tax, "listPrice" - discount + tax as price,
      sum(amount) over (order by id) as upto, nullif(sum(amount) over (), 0) as worth
    from refund, jsonb_to_recordset(jsonb_path_query_array(quoted, '$.terms.lines[*]'))
        as asked ("lineId" text, quantity bigint, "listPrice" numeric, discount numeric, tax numeric, amount numeric)
      join jsonb_to_recordset(jsonb_path_query_array(quoted, '$.order.lines[*]')) as sold (id text, name text, sku text)
        on id = "lineId"
    where payout.purpose = 'refund'
  ), shares as (
    select name, sku, case when earlier = 0 then quantity else 0 end as units,
      div(paid * (earlier + payout.amount), total) - div(paid * earlier, total) as amount,
      div(taxed * (earlier + payout.amount), total) - div(taxed * earlier, total) as tax
    from lines, parts,
      coalesce(div(least(worth, total) * upto, worth) - div(least(worth, total) * (upto - amount), worth), 0) as paid,
      coalesce(round(least(paid, price) * tax / nullif(price, 0)), 0) as taxed
  )
  insert into payout_entries
    (at, payout_id, refund_id, order_id, purpose, method, provider, reference, amount, currency, reason, remedy, approved_by, tax, goods)
  select coalesce(payout.paid_at, now()), payout.id, payout.refund_id, payout.order_id, payout.purpose, payout.method,
    payout.provider, payout.reference, payout.amount, payout.currency, reason,
    case when payout.purpose = 'credit' then 'credit' else coalesce(quoted #>> '{terms,kind}', 'refund_only') end,
    case
      when payout.purpose = 'freight' then (
        select data ->> 'supervisor' from audit where refund_id = payout.refund_id and event = 'freight_decided'
        order by id desc limit 1)
      when payout.purpose = 'refund' then quoted ->> 'approvedBy'
    end,
    (select coalesce(sum(tax), 0) from shares),
    (select coalesce(jsonb_agg(to_jsonb(shares) - 'tax'), '[]') from shares)
  from refund;
end $$;

create function standing_entry(payout payouts) returns bigint language plpgsql stable as $$
begin
  return (select max(seq) from payout_entries where refund_id = payout.refund_id and payout_id = payout.id and reverses is null);
end $$;

create function reverse_payout(payout payouts, failed_at timestamptz) returns void language plpgsql as $$
begin
  insert into payout_entries
    (at, payout_id, refund_id, order_id, purpose, method, provider, reference, amount, currency, reason, remedy, approved_by, tax, goods, reverses)
  select greatest(failed_at, at), payout_id, refund_id, order_id, purpose, method, provider, reference, -amount, currency,
    reason, remedy, approved_by, -tax, goods, seq
  from payout_entries where seq = standing_entry(payout)
  on conflict do nothing;
end $$;

create function follow_payout() returns trigger language plpgsql as $$
begin
  if old.state is distinct from 'paid' then
    perform enter_payout(new);
  elsif new.state <> 'paid' then
    perform reverse_payout(old, now());
  else
    update payout_entries set at = coalesce(new.paid_at, at), reference = new.reference where seq = standing_entry(new);
  end if;
  return null;
end $$;
create trigger paid_payouts_are_entered after insert on payouts for each row
  when (new.state = 'paid' and new.amount > 0) execute function follow_payout();
create trigger changed_payouts_are_entered after update of state, paid_at, reference on payouts for each row
  when ('paid' in (old.state, new.state) and new.amount > 0) execute function follow_payout();

-- 0.1.0 left some store credit to staff with a ticket and no payout. It was paid when they resolved the ticket.
create function enter_credit_by_hand(ticket tickets) returns void language plpgsql as $$
begin
  insert into payout_entries (at, payout_id, refund_id, order_id, purpose, method, provider, reference, amount, currency, reason, remedy)
  select coalesce(ticket.resolved_at, now()), credits.id, refund_id, credits.order_id, 'credit', 'store_credit', 'staff', ticket.id,
    amount, credits.currency, coalesce(reason, 'changed_mind'), 'credit'
  from credits join refunds on refunds.id = refund_id
  where credits.customer_id = ticket.customer_id and ticket_id = ticket.id
    and not exists (select from payouts where id = credits.id)
    and not exists (select from payout_entries as entry where entry.refund_id = credits.refund_id and payout_id = credits.id);
end $$;

create function follow_credit_ticket() returns trigger language plpgsql as $$
begin
  perform enter_credit_by_hand(new);
  return null;
end $$;
create trigger credit_by_hand_is_entered after update of status on tickets for each row
  when (new.kind = 'store_credit' and new.status = 'resolved') execute function follow_credit_ticket();

do $$
declare
  payout payouts;
  undone record;
begin
  -- Of a payment that failed afterwards, only the audit trail still knows.
  for undone in
    select * from (
      select id, event, at, data ->> 'key' as key, data ->> 'provider' as provider,
        lead(event) over by_key as next_event, lead(at) over by_key as next_at
      from audit where event in ('payout_paid', 'payout_failed', 'payout_declined')
      window by_key as (partition by data ->> 'key' order by id)
    ) as events where event = 'payout_paid' and next_event <> 'payout_paid' order by id
  loop
    select * into payout from payouts where id = regexp_replace(undone.key, '-\d+$', '') and amount > 0;
    continue when not found;
    if undone.key <> payout.id || '-' || payout.attempt or undone.provider <> payout.provider then
      payout.reference := null;
    end if;
    payout.paid_at := undone.at;
    payout.provider := undone.provider;
    perform enter_payout(payout);
    perform reverse_payout(payout, undone.next_at);
  end loop;
  for payout in select * from payouts where state = 'paid' and amount > 0 order by paid_at, seq loop
    perform enter_payout(payout);
  end loop;
  perform enter_credit_by_hand(tickets) from tickets where kind = 'store_credit' and status = 'resolved';
end $$;

create table quote_inputs (
  refund_id text primary key references refunds,
  order_id text not null,
  asked_at timestamptz not null,
  quoted_at timestamptz not null,
  input jsonb not null,
  outcome text not null,
  total bigint not null
);
create index quote_inputs_by_order on quote_inputs (order_id);

create index conversations_by_opening on conversations (created_at) where audience = 'customer';
create index conversation_turns_missed on conversation_turns (created_at) where closed and state ->> 'missed' = 'true';
alter table conversation_turns add column traced boolean not null default true;
`;
