import { notFound, Problem } from '../../domain/problem.ts';
import type { ActorName, StaffMember } from '../../domain/staff.ts';
import { lockAccounts, savePasswordHash, workingAdmins } from '../../store/accounts.ts';
import { forgetAttempts } from '../../store/accounts-throttle.ts';
import { appendAudit } from '../../store/audit.ts';
import { releaseChats } from '../../store/conversations.ts';
import type { Database } from '../../store/database.ts';
import { endSessions } from '../../store/sessions.ts';
import { findStaff, saveStaff } from '../../store/staff.ts';
import { releaseTickets } from '../../store/tickets.ts';
import { hashPassword, newPassword } from './secrets.ts';
import { subjectOf } from './throttle.ts';

export function putStaff(db: Database, member: StaffMember, actor: ActorName): Promise<StaffMember> {
  return db.transaction().execute(async (tx) => {
    await lockAccounts(tx);
    const admins = await workingAdmins(tx);
    if (admins.length === 1 && admins[0] === member.id && !(member.active && member.role === 'admin')) {
      throw new Problem('wrong_state', `"${member.id}" is the last admin who can sign in; add another first`);
    }
    await saveStaff(tx, member);
    if (!member.active) await endSessions(tx, { staffId: member.id });
    if (!member.active || member.role === 'warehouse') await releaseChats(tx, member.id);
    await releaseTickets(tx, member, actor);
    const { name: _name, ...data } = member;
    await appendAudit(tx, [{ refundId: null, actor, event: 'staff_saved', data }]);
    return member;
  });
}

/** Ends the person's sessions and lifts their sign-in throttle. It returns the hash that it stored. */
export async function setPassword(db: Database, id: string, password: string, actor: ActorName): Promise<string> {
  const hash = await hashPassword(password);
  await db.transaction().execute(async (tx) => {
    await lockAccounts(tx);
    if (!(await findStaff(tx, id))) throw notFound('member of staff', id);
    await savePasswordHash(tx, id, hash);
    await endSessions(tx, { staffId: id });
    await forgetAttempts(tx, subjectOf('staff', id));
    await appendAudit(tx, [{ refundId: null, actor, event: 'password_set', data: { id } }]);
  });
  return hash;
}

/** It answers with the password only if it had to generate one. */
export async function resetPassword(
  db: Database,
  id: string,
  chosen: string | undefined,
  actor: ActorName,
): Promise<{ password?: string }> {
  const password = chosen ?? newPassword();
  await setPassword(db, id, password, actor);
  return chosen ? {} : { password };
}
