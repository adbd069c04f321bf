import { offerCredit, remediableRefusal as refusal } from '../../cases/ledger/credit.ts';
import type { Call } from '../../domain/conversation-turn.ts';
import { mask } from '../../domain/mask.ts';
import { formatMoney } from '../../domain/money.ts';
import type { Quoted } from '../../domain/refund-state.ts';
import { argumentsOf, call as step, withArguments } from '../commands.ts';
import type { ActiveTurn } from '../dialogue/active-turn.ts';
import { caseTools } from '../dialogue/case-tools.ts';
import { subAgentOf } from '../dialogue/order-checker.ts';
import { isOpen } from '../fits.ts';
import { ModelFailure } from '../model.ts';
import { runSubAgent } from '../sub-agent.ts';
import { orderOrAsk } from './own-order.ts';
import { ownRefunds } from './refund-link.ts';

const ADVICE_WITHIN_MS = 10_000;

/** The compensator picks the kind of remedy. Only that one word is taken from it. */
async function advice(active: ActiveTurn, { order, reason }: Quoted, words: string): Promise<string> {
  const { desk } = active;
  const byRule = reason === 'wrong_size' ? 'exchange' : 'credit';
  const agent = subAgentOf(desk, 'compensator');
  if (!desk.model || !agent) return byRule;
  const facts = JSON.stringify({ reason, message: mask(words, [order.id]) });
  const task = `The refund was refused. Begin your answer with one word: exchange, credit or none.\n${facts}`;
  try {
    const { text } = await runSubAgent(desk.model, agent, {
      task,
      // A customer's words steer it, so it gets no internal page.
      tools: caseTools(desk, order, 'customer'),
      withinMs: ADVICE_WITHIN_MS,
    });
    return /^\W*(?:store )?(exchange|credit|none)\b/i.exec(text)?.[1]?.toLowerCase() ?? byRule;
  } catch (error) {
    if (error instanceof ModelFailure) return byRule;
    throw error;
  }
}

/** Goodwill is for staff to give, so the most that the agent can do is to ask them. */
async function askStaff(active: ActiveTurn, call: Call): Promise<void> {
  const order = await orderOrAsk(active, call, isOpen);
  if (!order) return;
  active.say(active.chat('no_credit'));
  const question = active.chat('offer_ticket', { order: order.id, topic: active.topic('compensation') });
  const about = { topic: 'compensation', reason: 'goodwill', orderId: order.id } as const;
  active.propose(question, step('open_ticket', call.words, about));
}

export async function offerRemedy(active: ActiveTurn, call: Call): Promise<void> {
  const { words } = call;
  const { orderId = active.focus.orderId, kind } = argumentsOf(call);
  const refund = (await ownRefunds(active)).find((each) => refusal(each) && (!orderId || each.orderId === orderId));
  const refused = refund && refusal(refund);
  if (!refund || !refused) return askStaff(active, withArguments(call, { orderId }));
  const remedy = kind ?? (await advice(active, refused, words));
  if (remedy === 'exchange') {
    const order = refused.order.id;
    active.say(active.chat('suggest_exchange', { order }));
    const question = active.chat('offer_request', { order, topic: active.topic('exchange') });
    return active.propose(question, { name: 'open_ticket', args: { topic: 'exchange', orderId: order }, words });
  }
  const credit = remedy === 'credit' ? await offerCredit(active.desk, refund.id) : undefined;
  if (!credit) {
    active.say(active.chat('no_credit'));
    return active.offerPerson();
  }
  const values = { order: credit.orderId, amount: formatMoney(credit.amount, credit.currency) };
  if (credit.status === 'offered')
    active.say({ text: active.chat('credit_offer', values), offerId: credit.id, last: true });
  else active.say(active.chat('credit_given_before', values));
}
