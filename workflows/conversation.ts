import {
  condition,
  continueAsNew,
  defineSignal,
  proxyActivities,
  proxyLocalActivities,
  setDefaultSignalHandler,
  setHandler,
  sleep,
  workflowInfo,
} from '@temporalio/workflow';
import type { ConversationSteps } from '../activities/conversation.ts';
import type { ConversationInput, MessageHint, NextStep } from '../domain/conversation-turn.ts';
import { MESSAGE_SIGNAL, modelQueueOf } from './definitions.ts';
import { failureOf, TWO_ATTEMPTS, UNTIL_RECORDED } from './runtime/calls.ts';

const IDLE_MS = 600_000;
const STEPS_IN_A_RUN = 200;
const ACTIVITY = { model: 'askModel', tool: 'useTool', remember: 'remember' } as const;

function activities(uses: NextStep['uses'], summary: string): ConversationSteps {
  if (uses === 'records') return proxyLocalActivities<ConversationSteps>({ ...UNTIL_RECORDED, summary });
  if (uses === 'outside') return proxyActivities<ConversationSteps>({ ...TWO_ATTEMPTS, summary });
  return proxyActivities<ConversationSteps>({
    ...TWO_ATTEMPTS,
    summary,
    taskQueue: modelQueueOf(workflowInfo().taskQueue),
  });
}

/** Takes a step, or with none routes the next message, and returns the step after it. */
async function take(id: string, step: NextStep | null): Promise<NextStep | null> {
  for (;;) {
    try {
      if (!step) return await activities('records', 'Route the message').routeMessage(id);
      return await activities(step.uses, step.name)[ACTIVITY[step.kind]](id, step);
    } catch (error) {
      const { source, code } = failureOf(error);
      if (source !== 'database') return activities('records', 'Answer without it').giveUpStep(id, step, code);
      await sleep('2s');
    }
  }
}

/**
 * One chat. Its messages and each turn's progress are rows, so a run holds nothing: it ends when the chat goes quiet,
 * and any later run carries on where the rows stand.
 */
export async function conversation(input: ConversationInput): Promise<void> {
  const { conversationId, idleMs = IDLE_MS } = input;
  let unread = true;
  let first: NextStep | null = null;
  const wake = (hint?: Partial<MessageHint> | null): void => {
    const turnId = hint?.forModel;
    unread = true;
    first = typeof turnId === 'string' ? { turnId, version: 0, kind: 'model', name: 'model', uses: 'model' } : null;
  };
  setHandler(defineSignal<[MessageHint?]>(MESSAGE_SIGNAL), wake, {
    description: 'Sent by the API once a message is stored',
  });
  setDefaultSignalHandler(() => wake());

  let steps = 0;
  while (unread || (await condition(() => unread, idleMs))) {
    unread = false;
    let step: NextStep | null = first;
    do {
      if (++steps > STEPS_IN_A_RUN || workflowInfo().continueAsNewSuggested)
        await continueAsNew<typeof conversation>(input);
      step = await take(conversationId, step);
    } while (step);
  }
}

/** The order-checker's part of one brief. If it fails twice, the supervisor has the part that code writes. */
export async function orderCheck(review: { refundId: string; quoteId: string }): Promise<'written' | 'failed'> {
  try {
    await activities('model', 'Write the brief').checkOrder(review);
    return 'written';
  } catch (error) {
    failureOf(error);
    return 'failed';
  }
}
