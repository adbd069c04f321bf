import type { StaffMember } from '../domain/staff.ts';
import type { Database } from './database.ts';

declare module './database.ts' {
  interface Tables {
    staff: StaffMember;
  }
}

export async function saveStaff(db: Database, member: StaffMember): Promise<void> {
  await db
    .insertInto('staff')
    .values(member)
    .onConflict((conflict) => conflict.column('id').doUpdateSet(member))
    .execute();
}

export function findStaff(db: Database, id: string): Promise<StaffMember | undefined> {
  return db.selectFrom('staff').selectAll().where('id', '=', id).executeTakeFirst();
}

/** Holds off a change to their account until the transaction ends, so that no work is given to one who is leaving. */
export function holdStaff(tx: Database, id: string): Promise<StaffMember | undefined> {
  return tx.selectFrom('staff').selectAll().where('id', '=', id).forShare().executeTakeFirst();
}

/** The member of staff behind an actor, for a refusal that says who was first. */
export async function colleague(
  db: Database,
  actor: string | null | undefined,
): Promise<Pick<StaffMember, 'id' | 'name'> | undefined> {
  const member = actor?.startsWith('staff:') ? await findStaff(db, actor.slice('staff:'.length)) : undefined;
  return member && { id: member.id, name: member.name };
}
