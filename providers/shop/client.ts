import { z } from 'zod';
import { Id } from '../../domain/fields.ts';
import { fromShopUnits, toShopUnits, type WholeCurrencies } from '../../domain/shop-units.ts';
import { callProvider, jsonOf, type Reply, readReply, requireSuccess } from '../http.ts';
import { NotFound } from './contract.ts';

export const NAME = 'shop';

export interface ShopClient {
  probe(): Promise<void>;
  send(method: 'POST' | 'PUT', path: string, body: unknown): Promise<Reply>;
  /** Undefined only if the shop itself says that there is no such thing. */
  find<T>(path: string, schema: z.ZodType<T>): Promise<T | undefined>;
  get<T>(path: string, schema: z.ZodType<T>): Promise<T>;
}

/** An id as one segment of a path. Undefined for what no id can be: URLs read "." and ".." as steps, even encoded. */
export function segment(id: string): string | undefined {
  return Id.safeParse(id).success && !/^\.\.?$/.test(id) ? encodeURIComponent(id) : undefined;
}

/** %20 is a space to every server, and "+" only to most. */
export function queryOf(parameters: Record<string, string> | [string, string][]): string {
  return new URLSearchParams(parameters).toString().replaceAll('+', '%20');
}

export function shopClient(baseUrl: string, apiKey: string, whole: WholeCurrencies = new Set()): ShopClient {
  const headers = { authorization: `Bearer ${apiKey}`, accept: 'application/json' };
  const read = (path: string): Promise<Reply> => callProvider(NAME, baseUrl + path, { headers });
  const inMinorUnits = <T>(schema: z.ZodType<T>): z.ZodType<T> =>
    z.preprocess((json) => fromShopUnits(whole, json), schema);
  return {
    probe: async () => requireSuccess(NAME, await read('/health')),
    send: (method, path, body) =>
      callProvider(NAME, baseUrl + path, {
        method,
        headers: { ...headers, 'content-type': 'application/json' },
        body: JSON.stringify(toShopUnits(whole, body)),
      }),
    get: async (path, schema) => readReply(NAME, await read(path), inMinorUnits(schema)),
    async find(path, schema) {
      const reply = await read(path);
      if (reply.status === 404 && NotFound.safeParse(jsonOf(reply)).success) return undefined;
      return readReply(NAME, reply, inMinorUnits(schema));
    },
  };
}
