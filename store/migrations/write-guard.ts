/**
 * An older process drops the stored fields that it does not know, so its writes are refused. Each statement of ours
 * starts with the number of the last migration that its sender knows: unlike a session's settings, that gets through
 * any pooler. 0.1.0 sends no number, and is told from a person's SQL and from pg_restore by its bound parameters.
 *
 * Class 57 is what every release takes for "the database is unavailable", so an old worker waits.
 */
export const WRITE_GUARD = String.raw`
create function refuse_older_release() returns trigger language plpgsql as $$
declare
  known integer := substring(left(current_query(), 40) from '^/\* refund-desk (\d{1,6}) \*/');
  latest text;
begin
  if known is null then
    if current_query() !~ '\$1(?![\d.])' or current_setting('refund_desk.operator', true) = 'on' then
      return null;
    end if;
  elsif known >= (select split_part(max(name), '_', 1)::integer from kysely_migration) then
    return null;
  end if;
  execute format('select max(name) from %I.kysely_migration', tg_table_schema) into latest;
  raise exception using
    errcode = '57R01',
    message = format(
      'a newer release of Refund Desk has upgraded this database (migration %s), and this older one would lose data by writing to it: replace this process',
      latest),
    hint = 'In your own SQL client, first run: set refund_desk.operator = on';
end $$;
`;

/** Guards the tables that these statements create, and so none that a shop keeps beside them. */
export function guardTablesOf(statements: string): string {
  return [...statements.matchAll(/^create (?:unlogged )?table (\w+)/gm)]
    .map(
      ([, table]) => `
create trigger older_releases_may_not_write before insert or update or delete on ${table}
  for each statement execute function refuse_older_release();`,
    )
    .join('');
}
