import type { Intent } from '../../../domain/reading.ts';
import type { Reason } from '../../../domain/request.ts';
import * as rules from './intent-rules.ts';
import { findOrderIds } from './order-id.ts';
import { clausesOf, fold } from './phrases.ts';
import { readReason } from './reason.ts';
import { asksForRefund } from './refund-ask.ts';
import { ticketTopic } from './ticket-topic.ts';
import { isWithdrawal } from './withdrawal.ts';

const FAULTS: readonly (Reason | undefined)[] = ['defective', 'damaged', 'spoiled', 'wrong_item', 'missing_item'];

/** Marketplace chat windows write their emoticons as "/:087" or "/:^_^". */
const EMOTICON = /\/:[!-~]{0,4}/g;

/** What a message is mainly about. It routes a reply; only `asksForRefund` and `isWithdrawal` are strict enough to act on. */
export function classify(text: string): Intent {
  const folded = fold(text).replace(EMOTICON, ' ').trim();
  if (rules.WANTS_A_PERSON.test(folded)) return 'human';
  if (asksForRefund(text) || rules.AWAITS_CONSENT.test(folded)) return 'refund_request';
  if (isWithdrawal(text)) return 'withdraw';
  if (rules.RETURN_TERMS.test(folded)) return 'policy_question';
  if (rules.CALLS_OFF.test(folded)) return 'withdraw';
  if (rules.CHASES_REFUND.test(folded) || rules.SENT_BACK.test(folded)) return 'refund_status';
  if (rules.RETURN_RULES.test(folded)) return 'policy_question';
  if (rules.IS_ANGRY.test(folded)) return 'complaint';
  if (rules.ULTIMATUM.test(folded)) return 'order_status';
  const reason = rules.NO_FAULT_YET.test(folded) ? undefined : readReason(clausesOf(folded));
  const topic = ticketTopic(text);
  if (FAULTS.includes(reason) || (rules.REPORTS_A_FAULT.test(folded) && !rules.NO_FAULT_YET.test(folded)))
    return 'item_problem';
  if (topic === 'invoice' || topic === 'price_protection') return 'other';
  if (topic === 'change_address' && !folded.includes('退')) return 'other';
  const wantsRemedy = topic === 'exchange' || topic === 'reship' || topic === 'repair';
  if (!wantsRemedy && rules.LEANS_TO_REFUND.test(folded)) return 'refund_request';
  if (rules.SHOPPING.test(folded)) return 'other';
  if (rules.ASKS_ABOUT_DELIVERY.test(folded) || reason === 'not_received') return 'order_status';
  if (wantsRemedy || reason === 'wrong_size') return 'item_problem';
  if (reason === 'not_as_described' && !/[吗么嘛?]/.test(folded)) return 'item_problem';
  if (findOrderIds(text).length > 0) return 'order_status';
  return rules.isSmalltalk(folded) ? 'smalltalk' : 'other';
}
