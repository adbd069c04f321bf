import { z } from 'zod';
import { Quotas } from '../../cases/quotas.ts';
import { type Environment, readSettings } from '../../domain/settings.ts';

const List = z.string().transform((list) => list.split(/[\s,]+/).filter(Boolean));

const ProxyAddress = z.union(
  [z.ipv4(), z.ipv6(), z.cidrv4(), z.cidrv6(), z.enum(['true', 'false', 'loopback', 'uniquelocal'])],
  "expected true, false, or the proxies' addresses or ranges, such as 10.0.0.0/8",
);

const Origin = z
  .string()
  .regex(/^https?:\/\/(\*\.)?[a-z0-9.-]+(:\d{1,5})?\/?$/i, 'expected origins such as https://shop.example.com')
  .transform((origin) => origin.replace(/\/$/, ''));

/** `true` stops at private addresses: trusting every hop would let a caller choose their own address. */
const SHORTHAND: Readonly<Record<string, string[]>> = { true: ['loopback', 'uniquelocal'], false: [] };

const ApiSettings = z.object({
  TRUST_PROXY: List.pipe(z.array(ProxyAddress))
    .transform((proxies) => proxies.flatMap((proxy) => SHORTHAND[proxy] ?? [proxy]))
    .default([]),
  CHAT_FRAME_ORIGINS: List.pipe(z.array(Origin)).default([]),
  CUSTOMER_READS_PER_MINUTE: z.coerce.number().int().min(1).default(600),
  CUSTOMER_WRITES_PER_MINUTE: z.coerce.number().int().min(1).default(60),
  ...Quotas.shape,
});
export type ApiSettings = z.infer<typeof ApiSettings>;

export function apiSettings(environment: Environment): ApiSettings {
  return readSettings(ApiSettings, environment);
}
