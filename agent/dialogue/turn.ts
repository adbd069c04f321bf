import type { Desk } from '../../cases/desk.ts';
import { type Call, Focus, type Line, type NextStep, type Turn } from '../../domain/conversation-turn.ts';
import { localeShownBy } from '../../domain/language.ts';
import { mask } from '../../domain/mask.ts';
import { entry } from '../../policies/policy.ts';
import { type Chat, findChat, lockChat, updateChat } from '../../store/conversations.ts';
import { addMessages, offerChoices } from '../../store/conversations-messages.ts';
import { advanceTurn, closeTurn, findTurn, oldestOpenTurn } from '../../store/conversations-turns.ts';
import { ASSISTANT } from '../assistant/role.ts';
import { keepNotes, mayHoldNotes } from '../tools/memory.ts';
import { ActiveTurn, addOnce } from './active-turn.ts';
import { CUSTOMER_AGENT } from './customer-role.ts';
import { goesToModel } from './first-reader.ts';
import type { Role } from './role.ts';
import { fallBack, MAX_STEPS, masked, readByRules, think } from './think.ts';
import { gatherThreads } from './transcript.ts';
import { excerpt } from './wording.ts';

/** This long after one call would have timed out, a turn asks the model nothing more. */
const MODEL_SLACK_MS = 5000;
const MAX_RESULT_LENGTH = 2000;

function roleOf({ audience }: Chat): Role {
  return audience === 'staff' ? ASSISTANT : CUSTOMER_AGENT;
}

function stepOf(desk: Desk, chat: Chat, { id: turnId, version, state, repliedAt }: Turn): NextStep {
  const [call] = state.queue;
  if (repliedAt) return { turnId, version, kind: 'remember', name: 'remember', uses: 'records' };
  if (!call && state.reader === 'model') return { turnId, version, kind: 'model', name: 'model', uses: 'model' };
  if (!call) return { turnId, version, kind: 'tool', name: 'understand', uses: 'outside' };
  const { uses = 'records' } = entry(roleOf(chat).tools, call.name) ?? {};
  const search = desk.support.searchesOutside ? 'outside' : 'records';
  return { turnId, version, kind: 'tool', name: call.name, uses: uses === 'knowledge' ? search : uses };
}

/** Plain lines run together as one message; one that carries a refund or an offer stands alone. */
function asMessages(lines: readonly Line[]): Line[] {
  const messages: Line[] = [];
  const isPlain = ({ refundId, offerId }: Line): boolean => !refundId && !offerId;
  for (const line of lines.filter(({ text }, at) => lines.findIndex((other) => other.text === text) === at)) {
    const previous = messages.at(-1);
    if (previous && isPlain(previous) && isPlain(line)) previous.text += `\n${line.text}`;
    else messages.push({ ...line });
  }
  return messages;
}

/** Commits the reply. True if the turn is over, with nothing to remember from it. */
async function reply(active: ActiveTurn): Promise<boolean> {
  const { desk, conversation, turn, state } = active;
  await roleOf(conversation).wrapUp(active);
  const { said, focus, locale } = state;
  // The trace keeps what staff need of these.
  const spent = {
    said: [],
    choices: [],
    exchange: [],
    orders: [],
    facts: [],
    before: Focus.parse({}),
    focus: Focus.parse({}),
  };
  const stored = { ...state, ...spent, repliedBy: state.repliedBy ?? 'template' };
  const over = conversation.audience === 'staff' || !mayHoldNotes(state.text);
  const rows = (lines: Line[]): Parameters<typeof addMessages>[1] =>
    asMessages(lines).map(({ last: _, ...line }) => ({
      ...line,
      conversationId: conversation.id,
      turnId: turn.id,
      author: 'agent',
    }));
  return desk.db.transaction().execute(async (tx) => {
    const current = await lockChat(tx, conversation.id);
    if (!(await advanceTurn(tx, { ...turn, state: stored, repliedAt: new Date() }, over))) return false;
    // Staff have stepped in meanwhile. The agent does not talk over them, unless it has done something.
    const lines = current?.status === 'staff' && !state.settled ? [] : said;
    await addMessages(tx, rows(lines.filter(({ last }) => !last)));
    await gatherThreads(tx, conversation.id, { id: turn.id, text: state.text });
    await addMessages(tx, rows(lines.filter(({ last }) => last)));
    await offerChoices(tx, turn.id, state.choices);
    await updateChat(tx, conversation.id, { focus: JSON.stringify(focus), locale });
    return over;
  });
}

/** Stores what a step did, with the reply if nothing is left to do. Returns the next step if it is of this turn. */
async function save(active: ActiveTurn): Promise<NextStep | undefined> {
  const { desk, conversation, turn, state } = active;
  const spent =
    state.steps.length >= MAX_STEPS - 1 || Date.now() - state.startedAt > (desk.model?.timeoutMs ?? 0) + MODEL_SLACK_MS;
  if (state.queue.length === 0 && state.reader === 'model' && (state.settled || spent)) fallBack(state);
  const progress = entry(roleOf(conversation).tools, state.queue[0]?.name ?? '')?.progress;
  if (progress) addOnce(state.progress, active.chat(progress));
  const goesOn = state.queue.length > 0 || state.reader !== 'nobody';
  const stored = goesOn ? await advanceTurn(desk.db, turn) : await reply(active);
  desk.changes.emit(turn.id);
  return goesOn && stored ? stepOf(desk, conversation, { ...turn, version: turn.version + 1 }) : undefined;
}

function open(desk: Desk, chat: Chat, turn: Turn): ActiveTurn {
  const { state } = turn;
  const tapped = state.button || Focus.parse(chat.focus).options.some(({ text }) => text === state.text);
  state.locale = (tapped ? undefined : localeShownBy(state.text)) ?? chat.locale;
  state.before = Focus.parse(chat.focus);
  state.focus = { ...state.before, pending: undefined, proposal: undefined, options: [], asked: undefined };
  state.startedAt = Date.now();
  state.reader = 'nobody';
  return new ActiveTurn(desk, chat, turn);
}

function begin(active: ActiveTurn): void {
  const { desk, state, conversation } = active;
  if (state.button) {
    state.queue = [state.button];
    state.intent = state.button.name === 'hand_over' ? 'human' : 'other';
  } else state.reader = goesToModel(desk, conversation, state.before, state) ? 'model' : 'rules';
}

/** 0.1.0 queued calls that read the words themselves. So the words of those that it had yet to make are read again. */
function resume(desk: Desk, chat: Chat, turn: Turn): ActiveTurn {
  const { state } = turn;
  if (state.reader || turn.repliedAt) return new ActiveTurn(desk, chat, turn);
  const left = [...new Set(state.queue.map(({ words }) => words))].join('\n');
  state.queue = [];
  if (state.settled) {
    state.unread = left;
    state.reader = left ? 'rules' : 'nobody';
    return new ActiveTurn(desk, chat, turn);
  }
  state.said = [];
  state.exchange = [];
  const active = open(desk, chat, turn);
  begin(active);
  return active;
}

/** The next thing to do in a conversation, routing its oldest unanswered message if need be. Null if there is none. */
export async function nextStep(desk: Desk, conversationId: string): Promise<NextStep | null> {
  for (;;) {
    const turn = await oldestOpenTurn(desk.db, conversationId);
    const chat = turn && (await findChat(desk.db, conversationId));
    if (!turn || !chat) return null;
    if (turn.version > 0) return stepOf(desk, chat, turn);
    const active = open(desk, chat, turn);
    begin(active);
    const step = await save(active);
    if (step) return step;
  }
}

async function traced(active: ActiveTurn, call: Call, failure: string | undefined, work: () => unknown): Promise<void> {
  const { state } = active;
  const [startedAt, saidBefore, knownBefore] = [Date.now(), state.said.length, state.facts.length];
  await work();
  const lines = new Set([...state.said.slice(saidBefore).map(({ text }) => text), ...state.facts.slice(knownBefore)]);
  const result = failure ?? excerpt(mask([...lines].join(' '), active.references), MAX_RESULT_LENGTH);
  const by = call.id === undefined ? 'code' : 'model';
  state.steps.push({
    kind: 'tool',
    name: call.name,
    by,
    ok: !failure,
    arguments: masked(active, call.args),
    result,
    ms: Date.now() - startedAt,
  });
  if (call.id !== undefined) state.exchange.push({ role: 'tool', callId: call.id, text: result || 'Nothing found.' });
}

/**
 * Does `work` unless the turn has moved on, as it has when an activity reruns. A step of version 0 comes from the
 * API's signal, so it is done only if routing would have led to it.
 */
async function onStep(
  desk: Desk,
  conversationId: string,
  step: NextStep,
  work: (active: ActiveTurn, role: Role) => Promise<void>,
): Promise<NextStep | null> {
  const unrouted = step.version === 0;
  const turn = await (unrouted ? oldestOpenTurn(desk.db, conversationId) : findTurn(desk.db, { id: step.turnId }));
  const chat = await findChat(desk.db, conversationId);
  if (!chat || turn?.id !== step.turnId || turn.version !== step.version) return nextStep(desk, conversationId);
  const begunHere = turn.state.reader !== undefined || turn.repliedAt;
  const active = resume(desk, chat, turn);
  if (unrouted ? active.state.reader === 'model' : begunHere) await work(active, roleOf(chat));
  return (turn.repliedAt ? undefined : await save(active)) ?? nextStep(desk, conversationId);
}

/** One model call, one tool, or the notes that are kept after the reply. Returns the step after it. */
export function takeStep(desk: Desk, conversationId: string, step: NextStep): Promise<NextStep | null> {
  return onStep(desk, conversationId, step, async (active, role) => {
    if (active.turn.repliedAt) {
      await keepNotes(active, active.state.text);
      return closeTurn(desk.db, active.turn.id);
    }
    const call = active.state.queue.shift();
    if (call) return traced(active, call, undefined, () => entry(role.tools, call.name)?.run(active, call));
    return desk.model && active.state.reader === 'model' ? think(active, role, desk.model) : readByRules(active, role);
  });
}

/** After a step's last attempt: the rules stand in for a model, and a person for anything else. */
export async function giveUpStep(
  desk: Desk,
  conversationId: string,
  step: NextStep | null,
  code: string,
): Promise<NextStep | null> {
  if (!step) return giveUpRouting(desk, conversationId);
  return onStep(desk, conversationId, step, async (active, role) => {
    const { state, turn } = active;
    if (turn.repliedAt) return closeTurn(desk.db, turn.id);
    const call = state.queue.shift();
    if (call)
      return traced(active, call, code, () => (entry(role.tools, call.name)?.failed ?? role.failed)(active, call));
    if (state.reader === 'rules') {
      state.reader = 'nobody';
      return role.failed(active, { name: 'understand', args: {}, words: state.text });
    }
    state.steps.push({
      kind: 'model',
      name: desk.model?.name ?? '',
      by: 'code',
      ok: false,
      arguments: {},
      result: code,
      ms: 0,
    });
    fallBack(state);
  });
}

async function giveUpRouting(desk: Desk, conversationId: string): Promise<NextStep | null> {
  const turn = await oldestOpenTurn(desk.db, conversationId);
  const chat = await findChat(desk.db, conversationId);
  if (turn?.version === 0 && chat) {
    const active = open(desk, { ...chat, focus: {} }, turn);
    await roleOf(chat).failed(active, { name: 'route', args: {}, words: turn.state.text });
    await save(active);
  }
  return nextStep(desk, conversationId);
}
