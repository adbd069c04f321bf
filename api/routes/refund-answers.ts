import type { FastifyReply, FastifyRequest } from 'fastify';
import type { Desk } from '../../cases/desk.ts';
import { type Answer, type Submission, submit } from '../../cases/runs/submit.ts';
import { viewOf } from '../../cases/view.ts';
import { getRefund } from '../../cases/work.ts';
import { notFound, PROBLEM_STATUS, Problem } from '../../domain/problem.ts';
import type { Refund } from '../../domain/refund.ts';
import { RefundView } from '../../domain/refund-view.ts';
import { lastSenderOf } from '../../store/commands.ts';
import { colleague } from '../../store/staff.ts';
import { actorOf, maySee } from '../access.ts';
import { concernsWarehouse, isWarehouse, shownTo } from '../auth/need-to-know.ts';
import { digestOfRequest } from '../repeats.ts';

export const REFUND_ANSWER = {
  200: RefundView.describe('The refund, once it next has to wait for someone'),
  202: RefundView.describe('After 10 seconds: the refund as it stands. The work goes on'),
};

export async function visibleRefund(desk: Desk, request: FastifyRequest, id: string): Promise<Refund> {
  const refund = await getRefund(desk, id);
  if (!maySee(request, refund.customerId) || (isWarehouse(request.caller) && !concernsWarehouse(refund)))
    throw notFound('refund', id);
  return refund;
}

export async function viewFor(desk: Desk, { caller }: FastifyRequest, refund: Refund): Promise<RefundView> {
  return shownTo(caller, await viewOf(desk, refund));
}

export function answerWith(desk: Desk, reply: FastifyReply, { refund, atRest }: Answer): Promise<RefundView> {
  reply.status(atRest ? 200 : 202);
  return viewFor(desk, reply.request, refund);
}

/** Carries out a command for a route. A conflict comes with the refund as it now stands, so the caller can go on. */
export async function command(
  desk: Desk,
  reply: FastifyReply,
  refund: Refund,
  submission: Omit<Submission, 'actor'>,
): Promise<RefundView> {
  const { request } = reply;
  try {
    const sent = { commandId: digestOfRequest(request), ...submission, actor: actorOf(request) };
    return await answerWith(desk, reply, await submit(desk, refund, sent));
  } catch (error) {
    if (!(error instanceof Problem) || PROBLEM_STATUS[error.code] !== 409) throw error;
    const view = await viewFor(desk, request, await getRefund(desk, refund.id));
    const first =
      request.caller.kind === 'staff' ? await lastSenderOf(desk.db, refund.id, submission.command.type) : undefined;
    throw new Problem(error.code, error.message, {
      refund: view,
      quote: view.quote,
      by: await colleague(desk.db, first),
    });
  }
}
