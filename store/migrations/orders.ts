export const ORDERS = `
alter table customers add column tier text, add column tags text[];

-- Staff hear of these through their tickets, so they are no alerts.
create function publish_order_event() returns trigger language plpgsql as $$
begin
  insert into outbox (channel, audit_id) values ('webhooks', new.id);
  return null;
end $$;
create trigger order_events_are_published after insert on audit for each row
  when (new.event in ('invoice_reversal_due', 'chargeback_changed', 'held', 'hold_ended', 'paid_in_advance', 'debt_raised'))
  execute function publish_order_event();
`;
