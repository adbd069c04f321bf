import type { DateTime } from 'luxon';
import { mask } from '../../../domain/mask.ts';
import { fold } from './phrases.ts';

const WEEKDAYS = ['一|mon', '二|tue', '三|wed', '四|thu', '五|fri', '六|sat', '日|天|sun'];
const HOURS = '一 二 三 四 五 六 七 八 九 十 十一 十二'.split(' ');
const CLOCK =
  /(?<![\d-])(\d{1,2}|十[一二]?|[一两二三四五六七八九])(?:[:：](\d\d)|点(半)?|(?= ?[ap]m\b)|(?= ?(?:-|到|至|to|and) ?\d{1,2} ?(?:[ap]m\b|点|:)))/g;
const WINDOW_HOURS = 2;

function dayIn(folded: string, now: DateTime): DateTime | undefined {
  const days = [
    /今[天晚早日]|today|tonight|this (?:morning|afternoon|evening)/,
    /明[天晚早日]|tomorrow/,
    /后天|day after/,
  ];
  const ahead = days.findLastIndex((day) => day.test(folded));
  if (ahead >= 0) return now.plus({ days: ahead });
  const weekday = WEEKDAYS.findIndex((names) =>
    new RegExp(`(?:周|星期|礼拜)(?:${names})|\\b(?:${names})(?:s|nes|rs|ur)?day`).test(folded),
  );
  return weekday < 0 ? undefined : now.plus({ days: (weekday + 8 - now.weekday) % 7 });
}

/** The day and hours that a message gives, as far as it does. */
export function timeIn(text: string, now: DateTime): { date?: string; from?: string; to?: string } {
  const folded = fold(mask(text));
  const date = /\d{4}-\d\d-\d\d/.exec(folded)?.[0] ?? dayIn(folded, now)?.toISODate() ?? undefined;
  const times = [...folded.matchAll(CLOCK)].map(([, written = '', minutes, half]) => {
    const hour = Number(written) || HOURS.indexOf(written.replace('两', '二')) + 1;
    // No courier comes at three in the morning.
    const late = hour < 8 || (hour < 9 && /晚|pm|evening/.test(folded));
    return { hour: late ? hour + 12 : hour, minutes: minutes ?? (half ? '30' : '00') };
  });
  const part = [
    [/上午|早|morning/, 9],
    [/中午|\bnoon|lunch/, 12],
    [/下午|afternoon/, 14],
    [/晚|evening|tonight/, 17],
  ] as const;
  const usual = part.find(([pattern]) => pattern.test(folded))?.[1];
  const [from = usual && { hour: usual, minutes: '00' }, given] = times;
  if (!from) return { date };
  const to = given ?? { ...from, hour: from.hour + WINDOW_HOURS };
  const written = ({ hour, minutes }: typeof to): string => `${String(hour).padStart(2, '0')}:${minutes}`;
  return { date, from: written(from), to: written(to) };
}
