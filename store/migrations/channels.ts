export const CHANNELS = `
alter table customer_tokens add column guest_order_id text;
alter table conversations add column guest_order_id text, add column channel text;
create index conversations_of_guests on conversations (guest_order_id) where guest_order_id is not null;
alter table notices add column via text not null default 'sms';

create table guest_codes (
  -- The order's number as a guest may type it.
  order_key text primary key,
  order_id text not null,
  customer_id text not null,
  digest text not null,
  tries_left integer not null,
  expires_at timestamptz not null
);

-- Who an export says placed an order. Its customer's record has only the details of their latest.
alter table staged_orders add column buyer jsonb;
create table order_buyers (
  order_id text primary key,
  customer_id text not null,
  name text,
  phone text,
  email text
);
create index order_buyers_by_customer on order_buyers (customer_id);

-- A refund that a guest has opened or written to, and which therefore stays on their order.
create table guest_refunds (
  refund_id text primary key references refunds on delete cascade,
  order_id text not null,
  opened boolean not null
);
create index guest_refunds_by_order on guest_refunds (order_id);

create table channel_accounts (
  channel text not null,
  account text not null,
  cursor text,
  token text,
  token_at timestamptz not null default now(),
  due_at timestamptz not null default now(),
  failure text,
  leased_until timestamptz not null default now(),
  created_at timestamptz not null default now(),
  primary key (channel, account)
);

create table channel_links (
  channel text not null,
  sender text not null,
  customer_id text not null,
  guest_order_id text,
  expires_at timestamptz,
  primary key (channel, sender)
);
create index channel_links_by_customer on channel_links (customer_id);

create table channel_sessions (
  id bigint generated always as identity primary key,
  channel text not null,
  account text not null,
  sender text not null,
  conversation_id text references conversations on delete cascade,
  -- The last message of the conversation that has been queued for the sender.
  queued_through bigint not null default 0,
  replies_left integer not null default 0,
  open_until timestamptz not null default now(),
  state jsonb not null default '{}',
  failures integer not null default 0,
  failure text,
  leased_until timestamptz not null default now(),
  unique (channel, sender, account)
);
create index channel_sessions_open on channel_sessions (open_until) where replies_left > 0;
create index channel_sessions_by_conversation on channel_sessions (conversation_id);

create table channel_inbox (
  channel text not null,
  id text not null,
  seq bigint generated always as identity,
  session_id bigint not null references channel_sessions on delete cascade,
  -- Null once it is handled. The id stays for as long as the channel could deliver it again.
  event jsonb,
  sent_at timestamptz not null,
  received_at timestamptz not null,
  primary key (channel, id)
);
create index channel_inbox_by_session on channel_inbox (session_id, seq);
create index channel_inbox_waiting on channel_inbox (session_id) where event is not null;
`;
