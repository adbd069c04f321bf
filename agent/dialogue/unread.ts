import type { TurnState } from '../../domain/conversation-turn.ts';
import { canAmend, type Refund } from '../../domain/refund.ts';
import { remedyOf } from '../understand/situation.ts';
import { isPlainNo } from '../understand/words/consent.ts';
import { KEEPS_THE_ORDER, TAKES_IT_BACK } from '../understand/words/cues.ts';
import { fold } from '../understand/words/phrases.ts';
import { leavesUnread } from '../understand/words/unread.ts';
import { besideKeeping, hasSecondThoughts } from '../understand/words/withdrawal.ts';
import { excerpt } from './wording.ts';

const WORDS_SHOWN = 80;

function requestKeyOf(refund: Refund): string {
  const { lines, reason, share } = refund.state.request;
  const goods = lines?.map(({ lineId, quantity, forSku }) => [lineId, quantity, forSku]).sort();
  return JSON.stringify([refund.orderId, remedyOf(refund), goods, reason, share]);
}

/** The rules act on what they can read of a correction. What they cannot is kept, to be checked before a yes counts. */
export function noteUnread(state: TurnState, refunds: readonly Refund[]): void {
  const { text, steps, focus, before, orders } = state;
  const did = (step: string): boolean => steps.some(({ name }) => name === step);
  const refund = refunds.find((each) => each.id === focus.refundId && canAmend(each));
  focus.requestKey = refund && requestKeyOf(refund);
  if (!refund || !before.refundId || did('confirm_refund') || steps.some(({ by }) => by === 'model')) return;
  const isChanged = focus.requestKey !== before.requestKey;
  if (before.options.some((option) => option.text === text)) {
    // Who changes it by a button has read the quote.
    if (isChanged) focus.unread = undefined;
    return;
  }
  const { quoted, intake, request } = refund.state;
  const order = quoted?.order ?? orders.find(({ id }) => id === refund.orderId);
  if (!order || intake.asked.some((question) => question !== 'reason' && question !== 'condition')) return;
  const holdsBack = hasSecondThoughts(besideKeeping(text, remedyOf(refund))) || KEEPS_THE_ORDER.test(fold(text));
  const wavers =
    did('offer_withdrawal') || (did('answer_otherwise') && holdsBack) || (!isChanged && TAKES_IT_BACK.test(fold(text)));
  const isUnread =
    (wavers && !isPlainNo(text)) ||
    leavesUnread(text, {
      lines: order.lines,
      chosen: request.lines ?? order.lines.map(({ id }) => ({ lineId: id })),
      hasMeasure: remedyOf(refund) === 'exchange' || request.share !== undefined,
      taken: isChanged ? 'change' : did('request_refund') ? 'repetition' : 'aside',
    });
  if (isUnread) focus.unread = { refundId: refund.id, words: excerpt(text, WORDS_SHOWN) };
}
