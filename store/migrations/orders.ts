export const ORDERS = `
alter table customers add column tier text, add column tags text[];

-- Apart from the order, which a shop may put again or keep in its own system.
create table chargebacks (
  order_id text not null,
  id text not null,
  payment_id text not null,
  payment_reference text,
  payment_amount bigint not null,
  amount bigint not null check (amount between 1 and payment_amount),
  currency text not null,
  state text not null check (state in ('open', 'won', 'lost')),
  appeal boolean not null,
  at timestamptz not null,
  updated_at timestamptz not null,
  primary key (order_id, id)
);
create index chargebacks_by_reference on chargebacks (payment_reference);
create index payouts_by_payment_reference on payouts (payment_reference) where payment_reference is not null;

create table unplaced_chargebacks (
  id text primary key,
  payment_references text[] not null,
  news jsonb not null
);
create index unplaced_chargebacks_by_reference on unplaced_chargebacks using gin (payment_references);

create trigger order_events_are_published after insert on audit for each row
  when (new.event in ('invoice_reversal_due', 'chargeback_changed', 'held', 'hold_ended', 'paid_in_advance', 'debt_raised'))
  execute function fill_webhook_outbox();
`;
