import { submit } from '../../cases/runs/submit.ts';
import { getRefund } from '../../cases/work.ts';
import type { Call } from '../../domain/conversation-turn.ts';
import { formatMoney } from '../../domain/money.ts';
import { Problem } from '../../domain/problem.ts';
import { type Credit, creditsOf, moveCredit } from '../../store/credits.ts';
import { type ActiveTurn, addOnce, type Toolbox } from '../dialogue/active-turn.ts';
import { offerRemedy } from './remedy.ts';

/** The refund that was refused pays it, through the ledger. The chat only passes on the yes and tells the outcome. */
async function accept(active: ActiveTurn, { args }: Call): Promise<void> {
  const { desk, customerId, state, stepKey } = active;
  const find = async (): Promise<Credit | undefined> =>
    (await creditsOf(desk.db, customerId)).find(({ id }) => id === args.offerId);
  const offer = await find();
  if (!offer) return active.say(active.chat('credit_lapsed'));
  const command = { type: 'accept_credit', body: { offerId: offer.id } } as const;
  await submit(desk, await getRefund(desk, offer.refundId), { command, actor: state.actor, commandId: stepKey }).catch(
    (error: unknown) => {
      if (!(error instanceof Problem)) throw error;
    },
  );

  const { attention, ledger } = (await getRefund(desk, offer.refundId)).state;
  const credit = (await find()) ?? offer;
  const amount = formatMoney(credit.amount, credit.currency);
  const ticket = credit.ticketId ?? (ledger.creditId === credit.id ? attention?.ticketId : undefined);
  if (credit.status === 'booked') return active.say(active.chat('credit_booked', { amount }));
  if (credit.status === 'lapsed') return active.say(active.chat('credit_lapsed'));
  if (!ticket) return active.say(ledger.heldSince ? active.t('held_by_chargeback') : active.chat('still_working'));
  if (credit.status === 'accepted') await moveCredit(desk.db, credit, { status: 'with_staff', ticketId: ticket });
  addOnce(state.ticketIds, ticket);
  active.say(active.chat('credit_with_staff', { amount, ticket }));
}

export const CREDIT_TOOLS: Toolbox = {
  offer_remedy: { run: offerRemedy, uses: 'model', progress: 'finding_remedy' },
  // Only a button or a plain yes makes this call.
  accept_credit: { run: accept, uses: 'outside' },
};
