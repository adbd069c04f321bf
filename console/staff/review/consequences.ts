import type { Quote, Review } from '../../../api/client.ts';
import { goodsComeBack } from '../../refund/stages.ts';
import { t } from '../../wording/language.ts';
import { money } from '../../wording/money.ts';
import { sendsGoods } from '../../wording/refunds.ts';

export function awaitsGoods({ refund: { return: trip } }: Review): boolean {
  return goodsComeBack(trip) && !trip?.received;
}

function onPaying(review: Review, { kind, reasons }: Quote): string {
  if (awaitsGoods(review))
    return t(
      '批准后客户寄回商品，仓库收货后退款。',
      'The customer will send the goods back, and is paid once they arrive.',
    );
  if (reasons.includes('inspection_failed') || reasons.includes('order_changed'))
    return t(
      '批准后按此金额退款；如低于客户确认过的金额，需客户再次确认。',
      'This amount will be paid. If it is less than the customer confirmed, they are asked to agree first.',
    );
  if (review.paidByHand)
    return t(
      '批准后需要财务人工打款，款项不会自动退回。',
      'Finance will have to pay this by hand. It does not go out by itself.',
    );
  if (kind === 'cancel')
    return t(
      '批准后先拦截发货，拦截成功即退款，无法撤回。',
      'It is paid once the shipment is stopped. This cannot be undone.',
    );
  return kind === 'compensation'
    ? t(
        '批准后将立即打款，商品由客户保留，无法撤回。',
        'It will be paid at once, and the customer keeps the goods. This cannot be undone.',
      )
    : t('批准后将立即退款，无法撤回。', 'It will be paid at once. This cannot be undone.');
}

function onSending(review: Review, { kind }: Quote): string {
  if (kind === 'reship')
    return t(
      '批准后即安排补发，不退货也不退款，无法撤回。',
      'It is sent again, with no return and no money. This cannot be undone.',
    );
  if (awaitsGoods(review))
    return t(
      '客户寄回原商品，验货通过后发出新商品。',
      'The customer will send the goods back, and the replacement goes once they pass inspection.',
    );
  return review.refund.return?.received
    ? t(
        '批准后即安排发出上列新商品，无法撤回。',
        'The replacement above is released for dispatch. This cannot be undone.',
      )
    : t(
        '先拦截原商品，拦截成功后发出新商品。',
        'The original is stopped first, and the replacement goes in its place.',
      );
}

/** What approving does, in the order in which it happens. */
export function onApproval(review: Review, quote: Quote): string[] {
  if (!sendsGoods(quote.kind)) return [onPaying(review, quote)];
  const [due, back] = [money(quote.due, quote.currency), money(quote.total, quote.currency)];
  const unpaid = quote.due > 0 && !review.refund.replacement?.balances.length;
  const repaid = review.doubts.some(({ what }) => what === 'repaid');
  return [
    repaid &&
      t(
        '注意：客户已另行拿回过这笔订单的款项，批准后还会得到新商品。',
        'Note that the customer has had money back for this order another way, and would get the replacement as well.',
      ),
    unpaid && t(`批准后客户先补差价 ${due}。`, `The customer first pays the difference of ${due}.`),
    onSending(review, quote),
    quote.total > 0 && t(`发货前退还客户差价 ${back}。`, `The difference of ${back} is paid back before it goes.`),
  ].filter((sentence) => sentence !== false);
}

export function onCancelling({ refund: { replacement } }: Review): string {
  return replacement?.balances.length
    ? t(
        '预留的新商品会被取消，客户补的差价会退回。',
        'The replacement is cancelled, and the difference that the customer paid goes back.',
      )
    : t('预留的新商品会被取消。', 'The replacement is cancelled.');
}

/** What a counter-offer does, if the customer accepts it. */
export function onCounter(review: Review, { kind }: Quote): string[] {
  const instead = t('客户接受后改为退款：', 'If the customer accepts, they get this money instead. ');
  const mayKeep = kind !== 'cancel' && !review.refund.return?.received;
  return [
    sendsGoods(kind) && instead + onCancelling(review),
    mayKeep &&
      t(
        '不退货且低于最高金额时按补偿处理，客户之后仍可就余下的金额申请售后。',
        'With no return, less than the most is a compensation: the customer can still claim the rest later.',
      ),
  ].filter((sentence) => sentence !== false);
}
