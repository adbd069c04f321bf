import type { Desk } from '../../cases/desk.ts';
import type { Draft, DraftChanges } from '../../domain/draft.ts';
import { notFound, Problem } from '../../domain/problem.ts';
import type { StaffMember } from '../../domain/staff.ts';
import { ProviderFailure } from '../../providers/provider.ts';
import { appendAudit } from '../../store/audit.ts';
import type { Database } from '../../store/database.ts';
import { findDrafts, moveDraft } from '../../store/drafts.ts';
import { openTicket } from '../../store/tickets.ts';

/** Far longer than a send can take, so a draft that is still `sending` was left by a process that died. */
const ABANDONED_AFTER_MS = 120_000;

/** The mail server answered with a code of refusal. Any other failure may have come after it took the mail. */
const REFUSED = /^eenvelope|_[45]\d\d$/;

async function ownDraft(db: Database, staff: StaffMember, id: string): Promise<Draft> {
  const [draft] = await findDrafts(db, [id]);
  if (draft?.staff !== staff.id) throw notFound('draft', id);
  const abandoned = draft.status === 'sending' && Date.now() - Date.parse(draft.settledAt ?? '') > ABANDONED_AFTER_MS;
  return (abandoned && (await moveDraft(db, draft, { status: 'draft' }))) || draft;
}

function audit(tx: Database, { id, kind, staff, orderId }: Draft): Promise<void> {
  return appendAudit(tx, [
    { refundId: null, actor: `staff:${staff}`, event: 'draft_confirmed', data: { draftId: id, kind, orderId } },
  ]);
}

function queueForSupervisor(desk: Desk, draft: Draft, changes: DraftChanges): Promise<unknown> {
  return desk.db.transaction().execute(async (tx) => {
    const sent = await moveDraft(tx, draft, { ...changes, status: 'sent', settledAt: new Date() });
    if (!sent) return;
    const details = { request: sent.body, staff: sent.staff };
    const ticket = {
      kind: 'approval_request',
      subjectKey: sent.id,
      summary: sent.subject,
      orderId: sent.orderId,
      customerId: sent.customerId,
      details,
    };
    const { id: ticketId } = await openTicket(tx, { ...ticket, priority: 'normal' }, `staff:${sent.staff}`);
    await moveDraft(tx, sent, { ticketId });
    await audit(tx, sent);
  });
}

async function send(desk: Desk, draft: Draft, changes: DraftChanges): Promise<void> {
  const sender = desk.email;
  const to = changes.to ?? draft.to;
  if (!to) throw new Problem('invalid_request', 'to: this draft has no recipient yet');
  if (!sender) throw new Problem('wrong_state', 'E-mail is not set up: set SMTP_HOST and SMTP_FROM');
  // Tells a server that cannot be reached, which has sent nothing, from one that falls silent later.
  await sender.probe();
  const sending = await moveDraft(desk.db, draft, { ...changes, status: 'sending', settledAt: new Date() });
  if (!sending) return;
  try {
    await sender.send({
      key: draft.id,
      to,
      subject: sending.subject,
      text: sending.body,
      orderId: draft.orderId ?? undefined,
    });
  } catch (error) {
    const refused = error instanceof ProviderFailure && REFUSED.test(error.code);
    await moveDraft(desk.db, sending, { status: 'draft', ...(refused && !draft.mayHaveGone && { settledAt: null }) });
    if (refused) throw error;
    const detail = 'The mail server did not answer, and may have sent it. Check before you send it again';
    throw new Problem('provider_unavailable', detail, { mayHaveGone: true });
  }
  await desk.db.transaction().execute(async (tx) => {
    await moveDraft(tx, sending, { status: 'sent', sandbox: sender.name === 'sandbox', settledAt: new Date() });
    await audit(tx, sending);
  });
}

/** Of any number of confirmations, one acts. If sending fails, it is a draft again. */
export async function confirmDraft(desk: Desk, staff: StaffMember, id: string, changes: DraftChanges): Promise<Draft> {
  const draft = await ownDraft(desk.db, staff, id);
  if (draft.status === 'discarded') throw new Problem('wrong_state', 'Cannot confirm: the draft was discarded');
  if (draft.status === 'draft')
    await (draft.kind === 'approval_request' ? queueForSupervisor : send)(desk, draft, changes);
  return ownDraft(desk.db, staff, id);
}

export async function discardDraft(desk: Desk, staff: StaffMember, id: string): Promise<Draft> {
  await ownDraft(desk.db, staff, id);
  await moveDraft(desk.db, { id, status: 'draft' }, { status: 'discarded', settledAt: new Date() });
  const draft = await ownDraft(desk.db, staff, id);
  if (draft.status !== 'discarded') throw new Problem('wrong_state', `Cannot discard: the draft is ${draft.status}`);
  return draft;
}
