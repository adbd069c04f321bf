import type { Refund, RefundDesk } from '../../api/client.ts';
import { RefundTicketKind } from '../../domain/ticket.ts';
import { type Cast, castFor } from './cast.ts';
import type { Conversation } from './conversation.ts';
import { grade, nearness, type Outcome } from './grade.ts';
import { hearOut } from './hear.ts';
import type { Trial } from './trial.ts';

/** How often one conversation is played in search of the right taps. */
const MOST_PLAYS = 150;
const UNCONFIRMED = new Set(['collecting', 'awaiting_confirmation', 'refused', 'withdrawn', 'expired']);

/** Taking the choice at `index` once `turn` messages of the script have been sent. */
interface Tap {
  turn: number;
  index: number;
}

/** A choice that was passed over, with the taps that lead to taking it. */
interface Fork {
  taps: Tap[];
  nearness: number;
  /** The same for two forks that take the same choice with things standing the same. */
  key: string;
}

/** A refund that a failure interrupts needs attention whether or not it was confirmed. */
async function isConfirmed(client: RefundDesk, { id, status }: Refund): Promise<boolean> {
  if (status !== 'needs_attention') return !UNCONFIRMED.has(status);
  return (await client.refunds.audit(id)).items.some(({ event }) => event === 'confirmed');
}

async function outcomeOf(
  client: RefundDesk,
  { customerId, orderIds, original }: Cast,
  chatId: string,
): Promise<Outcome> {
  const [refunds, tickets, chat, ...changes] = await Promise.all([
    client.refunds.list({ customerId }),
    client.tickets.list({ customerId }),
    client.conversations.get(chatId),
    ...orderIds.map((orderId) => client.orderChanges.list(orderId)),
  ]);
  return {
    refunds: await Promise.all(
      refunds.items.reverse().map(async (refund) => ({
        orderId: refund.orderId && original(refund.orderId),
        status: refund.status,
        total: refund.quote?.total ?? 0,
        kind: refund.quote?.kind,
        due: refund.quote?.due,
        outbound: refund.quote?.outbound.map(({ sku, quantity }) => ({ sku: original(sku), quantity })),
        confirmed: await isConfirmed(client, refund),
      })),
    ),
    tickets: tickets.items
      .map(({ kind }) => kind)
      .filter((kind) => kind !== 'handover' && !RefundTicketKind.safeParse(kind).success),
    changes: changes.flatMap(({ items }) => items.map(({ kind }) => kind).reverse()),
    handedOver: chat.status !== 'agent',
  };
}

/** Plays the whole script as a new customer, with these taps. Given `forks`, adds the choices left after the last. */
async function play(client: RefundDesk, script: Conversation, taps: Tap[], forks?: Fork[]): Promise<Trial> {
  const cast = await castFor(client, script);
  const { id } = await client.conversations.create({ customerId: cast.customerId, locale: script.locale });
  const turns: Trial['turns'] = [];
  const say = async (text: string): ReturnType<typeof hearOut> => {
    const heard = await hearOut(client, id, text);
    turns.push({ text, reply: heard.reply, steps: heard.steps });
    return heard;
  };
  for (const [turn, text] of script.turns.entries()) {
    let { choices } = await say(cast.rename(text));
    for (const { index } of taps.filter((tap) => tap.turn === turn)) {
      const choice = choices[index];
      if (choice) ({ choices } = await say(choice.text));
    }
    if (!forks || choices.length === 0 || turn < (taps.at(-1)?.turn ?? 0)) continue;
    const outcome = await outcomeOf(client, cast, id);
    const labels = choices.map(({ label }) => cast.original(label));
    for (const index of labels.keys()) {
      const key = JSON.stringify([turn, outcome, labels, index, taps.at(-1)?.turn === turn && taps.at(-1)?.index]);
      forks.push({ taps: [...taps, { turn, index }], nearness: nearness(script.end, outcome), key });
    }
  }
  return { checks: grade(script.end, await outcomeOf(client, cast, id)), turns, taps: taps.length };
}

const reached = ({ checks }: Trial): boolean => checks.every(({ ok }) => ok);

/**
 * The right choices are those that lead to the wanted end. They are found by playing again with one more tap, nearest
 * to the end first, so that the evaluation needs to know nothing of what a choice means.
 */
async function playTapping(client: RefundDesk, script: Conversation): Promise<Trial> {
  let forks: Fork[] = [];
  const untapped = await play(client, script, [], forks);
  if (reached(untapped)) return untapped;
  const tried = new Set<string>();
  while (tried.size < MOST_PLAYS) {
    forks = forks.filter(({ key }) => !tried.has(key));
    const [fork] = forks.sort((a, b) => b.nearness - a.nearness || a.taps.length - b.taps.length);
    if (!fork) break;
    tried.add(fork.key);
    const trial = await play(client, script, fork.taps, forks);
    if (reached(trial)) return trial;
  }
  return untapped;
}

export async function runConversation(client: RefundDesk, script: Conversation, tap: boolean): Promise<Trial> {
  try {
    return await (tap ? playTapping(client, script) : play(client, script, []));
  } catch (error) {
    // Graded as if nothing had happened, so that the refunds it wanted still count.
    const checks = grade(script.end, { refunds: [], tickets: [], handedOver: false });
    const detail = `could not go on: ${(error as Error).message}`;
    return { checks: [...checks, { kind: 'ledger', ok: false, detail }], turns: [] };
  }
}
