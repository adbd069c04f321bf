import type { Generated, Insertable, Selectable } from 'kysely';
import { notFound } from '../domain/problem.ts';
import type { Database } from './database.ts';
import type { TicketNote } from './views/shop.ts';

interface NotesTable extends Pick<TicketNote, 'kind' | 'author' | 'text'> {
  id: Generated<number>;
  ticketId: string;
  createdAt: Generated<Date>;
}

declare module './database.ts' {
  interface Tables {
    ticketNotes: NotesTable;
  }
}

function toNote(row: Selectable<NotesTable>): TicketNote & { ticketId: string } {
  return { ...row, createdAt: row.createdAt.toISOString() };
}

export async function insertNote(tx: Database, note: Insertable<NotesTable>): Promise<TicketNote> {
  return toNote(await tx.insertInto('ticketNotes').values(note).returningAll().executeTakeFirstOrThrow());
}

export async function findNote(db: Database, id: string): Promise<TicketNote> {
  const row = await db.selectFrom('ticketNotes').selectAll().where('id', '=', Number(id)).executeTakeFirst();
  if (!row) throw notFound('note', id);
  return toNote(row);
}

export async function notesOn(
  db: Database,
  ticketIds: readonly string[],
): Promise<(TicketNote & { ticketId: string })[]> {
  if (ticketIds.length === 0) return [];
  const rows = await db
    .selectFrom('ticketNotes')
    .selectAll()
    .where('ticketId', 'in', ticketIds)
    .orderBy('id')
    .execute();
  return rows.map(toNote);
}
