import { writeBrief } from '../agent/dialogue/order-checker.ts';
import { giveUpStep, nextStep, takeStep } from '../agent/dialogue/turn.ts';
import type { Desk } from '../cases/desk.ts';
import type { NextStep } from '../domain/conversation-turn.ts';
import type { Review } from '../store/briefs.ts';
import { withinChat } from '../store/guests.ts';
import { asActivities } from './failures.ts';

type Step = (conversationId: string, step: NextStep) => Promise<NextStep | null>;

/** Each returns the conversation's next step. Words stay in the turn's row. */
export type ConversationSteps = {
  routeMessage(conversationId: string): Promise<NextStep | null>;
  askModel: Step;
  useTool: Step;
  remember: Step;
  giveUpStep(conversationId: string, step: NextStep | null, code: string): Promise<NextStep | null>;
  checkOrder(review: Review): Promise<void>;
};

export function conversationSteps(desk: Desk): ConversationSteps {
  const take: Step = (id, step) => withinChat(desk.db, id, () => takeStep(desk, id, step));
  return asActivities<ConversationSteps>(desk, {
    routeMessage: (id) => withinChat(desk.db, id, () => nextStep(desk, id)),
    askModel: take,
    useTool: take,
    remember: take,
    giveUpStep: (id, step, code) => withinChat(desk.db, id, () => giveUpStep(desk, id, step, code)),
    checkOrder: (review) => writeBrief(desk, review),
  });
}
