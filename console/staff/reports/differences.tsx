import { Equal } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Comparison, SimulatedCase, SimulatedQuote, SimulatedTotals, Simulation } from '../../../api/client.ts';
import { StatusBadge } from '../../refund/status-badge.tsx';
import { Badge, Button, Card, Segments, type Tone } from '../../ui/controls.tsx';
import { Empty, Notice } from '../../ui/states.tsx';
import { counted, listed, locale, named, type Phrase, t } from '../../wording/language.ts';
import { money } from '../../wording/money.ts';
import { GROUNDS, KINDS, REASONS } from '../../wording/refunds.ts';
import { RefundLink } from '../layout.tsx';
import { type Column, Table } from '../lists.tsx';
import { Figure, type Pair, Pairs } from './charts.tsx';

const PAGE = 50;

const OUTCOMES: Record<SimulatedQuote['outcome'], readonly [Phrase, Tone]> = {
  auto: [['自动通过', 'Automatic'], 'good'],
  review: [['人工复核', 'Review'], 'warn'],
  refused: [['拒绝', 'Refused'], 'bad'],
};

interface Measure {
  name: string;
  of: (totals: SimulatedTotals) => number;
  show: (value: number) => string;
}

function measuresOf({ before }: Simulation): Measure[] {
  const show = (count: number): string => count.toLocaleString('en');
  return [
    ...before.money.map(({ currency }) => ({
      name: t(`可退金额（${currency}）`, `Offered in ${currency}`),
      of: (totals: SimulatedTotals) => totals.money.find((row) => row.currency === currency)?.total ?? 0,
      show: (amount: number) => money(amount, currency),
    })),
    { name: t('人工复核', 'Reviews'), of: ({ reviews }) => reviews, show },
    { name: t('拒绝', 'Refusals'), of: ({ refusals }) => refusals, show },
  ];
}

function shift({ of, show }: Measure, { before, after }: Comparison): string {
  const by = of(after) - of(before);
  return by === 0 ? t('不变', 'No change') : `${by > 0 ? '+' : '−'}${show(Math.abs(by))}`;
}

/** One side of a case, with whatever else sets it apart from the other. */
function Side({
  quote,
  other,
  currency,
}: {
  quote: SimulatedQuote;
  other: SimulatedQuote;
  currency: string;
}): ReactNode {
  const { outcome, total, kind, reasons, returnFreight, coupons, due } = quote;
  const [name, tone] = OUTCOMES[outcome];
  const both = kind !== null && other.kind !== null;
  const actions = coupons.map(({ action }) =>
    action === 'restore' ? t('退回优惠券', 'Coupon restored') : t('优惠券作废', 'Coupon void'),
  );
  const notes = [
    ...reasons.map((code) => named(GROUNDS, code)),
    both && kind !== other.kind && named(KINDS, kind),
    both &&
      returnFreight &&
      returnFreight !== other.returnFreight &&
      (returnFreight === 'merchant'
        ? t('商家承担退货运费', 'Shop pays postage')
        : t('客户承担退货运费', 'Customer pays postage')),
    ...(both && JSON.stringify(coupons) !== JSON.stringify(other.coupons) ? new Set(actions) : []),
    due > 0 && t(`需补 ${money(due, currency)}`, `${money(due, currency)} due`),
  ].filter((note) => typeof note === 'string');
  return (
    <>
      <Badge tone={tone}>{t(...name)}</Badge>{' '}
      {outcome !== 'refused' && <span className="amount">{money(total, currency)}</span>}
      <small className="under">{listed(notes)}</small>
    </>
  );
}

function Cases({
  cases,
  count,
  categories,
}: {
  cases: readonly SimulatedCase[];
  count: number;
  categories: Record<string, Phrase>;
}): ReactNode {
  const [shown, setShown] = useState(PAGE);
  const columns: Column<SimulatedCase>[] = [
    [t('退款单号', 'Refund'), ({ refundId }) => <RefundLink id={refundId} />],
    [
      t('原因 / 品类', 'Reason and category'),
      ({ reason, category }) => (
        <>
          {named(REASONS, reason)}
          <small className="under">{named(categories, category)}</small>
        </>
      ),
    ],
    [
      t('实际状态', 'Its real status'),
      ({ status, before }) => <StatusBadge of={{ status, kind: before.kind }} forStaff />,
    ],
    [
      t('现行政策', 'In force'),
      ({ before, after, currency }) => <Side quote={before} other={after} currency={currency} />,
    ],
    [
      t('试算政策', 'Proposed'),
      ({ before, after, currency, unsure }) => (
        <>
          <Side quote={after} other={before} currency={currency} />
          {unsure && <small className="under">{t('按未拆封计算', 'If it was unopened')}</small>}
        </>
      ),
    ],
  ];
  if (cases.length === 0)
    return <Empty icon={Equal} title={t('没有申请的结果会改变', 'No request would be answered differently')} />;
  return (
    <>
      <Table columns={columns} rows={cases.slice(0, shown)} keyOf={({ refundId }) => refundId} />
      {shown < cases.length && (
        <Button look="quiet" className="wide" onClick={() => setShown(shown + PAGE)}>
          {t('加载更多', 'Show more')}
        </Button>
      )}
      {shown >= cases.length && count > cases.length && (
        <Notice>
          {t(
            `共 ${count} 笔，缩短时间范围可查看其余的。`,
            `There are ${count} in all. A shorter period shows the rest.`,
          )}
        </Notice>
      )}
    </>
  );
}

export function Differences({ simulation }: { simulation: Simulation }): ReactNode {
  const { cases, changedCount, unsureCount, skipped, before, after } = simulation;
  const measures = measuresOf(simulation);
  const [measured, setMeasured] = useState(
    Math.max(
      0,
      measures.findIndex(({ of }) => of(before) !== of(after)),
    ),
  );
  const [chosen, setChosen] = useState<string>();
  const [list, setList] = useState<'changed' | 'unsure'>('changed');
  const categories = Object.fromEntries(
    simulation.byCategory.map(({ category, name }) => [category, [name.zh, name.en] as const]),
  );
  const charts = [
    [
      t('按品类', 'By category'),
      simulation.byCategory.map((row) => ({ ...row, key: `category ${row.category}`, label: row.name[locale()] })),
    ],
    [
      t('按原因', 'By reason'),
      simulation.byReason.map((row) => ({ ...row, key: `reason ${row.reason}`, label: named(REASONS, row.reason) })),
    ],
  ] as const;
  const group = [...charts[0][1], ...charts[1][1]].find(({ key }) => key === chosen);
  const measure = measures[measured];
  const skippedNote = skipped > 0 && (
    <Notice tone="neutral">
      {t(
        `另有 ${skipped} 笔没有保存报价依据，未参与试算：尚未报价、由旧版本报价，或客户数据已删除。`,
        `${counted(skipped, '', 'other request')} had no stored inputs: never quoted, quoted by an earlier release, or erased.`,
      )}
    </Notice>
  );
  if (cases === 0 || !measure)
    return (
      <>
        <Notice role="status">{t('这段时间没有可以试算的申请。', 'This period has no requests to try it on.')}</Notice>
        {skippedNote}
      </>
    );
  const pairOf = (row: Comparison & { key: string; label: string }): Pair => {
    const [was, value] = [measure.of(row.before), measure.of(row.after)];
    const shown = was === value ? measure.show(was) : `${measure.show(was)} → ${measure.show(value)}`;
    return { key: row.key, label: row.label, was, value, shown };
  };
  return (
    <>
      <div className="figures four" role="status">
        <Figure
          name={t('结果改变', 'Changed')}
          value={changedCount.toLocaleString('en')}
          note={t(`共试算 ${cases} 笔`, `of ${counted(cases, '', 'request')}`)}
        />
        {measures.map((each) => (
          <Figure
            key={each.name}
            name={each.name}
            value={shift(each, simulation)}
            note={`${each.show(each.of(before))} → ${each.show(each.of(after))}`}
          />
        ))}
      </div>
      {unsureCount > 0 && (
        <Notice tone="warn">
          {t(
            `有 ${unsureCount} 笔当时没有问商品状态，而新政策需要知道。这里按未拆封计算，实际可退的可能更少。`,
            `In ${counted(unsureCount, '', 'request')}, nobody asked the goods' condition, which would now matter. They count as unopened, so fewer may qualify.`,
          )}
        </Notice>
      )}
      {skippedNote}
      <div className="heading">
        <Segments
          label={t('图表内容', 'Chart')}
          value={measured}
          onChange={setMeasured}
          options={measures.map(({ name }, index) => [index, name])}
        />
        <small className="legend">
          <i className="was" /> {t('现行政策', 'In force')} <i /> {t('试算政策', 'Proposed')}
        </small>
      </div>
      <div className="tiles halves">
        {charts.map(([title, rows]) => (
          <Card key={title} title={title}>
            <Pairs pairs={rows.map(pairOf)} chosen={chosen} onChoose={setChosen} />
          </Card>
        ))}
      </div>
      <div className="heading">
        <h2>{[t('相关申请', 'The cases behind it'), group?.label].filter(Boolean).join(t('：', ': '))}</h2>
        {unsureCount > 0 && (
          <Segments
            label={t('显示', 'Show')}
            value={list}
            onChange={setList}
            options={[
              ['changed', t('结果改变', 'Changed')],
              ['unsure', t('商品状态未知', 'Condition unknown')],
            ]}
          />
        )}
      </div>
      <Card flush>
        <Cases
          key={`${list} ${chosen}`}
          cases={simulation[list].filter(
            ({ category, reason }) => !chosen || [`category ${category}`, `reason ${reason}`].includes(chosen),
          )}
          count={(group ?? simulation)[`${list}Count`]}
          categories={categories}
        />
      </Card>
    </>
  );
}
