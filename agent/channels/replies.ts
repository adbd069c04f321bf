import type { Outgoing } from '../../domain/channel.ts';
import type { Choice, ConversationMessage } from '../../domain/conversation.ts';
import { withinBytes } from '../../domain/text.ts';
import type { Limits } from '../../providers/channels/port.ts';
import type { Arrival } from '../../store/channel-sessions.ts';
import { writtenOnChannel } from '../../store/conversations-messages.ts';
import { transcriptOf } from '../dialogue/transcript.ts';
import { newKey, type Visit } from './visit.ts';

const MESSAGES_AT_ONCE = 50;
/** A message that is refused this often would otherwise hold back all after it. */
const MOST_REFUSALS = 3;
const SENT_KEPT = 10;
/** A channel cuts its times to whole seconds. */
const CUT_MS = 1000;

/** As few parts as fit, cut at line ends where there are any. With a menu, the last must fit above it. */
export function inParts(text: string, { textBytes, menuTextBytes }: Limits, withMenu: boolean): string[] {
  const parts: string[] = [];
  let rest = text.trim();
  while (Buffer.byteLength(rest) > (withMenu ? menuTextBytes : textBytes)) {
    const most = withinBytes([...rest].slice(0, -1).join(''), textBytes);
    const lineEnd = most.lastIndexOf('\n');
    const part = lineEnd > most.length / 2 ? most.slice(0, lineEnd) : most;
    parts.push(part);
    rest = rest.slice(part.length).trim();
  }
  return [...parts, rest];
}

/** The page puts a button on a quote's or an offer's card. Here it is a choice. */
function choicesUnder(visit: Visit, messages: readonly ConversationMessage[]): Choice[] {
  const t = visit.desk.support.chat[visit.locale];
  const { choices = [], quoteId, offer } = messages.at(-1) ?? {};
  const label = quoteId ? t('choice_confirm') : offer?.status === 'offered' ? t('button_accept') : undefined;
  return !label || choices.some(({ text }) => text === label) ? choices : [{ label, text: label }, ...choices];
}

/** All that the conversation has said since last time becomes one message, as the channel allows so few. */
async function queueTranscript(visit: Visit): Promise<void> {
  const { desk, chat, session, state, channel } = visit;
  if (!chat) return;
  const after = session.queuedThrough;
  const { items, status, answering } = await visit.within(() => transcriptOf(desk, chat, after, MESSAGES_AT_ONCE));
  const through = items.at(-1)?.id ?? after;
  const seenThere = through > after ? await writtenOnChannel(desk.db, chat.id, after) : [];
  const news = items.filter(({ id, author }) => author !== 'customer' && !seenThere.includes(id));
  session.queuedThrough = through;
  if (news.length > 0) {
    const offered = status === 'staff' ? [] : choicesUnder(visit, news).slice(0, channel.limits.choices);
    const choices = offered.map((choice, at) => ({ ...choice, id: `${through}-${at}` }));
    const texts = news.map(({ author, text }) => (author === 'staff' ? visit.t('from_staff', { text }) : text));
    const parts = inParts(texts.join('\n\n'), channel.limits, choices.length > 0);
    for (const [at, text] of parts.entries())
      state.outbox.push({ key: newKey(), text, after, refusals: 0, choices: at === parts.length - 1 ? choices : [] });
  }
  if (status !== 'waiting') state.askedForPerson = false;
  else if (channel.hasOwnStaff && !answering && !state.askedForPerson) {
    state.askedForPerson = true;
    visit.say('', { transfer: true });
  }
}

/** It waits, under a new key, until the sender next writes. */
export function holdBack({ session, state }: Visit, message: Outgoing): void {
  session.repliesLeft = 0;
  if (message.refusals + 1 < MOST_REFUSALS)
    state.outbox.unshift({ ...message, key: newKey(), refusals: message.refusals + 1, sentAt: undefined });
}

async function transfer(visit: Visit): Promise<void> {
  const { session, state } = visit;
  state.withStaff = await visit.channel.transfer(session);
  state.outbox.shift();
  if (state.withStaff) session.repliesLeft = 0;
  // A customer's chat still waits in the console.
  else if (!visit.link) visit.say(visit.t('nobody_to_transfer_to'));
}

async function sendNext(visit: Visit, message: Outgoing): Promise<void> {
  const { session, state } = visit;
  const sent = await visit.channel.send(session, message);
  state.outbox.shift();
  if (!sent) return holdBack(visit, message);
  session.repliesLeft -= 1;
  state.sent = [...state.sent, { ...message, sentAt: Date.now() }].slice(-SENT_KEPT);
}

/** Sends what the channel allows now. Each key is stored before it is used, so a repeat after a crash is dropped. */
export async function sendReplies(visit: Visit): Promise<void> {
  const { session, state } = visit;
  const maySend = (): boolean => session.repliesLeft > 0 && session.openUntil > new Date();
  if (maySend()) await queueTranscript(visit);
  for (let [next] = state.outbox; next && (next.transfer || maySend()); [next] = state.outbox) {
    await visit.save();
    await (next.transfer ? transfer(visit) : sendNext(visit, next));
  }
}

/** The last message that the sender had been sent when they wrote, which a late callback makes long before we heard. */
export function seenBy({ session, state }: Visit, arrival: Arrival): number {
  const wroteAt = Math.min(arrival.receivedAt.getTime(), arrival.sentAt.getTime() + CUT_MS);
  const unseen = [...state.outbox, ...state.sent.filter(({ sentAt = 0 }) => sentAt > wroteAt)];
  return Math.min(session.queuedThrough, ...unseen.flatMap(({ after }) => after ?? []));
}
