import { Download, SearchX } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { useRoute, useSearchParams } from 'wouter';
import type { RefundSearch, RefundStatus, RefundSummary } from '../../api/client.ts';
import { StatusBadge } from '../refund/status-badge.tsx';
import { useAction } from '../ui/action.ts';
import { Button, Card } from '../ui/controls.tsx';
import { Input, optionsOf, Select } from '../ui/forms.tsx';
import { Paged } from '../ui/paged.tsx';
import { useDesk } from '../ui/requests.ts';
import { SearchBox } from '../ui/search-box.tsx';
import { useShop, useTitle } from '../ui/shop.tsx';
import { Empty, Failure } from '../ui/states.tsx';
import { locale, named, t } from '../wording/language.ts';
import { gistOf, REASONS, STATUSES } from '../wording/refunds.ts';
import { dateAndTime, shopDate } from '../wording/time.ts';
import { BackLink, RefundLink, Screen } from './layout.tsx';
import { type Column, Table } from './lists.tsx';
import { RefundScreen } from './review/refund-screen.tsx';
import { useMe } from './signed-in.ts';

export function refundColumns(): Column<RefundSummary>[] {
  return [
    [t('退款单号', 'Refund'), ({ id }) => <RefundLink id={id} />],
    [t('订单', 'Order'), ({ orderId }) => orderId],
    [t('客户', 'Customer'), ({ customerName, customerId }) => customerName ?? customerId],
    [t('金额', 'Amount'), (row) => row.kind && <span className="amount">{gistOf(row)}</span>, 'end'],
  ];
}

export function save(file: Blob, name: string): void {
  const link = Object.assign(document.createElement('a'), { href: URL.createObjectURL(file), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

function SearchScreen(): ReactNode {
  const { reports } = useDesk();
  const { timeZone } = useShop();
  const { role } = useMe();
  const [params, setParams] = useSearchParams();
  const given = (name: string): string | undefined => params.get(name) || undefined;
  const search: RefundSearch = {
    q: given('q'),
    status: given('status') as RefundStatus | undefined,
    from: given('from'),
    to: given('to'),
  };
  const [typed, setTyped] = useState(search.q ?? '');
  // The address can change under the filters, as it does by the menu's link.
  useEffect(() => setTyped(params.get('q') ?? ''), [params]);
  const set = (name: string, value: string): void =>
    setParams(
      Object.entries({ ...search, q: typed.trim(), [name]: value }).filter((entry): entry is [string, string] =>
        Boolean(entry[1]),
      ),
      { replace: true },
    );
  const download = useAction(async () => {
    set('q', typed.trim());
    save(
      await reports.csv({ ...search, q: typed.trim() || undefined, locale: locale() }),
      `refunds-${shopDate(timeZone)}.csv`,
    );
  });
  const columns: Column<RefundSummary>[] = [
    ...refundColumns(),
    [t('状态', 'Status'), (row) => <StatusBadge of={row} forStaff />],
    [t('原因', 'Reason'), ({ reason }) => reason && named(REASONS, reason)],
    [t('发起时间', 'Opened'), ({ createdAt }) => dateAndTime(createdAt)],
  ];
  return (
    <Screen
      title={t('退款查询', 'Refunds')}
      aside={
        role !== 'agent' && (
          <Button icon={Download} busy={download.isPending} onClick={() => download.send()}>
            {t('导出 CSV', 'Export CSV')}
          </Button>
        )
      }
    >
      <Failure error={download.error} />
      <div className="filters">
        <SearchBox
          label={t('订单号、退款单号、运单号、姓名或手机号', 'Order, refund, waybill, name or phone')}
          value={typed}
          onType={setTyped}
          onSearch={(q) => set('q', q)}
        />
        <Select
          label={t('状态', 'Status')}
          value={search.status ?? ''}
          options={[
            ['', t('全部', 'Any')],
            ...optionsOf({
              ...STATUSES,
              completed: ['已完成', 'Completed'],
              needs_attention: ['异常待处理', 'Needs attention'],
            }),
          ]}
          onChange={({ target }) => set('status', target.value)}
        />
        <Input
          label={t('申请日期 从', 'Opened from')}
          type="date"
          required={false}
          value={search.from ?? ''}
          max={search.to}
          onChange={({ target }) => set('from', target.value)}
        />
        <Input
          label={t('申请日期 至', 'Opened to')}
          type="date"
          required={false}
          value={search.to ?? ''}
          min={search.from}
          onChange={({ target }) => set('to', target.value)}
        />
      </div>
      <Card flush>
        <Paged
          queryKey={['search', search]}
          read={(cursor) => reports.search({ ...search, cursor })}
          empty={
            <Empty
              icon={SearchX}
              title={t('没有找到退款', 'No refunds found')}
              hint={t('请少输入几个字，或放宽筛选条件。', 'Try less of the number or name, or loosen the filters.')}
            />
          }
        >
          {(items) => <Table columns={columns} rows={items} keyOf={({ id }) => id} />}
        </Paged>
      </Card>
    </Screen>
  );
}

function OneRefund({ id }: { id: string }): ReactNode {
  useTitle(id);
  return (
    <div className="screen">
      <h1 className="unseen">{t('退款详情', 'Refund')}</h1>
      <BackLink href="/refunds" name={t('退款查询', 'Refunds')} />
      <RefundScreen key={id} id={id} />
    </div>
  );
}

export function RefundsPage(): ReactNode {
  const id = useRoute('/refunds/:id')[1]?.id;
  return id ? <OneRefund id={id} /> : <SearchScreen />;
}
