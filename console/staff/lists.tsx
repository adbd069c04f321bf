import type { ReactNode } from 'react';
import { t } from '../wording/language.ts';

export type Column<T> = readonly [heading: string, cell: (row: T) => ReactNode, align?: 'end'];

/** On a phone each row becomes a block of labelled values. */
export function Table<T>({
  columns,
  rows,
  keyOf,
}: {
  columns: readonly Column<T>[];
  rows: readonly T[];
  keyOf: (row: T) => string;
}): ReactNode {
  return (
    <table>
      <thead>
        <tr>
          {columns.map(([heading, , align]) => (
            <th key={heading} scope="col" className={align}>
              {heading || <span className="unseen">{t('操作', 'Actions')}</span>}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((row) => (
          <tr key={keyOf(row)}>
            {columns.map(([heading, cell, align]) => (
              <td key={heading} className={align} data-label={heading}>
                <div>{cell(row) ?? <span className="nothing">—</span>}</div>
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
