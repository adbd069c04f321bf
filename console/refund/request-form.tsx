import { type ReactNode, useState } from 'react';
import type { CommandBody, Condition, CustomerOrder, Reason, Refund } from '../../api/client.ts';
import { Segments } from '../ui/controls.tsx';
import { amountFrom, Choices, type Entries, Form, Input, MoneyInput, optionsOf } from '../ui/forms.tsx';
import { useShop } from '../ui/shop.tsx';
import { t } from '../wording/language.ts';
import { money } from '../wording/money.ts';
import { Objection } from '../wording/problems.ts';
import { CONDITIONS, REASONS } from '../wording/refunds.ts';
import { ASKS, type Ask, askOf, asksFor } from './asks.ts';
import { LinePick } from './line-pick.tsx';
import { changeName, OrderChangeForm } from './order-change-form.tsx';
import { shippingPaid } from './quote-card.tsx';

export type Wanted = CommandBody<'details'> & { orderId: string };

export interface RequestOptions {
  /** The refund that is being changed, if it is not a new one. */
  refund?: Refund;
  forStaff?: boolean;
  /** What is chosen at first, if the order allows it. */
  first?: Ask | 'change';
  send: (wanted: Wanted) => Promise<Refund>;
  onDone: (refund: Refund) => void;
}

const USUAL_SHARES = [10, 25, 50, 75, 100];

function ShareInput({ first }: { first?: number | null }): ReactNode {
  const [share, setShare] = useState(String(first ?? ''));
  return (
    <div className="field">
      <Input
        label={t('受损比例（%）', 'Share affected (%)')}
        hint={t('例如一箱 12 个坏了 6 个，填 50。', 'For 6 bad ones in a box of 12, enter 50.')}
        name="share"
        type="number"
        inputMode="numeric"
        min={1}
        max={100}
        value={share}
        onChange={({ target }) => setShare(target.value)}
      />
      <Segments
        label={t('常用比例', 'Usual shares')}
        options={USUAL_SHARES.map((usual) => [String(usual), `${usual}%`] as const)}
        value={share}
        onChange={setShare}
      />
    </div>
  );
}

function linesFrom(entry: Entries, order: CustomerOrder, picked: ReadonlySet<string>, ask: Ask): Wanted['lines'] {
  if (picked.size === 0) throw new Objection(t('请至少选择一件商品。', 'Please choose at least one item.'));
  return order.lines
    .filter(({ id }) => picked.has(id))
    .map(({ id, name }) => {
      const forSku = entry(`for-${id}`) || undefined;
      if (ask === 'exchange' && !forSku)
        throw new Objection(t(`请选择${name}要换成什么。`, `Please choose what to send in place of ${name}.`));
      return {
        lineId: id,
        quantity: Number(entry(`count-${id}`) || 1),
        forSku,
        heldSku: entry(`held-${id}`) || undefined,
      };
    });
}

function RemedyForm({
  order,
  ask,
  onReason,
  refund,
  send,
  onDone,
}: RequestOptions & { order: CustomerOrder; ask: Ask; onReason: (reason: string) => void }): ReactNode {
  const { remedy, items, submit, hint } = ASKS[ask];
  const reasons = ASKS[ask].reasons(useShop());
  const own = refund?.orderId === order.id ? refund : undefined;
  const before = own?.requestedLines ?? (own?.quote?.lines.length ? own.quote.lines : undefined);
  const [ticked, setTicked] = useState<ReadonlySet<string>>();
  const free = order.lines.filter(
    (line) => line.free > 0 && (before?.some(({ lineId }) => lineId === line.id) ?? true),
  );
  const picked = ticked ?? new Set(ASKS[ask].seldomAll && !before && free.length > 1 ? [] : free.map(({ id }) => id));
  const [chosen, setChosen] = useState<string>(refund?.reason ?? '');
  const reason = reasons.length === 1 ? reasons[0] : reasons.find((each) => each === chosen);
  const delivered = order.lines.some(({ id, stage }) => picked.has(id) && stage === 'delivered');
  const asksCondition =
    (ask === 'refund' || ask === 'exchange') &&
    (refund?.asking.includes('condition') || (delivered && (reason === 'changed_mind' || reason === 'wrong_size')));
  const toggle = (id: string): void => {
    const next = new Set(picked);
    if (!next.delete(id)) next.add(id);
    setTicked(next);
  };
  return (
    <Form
      submit={t(...submit)}
      onDone={onDone}
      send={(entry) =>
        send({
          orderId: order.id,
          remedy,
          reason: reason as Reason,
          lines: items && linesFrom(entry, order, picked, ask),
          condition: (entry('condition') as Condition) || undefined,
          share: Number(entry('share')) || undefined,
          amount: entry('amount') ? amountFrom(entry('amount'), order.currency) : undefined,
          covers: ask === 'shipping' ? 'shipping' : undefined,
        })
      }
    >
      {hint && <small>{t(...hint)}</small>}
      {items && (
        <fieldset className="field">
          <legend>{t(...items)}</legend>
          {order.lines.map((line) => (
            <LinePick
              key={line.id}
              order={order}
              line={line}
              before={before?.find(({ lineId }) => lineId === line.id)}
              picked={picked.has(line.id)}
              exchanged={ask === 'exchange'}
              onToggle={() => toggle(line.id)}
            />
          ))}
        </fieldset>
      )}
      {reasons.length > 1 && (
        <Choices
          key={ask}
          label={ask === 'refund' ? t('退款原因', 'Reason') : t('原因', 'Reason')}
          name="reason"
          options={reasons.map((each) => [each, t(...REASONS[each])])}
          chosen={reason}
          onChoose={(each) => {
            setChosen(each);
            onReason(each);
          }}
        />
      )}
      {asksCondition && (
        <Choices
          label={t('商品状态', 'Condition')}
          name="condition"
          options={optionsOf(CONDITIONS)}
          chosen={refund?.condition}
        />
      )}
      {ask === 'share' && <ShareInput first={refund?.share} />}
      {ask === 'amount' && <MoneyInput label={t('补偿金额', 'Amount')} name="amount" currency={order.currency} />}
      {ask === 'shipping' && (
        <MoneyInput
          label={t('退还金额', 'Amount')}
          hint={t(
            `实付运费 ${money(shippingPaid(order), order.currency)}。不填则退还尚未退过的全部运费。`,
            `The shipping cost ${money(shippingPaid(order), order.currency)}. Leave this empty for all that has not gone back yet.`,
          )}
          name="amount"
          currency={order.currency}
          required={false}
        />
      )}
    </Form>
  );
}

/** All that can be asked about one order, as far as the policy offers it. */
export function RequestForm({ order, ...options }: RequestOptions & { order: CustomerOrder }): ReactNode {
  const { refund, forStaff, first } = options;
  const asks = asksFor({ shop: useShop(), order, forStaff });
  const [wish, setWish] = useState<string | undefined>(refund ? askOf(refund) : first);
  // A choice that the form makes itself has to be drawn again to show.
  const [switches, setSwitches] = useState(0);
  const change = refund ? undefined : changeName(order);
  const ask = change && wish === 'change' ? wish : (asks.find((each) => each === wish) ?? 'refund');
  const names = asks.map((each) => [each, t(...ASKS[each].name)] as const);
  // Nobody wants spoiled goods back, unless a refund was chosen on purpose.
  const onReason = (reason: string): void => {
    if (reason !== 'spoiled' || wish !== undefined || !asks.includes('share')) return;
    setWish('share');
    setSwitches(switches + 1);
  };
  return (
    <>
      {asks.length > 1 || change ? (
        <Choices
          key={switches}
          label={t(`订单 ${order.id} 需要怎么处理？`, `What is needed for order ${order.id}?`)}
          name="ask"
          options={change ? [...names, ['change', change]] : names}
          chosen={ask}
          onChoose={setWish}
        />
      ) : (
        <small>{t(`订单 ${order.id}`, `Order ${order.id}`)}</small>
      )}
      {ask === 'change' ? (
        <OrderChangeForm order={order} forStaff={forStaff} />
      ) : (
        <RemedyForm order={order} ask={ask} onReason={onReason} {...options} />
      )}
    </>
  );
}
