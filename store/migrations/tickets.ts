export const TICKETS = `
alter table tickets add column unanswered boolean not null default false, add column resolved_by text;
create index tickets_unanswered on tickets (seq) where unanswered;
create index tickets_by_owner on tickets (owner) where status = 'open';
alter table conversation_messages add column ticket_id text;
alter table refund_messages add column ticket_id text;

-- What each keyed request of the last day made, so that sending it again makes nothing.
create table requests_done (
  digest text primary key,
  made text,
  created_at timestamptz not null default now()
);
create index requests_done_by_age on requests_done (created_at);

create table ticket_notices (
  id uuid primary key default gen_random_uuid(),
  ticket_id text not null references tickets,
  replies text[] not null,
  resolved boolean not null,
  via text not null default 'sms',
  attempts integer not null default 0,
  first_tried_at timestamptz,
  due_at timestamptz not null
);
create unique index ticket_notices_waiting on ticket_notices (ticket_id) where attempts = 0;

create trigger tickets_fill_outbox after insert on audit for each row
  when (new.event in ('ticket_replied', 'ticket_answered', 'ticket_resolved', 'ticket_reopened'))
  execute function fill_webhook_outbox();

-- Until now, work stayed with those who had left.
update conversations set status = 'waiting', owner = null
where status = 'staff' and owner in (select id from staff where not active or role = 'warehouse');
update tickets set owner = null
where status = 'open' and owner in (select id from staff where not active or (role = 'warehouse' and kind = 'handover'));
`;
