import type { FastifyRequest } from 'fastify';
import type { z } from 'zod';
import { answerInThread } from '../../admin/queues/ticket-talk.ts';
import type { Desk } from '../../cases/desk.ts';
import { requireOwnOrder } from '../../cases/runs/submit.ts';
import { COMMAND_BODIES, type Command, type CommandType } from '../../domain/command.ts';
import { commandInput } from '../../domain/command-input.ts';
import { parseInput } from '../../domain/problem.ts';
import type { Refund } from '../../domain/refund.ts';
import { type Access, requireMayDecideAs, requireMayNameSum, SUPPORT } from '../access.ts';
import { type App, ById } from '../app.ts';
import { KEYED, senderOf } from '../repeats.ts';
import { command, REFUND_ANSWER, visibleRefund } from './refund-answers.ts';

const CUSTOMER = [...SUPPORT, 'customer'] as const;
const SUPERVISOR = ['relay', 'supervisor'] as const;

const ROUTES: readonly { path: string; type: CommandType; access: Access; summary: string }[] = [
  { path: 'messages', type: 'message', access: CUSTOMER, summary: "Pass on the customer's words" },
  {
    path: 'details',
    type: 'details',
    access: CUSTOMER,
    summary: 'Give or change details as fields, before confirmation',
  },
  { path: 'confirm', type: 'confirm', access: CUSTOMER, summary: 'Accept a quote; repeating it is harmless' },
  { path: 'dispute', type: 'dispute', access: CUSTOMER, summary: 'Dispute a refusal or an amount' },
  { path: 'withdraw', type: 'withdraw', access: CUSTOMER, summary: 'Give up the refund' },
  { path: 'pickup', type: 'pickup', access: CUSTOMER, summary: 'Book, or rebook, a courier for the return' },
  { path: 'shipment', type: 'shipment', access: CUSTOMER, summary: 'Say that the return has been posted' },
  {
    path: 'freight-claim',
    type: 'freight_claim',
    access: CUSTOMER,
    summary: 'Claim return freight that the customer advanced',
  },
  { path: 'decision', type: 'decision', access: SUPERVISOR, summary: 'Approve, reject or counter' },
  {
    path: 'freight-decision',
    type: 'freight_decision',
    access: SUPERVISOR,
    summary: 'Decide a freight claim that is over the limit',
  },
  {
    path: 'receipt',
    type: 'receipt',
    access: ['backend', 'warehouse', 'admin'],
    summary: 'Record what reached the warehouse',
  },
  { path: 'balance', type: 'balance', access: SUPPORT, summary: "Record that an exchange's difference has been paid" },
  {
    path: 'dispatch',
    type: 'dispatch',
    access: [...SUPPORT, 'warehouse'],
    summary: 'Record that the replacement has left',
  },
  { path: 'retry', type: 'retry', access: SUPPORT, summary: 'Resume a refund that needs attention' },
  {
    path: 'stop-result',
    type: 'stop_result',
    access: [...SUPPORT, 'warehouse'],
    summary: 'Say whether a shipment was stopped by hand',
  },
  {
    path: 'manual-payout',
    type: 'manual_payout',
    access: ['backend', 'supervisor', 'admin'],
    summary: 'Record a payout that was made by hand',
  },
];

/** What only the API can check or know, before the command is stored. */
async function vet(desk: Desk, request: FastifyRequest, refund: Refund, sent: Command): Promise<Command> {
  if (sent.type === 'decision' || sent.type === 'freight_decision') requireMayDecideAs(request, sent.body.supervisor);
  if (sent.type === 'details') {
    requireMayNameSum(request, sent.body);
    await requireOwnOrder(desk, refund.customerId, { orderId: refund.orderId, ...sent.body });
  }
  if (sent.type === 'message') await answerInThread(desk, refund.id, sent.body.text, senderOf(request));
  // A plain yes is to the quote that stood when it was sent, not to one made while it was on its way.
  if (sent.type === 'message')
    return { type: 'message', body: { shownQuoteId: refund.state.quoted?.id, ...sent.body } };
  return sent;
}

export function refundCommandRoutes(app: App, desk: Desk): void {
  for (const { path, type, access, summary } of ROUTES) {
    const body: z.ZodType = COMMAND_BODIES[type];
    const input = commandInput(type);
    app.post(
      `/v1/refunds/:id/${path}`,
      { config: { access }, schema: { summary, params: ById, headers: KEYED, body, response: REFUND_ANSWER } },
      async (request, reply) => {
        const refund = await visibleRefund(desk, request, request.params.id);
        return command(desk, reply, refund, {
          command: await vet(desk, request, refund, { type, body: parseInput(input, request.body) } as Command),
        });
      },
    );
  }
}
