import type { CustomerDetails } from '../../domain/customer.ts';
import type { OrderInput } from '../../domain/order.ts';
import type { ImportOptions } from '../options.ts';
import type { OrderRows } from '../order-rows.ts';
import type { Column, Row } from '../row.ts';

/** One kind of sheet, known by its header. */
export interface Report {
  name: string;
  orderId: Column;
  required: readonly Column[];
  /** Columns that can be done without, at a risk that is worth a warning. */
  expected?: readonly Column[];
  /** All the columns there are, where any other is likely a typing mistake. */
  known?: readonly string[];
}

export interface Draft {
  order: OrderInput;
  customer: CustomerDetails;
  /** What was taken in a way that the shop should know of. */
  warning?: string;
  /** The row behind each entry, to say where a value that the order's schema refuses came from. */
  sources?: Partial<Record<'lines' | 'discounts' | 'payments', readonly Row[]>>;
}

export interface OrderSheets {
  id: string;
  /** The order's first row in any report. */
  first: Row;
  rowsIn(report: Report): OrderRows | undefined;
  /** Whether the import has such a report at all. */
  given(report: Report): boolean;
}

export interface Layout {
  name: string;
  reports: readonly Report[];
  defaults?: ImportOptions;
  /** Its contact details are those of a customer's account, and not whatever was typed with each order. */
  hasAccounts?: boolean;
  /** Our names for fields, such as "lines.name", with the column that each is read from. */
  columns?: Readonly<Record<string, Column | undefined>>;
  draft(sheets: OrderSheets): Draft;
}
