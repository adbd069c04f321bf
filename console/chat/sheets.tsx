import { useQuery } from '@tanstack/react-query';
import { ChevronRight, NotebookPen, ReceiptText, Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Refund } from '../../api/client.ts';
import { StatusBadge } from '../refund/status-badge.tsx';
import { useAction } from '../ui/action.ts';
import { Button } from '../ui/controls.tsx';
import { useDesk } from '../ui/requests.ts';
import { Empty, Failure, Loaded } from '../ui/states.tsx';
import { t } from '../wording/language.ts';
import { gistOf } from '../wording/refunds.ts';
import { day } from '../wording/time.ts';
import { RefundCard } from './refund-card.tsx';

export function MyRefunds({ refunds, onMoved }: { refunds: readonly Refund[]; onMoved: () => void }): ReactNode {
  const [openId, setOpenId] = useState<string>();
  const open = refunds.find(({ id }) => id === openId);
  if (open) {
    return (
      <>
        <RefundCard refund={open} onMoved={onMoved} />
        <Button look="quiet" onClick={() => setOpenId(undefined)}>
          {t('返回列表', 'Back to the list')}
        </Button>
      </>
    );
  }
  if (refunds.length === 0)
    return (
      <Empty
        icon={ReceiptText}
        title={t('还没有退款记录', 'No refunds yet')}
        hint={t('申请退款后，可以在这里查看进度。', 'Once you ask for one, you can follow it here.')}
      />
    );
  return (
    <ul className="picks">
      {refunds.map(({ id, orderId, createdAt, ...refund }) => (
        <li key={id}>
          <button type="button" onClick={() => setOpenId(id)}>
            <span className="grow">
              <strong>
                {orderId ? t(`订单 ${orderId}`, `Order ${orderId}`) : t('尚未选择订单', 'No order chosen yet')}
              </strong>
              <small>{day(createdAt)}</small>
            </span>
            <span className="end">
              <span className="amount">{gistOf(refund.quote)}</span>
              <StatusBadge of={refund} />
            </span>
            <ChevronRight aria-hidden />
          </button>
        </li>
      ))}
    </ul>
  );
}

export function MemoryNotes({ customerId }: { customerId: string }): ReactNode {
  const { memory } = useDesk().conversations;
  const notes = useQuery({ queryKey: ['memory'], queryFn: () => memory.list(customerId) });
  const erase = useAction((noteId: string | null) =>
    noteId ? memory.erase(customerId, noteId) : memory.eraseAll(customerId),
  );
  return (
    <Loaded query={notes}>
      {({ items, consent }) => (
        <>
          {items.length === 0 ? (
            <Empty
              icon={NotebookPen}
              title={t('助手没有记住任何信息', 'Nothing is remembered about you')}
              hint={t(
                '助手记下的偏好会显示在这里，您可以随时删除。',
                'Anything the assistant notes will show here, and you can erase it at any time.',
              )}
            />
          ) : (
            <ul className="picks">
              {items.map(({ id, text, createdAt }) => (
                <li key={id}>
                  <div>
                    <span className="grow words">
                      {text}
                      <small>{day(createdAt)}</small>
                    </span>
                    <Button
                      look="quiet"
                      icon={Trash2}
                      aria-label={t(`删除：${text}`, `Erase: ${text}`)}
                      disabled={erase.isPending}
                      onClick={() => erase.send(id)}
                    />
                  </div>
                </li>
              ))}
            </ul>
          )}
          <Failure error={erase.error} />
          {(items.length > 0 || consent) && (
            <Button busy={erase.isPending} onClick={() => erase.send(null)}>
              {t('全部删除', 'Erase everything')}
            </Button>
          )}
        </>
      )}
    </Loaded>
  );
}
