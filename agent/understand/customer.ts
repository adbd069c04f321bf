import type { Call } from '../../domain/conversation-turn.ts';
import { call } from '../commands.ts';
import { wasShown } from './keys/confirmation.ts';
import { withKeys } from './keys/turn-keys.ts';
import { withKnownReferences } from './references.ts';
import { choiceTaken, completed } from './rules/answers.ts';
import { byRules } from './rules/by-rules.ts';
import { aboutGoods } from './rules/cases.ts';
import { beforeATicket } from './rules/remedies.ts';
import { crossChecked, usable } from './second-opinion.ts';
import { awaitsYes, refundInHand, type Situation } from './situation.ts';

/** Whatever a refund's question is met with, if it asks for nothing else, is the answer. */
function orAnswer(calls: Call[], text: string, situation: Situation): Call[] {
  const refund = refundInHand(situation);
  const { asked } = situation.focus;
  const [first] = calls;
  const saysNothing = ({ name, args }: Call): boolean =>
    name === 'show_quote' ||
    (name === 'answer_otherwise' && args.kind !== 'question') ||
    (name === 'acknowledge' && (args.kind === 'unclear' || args.kind === 'ok'));
  const answers = refund?.status === 'collecting' && !situation.focus.proposal && (!asked || asked.about === 'unsure');
  return answers && first && calls.every(saysNothing)
    ? [{ ...call('request_refund', text, { refundId: refund.id }), id: first.id }]
    : calls;
}

function tapped(choice: Call, situation: Situation): Call[] {
  const { name, args, words } = choice;
  if (args.kind === 'as_said') return aboutGoods('request_refund', words, situation);
  const unseen = name === 'confirm_refund' && !wasShown(situation, String(args.quoteId));
  return [unseen ? { ...choice, name: 'show_quote' } : completed(choice, situation)];
}

/** The steps for a customer's message, without a model. */
export function stepsByRules(text: string, situation: Situation): Call[] {
  const taken = choiceTaken(text, situation);
  if (taken) return taken.flatMap((choice) => tapped(choice, situation)).map((step) => beforeATicket(step, situation));
  const steps = orAnswer(withKeys(byRules(text, situation), { text, situation }), text, situation);
  // What 0.1.0 proposed has its details only in its words.
  return steps
    .map((step) => (step.words === situation.focus.proposal?.words ? completed(step, situation) : step))
    .map((step) => beforeATicket(step, situation));
}

/** The steps for the commands that a model gave. `said` is all that the customer has lately written. */
export function stepsByModel(calls: readonly Call[], text: string, situation: Situation, said = text): Call[] {
  if (calls.length === 0) return [];
  // A small model says yes to anything. With nothing to agree to that is no reading, and the rules get the message.
  const isAsked = situation.focus.proposal || situation.offers.length > 0 || situation.refunds.some(awaitsYes);
  const known = calls
    .filter(({ name }) => name !== 'confirm' || isAsked)
    .map((given) => beforeATicket(withKnownReferences(given, situation, said), situation));
  const secondOpinion = byRules(text, situation).map((read) => beforeATicket(read, situation));
  const checked = usable(known, secondOpinion, situation).map((given) => crossChecked(given, situation));
  const steps = withKeys(checked, { text, situation, secondOpinion });
  const definite = steps.filter(({ name }) => name !== 'acknowledge').map((step) => beforeATicket(step, situation));
  return orAnswer(definite.length > 0 ? definite : steps.slice(0, 1), text, situation);
}
