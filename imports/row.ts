import { readAmount, readCount } from './amounts.ts';
import { readDate } from './dates.ts';
import { type Cell, wordKey } from './files/cells.ts';
import type { ImportOptions } from './options.ts';
import { type ImportProblem, ImportRefused, quoted, Unreadable } from './problems.ts';

/** A header, or several of which the first with a value counts. */
export type Column = string | readonly string[];

export type Conventions = ImportOptions & { timeZone: string };

/** How exports write an empty cell. NaN and n/a are not among them: an unknown amount is not 0. */
const NOTHING = /^'?(null|NULL|-+|—)?$/;
const FORMULA_ERROR = /^#(N\/A|REF!|VALUE!|NAME\?|DIV\/0!|NUM!|NULL!|#{2,})$/;
const YES_NO = vocabulary({
  true: true,
  yes: true,
  y: true,
  1: true,
  是: true,
  false: false,
  no: false,
  n: false,
  0: false,
  否: false,
});

export interface Vocabulary<T> {
  words: readonly string[];
  find(word: string): T | undefined;
}

/** Fixed words and their meanings. A word that ends in * stands for all that start so. */
export function vocabulary<const T>(meanings: Readonly<Record<string, T>>): Vocabulary<T> {
  const byKey = new Map(Object.entries(meanings).map(([word, meaning]) => [wordKey(word), meaning]));
  const prefixes = [...byKey].filter(([key]) => key.endsWith('*'));
  return {
    words: Object.keys(meanings),
    find(word) {
      const key = wordKey(word);
      return byKey.get(key) ?? prefixes.find(([prefix]) => key.startsWith(prefix.slice(0, -1)))?.[1];
    },
  };
}

/** One sheet's header, with how its values are to be read. */
export class Table {
  readonly file: string;
  readonly headers: readonly string[];
  readonly conventions: Conventions;
  private readonly keys: readonly string[];
  private readonly found = new Map<string, number[]>();

  constructor(file: string, headers: readonly Cell[], conventions: Conventions) {
    this.file = file;
    this.headers = headers.map(String);
    this.keys = headers.map(wordKey);
    this.conventions = conventions;
  }

  positions(header: string): number[] {
    let positions = this.found.get(header);
    if (!positions) {
      const key = wordKey(header);
      positions = this.keys.flatMap((other, at) => (other === key ? [at] : []));
      this.found.set(header, positions);
    }
    return positions;
  }

  has(column: Column): boolean {
    return [column].flat().some((header) => this.positions(header).length > 0);
  }
}

/** Reads cells by what they should hold. Each reader gives undefined for an empty cell and refuses a bad one. */
export class Row {
  readonly table: Table;
  readonly number: number;
  readonly cells: readonly Cell[];

  constructor(table: Table, number: number, cells: readonly Cell[]) {
    this.table = table;
    this.number = number;
    this.cells = cells;
  }

  problem(column: Column | undefined, cause: string): ImportProblem {
    const headers = [column ?? []].flat().filter((header) => this.table.has(header));
    const filled = headers.find((header) => this.table.positions(header).some((at) => this.cells[at]));
    return { file: this.table.file, row: this.number, column: filled ?? headers[0] ?? [column].flat()[0], cause };
  }

  refuse(column: Column | undefined, cause: string): never {
    throw new ImportRefused([this.problem(column, cause)]);
  }

  missing(column: Column): never {
    return this.refuse(column, 'is empty');
  }

  private cell(column: Column | undefined): Cell | undefined {
    if (typeof column !== 'string')
      return column?.reduce<Cell | undefined>((cell, next) => cell ?? this.cell(next), undefined);
    let found: Cell | undefined;
    for (const at of this.table.positions(column)) {
      const cell = this.cells[at] ?? '';
      if (cell === '' || NOTHING.test(String(cell))) continue;
      if (found !== undefined && found !== cell) this.refuse(column, 'two columns have this name, and they differ');
      found = cell;
    }
    return found;
  }

  read<T>(column: Column | undefined, reader: (cell: Cell) => T): T | undefined {
    const cell = this.cell(column);
    if (cell === undefined) return undefined;
    if (FORMULA_ERROR.test(String(cell))) this.refuse(column, `${quoted(cell)} is a spreadsheet error, not a value`);
    if (String(cell).includes('\ufffd'))
      this.refuse(column, 'has damaged characters; export again, or pass --encoding');
    try {
      return reader(cell);
    } catch (error) {
      if (error instanceof Unreadable) this.refuse(column, error.message);
      throw error;
    }
  }

  text(column: Column | undefined): string | undefined {
    return this.read(column, (cell) => String(cell).normalize('NFC'));
  }

  /** An id, phone or waybill number: text that a spreadsheet may have taken for a number. */
  code(column: Column | undefined): string | undefined {
    return this.read(column, (cell) => {
      const text = String(cell).replace(/^['`]/, '').trim().normalize('NFC');
      const rounded =
        typeof cell === 'number'
          ? cell >= 1e15 && (!Number.isSafeInteger(cell) || cell % 10 === 0)
          : /^\d([.,]\d+)?e\+\d+$|^\d[.,]\d+e\d+$/i.test(text);
      if (rounded) throw new Unreadable(`${quoted(cell)} ${ROUNDED}`);
      if (/^[1-9]\d{0,2}((,\d{3})+|([.\u00a0\u202f]\d{3}){2,})$/.test(text)) {
        throw new Unreadable(`${quoted(cell)} has been formatted as a number; keep the column as text`);
      }
      return text.replace(/^(\d+)\.0$/, '$1');
    });
  }

  amount(column: Column | undefined, currency: string): number | undefined {
    return this.read(column, (cell) => readAmount(cell, { currency, decimalMark: this.table.conventions.decimalMark }));
  }

  /** A discount or a refund, with or without a minus sign. */
  deduction(column: Column | undefined, currency: string): number | undefined {
    const { decimalMark } = this.table.conventions;
    return this.read(column, (cell) => readAmount(cell, { currency, decimalMark, eitherSign: true }));
  }

  /** A balance, which may be in either party's favour. */
  balance(column: Column | undefined, currency: string): number | undefined {
    const amount = this.deduction(column, currency);
    return amount && /[(−-]/.test(this.text(column)?.normalize('NFKC') ?? '') ? -amount : amount;
  }

  count(column: Column | undefined): number | undefined {
    return this.read(column, (cell) => readCount(cell, this.table.conventions.decimalMark));
  }

  quantity(column: Column): number {
    const quantity = this.count(column) ?? this.missing(column);
    return quantity > 0 ? quantity : this.refuse(column, 'must be at least 1');
  }

  instant(column: Column | undefined): string | undefined {
    return this.read(column, (cell) => readDate(cell, this.table.conventions));
  }

  dayOrInstant(column: Column | undefined): string | undefined {
    return this.read(column, (cell) => readDate(cell, { ...this.table.conventions, keepDay: true }));
  }

  word<T>(column: Column | undefined, known: Vocabulary<T>): T | undefined {
    return this.read(column, (cell) => {
      const meaning = known.find(String(cell));
      if (meaning === undefined) throw new Unreadable(`${quoted(cell)} is not one of: ${known.words.join(', ')}`);
      return meaning;
    });
  }

  yesNo(column: Column | undefined): boolean | undefined {
    return this.word(column, YES_NO);
  }

  currency(column: Column | undefined): string | undefined {
    return this.read(column, (cell) => {
      const code = String(cell)
        .normalize('NFKC')
        .toUpperCase()
        .replace(/^(RMB|人民币)$/, 'CNY');
      if (!/^[A-Z]{3}$/.test(code)) throw new Unreadable(`${quoted(cell)} is not a currency code such as CNY`);
      return code;
    });
  }
}

export const ROUNDED =
  'has lost digits in a spreadsheet; export it again, and import it unopened or keep the column as text';
