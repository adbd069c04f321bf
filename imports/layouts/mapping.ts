import { join } from 'node:path';
import { z } from 'zod';
import { text } from '../../domain/fields.ts';
import { OrderStatus, PaymentMethod } from '../../domain/order.ts';
import { PACKAGE_ROOT } from '../../policies/load.ts';
import { PolicyError, parseYaml, readPolicyText } from '../../policies/yaml-file.ts';
import { ImportOptions, ShippedMapping } from '../options.ts';
import { ImportRefused } from '../problems.ts';

const Header = text(200);
const Headers = z.union([Header.transform((header) => [header]), z.array(Header).min(1).max(20)]);
/** Of several columns, the first with a value counts. */
const FirstOf = Headers.optional();
/** Several columns are added up. */
const SumOf = Headers.optional();

const Mapping = z.strictObject({
  name: text(64),
  ...ImportOptions.omit({ fulfilled: true }).shape,
  order: z.strictObject({
    id: Headers,
    status: Headers,
    placedAt: Headers,
    customerId: FirstOf,
    currency: FirstOf,
    shippedAt: FirstOf,
    deliveredAt: FirstOf,
    shipBy: FirstOf,
    estimatedDelivery: FirstOf,
    carrier: FirstOf,
    trackingNumber: FirstOf,
    paymentMethod: FirstOf,
    paymentReference: FirstOf,
    afterSale: FirstOf,
    market: FirstOf,
    invoiceNumber: FirstOf,
    invoiceIssuedAt: FirstOf,
    listTotal: SumOf,
    shippingFee: SumOf,
    discount: SumOf,
    shippingDiscount: SumOf,
    tax: SumOf,
    paid: SumOf,
    outstanding: SumOf,
    refunded: z.union([Headers, z.strictObject({ column: Header, key: text(64) })]).optional(),
  }),
  line: z.strictObject({
    name: Headers,
    quantity: Headers,
    id: FirstOf,
    status: FirstOf,
    sku: FirstOf,
    options: FirstOf,
    category: FirstOf,
    unitPrice: FirstOf,
    total: FirstOf,
    discount: SumOf,
    shippingFee: SumOf,
    paid: SumOf,
    refunded: SumOf,
  }),
  customer: z
    .strictObject({ name: Headers.optional(), phone: FirstOf, email: FirstOf, tier: FirstOf, tags: FirstOf })
    .default({}),
  /** Each kind of fee, with its columns. */
  fees: z.record(text(64), Headers).default({}),
  statuses: z.record(Header, OrderStatus),
  methods: z.record(Header, PaymentMethod.exclude(['points'])).default({}),
  categories: z.record(Header, text(64)).default({}),
  settledAfterSales: z.array(Header).default([]),
  /** The values of `paymentMethod` under which nothing is paid before the goods arrive. */
  payOnDelivery: z.array(Header).default([]),
  /** Columns that an export may lack. */
  optional: z.array(Header).default([]),
});
export type Mapping = z.infer<typeof Mapping>;

const CheckedMapping = Mapping.refine(
  ({ line }) => !line.unitPrice !== !line.total,
  'line needs one of unitPrice and total',
)
  .refine(({ order, line }) => !order.paid !== !line.paid, 'give one of order.paid and line.paid')
  .refine(({ order, line }) => !(order.refunded && line.refunded), 'give order.refunded or line.refunded, not both')
  .refine(
    ({ order, line }) => !(order.shippingFee && line.shippingFee),
    'give order.shippingFee or line.shippingFee, not both',
  );

const SHIPPED = join(PACKAGE_ROOT, 'operations', 'import', 'mappings');

function refusing<T>(read: () => T): T {
  try {
    return read();
  } catch (error) {
    if (error instanceof PolicyError) throw new ImportRefused(error.message.split('\n').map((cause) => ({ cause })));
    throw error;
  }
}

/** The text of a mapping that comes with Refund Desk, or else of the file at that path. */
export function mappingText(nameOrPath: string): string {
  const path = ShippedMapping.safeParse(nameOrPath).success ? join(SHIPPED, `${nameOrPath}.yaml`) : nameOrPath;
  return refusing(() => readPolicyText(path));
}

/** Reads a column mapping from YAML or JSON. */
export function parseMapping(source: string, file: string): Mapping {
  return refusing(() => parseYaml(CheckedMapping, source, file));
}
