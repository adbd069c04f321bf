import type { Call } from '../../../domain/conversation-turn.ts';
import { canAmend, type Refund } from '../../../domain/refund.ts';
import { argumentsOf, RemedyTopic, withArguments } from '../../commands.ts';
import { orderIn, refundInHand, type Situation } from '../situation.ts';
import { confirmation } from './confirmation.ts';
import type { Reading } from './reading.ts';
import { waybill, withdrawal } from './which-case.ts';

/** What cannot be taken back needs more than a reading: code must find it in the words too. */
function stepsFor(given: Call, reading: Reading): Call[] {
  const { secondOpinion } = reading;
  switch (given.name) {
    case 'confirm':
      return confirmation(given, reading);
    case 'withdraw_refund':
    case 'offer_withdrawal':
      // The rules have split the message, and this call has the part that withdraws.
      return withdrawal(
        given,
        secondOpinion || reading.situation.focus.pending ? reading : { ...reading, text: given.words },
        reading.text,
      );
    case 'record_return':
      return [waybill(given, reading)];
    case 'change_order':
    case 'erase_memory': {
      const agreed =
        secondOpinion?.some(({ name, args }) => name === given.name && args.change === given.args.change) ?? true;
      return [agreed ? given : withArguments(given, { kind: 'unsure' })];
    }
    default:
      return [given];
  }
}

/** The unconfirmed refund, or the case, that a step is about. */
function refundOf({ args }: Call, situation: Situation): Refund | undefined {
  if (args.refundId) return situation.refunds.find(({ id }) => id === args.refundId);
  if (args.orderId) return situation.refunds.find((refund) => canAmend(refund) && refund.orderId === args.orderId);
  return args.amongOrders ? undefined : refundInHand(situation);
}

const isWithdrawal = ({ name }: Call): boolean => name === 'withdraw_refund' || name === 'offer_withdrawal';
const isRequest = ({ name }: Call): boolean => name === 'request_refund';
const isForRemedy = ({ args }: Call): boolean => RemedyTopic.safeParse(args.topic).success;

/** "Not that one, this one" corrects the unconfirmed refund, and needs no withdrawal. */
function asCorrection(steps: readonly Call[], situation: Situation): Call[] {
  const request = steps.find((step) => isRequest(step) || isForRemedy(step));
  const amended = request && refundOf(request, situation);
  const dropped = steps.find((step) => {
    const refund = isWithdrawal(step) ? refundOf(step, situation) : undefined;
    const replaced = step.name === 'offer_withdrawal' && !amended && refund === refundInHand(situation);
    return request && refund && canAmend(refund) && (refund === amended || replaced);
  });
  const corrected = (step: Call): Call => (step === request && dropped ? withArguments(step, { instead: true }) : step);
  return steps.filter((step) => step !== dropped).map(corrected);
}

/** One yes cannot answer two questions, and a parcel does not wait: it is called back first, and then quoted. */
function interceptingFirst(steps: readonly Call[], situation: Situation): Call[] {
  const request = steps.find(isRequest);
  const interception = steps.find(({ name, args }) => name === 'change_order' && args.change === 'intercept');
  if (!request || !interception) return [...steps];
  const [orderId, other] = new Set([request, interception].flatMap((step) => argumentsOf(step).orderId ?? []));
  const order = orderId || situation.orders.length > 1 ? orderIn(situation, orderId) : situation.orders[0];
  if (other || (order?.status !== 'pending' && order?.status !== 'shipped')) return [...steps];
  const refund = withArguments(request, { orderId: order.id });
  const both = withArguments({ ...interception, words: refund.words }, { ...argumentsOf(refund), thenRefund: true });
  // What has not left is stopped by its refund.
  const only = order.status === 'pending' ? refund : both;
  return steps.filter((step) => step !== interception).map((step) => (step === request ? only : step));
}

/** Turns commands into steps, each once. One message does not both change a refund and confirm it. */
export function withKeys(calls: readonly Call[], reading: Reading): Call[] {
  const { situation } = reading;
  const keyed = calls.flatMap((given) =>
    stepsFor(given, reading).map((step, index) => ({ ...step, id: index === 0 ? given.id : undefined })),
  );
  const steps = interceptingFirst(asCorrection(keyed, situation), situation);
  const changed = steps
    .filter((step) => isRequest(step) || isWithdrawal(step) || step.name === 'dispute_refund' || isForRemedy(step))
    .flatMap((step) => refundOf(step, situation) ?? []);
  const key = ({ name, args, words }: Call): string => JSON.stringify([name, args, name === 'open_ticket' && words]);
  const confirmsChanged = (step: Call): boolean =>
    ['confirm_refund', 'show_quote'].includes(step.name) && changed.some((each) => each === refundOf(step, situation));
  return steps.filter(
    (step, at) => steps.findIndex((other) => key(other) === key(step)) === at && !confirmsChanged(step),
  );
}
