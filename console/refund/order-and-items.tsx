import { useQuery } from '@tanstack/react-query';
import { PackageOpen } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { CustomerOrder } from '../../api/client.ts';
import { Button } from '../ui/controls.tsx';
import { Paged } from '../ui/paged.tsx';
import { useDesk } from '../ui/requests.ts';
import { SearchBox } from '../ui/search-box.tsx';
import { Empty, Loaded } from '../ui/states.tsx';
import { t } from '../wording/language.ts';
import { OrderList } from './order-list.tsx';
import { RequestForm, type RequestOptions } from './request-form.tsx';

/** A list this short is quicker to read than to search. */
const FEW = 10;

function OrderPicker({
  customerId,
  onPick,
}: {
  customerId: string;
  onPick: (order: CustomerOrder) => void;
}): ReactNode {
  const { customers } = useDesk();
  const [typed, setTyped] = useState('');
  const [q, setQ] = useState('');
  const [many, setMany] = useState(false);
  return (
    <>
      {many && (
        <SearchBox
          label={t('订单号或商品名称', 'Order number or product')}
          value={typed}
          onType={setTyped}
          onSearch={setQ}
        />
      )}
      <Paged
        queryKey={['orders', customerId, q]}
        read={async (cursor) => {
          const page = await customers.orders(customerId, { q: q || undefined, cursor });
          if (page.items.length > FEW) setMany(true);
          return page;
        }}
        empty={<Empty icon={PackageOpen} title={t('没有找到订单', 'No orders found')} />}
      >
        {(orders) => <OrderList orders={orders} onPick={onPick} />}
      </Paged>
    </>
  );
}

interface RequestProps extends RequestOptions {
  customerId: string;
  orderId?: string | null;
}

/** The order, unless it is known, and then its items and the reason. */
export function OrderAndItems({ customerId, orderId, ...form }: RequestProps): ReactNode {
  const { customers } = useDesk();
  const [picked, setPicked] = useState<CustomerOrder>();
  const known = useQuery({
    queryKey: ['known-order', customerId, orderId],
    queryFn: () => customers.order(customerId, orderId ?? ''),
    enabled: Boolean(orderId) && !picked,
  });
  if (picked) {
    return (
      <>
        <RequestForm order={picked} {...form} />
        <Button look="quiet" onClick={() => setPicked(undefined)}>
          {t('换一个订单', 'Choose another order')}
        </Button>
      </>
    );
  }
  if (!orderId) return <OrderPicker customerId={customerId} onPick={setPicked} />;
  return <Loaded query={known}>{(order) => <RequestForm order={order} {...form} />}</Loaded>;
}
