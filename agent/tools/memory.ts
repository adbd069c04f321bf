import type { Call } from '../../domain/conversation-turn.ts';
import { ProviderFailure } from '../../providers/provider.ts';
import { saveCustomer } from '../../store/customers.ts';
import { addNotes, deleteNotes, eraseNotes, giveConsent, hasConsent, notesOf } from '../../store/memory.ts';
import { argumentsOf } from '../commands.ts';
import type { ActiveTurn, Tool, Toolbox } from '../dialogue/active-turn.ts';
import { extractNotes } from '../memory/extract.ts';
import { mergeNotes, type Note, notesAbout, relevantNotes } from '../memory/notes.ts';

const MOST_NOTES = 50;
const MOST_LISTED = 20;

export function mayHoldNotes(text: string): boolean {
  const { notes, consented } = extractNotes(text);
  return notes.length > 0 && !consented;
}

/** Keeps what the words say that is worth remembering, if the customer asks for that now or has before. */
export async function keepNotes({ desk, customerId, conversation }: ActiveTurn, words: string): Promise<Note[]> {
  const { notes, consented } = extractNotes(words);
  if (notes.length === 0 || conversation.guestOrderId) return [];
  return desk.db.transaction().execute(async (tx) => {
    if (consented) await giveConsent(tx, customerId);
    if (!(await hasConsent(tx, customerId))) return [];
    const kept = await notesOf(tx, customerId);
    const { add, remove } = mergeNotes(kept, notes);
    const rest = kept.filter((note) => !remove.includes(note)).sort((a, b) => b.importance - a.importance);
    await deleteNotes(
      tx,
      customerId,
      [...remove, ...rest.slice(MOST_NOTES - add.length)].map(({ id }) => id),
    );
    await addNotes(tx, customerId, add);
    return notes;
  });
}

export function sayNotes(active: ActiveTurn, notes: readonly Note[]): void {
  if (notes.length === 0) active.say(active.chat('no_notes'));
  else
    active.say(
      active.chat('notes'),
      ...notes.slice(0, MOST_LISTED).map(({ text }) => active.chat('note', { note: text })),
    );
}

/** What is kept is the customer's own words, never a model's. */
async function saveMemory(active: ActiveTurn, { words }: Call): Promise<void> {
  const notes = await keepNotes(active, words);
  if (notes.length > 0)
    active.say(active.chat('remembered', { note: notes.map(({ text }) => text).join(active.t('separator')) }));
  else active.say(active.chat(extractNotes(words).consented ? 'cannot_remember' : 'ask_consent'));
}

async function eraseMemory(active: ActiveTurn, call: Call): Promise<void> {
  const { desk, customerId } = active;
  const { about, kind } = argumentsOf(call);
  if (kind === 'unsure') return active.propose(active.chat('offer_forgetting'), { ...call, args: { about } });
  if (!about) {
    await eraseNotes(desk.db, customerId);
    return active.say(active.chat('forgot_all'));
  }
  const ids = notesAbout(await notesOf(desk.db, customerId), about).map(({ id }) => id);
  active.say(active.chat((await deleteNotes(desk.db, customerId, ids)) > 0 ? 'forgot' : 'no_notes'));
}

async function setSms(active: ActiveTurn, { args }: Call): Promise<void> {
  const { desk, customerId } = active;
  const smsOptOut = args.optOut === true;
  await saveCustomer(desk.db, customerId, { smsOptOut });
  if (smsOptOut) return active.say(active.chat('sms_off'));
  const atShop = await desk.providers.orderCheck.findCustomer(customerId).catch((error: unknown) => {
    if (error instanceof ProviderFailure) return undefined;
    throw error;
  });
  active.say(active.chat(atShop?.smsOptOut ? 'sms_off_at_shop' : 'sms_on'));
}

/** The notes are out of a guest's sight, so "there are none" and "they are erased" might both be untrue. */
function unlessGuest(run: Tool['run']): Tool {
  return {
    run: (active, call) =>
      active.conversation.guestOrderId
        ? active.say(active.desk.messages.channels[active.locale]('guest_no_memory'))
        : run(active, call),
  };
}

export const MEMORY_TOOLS: Toolbox = {
  save_memory: unlessGuest(saveMemory),
  erase_memory: unlessGuest(eraseMemory),
  list_memory: unlessGuest(async (active) => sayNotes(active, await notesOf(active.desk.db, active.customerId))),
  recall_memory: unlessGuest(async (active, { words }) => {
    const notes = await notesOf(active.desk.db, active.customerId);
    const relevant = relevantNotes(notes, words);
    sayNotes(active, relevant.length > 0 ? relevant : notes);
  }),
  set_sms: { run: setSms, uses: 'outside' },
};
