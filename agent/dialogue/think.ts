import type { Call, TurnState } from '../../domain/conversation-turn.ts';
import { mask } from '../../domain/mask.ts';
import { lastMessages, type MessageRow } from '../../store/conversations-messages.ts';
import { type Model, ModelFailure } from '../model.ts';
import { askForCommands, HISTORY_MESSAGES, type Prompt, type Understood } from '../understand/model.ts';
import type { ActiveTurn } from './active-turn.ts';
import type { Reader, Role } from './role.ts';
import { excerpt } from './wording.ts';

/** Model calls and the tools that they ask for, together. */
export const MAX_STEPS = 8;
const MAX_CALLS_AT_ONCE = 4;
/** What the rules do when they have found nothing in particular to do. */
const GUESSES = ['acknowledge', 'answer_otherwise'];

/** PostgreSQL stores neither NUL nor half a surrogate pair, and a model may write both. */
export function storable(text: string): string {
  return text.replace(/[\0\p{Surrogate}]/gu, '');
}

export function masked(active: ActiveTurn, args: Call['args']): Call['args'] {
  const keep = active.references;
  return JSON.parse(JSON.stringify(args), (_, value) =>
    typeof value === 'string' ? excerpt(mask(value, keep), 300) : value,
  );
}

/** The model has no more say in this turn. Unless its tools have answered the message, the rules do. */
export function fallBack(state: TurnState): void {
  state.reader = state.settled || state.said.length > 0 ? 'nobody' : 'rules';
}

export async function readByRules(active: ActiveTurn, role: Role): Promise<void> {
  active.state.queue = (await role.read(active)).byRules();
  active.state.reader = 'nobody';
}

/** Commands that have not been given yet in this turn. A failed or fruitless one is not tried again for the asking. */
function callsIn({ exchange, steps, text }: TurnState, { commands }: Understood<{ command: string }>): Call[] {
  const made = exchange.flatMap((message) => (message.role === 'assistant' ? message.toolCalls : []));
  const seen = new Set(made.map(({ name, args }) => JSON.stringify([name, args])));
  const calls = commands.flatMap(({ id, command: { command: name, ...args } }) => {
    const key = JSON.stringify([name, args]);
    if (seen.has(key)) return [];
    seen.add(key);
    return [{ id: storable(id), name, args, words: text }];
  });
  return calls.slice(0, Math.min(MAX_CALLS_AT_ONCE, MAX_STEPS - steps.length - 1));
}

function takeCalls({ state }: ActiveTurn, given: Call[], checked: Call[], reasoning: string | undefined): void {
  const toolCalls = given
    .filter(({ id }) => checked.some((call) => call.id === id))
    .map(({ id = '', name, args }) => ({ id, name, args }));
  state.exchange.push({ role: 'assistant', text: '', toolCalls, reasoning: reasoning && storable(reasoning) });
  state.queue = checked;
}

async function takeText(active: ActiveTurn, role: Role, reader: Reader, answer: Understood<unknown>): Promise<void> {
  const { state } = active;
  const { text } = answer.reply;
  // Where there is something to do or to look up, an answer from the model's own head is never the better one.
  const grounded = state.facts.length > 0 || reader.byRules().every(({ name }) => GUESSES.includes(name));
  const attempted = answer.commands.length + answer.unusable > 0;
  state.blocked = attempted ? ['unusable_calls'] : grounded ? await role.objections(active, text) : ['ungrounded'];
  if (state.blocked.length > 0) fallBack(state);
  else {
    state.said = [{ text }];
    state.repliedBy = 'model';
    state.reader = 'nobody';
  }
}

function historyOf({ conversation, turn, state }: ActiveTurn, recent: readonly MessageRow[]): Prompt['history'] {
  return recent
    .filter(
      ({ turnId, id, author }) => turnId !== turn.id && (author !== conversation.audience || id < state.messageId),
    )
    .map(({ author, text }) => ({ fromUser: author === conversation.audience, text }));
}

/** One call to the model. A customer who has waited out one timeout is not made to wait for a second. */
export async function think(active: ActiveTurn, role: Role, model: Model): Promise<void> {
  const { state, desk, conversation } = active;
  const startedAt = Date.now();
  const [reader, recent] = await Promise.all([
    role.read(active),
    lastMessages(desk.db, conversation.id, HISTORY_MESSAGES + 1),
  ]);
  const { skills, prompt } = reader;
  state.skills = skills.map(({ name }) => name);
  const step = { kind: 'model' as const, name: model.name, by: 'code' as const, arguments: {} };
  try {
    const answer = await askForCommands(model, role.commands, {
      ...prompt,
      guidance: [
        ...skills.map(({ instructions }) => instructions),
        `Write any text in ${active.locale === 'zh' ? 'Chinese' : 'English'}.`,
      ],
      history: historyOf(active, recent),
      message: state.text,
      exchange: state.exchange,
      keep: [...active.references, ...(prompt.keep ?? [])],
    });
    const { text, tokens, reasoning } = answer.reply;
    const given = callsIn(state, answer);
    const result = given.map(({ name }) => name).join(', ') || excerpt(mask(storable(text), active.references), 500);
    state.steps.push({ ...step, ok: true, result, tokens, ms: Date.now() - startedAt });
    const checked = reader.check(given, recent.slice(-HISTORY_MESSAGES));
    if (checked.length > 0) takeCalls(active, given, checked, reasoning);
    else await takeText(active, role, reader, answer);
  } catch (error) {
    if (!(error instanceof ModelFailure) || (error.transient && error.code !== 'timeout')) throw error;
    desk.log.warn({ conversationId: conversation.id }, error.message);
    state.steps.push({ ...step, ok: false, result: error.code, ms: Date.now() - startedAt });
    fallBack(state);
  }
}
