import type { z } from 'zod';
import { CustomerDetails } from '../domain/customer.ts';
import { formatMoney } from '../domain/money.ts';
import { dueFor, Order, paidFor } from '../domain/order.ts';
import type { Buyer } from '../store/order-buyers.ts';
import { isClosed } from './layouts/entries.ts';
import type { Draft, Layout, Report } from './layouts/layout.ts';
import { OrderRows } from './order-rows.ts';
import { type Findings, type ImportProblem, ImportRefused } from './problems.ts';
import { Row } from './row.ts';
import type { FiledRow } from './row-file.ts';
import type { Source } from './scan.ts';

export interface ImportedOrder {
  /** Its `refundedElsewhere` is all that the export calls refunded, which may include refunds of our own. */
  order: Order;
  customer: CustomerDetails;
  buyer?: Buyer;
}

function contentOf(rows: readonly Row[]): string {
  const filled = (row: Row): string =>
    row.cells.flatMap((cell, at) => (cell === '' ? [] : [row.table.headers[at], cell])).join('\0');
  return rows.map(filled).sort().join('\n');
}

/** Exports of overlapping periods repeat an order. Adding its rows together would double its lines. */
function rowsByReport(
  filed: readonly FiledRow[],
  sources: readonly Source[],
): { layout: Layout; first: Row; byReport: Map<Report, Row[]> } {
  const bySource = new Map<Source, [Row, ...Row[]]>();
  for (const [index, number, cells] of filed) {
    const source = sources[index];
    const row = source && new Row(source.table, number, cells);
    if (row && !bySource.get(source)?.push(row)) bySource.set(source, [row]);
  }
  const [leading] = bySource;
  if (!leading) throw new Error('An order was filed without rows');
  const [{ layout }, [first]] = leading;
  const byReport = new Map<Report, Row[]>();
  for (const [source, rows] of bySource) {
    const earlier = byReport.get(source.report);
    if (source.layout !== layout || (earlier && contentOf(earlier) !== contentOf(rows))) {
      const other = earlier?.[0] ?? first;
      const cause = `is also in ${other.table.file}, row ${other.number}, and differs; import the files one by one, oldest first`;
      rows[0].refuse(source.report.orderId, cause);
    }
    byReport.set(source.report, earlier ?? rows);
  }
  return { layout, first, byReport };
}

function locate(
  path: readonly PropertyKey[],
  message: string,
  draft: Draft,
  layout: Layout,
  first: Row,
): ImportProblem {
  const [part, at] = path;
  const rows = part === 'lines' || part === 'discounts' || part === 'payments' ? draft.sources?.[part] : undefined;
  const field = path.filter((step) => typeof step === 'string').join('.');
  const column = layout.columns?.[field];
  return ((typeof at === 'number' && rows?.[at]) || first).problem(column, column ? message : `${field}: ${message}`);
}

const UNCONFIRMED = 'its payment is not confirmed, as with cash on delivery. Its refunds will need a supervisor';

/** The API passes over such a field if it cannot read it. A file's column is meant, so it is refused. */
function droppedFrom(sent: object, kept: object, fields: readonly string[]): string[] {
  return fields.filter((field) => Reflect.get(sent, field) !== undefined && Reflect.get(kept, field) === undefined);
}

/** Makes one order of its rows, or throws `ImportRefused`. */
export function assemble(
  id: string,
  filed: readonly FiledRow[],
  sources: readonly Source[],
  findings: Findings,
): ImportedOrder {
  const { layout, first, byReport } = rowsByReport(filed, sources);
  const draft = layout.draft({
    id,
    first,
    rowsIn: (report) => OrderRows.of(byReport.get(report) ?? []),
    given: (report) => sources.some((source) => source.report === report),
  });
  const [order, customer] = [Order.safeParse(draft.order), CustomerDetails.safeParse(draft.customer)];
  if (!order.success || !customer.success) {
    const problems = (error: z.ZodError | undefined, ...root: string[]): ImportProblem[] =>
      (error?.issues ?? []).map(({ path, message }) => locate([...root, ...path], message, draft, layout, first));
    throw new ImportRefused([...problems(order.error), ...problems(customer.error, 'customer')]);
  }
  const [dropped] = [
    ...droppedFrom(draft.order, order.data, ['fees', 'market', 'invoice']),
    ...droppedFrom(draft.customer, customer.data, ['tier', 'tags']).map((field) => `customer.${field}`),
  ];
  if (dropped)
    throw new ImportRefused([locate([dropped], 'is too long, or has too many entries', draft, layout, first)]);
  const { status, currency, flags } = order.data;
  const warn = (cause: string): void => findings.warn({ ...first.problem(undefined, cause), orderId: id });
  if (draft.warning) warn(draft.warning);
  if (flags.includes('payment_unconfirmed')) warn(UNCONFIRMED);
  const [due, paid] = [dueFor(order.data), paidFor(order.data)];
  if (due !== paid && status !== 'unpaid' && !isClosed(status)) {
    const cause = `the books do not balance: ${formatMoney(due, currency)} charged, ${formatMoney(paid, currency)} paid. Its refunds will need a supervisor`;
    warn(cause);
  }
  const { name, phone, email } = customer.data;
  return { order: order.data, customer: customer.data, ...(!layout.hasAccounts && { buyer: { name, phone, email } }) };
}
