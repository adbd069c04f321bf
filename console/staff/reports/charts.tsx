import type { ReactNode } from 'react';
import { Link } from 'wouter';

export interface Bar {
  key: string;
  label: string;
  value: number;
  /** The value in words. */
  shown: string;
  /** Where the cases behind it are. */
  href: string;
}

/** A day with more reversed than paid has no bar. */
function share(value: number, values: readonly number[]): string {
  return `${(100 * Math.max(0, value)) / Math.max(1, ...values)}%`;
}

export function Figure({
  name,
  value,
  note,
  href,
}: {
  name: string;
  value: string;
  note: string;
  href?: string;
}): ReactNode {
  const content = (
    <>
      <small>{name}</small>
      <strong>{value}</strong>
      <small>{note}</small>
    </>
  );
  return href ? (
    <Link className="card figure" href={href}>
      {content}
    </Link>
  ) : (
    <div className="card figure">{content}</div>
  );
}

/** Each value is also there as text: on hovering, and for a screen reader. */
export function Columns({ bars, name }: { bars: readonly Bar[]; name: string }): ReactNode {
  const highest = bars.reduce<Bar | undefined>((top, bar) => (bar.value > (top?.value ?? 0) ? bar : top), undefined);
  const ticks = new Set([bars[0], bars[Math.floor(bars.length / 2)], bars.at(-1)]);
  return (
    <figure className="chart">
      <small aria-hidden>{highest?.shown}</small>
      <ol aria-label={name}>
        {bars.map(({ key, label, value, shown, href }) => (
          <li key={key}>
            <Link href={href} tabIndex={value === 0 ? -1 : undefined}>
              {value > 0 && <i style={{ height: share(value, [highest?.value ?? 0]) }} />}
              <span>
                {label} · {shown}
              </span>
            </Link>
          </li>
        ))}
      </ol>
      <small className="spread" aria-hidden>
        {[...ticks].map((bar) => bar && <span key={bar.key}>{bar.label}</span>)}
      </small>
    </figure>
  );
}

function Caption({ label, shown }: Pick<Bar, 'label' | 'shown'>): ReactNode {
  return (
    <span className="spread">
      <span className="clip" title={label}>
        {label}
      </span>
      <span className="amount muted">{shown}</span>
    </span>
  );
}

export function Ranking({ bars }: { bars: readonly Bar[] }): ReactNode {
  const values = bars.map(({ value }) => value);
  return (
    <ol className="ranking">
      {bars.map((bar) => (
        <li key={bar.key}>
          <Link href={bar.href}>
            <Caption label={bar.label} shown={bar.shown} />
            <i style={{ width: share(bar.value, values) }} />
          </Link>
        </li>
      ))}
    </ol>
  );
}

export interface Pair extends Omit<Bar, 'href'> {
  /** The value to compare it with. */
  was: number;
}

/** Two bars for each row, the old above the new. */
export function Pairs({
  pairs,
  chosen,
  onChoose,
}: {
  pairs: readonly Pair[];
  chosen: string | undefined;
  onChoose: (key: string | undefined) => void;
}): ReactNode {
  const values = pairs.flatMap(({ was, value }) => [was, value]);
  return (
    <ol className="ranking">
      {pairs.map(({ key, label, shown, was, value }) => (
        <li key={key}>
          <button
            type="button"
            aria-pressed={key === chosen}
            onClick={() => onChoose(key === chosen ? undefined : key)}
          >
            <Caption label={label} shown={shown} />
            <i className="was" style={{ width: share(was, values) }} />
            <i style={{ width: share(value, values) }} />
          </button>
        </li>
      ))}
    </ol>
  );
}
