import { IANAZone } from 'luxon';
import { z } from 'zod';
import { Currency } from '../domain/money.ts';

export const MAX_IMPORT_BYTES = 200 * 1024 * 1024;
export const MAX_IMPORT_FILES = 50;
export const TOO_LARGE = 'an import is at most 200 MB; export a shorter period';

export const ShippedMapping = z.enum(['jd', 'pinduoduo', 'douyin', 'youzan', 'woocommerce']);
export type ShippedMapping = z.infer<typeof ShippedMapping>;

function isEncoding(label: string): boolean {
  try {
    return Boolean(new TextDecoder(label));
  } catch {
    return false;
  }
}

/** Each answers a question that a file can leave open. */
export const ImportOptions = z.strictObject({
  dateOrder: z.enum(['dmy', 'mdy', 'ymd']).optional().describe('How to read a date such as 03/04/2026'),
  decimalMark: z.enum(['point', 'comma']).optional().describe('How to read an amount such as 1.500'),
  timeZone: z
    .string()
    .refine((zone) => IANAZone.isValidZone(zone), 'expected a time zone such as Asia/Shanghai')
    .optional()
    .describe('For times without an offset'),
  currency: Currency.optional().describe('For orders that name none'),
  encoding: z
    .string()
    .refine(isEncoding, 'expected an encoding such as utf-8, gbk or big5')
    .optional()
    .describe('For CSV files without a byte-order mark'),
  fulfilled: z
    .enum(['shipped', 'delivered'])
    .optional()
    .describe("What Shopify's “fulfilled” counts as. Default: delivered once it is 30 days old"),
});
export type ImportOptions = z.infer<typeof ImportOptions>;
