import type { Call } from '../../../domain/conversation-turn.ts';
import type { Refund } from '../../../domain/refund.ts';
import { argumentsOf, call, RemedyTopic } from '../../commands.ts';
import { widensQuote } from '../rules/answers.ts';
import { refundsNamed } from '../rules/orders.ts';
import { awaitsYes, type Situation } from '../situation.ts';
import { isAtLeast, isPlainNo, type Strength, type Yes, yesIn } from '../words/consent.ts';
import { SEVERAL, THANKS } from '../words/cues.ts';
import { fold } from '../words/phrases.ts';
import { withoutItsName } from '../words/remedies.ts';
import type { Reading } from './reading.ts';

export function wasShown({ shown }: Situation, id: string | undefined): boolean {
  return id !== undefined && [shown.quoteId, shown.offerId, ...(shown.earlier ?? [])].includes(id);
}

/** "ok" answers only a quote that was put just now, alone, and has not been doubted. */
function yesNeeded({ id, state }: Refund, { text, situation }: Reading): Strength {
  const { focus, shown, refunds } = situation;
  const quoteId = state.quoted?.id ?? '';
  const toBoth = /\bboth\b|[两俩][个单笔]?都/.test(fold(text)) && refunds.filter(awaitsYes).length === 2;
  if (focus.proposal || (shown.quoteId !== quoteId && !toBoth)) return 'named';
  if (focus.doubted.includes(id)) return 'act';
  if (toBoth) return 'yes';
  const passedOver = focus.passedOver?.includes(quoteId) ?? focus.reminded;
  return passedOver || focus.pending ? 'yes' : 'ok';
}

/** Code's key. The more else the message says, the plainer its yes must be. */
function agreesTo(refund: Refund, reading: Reading): boolean {
  const { text, situation, secondOpinion } = reading;
  const { quoted } = refund.state;
  const yes = yesIn(text, quoted);
  if (!yes || !wasShown(situation, quoted?.id) || widensQuote(text, situation)) return false;
  if (situation.focus.proposal?.name === 'withdraw_refund' && !yes.toRefund) return false;
  const standsOut = yes.rest.length === 0 || isAtLeast(yes, secondOpinion ? 'yes' : 'act');
  return standsOut && isAtLeast(yes, yesNeeded(refund, reading));
}

/** Those that the words name, or else the one last spoken of. If the last reply put several, only a model may choose. */
function quotesMeant(given: Call, waiting: readonly Refund[], { text, situation, secondOpinion }: Reading): Refund[] {
  const { orderId } = argumentsOf(given);
  const { shown, focus } = situation;
  const seen = waiting.filter(({ state }) => wasShown(situation, state.quoted?.id));
  const wereSeveral = shown.refundId === undefined && seen.length > 1;
  const meant = [
    refundsNamed(text, waiting, situation) ?? [],
    SEVERAL.test(fold(text)) || /两个|俩/.test(text) ? seen : [],
    wereSeveral ? [] : waiting.filter(({ id }) => id === (shown.refundId ?? focus.refundId)),
    wereSeveral && secondOpinion && orderId ? seen : [],
  ].find((found) => found.length > 0);
  return (meant ?? []).filter((refund) => !orderId || refund.orderId === orderId);
}

/** A model's yes is not enough for these. */
const NEEDS_WORDS = ['erase_memory', 'send_change', 'book_pickup'];

/** Undefined if the yes is rather to a quote. */
function toProposal(proposal: Call, yes: Yes | undefined, quoteWaits: boolean, reading: Reading): Call | undefined {
  const { text, situation, secondOpinion } = reading;
  const named = yes?.strength === 'named';
  if (proposal.name === 'withdraw_refund') {
    // "Confirm" is the word for the quote, so while that waits it withdraws nothing.
    if (yes?.rest.length === 0 && !yes.toRefund && !(named && quoteWaits)) return proposal;
    if (quoteWaits) return undefined;
    return yes?.toRefund ? call('refund_status', text) : { ...proposal, name: 'offer_withdrawal' };
  }
  const isEstimate = proposal.name === 'request_refund';
  // One who has just asked for another remedy, or another delivery, does not mean the old quote by "confirm".
  const supersedes = proposal.name === 'send_change' || RemedyTopic.safeParse(proposal.args.topic).success;
  const isToQuote = named && !isEstimate && (yes.toRefund || !supersedes);
  if (quoteWaits && (situation.shown.quoteId || isToQuote)) return undefined;
  // After an estimate, "ok" may mean no more than "I see".
  if (isEstimate && yes?.strength === 'ok') return call('acknowledge', text, { kind: 'ok' });
  const modelSuffices = secondOpinion && !NEEDS_WORDS.includes(proposal.name) && !isPlainNo(text);
  // "Yes, but flat 4" is no yes to the address as it stands.
  const agrees = yes && (yes.rest.length === 0 || !NEEDS_WORDS.includes(proposal.name));
  return agrees || modelSuffices ? proposal : call('answer_otherwise', text);
}

function toNothing(yes: Yes | undefined, { text, situation }: Reading): Call {
  if (yes?.strength === 'named' && !situation.focus.asked) return call('show_quote', text);
  const kind = THANKS.test(fold(text)) ? 'thanks' : situation.focus.asked ? 'unclear' : 'ok';
  return call('acknowledge', text, { kind });
}

/** What a yes comes to. Where the two keys disagree, the quote is shown again, with its Confirm choice. */
export function confirmation(given: Call, reading: Reading): Call[] {
  const { text, situation } = reading;
  const { focus, shown, offers, refunds } = situation;
  const proposal = shown.early ? undefined : focus.proposal;
  const yes = yesIn(withoutItsName(text, proposal));

  const offerId = offers.find((id) => wasShown(situation, id));
  const toOffer = /接受|accept/.test(fold(text)) || (shown.offerId === offerId && !proposal && !focus.pending);
  if (offerId && toOffer && yes?.rest.length === 0 && !yes.toRefund) return [call('accept_credit', text, { offerId })];

  const isOfThisChat = ({ id, orderId, state }: Refund): boolean =>
    [focus.refundId, shown.refundId].includes(id) ||
    wasShown(situation, state.quoted?.id) ||
    orderId === given.args.orderId;
  const waiting = refunds.filter((refund) => awaitsYes(refund) && isOfThisChat(refund));
  const proposed = proposal && toProposal(proposal, yes, waiting.length > 0, reading);
  if (proposed) return [proposed];
  if (waiting.length === 0) return [toNothing(yes, reading)];
  const meant = quotesMeant(given, waiting, reading);
  if (meant.length === 0) return [call('show_quote', text)];
  return meant.map((refund) =>
    agreesTo(refund, reading)
      ? call('confirm_refund', text, { refundId: refund.id, quoteId: refund.state.quoted?.id })
      : call('show_quote', text, { refundId: refund.id }),
  );
}
