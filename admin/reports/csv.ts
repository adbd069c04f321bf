import { type Options, stringify } from 'csv-stringify/sync';
import { DateTime } from 'luxon';
import type { Page } from '../../store/database.ts';

export const BATCH = 500;

/** Also after a semicolon, tab or line break, where an Excel with another list separator starts a new cell. */
const FORMULA_START = /(^|[;\t\r\n])(?=[ "\u00a0\u3000]*[=+\-@＝＋－＠])/g;

/**
 * Text that Excel neither evaluates nor turns into a number or a date. A closing tab keeps a long id's digits, where
 * ="…" would make a formula of it.
 */
export function textCell(text: string): string {
  const inert = text.replace(FORMULA_START, "$1'").replace(/^(?=[\t\r\n])/, "'");
  const convertible = /^[\d\s.,:/%()eE+-]+$/.test(inert);
  return convertible ? `${inert}\t` : inert;
}

/** Amounts and times stand bare, so that Excel reads them as such. What is given as `{text}` is quoted. */
const DIALECT: Options = {
  record_delimiter: 'windows',
  cast: { object: ({ text }) => ({ value: textCell(String(text)), quoted: true }) },
};

export function asText(text: string | null | undefined): unknown {
  return text && { text };
}

export function localTime(at: string, zone: string): string {
  return DateTime.fromISO(at, { zone }).toFormat('yyyy-MM-dd HH:mm:ss');
}

/** A batch at a time, holding no connection while the reader catches up. */
export async function* asCsv(
  columns: Options['columns'],
  read: (cursor: string | undefined) => Promise<Page<unknown>>,
): AsyncGenerator<string> {
  let cursor: string | undefined;
  do {
    const { items, nextCursor } = await read(cursor);
    // Without the mark, Excel reads the file in the system's own encoding and garbles Chinese.
    yield stringify(items, { ...DIALECT, bom: !cursor, header: !cursor, columns });
    cursor = nextCursor ?? undefined;
  } while (cursor);
}
