import { canAmend, type Refund } from '../../domain/refund.ts';
import { choicesAmong, choicesFor } from '../tools/refund-choices.ts';
import { awaitsYes } from '../understand/situation.ts';
import type { ActiveTurn } from './active-turn.ts';
import { noteDoubts } from './doubts.ts';
import { noteUnread } from './unread.ts';

function remind(active: ActiveTurn, refund: Refund): void {
  const {
    id: refundId,
    state: { quoted, intake },
  } = refund;
  const remedy = active.remedy(refund);
  const [question] = intake.asked;
  if (question) {
    const again = question === 'items' && intake.listedLines.length === 1 ? 'quantity' : question;
    const text = active.chat(remedy ? 'back_to_request' : 'back_to_refund') + active.t(`ask_again_${again}`);
    active.say({ text, refundId, last: true });
  } else if (quoted) {
    const [order, amount] = [quoted.order.id, active.worth(quoted.terms)];
    active.say({
      text: remedy
        ? active.chat('remedy_waiting', { order, remedy, terms: amount })
        : active.chat('quote_waiting', { order, amount }),
      refundId,
      quoteId: quoted.id,
      last: true,
    });
  }
}

/** Ends a reply with the refund that waits for the customer: its choices, and after an aside a reminder of it. */
export function leadBack(active: ActiveTurn, refunds: readonly Refund[]): void {
  const { state, focus, conversation } = active;
  const own = refunds.filter((refund) => refund.conversationId === conversation.id || refund.id === focus.refundId);
  const waiting = own.filter(awaitsYes);
  noteDoubts(state, waiting);
  noteUnread(state, own);
  const spoken = own.filter(({ id }) => state.refundIds.includes(id));
  const isWaiting = (refund: Refund): boolean =>
    awaitsYes(refund) || (refund.status === 'collecting' && (!refund.orderId || refund.orderId === focus.orderId));
  const current = own.find(
    (refund) => refund.id === focus.refundId && (isWaiting(refund) || (canAmend(refund) && spoken.includes(refund))),
  );
  const refund = current ?? spoken.find(isWaiting) ?? waiting.find(({ id }) => !focus.doubted.includes(id));
  const remindedBefore = focus.reminded;
  focus.reminded = refund !== undefined && !spoken.includes(refund);
  if (!refund || state.intent === 'human') return;

  const asksSomething =
    focus.proposal || state.said.some(({ offerId }) => offerId) || (focus.asked && focus.asked.about !== 'unsure');
  if (asksSomething && (!spoken.includes(refund) || state.steps.some(({ name }) => name.startsWith('change_')))) return;
  if (focus.reminded && (!remindedBefore || focus.asked || state.route === 'knowledge')) remind(active, refund);
  focus.refundId = refund.id;
  if (!asksSomething) focus.orderId = refund.orderId ?? undefined;
  if (refund.status === 'collecting' && !focus.asked) focus.choices = refund.state.intake.listedOrders;
  const together = spoken.filter(awaitsYes);
  const choices = together.length > 1 ? choicesAmong(active, together.reverse()) : choicesFor(active, refund);
  // The refund's own choices come first, and what an aside offered stays behind them.
  const others = focus.options.splice(0);
  state.choices = [];
  const theirs = others.map(({ label, calls }) => [label, ...calls] as const);
  for (const [label, ...calls] of asksSomething ? [...theirs, ...choices] : [...choices, ...theirs])
    active.offer(label, ...calls);
}
