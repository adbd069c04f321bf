import type { Column, Row } from './row.ts';

type Reader<T> = (row: Row, column: Column) => T | undefined;

/** Reads what holds for a whole order: stated on any of its rows, or repeated on all, but never in two ways. */
export class OrderRows {
  readonly rows: readonly Row[];
  readonly first: Row;

  constructor(first: Row, rows: readonly Row[]) {
    this.first = first;
    this.rows = rows;
  }

  static of(rows: readonly Row[]): OrderRows | undefined {
    return rows[0] && new OrderRows(rows[0], rows);
  }

  agreed<T extends string | number | boolean>(column: Column | undefined, reader: Reader<T>): T | undefined {
    if (column === undefined) return undefined;
    let found: { value: T; row: Row } | undefined;
    for (const row of this.rows) {
      const value = reader(row, column);
      if (value === undefined) continue;
      if (found && found.value !== value) row.refuse(column, `differs from row ${found.row.number} of the same order`);
      found ??= { value, row };
    }
    return found?.value;
  }

  /** For what may rightly differ between rows, such as the time at which each parcel arrived. */
  each<T>(reader: (row: Row) => T | undefined): T[] {
    return this.rows.map(reader).filter((value) => value !== undefined);
  }

  missing(column: Column): never {
    return this.first.missing(column);
  }

  text(column: Column | undefined): string | undefined {
    return this.agreed(column, (row) => row.text(column));
  }

  code(column: Column | undefined): string | undefined {
    return this.agreed(column, (row) => row.code(column));
  }

  amount(column: Column | undefined, currency: string): number | undefined {
    return this.agreed(column, (row) => row.amount(column, currency));
  }

  deduction(column: Column | undefined, currency: string): number | undefined {
    return this.agreed(column, (row) => row.deduction(column, currency));
  }

  balance(column: Column | undefined, currency: string): number | undefined {
    return this.agreed(column, (row) => row.balance(column, currency));
  }

  /** Separated by bars, commas or semicolons. */
  list(column: Column | undefined): string[] | undefined {
    return this.text(column)
      ?.split(/[|,;，；、]/)
      .map((item) => item.trim())
      .filter(Boolean);
  }

  invoice(number: Column | undefined, issuedAt: Column | undefined): { number: string; issuedAt?: string } | undefined {
    const found = this.code(number);
    return found ? { number: found, issuedAt: this.agreed(issuedAt, (row) => row.dayOrInstant(issuedAt)) } : undefined;
  }

  instant(column: Column | undefined): string | undefined {
    return this.agreed(column, (row) => row.instant(column));
  }

  currency(column: Column | undefined): string {
    const currency = this.agreed(column, (row) => row.currency(column)) ?? this.first.table.conventions.currency;
    return currency ?? this.first.refuse(column, 'the order has no currency; pass --currency');
  }
}
