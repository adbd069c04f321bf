import type { TraceStep } from '../../domain/conversation.ts';
import type { TurnState } from '../../domain/conversation-turn.ts';
import type { Refund } from '../../domain/refund.ts';
import { yesIn } from '../understand/words/consent.ts';
import { HESITATES, IS_QUESTION, ONLY_ASKING, SUPPOSES, WRONG_ORDER } from '../understand/words/cues.ts';
import { matchItems } from '../understand/words/items.ts';
import { fold } from '../understand/words/phrases.ts';
import { wantsRefund } from '../understand/words/refund-ask.ts';
import { hasSecondThoughts } from '../understand/words/withdrawal.ts';

/** After one of these, the customer may no longer want what was quoted. */
const UNSETTLING = ['offer_withdrawal', 'offer_options', 'offer_remedy', 'hand_over', 'check_refund', 'explain_ticket'];
const UNSETTLING_ARGUMENTS: readonly unknown[] = [
  'exchange',
  'difference',
  'undecided',
  'upset',
  'condition',
  'amount',
];

function unsettles({ name, arguments: { topic, kind, about } }: TraceStep): boolean {
  return UNSETTLING.includes(name) || [topic, kind, about].some((value) => UNSETTLING_ARGUMENTS.includes(value));
}

/**
 * Notes which of the waiting quotes a bare "ok" may still confirm. It goes by the words as well as by what was done,
 * so a model that misread a doubt does not clear it.
 */
export function noteDoubts(state: TurnState, waiting: readonly Refund[]): void {
  const { text, steps, refundIds, shown, focus, before } = state;
  const folded = fold(text);
  const did = (step: string): boolean => steps.some(({ name }) => name === step);
  const tapped = before.options.some((option) => option.text === text);
  const plainly = tapped || (did('request_refund') && (wantsRefund(text) || did('request_remedy')));
  const hesitates = hasSecondThoughts(text) || [HESITATES, SUPPOSES, ONLY_ASKING].some((cue) => cue.test(folded));
  const missed = focus.asked?.about === 'unsure' || (state.repliedBy === 'model' && state.facts.length === 0);
  const hedged = did('show_quote') && !tapped && !waiting.some((refund) => yesIn(text, refund.state.quoted));

  const isDoubted = ({ id, state: { quoted } }: Refund): boolean => {
    if (did('request_refund') && refundIds.includes(id)) {
      const namesItems = before.refundId === id && matchItems(text, quoted?.order.lines ?? []).match === 'lines';
      return hesitates && !plainly && !(namesItems && !SUPPOSES.test(folded));
    }
    if (focus.doubted.includes(id) || missed || hedged || steps.some(unsettles)) return true;
    return did('request_refund') ? WRONG_ORDER.test(folded) : hesitates;
  };
  const isPassedOver = ({ id, state: { quoted } }: Refund): boolean => {
    if (!refundIds.includes(id)) return true;
    if (plainly || did('show_quote')) return false;
    return IS_QUESTION.test(folded) || (shown.earlier ?? []).includes(quoted?.id ?? '');
  };
  focus.passedOver = waiting.filter(isPassedOver).flatMap(({ state: { quoted } }) => quoted?.id ?? []);
  focus.doubted = waiting.filter(isDoubted).map(({ id }) => id);
}
