import type { Call } from '../../../domain/conversation-turn.ts';
import { type Order, unitCount } from '../../../domain/order.ts';
import type { Refund } from '../../../domain/refund.ts';
import { categoryOf, type Policy } from '../../../policies/policy.ts';
import { argumentsOf, withArguments } from '../../commands.ts';
import { isAboutGoods, linesIn } from '../../refund-details.ts';
import { remedyOf } from '../situation.ts';
import { CORRECTS } from '../words/cues.ts';
import { tellsOfMore } from '../words/follow-up.ts';
import { fold } from '../words/phrases.ts';
import { RETURNS_GOODS } from '../words/remedies.ts';
import { hasMeasure, isOfAPart, shareIn } from '../words/share.ts';

/** Of goods that perish, these say that they have. */
const PERISHED = /[烂霉坏]|长毛|发黑|黑了|mou?ld/;
const OF_PIECES = /套|装$|[礼一整]盒|[一整]箱|\b(?:set|pack|box of|dozen)\b/i;

/** Makes it a compensation if what is at fault has perished, or is a part of one unit, and adds the share if told. */
export function withShare(
  call: Call,
  said: string,
  { order, refund, policy }: { order: Order; refund?: Refund; policy: Policy },
): Call {
  const { items, topic, remedy, amongLines, reason: read } = argumentsOf(call);
  if (!policy.compensation || remedy || order.status === 'pending') return call;
  const chosen = linesIn(order, items) ?? refund?.state.request.lines;
  const lines = order.lines.filter(
    ({ id }) => chosen?.some(({ lineId }) => lineId === id) ?? (amongLines?.length ? amongLines.includes(id) : true),
  );
  const isFault = read === 'damaged' || read === 'defective';
  const perishes = lines.every((line) => categoryOf(policy, line).keepGoodsUpTo);
  const reason = isFault && perishes && PERISHED.test(fold(said)) ? 'spoiled' : read;
  const isOneUnit = unitCount(lines) === 1;
  const hasPieces = perishes || PERISHED.test(fold(said)) || OF_PIECES.test(lines[0]?.name ?? '');
  const isOpen = refund && remedyOf(refund) === 'compensation' && isAboutGoods(refund.state.request.reason);
  const implied =
    !topic && (isOpen || reason === 'spoiled' || (reason === 'damaged' && isOneUnit && hasPieces && isOfAPart(said)));
  if (!isAboutGoods(reason) || !(implied || topic === 'compensation')) return withArguments(call, { reason });
  if (!topic && RETURNS_GOODS.test(fold(call.words))) return withArguments(call, { reason, remedy: 'refund' });

  const asked = refund?.state.intake.asked.includes('share') || (isOpen && refund.status === 'awaiting_confirmation');
  // Of several units, a number or a half may count the units themselves.
  const share = shareIn(said, lines[0]?.name ?? '', asked === true);
  const isOfEach = isOneUnit || asked || (chosen && (share === 100 || /[箱盒袋包]|box|bag|pack|each|%/.test(said)));
  const corrects =
    refund?.state.request.share &&
    (CORRECTS.test(fold(call.words)) || tellsOfMore(call.words)) &&
    hasMeasure(call.words);
  const askShare = (corrects && (!share || tellsOfMore(call.words))) || undefined;
  return withArguments(call, {
    reason,
    remedy: 'compensation',
    share: isOfEach && !askShare ? share : undefined,
    askShare,
  });
}
