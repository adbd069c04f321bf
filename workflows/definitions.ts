import { defineSearchAttributeKey } from '@temporalio/common';
import { defineSignal } from '@temporalio/workflow';
import type { CommandBody, CommandType, Decision } from '../domain/command.ts';

/** Names that callers rely on. Both the workflows and those who start and signal them import this file. */
export const REFUND_WORKFLOW = 'refund';
export const CONVERSATION_WORKFLOW = 'conversation';
export const ORDER_CHECK_WORKFLOW = 'orderCheck';
export const ORDER_CHANGE_WORKFLOW = 'orderChange';
export const RECONCILE_WORKFLOW = 'reconcile';
export const WORKER_CHECK_WORKFLOW = 'workerCheck';

/** Model calls have their own queue, so that a slow model never delays a payout. */
export function modelQueueOf(taskQueue: string): string {
  return `${taskQueue}-model`;
}

/** Signals that anyone with a Temporal client may send, each with the body of the HTTP route of that name. */
export const decisionSignal = defineSignal<[Decision & { commandId?: string }], 'decision'>('decision');
export const confirmSignal = defineSignal<[CommandBody<'confirm'>], 'confirm'>('confirm');
export const withdrawSignal = defineSignal<[], 'withdraw'>('withdraw');
export const retrySignal = defineSignal<[], 'retry'>('retry');
export const DIRECT_SIGNALS = [decisionSignal, confirmSignal, withdrawSignal, retrySignal].map(({ name }) => name);

/** Names a command that has been stored. */
export const commandSignal = defineSignal<[{ commandId: string; type: CommandType }]>('command');

/** Has a run read its refund again, as one that was reset must. */
export const wakeSignal = defineSignal('wake');

/** Tells a conversation that a message has been stored. It carries nothing. */
export const MESSAGE_SIGNAL = 'message';

/** Stands in for a payload that cannot be decoded, which would otherwise wedge the run before any handler saw it. */
export const UNDECODABLE = { undecodablePayload: true } as const;

export function isUndecodable(payload: unknown): boolean {
  return typeof payload === 'object' && payload !== null && 'undecodablePayload' in payload;
}

export const SEARCH_ATTRIBUTES = {
  status: defineSearchAttributeKey('RefundStatus', 'KEYWORD'),
  orderId: defineSearchAttributeKey('RefundOrderId', 'KEYWORD'),
  amount: defineSearchAttributeKey('RefundAmount', 'INT'),
} as const;
