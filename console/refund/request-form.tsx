import { ChevronRight } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Condition, CustomerOrder, Reason, Refund } from '../../api/client.ts';
import { Badge } from '../ui/controls.tsx';
import { Choices, Form, optionsOf } from '../ui/forms.tsx';
import { listed, named, t } from '../wording/language.ts';
import { money } from '../wording/money.ts';
import { Objection } from '../wording/problems.ts';
import { CONDITIONS, ORDER_STATUSES, REASONS } from '../wording/refunds.ts';
import { day } from '../wording/time.ts';

export interface Wanted {
  orderId: string;
  reason: Reason;
  condition?: Condition;
  lines: { lineId: string; quantity: number }[];
}

function paidFor(order: CustomerOrder): string {
  return money(
    order.payments.reduce((total, { amount }) => total + amount, 0),
    order.currency,
  );
}

const NOTHING_TO_REFUND: readonly CustomerOrder['status'][] = ['unpaid', 'cancelled', 'refunded'];

function isClosed({ status }: CustomerOrder): boolean {
  return NOTHING_TO_REFUND.includes(status);
}

export function OrderList({
  orders,
  onPick,
}: {
  orders: readonly CustomerOrder[];
  onPick: (order: CustomerOrder) => void;
}): ReactNode {
  return (
    <ul className="picks">
      {[...orders.filter((order) => !isClosed(order)), ...orders.filter(isClosed)].map((order) => (
        <li key={order.id}>
          <button type="button" disabled={isClosed(order)} onClick={() => onPick(order)}>
            <span className="grow">
              <strong className="clip">{listed(order.lines.map(({ name }) => name))}</strong>
              <small>
                {order.id} · {day(order.placedAt)}
              </small>
            </span>
            <span className="end">
              <span className="amount">{paidFor(order)}</span>
              <Badge>{named(ORDER_STATUSES, order.status)}</Badge>
            </span>
            <ChevronRight aria-hidden />
          </button>
        </li>
      ))}
    </ul>
  );
}

interface RequestFormProps<Output> {
  order: CustomerOrder;
  /** The refund that is being changed, if it is not a new one. */
  refund?: Refund;
  send: (wanted: Wanted) => Promise<Output>;
  onDone: (output: Output) => void;
}

export function RequestForm<Output>({ order, refund, send, onDone }: RequestFormProps<Output>): ReactNode {
  const quoted = refund?.orderId === order.id && refund.quote?.lines.length ? refund.quote.lines : undefined;
  const [picked, setPicked] = useState(
    () =>
      new Set(quoted?.map(({ lineId }) => lineId) ?? order.lines.filter(({ free }) => free > 0).map(({ id }) => id)),
  );
  const [reason, setReason] = useState<string>(refund?.reason ?? '');
  const asksCondition =
    refund?.asking.includes('condition') ||
    (order.status === 'delivered' && ['changed_mind', 'wrong_size'].includes(reason));
  const toggle = (id: string): void => {
    const next = new Set(picked);
    if (!next.delete(id)) next.add(id);
    setPicked(next);
  };
  return (
    <Form
      submit={t('查看可退金额', 'See the refund amount')}
      onDone={onDone}
      send={(entry) => {
        const lines = order.lines
          .filter(({ id }) => picked.has(id))
          .map(({ id }) => ({ lineId: id, quantity: Number(entry(`count-${id}`) || 1) }));
        if (lines.length === 0) throw new Objection(t('请至少选择一件商品。', 'Please choose at least one item.'));
        return send({
          orderId: order.id,
          lines,
          reason: entry('reason') as Reason,
          condition: (entry('condition') as Condition) || undefined,
        });
      }}
    >
      <fieldset className="field">
        <legend>{t(`订单 ${order.id} 中要退的商品`, `Items to refund from order ${order.id}`)}</legend>
        {order.lines.map((line) => (
          <div key={line.id} className="line-pick">
            <label className="check grow">
              <input
                type="checkbox"
                disabled={line.free === 0}
                checked={picked.has(line.id)}
                onChange={() => toggle(line.id)}
              />
              <span className="grow">{line.name}</span>
              <span className="amount muted">
                {line.free > 0 ? money(line.unitPrice, order.currency) : t('已申请退款', 'Already claimed')}
              </span>
            </label>
            {line.free > 1 && (
              <input
                type="number"
                name={`count-${line.id}`}
                aria-label={t(`${line.name}的数量`, `Quantity of ${line.name}`)}
                required
                min={1}
                max={line.free}
                disabled={!picked.has(line.id)}
                defaultValue={quoted?.find(({ lineId }) => lineId === line.id)?.quantity ?? line.free}
              />
            )}
          </div>
        ))}
      </fieldset>
      <Choices
        label={t('退款原因', 'Reason')}
        name="reason"
        options={optionsOf(REASONS)}
        chosen={refund?.reason}
        onChoose={setReason}
      />
      {asksCondition && (
        <Choices
          label={t('商品状态', 'Condition')}
          name="condition"
          options={optionsOf(CONDITIONS)}
          chosen={refund?.condition}
        />
      )}
    </Form>
  );
}
