import type { Amendment } from '../../domain/command.ts';
import type { Shipment } from '../../domain/order.ts';
import { Problem } from '../../domain/problem.ts';
import { canAmend, canWithdraw, type Refund } from '../../domain/refund.ts';
import type { RefundState } from '../../domain/refund-state.ts';
import { refuseCommand } from '../../store/commands.ts';
import { dispute } from '../approval/dispute.ts';
import type { Desk } from '../desk.ts';
import { withdraw } from '../end.ts';
import type { LockedRefund } from '../locked-refund.ts';
import { takeShipment } from '../returns/receipt.ts';
import { getRefund, type Work, workOn } from '../work.ts';
import { confirm } from './confirm.ts';
import { takeAmendment } from './message.ts';
import { askForConfirmation } from './present.ts';

const MENTIONS_KEPT = 3;

type Unread = NonNullable<RefundState['intake']['unread']>;

/** What a message comes to, once it has been read. */
export type Meaning =
  /** `matched`: the order was at hand, so the words need not be kept for their items. */
  | ({ is: 'details'; matched: boolean } & Amendment)
  | { is: 'confirmation'; quoteId: string }
  | ({ is: 'waybill' } & Partial<Shipment>)
  | { is: 'aside'; doubts: boolean }
  | { is: 'another_order'; other: string }
  | { is: 'withdrawal' | 'dispute' | 'second_thoughts' | 'unheard_yes' };

function takeDetails(locked: LockedRefund, meaning: Meaning & { is: 'details' }, { text, first }: Unread): void {
  const { state } = locked;
  const fields = first ? state.request : {};
  const mentions = [...state.intake.mentions, { text }].slice(-MENTIONS_KEPT);
  const amongLines = fields.lines ? undefined : meaning.amongLines;
  takeAmendment(locked, { ...meaning, amongLines, details: { ...meaning.details, ...fields } });
  state.intake.mentions = meaning.matched || fields.lines ? [] : mentions.filter((mention) => mention.text);
}

/** Says something before the refund's latest words, which still stand. */
function sayFirst(locked: LockedRefund, line: string): void {
  locked.say(line, locked.state.reply.replace(`${line}\n`, ''));
}

async function act(locked: LockedRefund, meaning: Meaning, unread: Unread): Promise<void> {
  const { state, refund, t } = locked;
  const { commandId = '' } = unread;
  const waits = refund.status === 'awaiting_confirmation';
  switch (meaning.is) {
    case 'details':
      return canAmend(refund) ? takeDetails(locked, meaning, unread) : locked.say(state.reply);
    case 'confirmation':
      return confirm(locked, meaning.quoteId, commandId);
    case 'withdrawal':
    case 'second_thoughts':
      if (!canWithdraw(refund)) return locked.say(t(refund.status === 'withdrawn' ? 'withdrawn' : 'cannot_withdraw'));
      if (meaning.is === 'withdrawal') return withdraw(locked, commandId);
      state.intake.doubted = waits;
      return sayFirst(locked, t('how_to_withdraw'));
    case 'dispute':
      await dispute(locked, unread.text);
      // The thread has had these words since they came.
      return void locked.heard.pop();
    case 'waybill': {
      const { carrier, trackingNumber } = meaning;
      if (state.trip.atDoor) return locked.say(state.reply);
      return carrier && trackingNumber
        ? takeShipment(locked, { carrier, trackingNumber })
        : locked.say(t('ask_carrier_too'));
    }
    case 'another_order':
      state.intake.doubted = waits;
      return sayFirst(locked, t('about_another_order', { order: refund.orderId ?? '', other: meaning.other }));
    case 'unheard_yes':
      return waits ? askForConfirmation(locked) : locked.say(state.reply);
    case 'aside':
      state.intake.doubted ||= waits && meaning.doubts;
      return locked.say(state.reply);
  }
}

/** Acts on a message as its sender's own command. If the refund refuses it, the sender is told, and only that is kept. */
export async function takeReading(
  desk: Desk,
  id: string,
  meaning: Meaning,
  reader: { by: string; tokens?: unknown },
): Promise<Refund> {
  const { unread = { text: '', first: true } } = (await getRefund(desk, id)).state.intake;
  const finish = (work: Work): Promise<Refund> =>
    workOn(desk, id, unread.actor ?? 'desk', (locked) => {
      if (locked.state.step !== 'understand') return;
      locked.endStep();
      locked.state.intake.unread = undefined;
      const { reason, condition } = meaning.is === 'details' ? meaning.details : {};
      locked.audit('message_read', { ...reader, as: meaning.is, reason, condition });
      return work(locked);
    });
  try {
    return await finish((locked) => act(locked, meaning, unread));
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    return finish(async (locked) => {
      if (unread.commandId)
        await refuseCommand(locked.tx, unread.commandId, { code: error.code, detail: error.message });
      locked.audit('command_refused', { type: 'message', code: error.code });
    });
  }
}
