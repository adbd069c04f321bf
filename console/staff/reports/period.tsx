import { keepPreviousData, useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useSearchParams } from 'wouter';
import type { Overview, Period } from '../../../api/client.ts';
import { Segments } from '../../ui/controls.tsx';
import { Input } from '../../ui/forms.tsx';
import { useDesk } from '../../ui/requests.ts';
import { useShop } from '../../ui/shop.tsx';
import { Loaded, Notice } from '../../ui/states.tsx';
import { t } from '../../wording/language.ts';
import { DAY_MS, day, shopDate } from '../../wording/time.ts';

const MAX_DAYS = 366;

export type Days = Required<Period>;
type Preset = readonly [name: string, days: Days];

/** On the calendar, where no day is longer than another. A day or month out of range runs over into the next. */
function dateOf(year: number, month: number, dayOfMonth: number): string {
  return new Date(Date.UTC(year, month - 1, dayOfMonth)).toISOString().slice(0, 10);
}

export function usePresets(): Record<'week' | 'month' | 'quarter' | 'year' | 'thisMonth' | 'lastMonth', Preset> {
  const to = shopDate(useShop().timeZone);
  const [year = 0, month = 0, today = 0] = to.split('-').map(Number);
  const last = (days: number): Preset => [
    t(`近 ${days} 天`, `${days} days`),
    { from: dateOf(year, month, today + 1 - days), to },
  ];
  const monthOf = (which: number): Days => ({ from: dateOf(year, which, 1), to: dateOf(year, which + 1, 0) });
  return {
    week: last(7),
    month: last(30),
    quarter: last(90),
    year: last(365),
    thisMonth: [t('本月', 'This month'), monthOf(month)],
    lastMonth: [t('上月', 'Last month'), monthOf(month - 1)],
  };
}

export function hrefOf(path: string, query: object): string {
  return `${path}?${new URLSearchParams(Object.entries(query).filter(([, value]) => value))}`;
}

/** The period is in the address, so that Back returns to it and a link shows a colleague the same. */
export function usePeriod([, initial]: Preset): [Days, (days: Days) => void] {
  const [params, setParams] = useSearchParams();
  const given = (name: keyof Days): string => {
    const value = params.get(name) ?? '';
    return /^2\d{3}-\d\d-\d\d$/.test(value) ? value : initial[name];
  };
  return [
    { from: given('from'), to: given('to') },
    (days) => setParams({ ...Object.fromEntries(params), ...days }, { replace: true }),
  ];
}

export function WithOverview({
  period,
  children,
}: {
  period: Days;
  children: (overview: Overview) => ReactNode;
}): ReactNode {
  const { reports } = useDesk();
  const enabled = Date.parse(period.to) - Date.parse(period.from) < MAX_DAYS * DAY_MS;
  const overview = useQuery({
    queryKey: ['overview', period],
    queryFn: () => reports.overview(period),
    placeholderData: keepPreviousData,
    enabled,
  });
  if (!enabled)
    return (
      <Notice>
        {t('汇总最多覆盖一年，请缩短时间范围。', 'Totals cover at most a year. Choose a shorter period.')}
      </Notice>
    );
  return <Loaded query={overview}>{children}</Loaded>;
}

export function inWords({ from, to }: Days): string {
  return from === to ? day(from) : `${day(from)} – ${day(to)}`;
}

export function PeriodPicker({
  period,
  presets,
  onChange,
}: {
  period: Days;
  presets: readonly Preset[];
  onChange: (days: Days) => void;
}): ReactNode {
  const keyOf = ({ from, to }: Days): string => `${from} ${to}`;
  const field = (name: keyof Days, label: string): ReactNode => (
    <Input
      label={label}
      type="date"
      defaultValue={period[name]}
      // A date that is half typed stays in the field, and is not yet the period.
      ref={(input) => {
        if (input && input !== document.activeElement) input.value = period[name];
      }}
      onChange={({ target: { value } }) => {
        const next = { ...period, [name]: value };
        if (/^2\d{3}-/.test(value)) onChange(next.from <= next.to ? next : { from: value, to: value });
      }}
    />
  );
  return (
    <div className="period">
      <Segments
        label={t('时间范围', 'Period')}
        value={keyOf(period)}
        options={presets.map(([name, days]) => [keyOf(days), name])}
        onChange={(key) => onChange(presets.find(([, days]) => keyOf(days) === key)?.[1] ?? period)}
      />
      {field('from', t('开始日期', 'From'))}
      {field('to', t('结束日期', 'To'))}
    </div>
  );
}
