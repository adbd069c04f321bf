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

-- What the built-in store has set aside, and how it answered each action under the key.
create table replacements (
  key text primary key,
  seq bigint generated always as identity,
  order_id text not null,
  body jsonb not null
);
create index replacements_by_order on replacements (order_id);
`;
