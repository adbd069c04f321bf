import type { Desk } from '../../cases/desk.ts';
import type { Focus, TurnState } from '../../domain/conversation-turn.ts';
import type { Chat } from '../../store/conversations.ts';
import { choiceTaken } from '../understand/rules/answers.ts';
import { isExactConfirmation } from '../understand/words/consent.ts';

/** A model reads every message but those that can mean only one thing: a button, a choice or an exact confirmation. */
export function goesToModel(desk: Desk, { audience }: Chat, focus: Focus, { text, button, shown }: TurnState): boolean {
  if (!desk.model || button) return false;
  return audience === 'staff' || !(isExactConfirmation(text) || choiceTaken(text, { focus, shown }) !== undefined);
}
