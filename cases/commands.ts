import type { Command } from '../domain/command.ts';
import { Problem } from '../domain/problem.ts';
import type { Refund } from '../domain/refund.ts';
import { findCommand, type Refusal, refuseCommand, type StoredCommand, takeCommand } from '../store/commands.ts';
import { isTransient } from '../store/database.ts';
import { deleteEvidence } from '../store/evidence.ts';
import { decide } from './approval/decide.ts';
import { dispute } from './approval/dispute.ts';
import { keepDutiesApart, noteProxy } from './approval/duties.ts';
import type { Desk } from './desk.ts';
import { withdraw } from './end.ts';
import { confirm } from './intake/confirm.ts';
import { takeEvidence } from './intake/evidence.ts';
import { takeAmendment, takeDetails, takeMessage } from './intake/message.ts';
import { takeManualPayout } from './ledger/by-hand.ts';
import { acceptCredit } from './ledger/credit.ts';
import { claimFreight, decideFreight } from './ledger/freight.ts';
import { wakeFromHold } from './ledger/hold.ts';
import { retry, takePayoutNews } from './ledger/recovery.ts';
import { inheritShipping } from './ledger/shipping.ts';
import type { LockedRefund } from './locked-refund.ts';
import { takeDispatch } from './replacement/dispatch.ts';
import { takeBalance } from './replacement/payment.ts';
import { requestPickup } from './returns/pickup.ts';
import { takeReceipt, takeShipment } from './returns/receipt.ts';
import { takeStopResult } from './returns/stop.ts';
import { unpost } from './returns/unpost.ts';
import { getRefund, workOn } from './work.ts';

/** Each handler throws a Problem, which undoes all that it did, or changes the refund. */
export function apply(locked: LockedRefund, command: Command, commandId: string): void | Promise<void> {
  keepDutiesApart(locked, command);
  const { type, body } = command;
  switch (type) {
    case 'message':
      return takeMessage(locked, body, commandId);
    case 'details':
      return takeDetails(locked, body);
    case 'amend':
      return takeAmendment(locked, body);
    case 'confirm':
      return confirm(locked, body.quoteId, commandId);
    case 'evidence':
      return takeEvidence(locked, body.evidenceId);
    case 'decision':
      return decide(locked, body);
    case 'dispute':
      return dispute(locked, body.text);
    case 'withdraw':
      return withdraw(locked, commandId);
    case 'pickup':
      return requestPickup(locked, body, commandId);
    case 'shipment':
      return takeShipment(locked, body);
    case 'unpost':
      return unpost(locked, body.trackingNumber);
    case 'receipt':
      return takeReceipt(locked, body);
    case 'freight_claim':
      return claimFreight(locked, body);
    case 'freight_decision':
      return decideFreight(locked, body);
    case 'balance':
      return takeBalance(locked, body);
    case 'dispatch':
      return takeDispatch(locked, body);
    case 'retry':
      return retry(locked);
    case 'stop_result':
      return takeStopResult(locked, body.stopped);
    case 'manual_payout':
      return takeManualPayout(locked, body, commandId);
    case 'payout_news':
      return takePayoutNews(locked, body.payoutId);
    case 'shipping_due':
      return inheritShipping(locked);
    case 'hold_ended':
      return wakeFromHold(locked);
    case 'accept_credit':
      return acceptCredit(locked, body.offerId);
  }
}

export function auditDataFor({ type, body }: Command, { code }: Refusal): Record<string, unknown> {
  return {
    type,
    code,
    ...(type === 'decision' && { verdict: body.verdict, supervisor: body.supervisor, quoteId: body.quoteId }),
  };
}

export interface Handled {
  refund: Refund;
  /** Why nothing came of it. */
  ignored?: string;
}

function refusalFor(desk: Desk, stored: StoredCommand, error: unknown): Refusal {
  if (error instanceof Problem) return { code: error.code, detail: error.message };
  if (isTransient(error)) throw error;
  desk.log.error({ err: error, refundId: stored.refundId, command: stored.command.type }, 'A command failed');
  return { code: 'internal', detail: 'The command failed and changed nothing; the log has the cause' };
}

async function refuse(desk: Desk, { id, refundId, actor, command }: StoredCommand, refusal: Refusal): Promise<Handled> {
  const refund = await workOn(desk, refundId, actor, async (locked) => {
    await refuseCommand(locked.tx, id, refusal);
    if (command.type === 'evidence') await deleteEvidence(locked.tx, command.body.evidenceId);
    locked.audit('command_refused', auditDataFor(command, refusal));
  });
  return { refund, ignored: `${command.type}: ${refusal.code}: ${refusal.detail}` };
}

/** Carries out a stored command exactly once, however often it is delivered. */
export async function handleCommand(desk: Desk, refundId: string, commandId: string): Promise<Handled> {
  const stored = await findCommand(desk.db, commandId);
  if (stored?.refundId !== refundId) return { refund: await getRefund(desk, refundId), ignored: 'no such command' };
  try {
    const refund = await workOn(desk, refundId, stored.actor, async (locked) => {
      // A run that was reset may not know of work under way. It does that first, and the sweep delivers this again.
      if (locked.state.step !== undefined || !(await takeCommand(locked.tx, commandId))) return;
      await apply(locked, stored.command, commandId);
      noteProxy(locked, stored.command);
    });
    return { refund };
  } catch (error) {
    return refuse(desk, stored, refusalFor(desk, stored, error));
  }
}
