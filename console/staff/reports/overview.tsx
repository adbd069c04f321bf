import { ChartColumn } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Link, Route, Switch } from 'wouter';
import type { CaseSearch, CurrencyFigures, Overview, Tally, Timing } from '../../../api/client.ts';
import { Card, Segments } from '../../ui/controls.tsx';
import { Empty } from '../../ui/states.tsx';
import { counted, named, t } from '../../wording/language.ts';
import { money } from '../../wording/money.ts';
import { REASONS } from '../../wording/refunds.ts';
import { REMEDY_NAMES } from '../../wording/reports.ts';
import { day, duration } from '../../wording/time.ts';
import { Screen } from '../layout.tsx';
import { CasesBehind, ChatsBehind, casesHref, chatsHref } from './behind.tsx';
import { type Bar, Columns, Figure, Ranking } from './charts.tsx';
import { type Days, hrefOf, inWords, PeriodPicker, usePeriod, usePresets, WithOverview } from './period.tsx';

function span(seconds: number): string {
  return seconds < 60 ? t(`${Math.round(seconds)} 秒`, `${Math.round(seconds)}\u00a0sec`) : duration(seconds * 1000);
}

function percent(share: number | null): string {
  return share === null ? '—' : `${Math.round(share * 100)}%`;
}

function TimingFigure({ name, timing, href }: { name: string; timing: Timing; href: string }): ReactNode {
  const { medianSeconds, p90Seconds } = timing;
  if (medianSeconds === null || p90Seconds === null)
    return <Figure name={name} value="—" note={t('暂无数据', 'No data yet')} />;
  const note = t(`中位数；九成在 ${span(p90Seconds)}内`, `Median; 90% within ${span(p90Seconds)}`);
  return <Figure name={name} value={span(medianSeconds)} note={note} href={href} />;
}

function Charts({ figures, period }: { figures: CurrencyFigures; period: Days }): ReactNode {
  const { currency, byDay, byReason, byRemedy, byProduct } = figures;
  const show = (amount: number): string => money(amount, currency);
  const refunds = (count: number): string => counted(count, '笔', 'case');
  const cases = (slice: Partial<CaseSearch>): string => casesHref({ ...period, figure: 'settled', currency, ...slice });
  const barOf = (label: string, row: Tally, slice: Partial<CaseSearch>): Bar => ({
    key: label,
    label,
    value: row.amount,
    shown: `${refunds(row.refunds)} · ${show(row.amount)}`,
    href: cases(slice),
  });
  const products = (by: 'amount' | 'units'): Bar[] =>
    byProduct
      .toSorted((a, b) => b[by] - a[by])
      .slice(0, 10)
      .map((row) => ({
        key: row.sku ?? row.name,
        label: byProduct.some((other) => other !== row && other.name === row.name)
          ? `${row.name} ${row.sku ?? ''}`
          : row.name,
        value: row[by],
        shown: `${counted(row.units, '件', 'unit')} · ${show(row.amount)}`,
        href: cases({ product: row.sku ?? row.name }),
      }));
  const days = byDay.map((row) => ({ ...row, key: row.day, label: day(row.day), from: row.day, to: row.day }));
  const [amounts, counts] = [t('每日退回现金', 'Cash paid by day'), t('每日笔数', 'Cases by day')];
  return (
    <div className="tiles halves">
      <Card title={amounts}>
        <Columns
          name={amounts}
          bars={days.map(({ key, label, cash, from, to }) => {
            const href = hrefOf('/payouts', { from, to, currency, tender: 'cash' });
            return { key, label, value: cash, shown: show(cash), href };
          })}
        />
      </Card>
      <Card title={counts}>
        <Columns
          name={counts}
          bars={days.map(({ key, label, refunds: value, from, to }) => {
            return { key, label, value, shown: refunds(value), href: cases({ from, to }) };
          })}
        />
      </Card>
      <Card title={t('按原因', 'By reason')}>
        <Ranking bars={byReason.map((row) => barOf(named(REASONS, row.reason), row, { reason: row.reason }))} />
      </Card>
      <Card title={t('按处理方式', 'By remedy')}>
        <Ranking bars={byRemedy.map((row) => barOf(named(REMEDY_NAMES, row.remedy), row, { remedy: row.remedy }))} />
      </Card>
      <Card title={t('按商品：金额', 'By product: amount')}>
        <Ranking bars={products('amount')} />
      </Card>
      <Card title={t('按商品：件数', 'By product: units')}>
        <Ranking bars={products('units')} />
      </Card>
    </div>
  );
}

function ToActOn({ overview: { risingFaults, chats }, period }: { overview: Overview; period: Days }): ReactNode {
  const missed = (text?: string): string => chatsHref({ ...period, figure: 'not_understood', text });
  return (
    <div className="tiles halves">
      <Card title={t('质量问题上升的商品', 'Products whose faults are rising')}>
        <small>
          {risingFaults.length > 0
            ? t('报告问题的订单数：上一个同样长的时段 → 本时段', 'Orders with a fault: the period before → this one')
            : t(
                '与上一个时段相比，没有商品的问题明显增多。',
                'No product has clearly more faults than in the period before.',
              )}
        </small>
        <Ranking
          bars={risingFaults.map(({ name, sku, orders, ordersBefore, reason }) => ({
            key: sku ?? name,
            label: `${name} · ${named(REASONS, reason)}`,
            value: orders,
            shown: `${ordersBefore} → ${orders}`,
            href: casesHref({ ...period, figure: 'faults', product: sku ?? name }),
          }))}
        />
      </Card>
      <Card
        title={t('助手没听懂的话', 'What the assistant did not understand')}
        aside={chats.notUnderstood > 0 && <Link href={missed()}>{t('全部', 'All')}</Link>}
      >
        <small>
          {chats.notUnderstood > 0
            ? t(
                `共 ${chats.notUnderstood} 条，最常见的在前`,
                `${counted(chats.notUnderstood, '', 'message')}, the commonest first`,
              )
            : t('这段时间没有。', 'Nothing in this period.')}
        </small>
        <Ranking
          bars={chats.commonest.map(({ text, count }) => {
            return { key: text, label: text, value: count, shown: counted(count, '次', 'time'), href: missed(text) };
          })}
        />
      </Card>
    </div>
  );
}

function Figures({ overview }: { overview: Overview }): ReactNode {
  const [wanted, setWanted] = useState<string>();
  const { from, to, currencies, opened, completed, handledAlone, chats } = overview;
  const figures = currencies.find(({ currency }) => currency === wanted) ?? currencies[0];
  if (!figures) return null;
  const { currency } = figures;
  const [points, credit] = [figures.inPoints, figures.inCredit].map((amount) => money(amount, currency));
  const cases = (figure: CaseSearch['figure']): string => casesHref({ from, to, figure });
  return (
    <>
      {currencies.length > 1 && (
        <Segments
          label={t('币种', 'Currency')}
          value={currency}
          onChange={setWanted}
          options={currencies.map((each) => [each.currency, each.currency])}
        />
      )}
      <div className="figures">
        <Figure
          name={t('已退现金', 'Refunded in cash')}
          value={money(figures.cash, currency)}
          note={t(`另有积分 ${points}、余额 ${credit}`, `Plus ${points} in points, ${credit} in credit`)}
          href={hrefOf('/payouts', { from, to, currency })}
        />
        <Figure
          name={t('新申请', 'Opened')}
          value={opened.toLocaleString('en')}
          note={t(`同期完成 ${completed} 笔`, `${completed} completed`)}
          href={cases('opened')}
        />
        <Figure
          name={t('无需人工的退款', 'Refunds with no person')}
          value={percent(overview.shareHandledAlone)}
          note={t(`${completed} 笔中的 ${handledAlone} 笔`, `${handledAlone} of ${completed}`)}
          href={cases('alone')}
        />
        <Figure
          name={t('无需人工的对话', 'Chats with no person')}
          value={percent(chats.shareAlone)}
          note={t(`${chats.count} 个中的 ${chats.alone} 个`, `${chats.alone} of ${chats.count}`)}
          href={chatsHref({ from, to, figure: 'alone' })}
        />
        <TimingFigure
          name={t('审批用时', 'Time to decision')}
          timing={overview.timeToDecision}
          href={cases('decided')}
        />
        <TimingFigure
          name={t('申请到退款用时', 'Time to payout')}
          timing={overview.timeToPayout}
          href={cases('completed')}
        />
      </div>
      <ToActOn overview={overview} period={{ from, to }} />
      {figures.byReason.length > 0 ? (
        <Charts figures={figures} period={{ from, to }} />
      ) : (
        <Card flush>
          <Empty icon={ChartColumn} title={t('这段时间没有退款支出', 'Nothing was paid in this period')} />
        </Card>
      )}
    </>
  );
}

function OverviewScreen(): ReactNode {
  const { week, month, quarter, lastMonth } = usePresets();
  const [period, setPeriod] = usePeriod(month);
  return (
    <Screen
      title={t('数据概览', 'Overview')}
      hint={inWords(period)}
      aside={<PeriodPicker period={period} presets={[week, month, quarter, lastMonth]} onChange={setPeriod} />}
    >
      <WithOverview period={period}>{(overview) => <Figures overview={overview} />}</WithOverview>
    </Screen>
  );
}

export function OverviewPage(): ReactNode {
  return (
    <Switch>
      <Route path="/overview/cases" component={CasesBehind} />
      <Route path="/overview/chats" component={ChatsBehind} />
      <Route component={OverviewScreen} />
    </Switch>
  );
}
