import type { Desk } from '../../cases/desk.ts';
import type { Call, Focus, Line, NextStep, Turn, TurnState } from '../../domain/conversation-turn.ts';
import type { Order } from '../../domain/order.ts';
import type { Chat } from '../../store/conversations.ts';
import { Wording } from './wording.ts';

const ORDERS_KEPT = 3;
const MESSAGES_KEPT = 3;
const MOST_CHOICES = 16;

export function addOnce<T>(list: T[], item: T): void {
  if (!list.includes(item)) list.push(item);
}

/** A choice: its label, and what it does. */
export type Offered = readonly [label: string, ...calls: Call[]];

/** A turn during one of its steps. What the step leaves in `state` is stored when it ends. */
export class ActiveTurn extends Wording {
  constructor(
    readonly desk: Desk,
    readonly conversation: Chat,
    readonly turn: Turn,
  ) {
    super(desk, turn.state.locale);
  }

  get state(): TurnState {
    return this.turn.state;
  }

  get focus(): Focus {
    return this.state.focus;
  }

  /** From the conversation's row. Every customer's tool is scoped by this, and by nothing that a model says. */
  get customerId(): string {
    return this.conversation.personId;
  }

  /** The same for every attempt at this step, and for no other step. */
  get stepKey(): string {
    return `${this.turn.id}-${this.turn.version}`;
  }

  /** Known ids, which masking must leave alone. */
  get references(): string[] {
    const waybills = this.state.orders.flatMap((order) => [order, ...order.lines].map((part) => part.shipment));
    return [this.focus.orderId ?? [], this.focus.choices, waybills.flatMap((one) => one?.trackingNumber ?? [])].flat();
  }

  /** Words that are sent as they are: something was done, or is asked. */
  say(...lines: (string | Line)[]): void {
    this.state.said.push(...lines.map((line) => (typeof line === 'string' ? { text: line } : line)));
    this.state.settled = true;
  }

  /** What a record or page says. A model may put it in its own words. */
  report(...lines: string[]): void {
    this.state.said.push(...lines.map((text) => ({ text })));
    this.state.facts.push(...lines);
  }

  /** Adds a button. Its text, sent back, makes the calls without being read. */
  offer(label: string, ...calls: Call[]): void {
    const { options } = this.focus;
    if (options.length >= MOST_CHOICES || options.some(({ text }) => text === label)) return;
    options.push({ label, text: label, calls: calls.map(({ id: _, ...call }) => call) });
    this.state.choices.push({ label, text: label });
  }

  /** Asks a question, but never twice running in the same words: then it spells out the choices, and then offers a person. */
  ask(about: string, question: readonly string[], choices: readonly Offered[] = []): void {
    const last = this.state.before.asked;
    const times = last?.about === about ? last.times + 1 : 1;
    this.focus.asked = { about, times };
    for (const [label, ...calls] of choices) this.offer(label, ...calls);
    const labels = choices.slice(0, MOST_CHOICES).map(([label], index) => `${index + 1}. ${label}`);
    const again = labels.length > 0 ? [this.chat('ask_again'), ...labels] : [this.chat('still_need'), ...question];
    if (times % 2 === 0) this.say({ text: again.join('\n'), last: true });
    else if (times === 1) this.say({ text: question.join('\n'), last: true });
    else {
      this.say(this.chat('unsure_again'));
      this.offerPerson();
    }
  }

  /** Asks a question whose yes makes the call. */
  propose(
    question: string,
    { name, args, words }: Call,
    yes = this.chat('choice_yes'),
    no = this.chat('choice_no'),
  ): void {
    this.focus.proposal = { name, args, words };
    this.say({ text: question, last: true });
    this.offer(yes, this.focus.proposal);
    this.offer(no, { name: 'acknowledge', args: { kind: 'ok' }, words: '' });
  }

  offerPerson(): void {
    if (this.conversation.status !== 'agent') {
      this.say(this.chat('still_waiting', { hours: this.policy.shop.serviceHours[this.locale] }));
      return;
    }
    const label = this.chat('button_person');
    this.propose(this.chat('offer_person'), { name: 'hand_over', args: {}, words: label }, label);
  }

  /** So that the customer need not say it again when they come to what they want. */
  keepInMind(words: string): void {
    const said = new Set([...(this.focus.problem?.split('\n') ?? []), ...words.split('\n')]);
    this.focus.problem = [...said].slice(-MESSAGES_KEPT).join('\n');
  }

  /** Makes another call next, as a step of its own. */
  goOnTo(name: string, words: string, args: Call['args'] = {}): void {
    this.state.queue.unshift({ name, args, words });
  }

  turnTo(order: Order): void {
    if (this.focus.orderId && this.focus.orderId !== order.id) this.focus.problem = undefined;
    this.focus.orderId = order.id;
    this.state.orders = [...this.state.orders.filter(({ id }) => id !== order.id), order].slice(-ORDERS_KEPT);
  }
}

export interface Tool {
  run(active: ActiveTurn, call: Call): void | Promise<void>;
  /** Default: our own records. */
  uses?: NextStep['uses'] | 'knowledge';
  /** Shown while it runs. */
  progress?:
    | 'looking_up_order'
    | 'tracking_parcel'
    | 'working_on_refund'
    | 'looking_up_records'
    | 'opening_ticket'
    | 'searching'
    | 'asking_shop'
    | 'finding_remedy';
  /** After its second failure, in place of the usual apology and ticket. */
  failed?(active: ActiveTurn, call: Call): Promise<void>;
}

export type Toolbox = Readonly<Record<string, Tool>>;
