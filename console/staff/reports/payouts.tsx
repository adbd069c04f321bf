import { Download, ReceiptText, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { useSearchParams } from 'wouter';
import type { CurrencyFigures, PayoutEntry, PayoutSearch } from '../../../api/client.ts';
import { useAction } from '../../ui/action.ts';
import { Badge, Button, Card } from '../../ui/controls.tsx';
import { Paged } from '../../ui/paged.tsx';
import { useDesk } from '../../ui/requests.ts';
import { useShop } from '../../ui/shop.tsx';
import { Empty, Failure } from '../../ui/states.tsx';
import { locale, localeTag, named, t } from '../../wording/language.ts';
import { money } from '../../wording/money.ts';
import { PAID_BY, PAID_FOR, TENDERS } from '../../wording/reports.ts';
import { RefundLink, Screen } from '../layout.tsx';
import { type Column, Table } from '../lists.tsx';
import { save } from '../search.tsx';
import { useNames } from '../signed-in.ts';
import { Figure, Ranking } from './charts.tsx';
import { type Days, hrefOf, PeriodPicker, usePeriod, usePresets, WithOverview } from './period.tsx';

function Totals({ figures, period }: { figures: CurrencyFigures; period: Days }): ReactNode {
  const { currency, byMethod, byPurpose } = figures;
  const show = (amount: number): string => money(amount, currency);
  const only = (filter: PayoutSearch): string => hrefOf('/payouts', { ...period, currency, ...filter });
  const tenders = [
    ['cash', figures.cash, t('经支付渠道或线下退回', 'By gateway or by hand')],
    ['points', figures.inPoints, t('按价值计', 'At their value')],
    ['credit', figures.inCredit, t('退回或补偿到余额', 'Returned or given')],
  ] as const;
  return (
    <>
      <div className="figures four">
        {tenders.map(([tender, amount, note]) => (
          <Figure key={tender} name={t(...TENDERS[tender])} value={show(amount)} note={note} href={only({ tender })} />
        ))}
        <Figure
          name={t('合计', 'In all')}
          value={show(figures.amount)}
          note={t(`含税 ${show(figures.tax)}`, `Including ${show(figures.tax)} of tax`)}
          href={only({})}
        />
      </div>
      {byMethod.length > 0 && (
        <div className="tiles halves">
          <Card title={t('按退回方式', 'By method')}>
            <Ranking
              bars={byMethod.map(({ method, amount }) => {
                return {
                  key: method,
                  label: named(PAID_BY, method),
                  value: amount,
                  shown: show(amount),
                  href: only({ method }),
                };
              })}
            />
          </Card>
          <Card title={t('按用途', 'By purpose')}>
            <Ranking
              bars={byPurpose.map(({ purpose, amount }) => {
                return {
                  key: purpose,
                  label: named(PAID_FOR, purpose),
                  value: amount,
                  shown: show(amount),
                  href: only({ purpose }),
                };
              })}
            />
          </Card>
        </div>
      )}
    </>
  );
}

function Rows({ search }: { search: PayoutSearch }): ReactNode {
  const { reports } = useDesk();
  const { timeZone } = useShop();
  const names = useNames();
  const paid = new Intl.DateTimeFormat(localeTag(), {
    timeZone,
    month: 'short',
    day: 'numeric',
    hour: '2-digit',
    minute: '2-digit',
  });
  const twoLines = (first: ReactNode, second: ReactNode): ReactNode => (
    <>
      {first}
      <small className="under">{second}</small>
    </>
  );
  const columns: Column<PayoutEntry>[] = [
    [t('支付时间', 'Paid'), ({ paidAt }) => <span className="amount">{paid.format(new Date(paidAt))}</span>],
    [
      t('退款单 / 订单', 'Refund and order'),
      ({ refundId, orderId }) => twoLines(<RefundLink id={refundId} />, orderId),
    ],
    [
      t('用途', 'Purpose'),
      ({ purpose, reversal }) =>
        reversal ? <Badge tone="bad">{t('冲正：退款失败', 'Reversed: it failed')}</Badge> : named(PAID_FOR, purpose),
    ],
    [
      t('方式 / 流水号', 'Method'),
      ({ method, provider, reference }) =>
        twoLines(named(PAID_BY, method) + (provider === 'staff' ? t('（人工）', ', by hand') : ''), reference),
    ],
    [
      t('审批人', 'Approved by'),
      ({ approvedBy }) =>
        approvedBy ? names.staff(approvedBy) : <span className="muted">{t('按政策自动', 'Policy')}</span>,
    ],
    [
      t('税额', 'Tax'),
      ({ tax, currency }) => (tax === 0 ? null : <span className="amount">{money(tax, currency)}</span>),
      'end',
    ],
    [t('金额', 'Amount'), ({ amount, currency }) => <span className="amount">{money(amount, currency)}</span>, 'end'],
  ];
  return (
    <Paged
      queryKey={['payouts', search]}
      read={(cursor) => reports.payouts({ ...search, cursor })}
      empty={<Empty icon={ReceiptText} title={t('这段时间没有退款支出', 'Nothing was paid in this period')} />}
    >
      {(items) => <Table columns={columns} rows={items} keyOf={({ id }) => id} />}
    </Paged>
  );
}

export function PayoutsPage(): ReactNode {
  const { reports } = useDesk();
  const { timeZone } = useShop();
  const { thisMonth, lastMonth } = usePresets();
  const [period, setPeriod] = usePeriod(thisMonth);
  const [params, setParams] = useSearchParams();
  const { tender, method, purpose, currency } = Object.fromEntries(params) as PayoutSearch;
  const search = { ...period, tender, method, purpose, currency };
  const narrowed = [
    currency,
    tender && named(TENDERS, tender),
    method && named(PAID_BY, method),
    purpose && named(PAID_FOR, purpose),
  ].filter(Boolean);
  const download = useAction(async () =>
    save(
      await reports.payoutsCsv({ ...search, locale: locale() }),
      `${['payouts', ...Object.values(search).filter(Boolean)].join('_')}.csv`,
    ),
  );
  const controls = (
    <div className="row">
      {narrowed.length > 0 && (
        <Button icon={X} onClick={() => setParams(period)} title={t('显示全部', 'Show all')}>
          {t('仅', 'Only')} {narrowed.join(' · ')}
        </Button>
      )}
      <Button look="primary" icon={Download} busy={download.isPending} onClick={() => download.send()}>
        {t('导出 CSV', 'Export CSV')}
      </Button>
    </div>
  );
  return (
    <Screen
      title={t('月结对账', 'Month end')}
      hint={t(`按实际支付日期（${timeZone}）`, `By the day it was paid, in ${timeZone}`)}
      aside={<PeriodPicker period={period} presets={[thisMonth, lastMonth]} onChange={setPeriod} />}
    >
      <WithOverview period={period}>
        {({ currencies }) =>
          currencies.map((figures) => <Totals key={figures.currency} figures={figures} period={period} />)
        }
      </WithOverview>
      <div className="heading">
        <h2>{t('支出明细', 'Payouts')}</h2>
        {controls}
      </div>
      <Failure error={download.error} />
      <Card flush>
        <Rows search={search} />
      </Card>
    </Screen>
  );
}
