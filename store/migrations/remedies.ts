/**
 * A unit, the shipping and a fee may each go back in parts. Every claim says what it draws and from how much, and no
 * order's claims may together draw more. A claim with no `turn` is from before that, and has taken all of its units.
 */
export const REMEDIES = `
drop index shipping_goes_back_once;
alter table claimed_units rename constraint a_unit_goes_back_once to a_unit_is_held_once;

create function keep_within_what_is_left() returns trigger language plpgsql as $$
begin
  perform pg_advisory_xact_lock(hashtextextended(new.order_id, 0));
  if exists (
    with drawn as (
      select refund_id, 'unit ' || "lineId" as what, "from", "to", each, cap
      from claims, jsonb_to_recordset(claim -> 'draws') as draw ("lineId" text, "from" int, "to" int, each bigint, cap bigint)
      where order_id = new.order_id
      union all
      select refund_id, 'fee ' || "feeId", 0, 1, amount, cap
      from claims, jsonb_to_recordset(claim -> 'fees') as fee ("feeId" text, amount bigint, cap bigint)
      where order_id = new.order_id
      union all
      select refund_id, 'shipping', 0, 1, shipping, coalesce((claim ->> 'shippingCap')::bigint, shipping)
      from claims where order_id = new.order_id and shipping > 0
    )
    select from (select distinct what, "from" as unit from drawn) as starts
    join drawn on drawn.what = starts.what and "from" <= unit and unit < "to"
    group by starts.what, unit
    having sum(each) > max(cap) and bool_or(refund_id = new.refund_id and each > 0)
  ) then
    raise exception using errcode = 'check_violation', constraint = 'no_more_than_is_left',
      message = format('refund %s would take more than is left (no_more_than_is_left)', new.refund_id);
  end if;
  return null;
end $$;
create trigger no_more_than_is_left after insert or update on claims
  for each row execute function keep_within_what_is_left();

create function fill_webhook_outbox() returns trigger language plpgsql as $$
begin
  insert into outbox (channel, audit_id) values ('webhooks', new.id);
  return null;
end $$;
create trigger replacements_are_published after insert on audit for each row
  when (new.event in (
    'balance_requested', 'replacement_reserved', 'replacement_released', 'replacement_cancelled', 'replacement_dispatched'))
  execute function fill_webhook_outbox();
`;
