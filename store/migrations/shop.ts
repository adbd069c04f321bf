export const SHOP = `
create table products (
  sku text primary key,
  product_id text not null,
  name text not null,
  options jsonb,
  price bigint not null,
  currency text not null,
  stock bigint not null check (stock >= 0)
);
create index products_by_product on products (product_id);

-- What the built-in store or Shopify has set aside, and the answer to each action under the key.
create table replacements (
  key text primary key,
  seq bigint generated always as identity,
  order_id text not null,
  body jsonb not null
);
create index replacements_by_order on replacements (order_id);

create table order_changes (
  id text primary key,
  seq bigint generated always as identity,
  order_id text not null,
  customer_id text not null,
  kind text not null,
  details jsonb not null,
  state text not null default 'requested',
  requested_by text not null,
  idempotency_key text,
  locale text not null,
  conversation_id text,
  follow_up boolean not null default false,
  ticket_id text references tickets,
  created_at timestamptz not null default now(),
  updated_at timestamptz not null default now(),
  unique (order_id, idempotency_key)
);
create index order_changes_by_customer on order_changes (customer_id);
create unique index order_changes_one_at_a_time on order_changes (order_id) where state = 'requested';

create trigger order_changes_fill_outbox after insert on audit for each row
  when (new.event = 'order_change') execute function fill_webhook_outbox();

-- Where there are several sources of orders, the one that each id was first found in.
create table order_origins (
  order_id text primary key,
  source text not null
);
`;
