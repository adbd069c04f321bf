import { type RawBuilder, sql } from 'kysely';
import { type Database, type Page, type PageRequest, pageOf, rowsOf } from './database.ts';
import { type Span, within } from './reports-payouts.ts';
import type { ChatFigure, ChatFigures, ChatSummary } from './views/reports.ts';

/** A ticket that a refund raises is about its goods or its money, and is counted with the refund. */
const WITH_PERSON = sql`(
  status <> 'agent'
  or exists (select from conversation_messages where conversation_id = conversations.id and (staff_id is not null or author = 'staff'))
  or exists (select from tickets where conversation_id = conversations.id and (refund_id is null or kind = 'dispute'))
)`;

/** The customer's first message gives a chat its title. */
function begunIn(span: Span): RawBuilder<boolean> {
  return sql`audience = 'customer' and title <> '' and ${within('created_at', span)}`;
}

function plain(text: RawBuilder<unknown>): RawBuilder<string> {
  return sql`lower(btrim(${text}, ' .,!?。，！？～~'))`;
}

function missedIn(span: Span): RawBuilder<unknown> {
  return sql`(
    select conversation_id, seq, left(state ->> 'text', 200) as text from conversation_turns
    where closed and state ->> 'missed' = 'true' and ${within('created_at', span)}
  ) as missed`;
}

export async function chatFigures(db: Database, span: Span, top: number): Promise<ChatFigures> {
  const [{ count, alone } = { count: 0, alone: 0 }] = await rowsOf<{ count: number; alone: number }>(
    db,
    sql`select count(*), count(*) filter (where not ${WITH_PERSON}) as alone from conversations where ${begunIn(span)}`,
  );
  const commonest = await rowsOf<{ text: string; count: number; messages: number }>(
    db,
    sql`select min(text) as text, count(*), sum(count(*)) over ()::bigint as messages from ${missedIn(span)}
      group by ${plain(sql`text`)} order by count(*) desc, max(seq) desc limit ${top}`,
  );
  const shareAlone = count > 0 ? alone / count : null;
  return { count, alone, shareAlone, notUnderstood: commonest[0]?.messages ?? 0, commonest };
}

/** Newest first. */
export async function chatsBehind(
  db: Database,
  span: Span,
  { figure, text, limit, cursor }: { figure: ChatFigure; text?: string } & PageRequest,
): Promise<Page<ChatSummary>> {
  const said = text ? sql`${plain(sql`text`)} = ${plain(sql`${text}::text`)}` : sql`true`;
  const tests: Record<ChatFigure, RawBuilder<unknown>> = {
    all: begunIn(span),
    alone: sql`${begunIn(span)} and not ${WITH_PERSON}`,
    with_person: sql`${begunIn(span)} and ${WITH_PERSON}`,
    not_understood: sql`id in (select conversation_id from ${missedIn(span)} where ${said})`,
  };
  const rows = await rowsOf<Omit<ChatSummary, 'createdAt'> & { seq: number; createdAt: Date }>(
    db,
    sql`select id, seq, person_id as customer_id, title, created_at, ${WITH_PERSON} as with_person,
        (select name from customers where id = person_id) as customer_name,
        array(select text from ${missedIn(span)} where conversation_id = conversations.id order by seq desc limit 5) as not_understood
      from conversations where ${tests[figure]} and ${cursor ? sql`seq < ${cursor}` : sql`true`}
      order by seq desc limit ${limit + 1}`,
  );
  return pageOf(rows, limit, (row) => ({ ...row, createdAt: row.createdAt.toISOString() }));
}
