import type { Call } from '../../domain/conversation-turn.ts';
import { paidFor } from '../../domain/order.ts';
import { canAmend, type Refund } from '../../domain/refund.ts';
import { entry } from '../../policies/policy.ts';
import type { Skill } from '../../policies/skills.ts';
import { creditsOf } from '../../store/credits.ts';
import { notesOf } from '../../store/memory.ts';
import { listTickets } from '../../store/tickets.ts';
import { Command, Topic } from '../commands.ts';
import { objectionsTo } from '../guard/objections.ts';
import { recordsOf } from '../guard/records.ts';
import { relevantNotes } from '../memory/notes.ts';
import { triggeredSkills } from '../skills.ts';
import { CREDIT_TOOLS } from '../tools/credit.ts';
import { EXPLAIN_TOOLS } from '../tools/explain.ts';
import { KNOWLEDGE_TOOLS } from '../tools/knowledge.ts';
import { MEMORY_TOOLS } from '../tools/memory.ts';
import { CHANGE_TOOLS } from '../tools/order-changes.ts';
import { ORDER_TOOLS } from '../tools/orders.ts';
import { ownRefunds } from '../tools/refund-link.ts';
import { REFUND_TOOLS } from '../tools/refunds.ts';
import { admitDefeat, SMALL_TALK } from '../tools/small-talk.ts';
import { openChatTicket, TICKET_TOOLS } from '../tools/tickets.ts';
import { briefingOf, INSTRUCTIONS } from '../understand/briefing.ts';
import { stepsByModel, stepsByRules } from '../understand/customer.ts';
import { isUpset } from '../understand/rules/by-rules.ts';
import {
  awaitsYes,
  currentRefund,
  isUnderWay,
  nowAt,
  orderIn,
  ordersOf,
  type Situation,
} from '../understand/situation.ts';
import { classify } from '../understand/words/intent.ts';
import { wantsRefund } from '../understand/words/refund-ask.ts';
import type { ActiveTurn } from './active-turn.ts';
import { leadBack } from './lead-back.ts';
import type { Reader, Role } from './role.ts';
import { Wording } from './wording.ts';

/** A refund may have spoken since the last turn: one opened from a form, or one that a supervisor has countered. */
function followTranscript({ state }: ActiveTurn, refunds: readonly Refund[]): void {
  const spoke = refunds.find(({ id }) => id === state.shown.refundId && id !== state.before.refundId);
  const inHand = refunds.some((refund) => refund.id === state.before.refundId && canAmend(refund));
  if (!spoke || state.steps.length > 0) return;
  const asks = canAmend(spoke) || awaitsYes(spoke);
  if (!asks && (inHand || !isUnderWay(spoke))) return;
  const about = { refundId: spoke.id, orderId: spoke.orderId ?? undefined };
  state.focus = { ...state.focus, ...about };
  state.before = {
    ...state.before,
    ...about,
    ...(asks && { pending: undefined, proposal: undefined, options: [], asked: undefined }),
  };
}

async function situationOf(active: ActiveTurn): Promise<Situation> {
  const { desk, customerId, state } = active;
  const refunds = await ownRefunds(active);
  followTranscript(active, refunds);
  const [orders, { items: tickets }, credits] = await Promise.all([
    ordersOf(desk, customerId, state.text, state.before.orderId),
    listTickets(desk.db, { customerId, status: 'open', limit: 20 }),
    creditsOf(desk.db, customerId),
  ]);
  return {
    orders,
    refunds,
    tickets: tickets.filter(({ kind }) => Topic.safeParse(kind).success),
    offers: credits.flatMap(({ id, status }) => (status === 'offered' ? [id] : [])),
    focus: state.before,
    shown: state.shown,
    now: nowAt(desk),
    policy: desk.policy,
  };
}

function skillsFor(active: ActiveTurn, situation: Situation): Skill[] {
  const { desk, state, policy } = active;
  const quoted = currentRefund(situation)?.state.quoted;
  const order = state.orders.at(-1) ?? quoted?.order ?? orderIn(situation, situation.focus.orderId);
  const facts = {
    refund_requested: wantsRefund(state.text),
    has_discount: (order?.discounts.length ?? 0) > 0,
    high_value: order && paidFor(order) >= (entry(policy.review.highValue, order.currency) ?? Number.POSITIVE_INFINITY),
    under_review: quoted?.terms.outcome === 'review',
    parcel_stalled: quoted?.terms.reasons.includes('parcel_stalled'),
    parcel_late: order && active.delivery(order, {}).outlook === 'late',
  };
  return triggeredSkills(desk.support.behaviour.skills, { message: state.text, audience: 'customer', facts });
}

/** Names the message's intent and route by what is done about it. */
function label({ state }: ActiveTurn, steps: Call[]): Call[] {
  const has = (...names: string[]): boolean => steps.some(({ name }) => names.includes(name));
  const refunds = has('request_refund', 'confirm_refund', 'show_quote');
  state.intent = refunds
    ? 'refund_request'
    : has('withdraw_refund')
      ? 'withdraw'
      : has('hand_over')
        ? 'human'
        : classify(state.text);
  const direct = steps.every(({ name }) => name === 'acknowledge' || name === 'hand_over');
  if (steps.length > 0)
    state.route = refunds ? 'refund' : has('search_knowledge') ? 'knowledge' : direct ? 'direct' : 'tools';
  return steps;
}

async function read(active: ActiveTurn): Promise<Reader> {
  const { desk, state, policy } = active;
  const situation = await situationOf(active);
  const text = state.unread ?? state.text;
  // A model that has answered, and not with a yes, withholds its key.
  const modelAnswered = state.steps.some(({ kind, ok }) => kind === 'model' && ok);
  const withheld = (step: Call): Call => {
    const asking = entry(
      { confirm_refund: 'show_quote', withdraw_refund: 'offer_withdrawal', accept_credit: 'offer_remedy' },
      step.name,
    );
    return modelAnswered && asking ? { ...step, name: asking } : step;
  };
  const byRules = (): Call[] => label(active, stepsByRules(text, situation).map(withheld));
  if (state.reader !== 'model')
    return { prompt: { instructions: '', situation: {} }, skills: [], byRules, check: () => [] };

  const notes = relevantNotes(await notesOf(desk.db, active.customerId), text).map((note) => note.text);
  const briefing = briefingOf(text, situation);
  return {
    prompt: {
      instructions: `${desk.support.behaviour.identity}\n\n${INSTRUCTIONS}`,
      situation: {
        shop: policy.shop.name[active.locale],
        ...briefing.situation,
        remembered: notes.length > 0 ? notes : undefined,
      },
      keep: briefing.keep,
    },
    skills: skillsFor(active, situation),
    byRules,
    check(calls, recent) {
      const said = [...recent.flatMap((message) => (message.author === 'customer' ? message.text : [])), text];
      return label(active, stepsByModel(calls, text, situation, said.join('\n')));
    },
  };
}

async function failed(active: ActiveTurn, { name, words }: Call): Promise<void> {
  const { desk, conversation, focus } = active;
  const summary = new Wording(desk, active.policy.shop.locale).staff('lookup_failed', { tool: name });
  const ticket = {
    kind: 'chat_failure',
    subjectKey: conversation.id,
    summary,
    details: { tool: name, words: [words] },
    orderId: focus.orderId,
  };
  const { id } = await desk.db.transaction().execute((tx) => openChatTicket(active, tx, { ...ticket, urgent: true }));
  active.say(active.chat('lookup_failed', { ticket: id }));
}

async function wrapUp(active: ActiveTurn): Promise<void> {
  const { state } = active;
  const spoke = (text: string): boolean => state.said.some((line) => line.text.includes(text));
  if (state.repliedBy === 'model') {
    const [source] = state.sources;
    if (source && !state.sources.some(spoke)) active.say(active.chat('source', { title: source }));
  } else if (isUpset(state.text) && !state.before.pending && !state.said.some(({ text }) => /抱歉|sorry/i.test(text))) {
    state.said.unshift({ text: active.chat('sorry') });
  }
  if (state.said.length === 0 && state.refundIds.length === 0) await admitDefeat(active);
  // Whatever a model made of it, someone who seems to ask for a refund is one tap from it.
  if (state.steps[0]?.kind === 'model' && state.refundIds.length === 0 && wantsRefund(state.text))
    active.offer(active.refundLabel(), { name: 'request_refund', args: { kind: 'as_said' }, words: state.text });
  leadBack(active, await ownRefunds(active));
}

export const CUSTOMER_AGENT: Role = {
  tools: {
    ...ORDER_TOOLS,
    ...REFUND_TOOLS,
    ...EXPLAIN_TOOLS,
    ...TICKET_TOOLS,
    ...KNOWLEDGE_TOOLS,
    ...SMALL_TALK,
    ...MEMORY_TOOLS,
    ...CREDIT_TOOLS,
    ...CHANGE_TOOLS,
  },
  commands: Command,
  read,
  objections: async (active, reply) => objectionsTo(reply, active.locale, await recordsOf(active, active.customerId)),
  failed,
  wrapUp,
};
