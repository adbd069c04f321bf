import { useQuery } from '@tanstack/react-query';
import { ChevronRight, Phone, SearchX } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Customer } from '../../api/client.ts';
import { useDesk } from '../ui/requests.ts';
import { SearchBox } from '../ui/search-box.tsx';
import { Empty, Loaded } from '../ui/states.tsx';
import { t } from '../wording/language.ts';

function Matches({ q, onPick }: { q: string; onPick: (customer: Customer) => void }): ReactNode {
  const { customers } = useDesk();
  const found = useQuery({ queryKey: ['customers', q], queryFn: () => customers.find(q) });
  return (
    <Loaded query={found}>
      {({ items }) =>
        items.length === 0 ? (
          <Empty icon={SearchX} title={t('没有找到客户', 'No customer found')} />
        ) : (
          <ul className="picks">
            {items.map((customer) => (
              <li key={customer.id}>
                <button type="button" onClick={() => onPick(customer)}>
                  <span className="grow">
                    <strong>{customer.name ?? customer.id}</strong>
                    <small>{[customer.id, customer.phone, customer.email].filter(Boolean).join(' · ')}</small>
                  </span>
                  <ChevronRight aria-hidden />
                </button>
              </li>
            ))}
          </ul>
        )
      }
    </Loaded>
  );
}

export function CustomerPicker({ onPick }: { onPick: (customer: Customer) => void }): ReactNode {
  const [typed, setTyped] = useState('');
  const [q, setQ] = useState('');
  return (
    <>
      <SearchBox
        label={t('手机号、姓名、邮箱或订单号', 'Phone, name or order')}
        value={typed}
        focused
        onType={setTyped}
        onSearch={setQ}
      />
      {q ? (
        <Matches q={q} onPick={onPick} />
      ) : (
        <Empty
          icon={Phone}
          title={t('先找到客户', 'Find the customer first')}
          hint={t('请核实来电人的身份，再为其操作。', 'Check who is calling before you act for them.')}
        />
      )}
    </>
  );
}
