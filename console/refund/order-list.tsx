import { ChevronRight } from 'lucide-react';
import type { ReactNode } from 'react';
import type { CustomerOrder } from '../../api/client.ts';
import { Badge } from '../ui/controls.tsx';
import { listed, named } from '../wording/language.ts';
import { money } from '../wording/money.ts';
import { ORDER_STATUSES } from '../wording/refunds.ts';
import { day } from '../wording/time.ts';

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
