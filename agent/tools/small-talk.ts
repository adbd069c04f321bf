import type { Call } from '../../domain/conversation-turn.ts';
import { entry } from '../../policies/policy.ts';
import { notesOf } from '../../store/memory.ts';
import { argumentsOf } from '../commands.ts';
import type { ActiveTurn, Offered, Toolbox } from '../dialogue/active-turn.ts';
import { relevantNotes } from '../memory/notes.ts';
import { awaitsYes } from '../understand/situation.ts';
import { searchKnowledge } from './knowledge.ts';
import { sayNotes } from './memory.ts';
import { fullMenu, offerMenu } from './menu.ts';
import { orderOrAsk } from './own-order.ts';
import { ownRefund } from './refund-link.ts';

const COURTESIES = {
  thanks: 'welcome',
  goodbye: 'goodbye',
  ok: 'noted',
  undecided: 'take_your_time',
  photo: 'how_to_add_photo',
  condition: 'no_conditions',
  about_others: 'own_account_only',
} as const;

function choicesBefore({ state }: ActiveTurn): Offered[] {
  return state.before.options.map(({ label, calls }) => [label, ...calls]);
}

/** Says that the message was not understood, and shows what can be chosen. A question that was open stays so. */
export async function admitDefeat(active: ActiveTurn, isQuestion = true): Promise<void> {
  const { focus, state } = active;
  const { asked, pending } = state.before;
  state.missed = true;
  const refund = await ownRefund(active, focus.refundId);
  const apology = active.chat(isQuestion ? 'unsure' : 'not_understood');
  if (asked && asked.about !== 'unsure' && !isQuestion) {
    focus.pending = pending;
    return active.ask(asked.about, [apology], choicesBefore(active));
  }
  // A quote that waits brings its own choices.
  if (refund && awaitsYes(refund)) {
    const times = asked?.about === 'unsure' ? asked.times + 1 : 1;
    focus.asked = { about: 'unsure', times };
    active.say(times === 1 ? apology : active.chat('unsure_again'));
    if (times > 1) active.offer(active.chat('button_person'), { name: 'hand_over', args: {}, words: state.text });
  } else active.ask('unsure', [apology], await fullMenu(active));
}

/** For words in which the rules found no request. */
async function answerOtherwise(active: ActiveTurn, call: Call): Promise<void> {
  const { kind, orderId, amongOrders } = argumentsOf(call);
  const { words } = call;
  const isQuestion = kind === 'question';
  const notes = isQuestion ? relevantNotes(await notesOf(active.desk.db, active.customerId), words) : [];
  if (notes.length > 0) return sayNotes(active, notes);
  const names = orderId ?? amongOrders;
  const refund = await ownRefund(active, active.focus.refundId);
  const atQuote = refund !== undefined && awaitsYes(refund);
  if ((isQuestion || (!names && !atQuote && words.length <= 12)) && (await searchKnowledge(active, words))) {
    // The page was a guess at what they meant, so the way to anything else stays open.
    for (const [label, ...calls] of atQuote ? [] : await fullMenu(active))
      active.offer(label, ...calls.map((each) => (each.name === 'request_refund' ? { ...each, words } : each)));
    return;
  }
  if (!names || (atQuote && refund.orderId === orderId)) {
    active.keepInMind(words);
    return admitDefeat(active, isQuestion);
  }
  const order = await orderOrAsk(active, call);
  active.keepInMind(words);
  if (order)
    active.ask(
      order.id,
      [active.chat('what_about_order', { order: order.id, items: active.items(order) })],
      await fullMenu(active, order),
    );
}

async function acknowledge(active: ActiveTurn, call: Call): Promise<void> {
  const { kind = 'ok' } = argumentsOf(call);
  const { focus, state } = active;
  if (kind === 'unclear') return admitDefeat(active, false);
  if (kind === 'upset') {
    active.keepInMind(call.words);
    active.say(active.chat('sorry'));
    const complain: Offered = [
      active.topicLabel('complaint'),
      { name: 'open_ticket', args: { topic: 'complaint' }, words: call.words },
    ];
    return active.ask('upset', [active.chat('ask_what_happened')], [complain, ...(await fullMenu(active))]);
  }
  const shop = active.policy.shop.name[active.locale];
  active.say(kind === 'greeting' ? active.chat('greeting', { shop }) : active.chat(entry(COURTESIES, kind) ?? 'noted'));
  // "Thanks" or "one moment" does not close what was asked.
  if (state.before.pending?.needs === 'detail' || kind === 'undecided') focus.pending = state.before.pending;
  const stands = state.before.proposal?.name === 'request_refund' || kind === 'undecided';
  const choices =
    kind === 'greeting' ? await fullMenu(active) : stands && call.words === state.text ? choicesBefore(active) : [];
  for (const [label, ...calls] of choices) active.offer(label, ...calls);
}

export const SMALL_TALK: Toolbox = {
  answer_otherwise: { run: answerOtherwise, uses: 'outside' },
  acknowledge: { run: acknowledge },
  offer_menu: { run: offerMenu },
  decline_privacy: { run: (active) => active.say(active.chat('own_account_only')) },
};
