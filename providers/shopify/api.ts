import { setTimeout as sleep } from 'node:timers/promises';
import { z } from 'zod';
import { callProvider, checkReply, jsonOf, readReply } from '../http.ts';
import { GatewayCode, startClock, type TimeLeft } from '../payments/gateway-call.ts';
import { ProviderFailure } from '../provider.ts';
import type { ShopifySettings } from './settings.ts';

export const SHOPIFY = 'shopify';
export const API_VERSION = '2026-10';

const RENEW_EARLY_MS = 300_000;

/** A GraphQL document with the shape of its answer. */
export interface Operation<T> {
  text: string;
  reply: z.ZodType<T>;
}

export type Ask = <T>(operation: Operation<T>, variables?: Record<string, unknown>) => Promise<T>;

/** Each call of a port opens one, and all its requests share one time limit. */
export type OpenSession = () => Ask;

const Grant = z.object({ access_token: z.string(), expires_in: z.number() });
const Errors = z.array(z.object({ extensions: z.object({ code: GatewayCode }).optional().catch(undefined) })).catch([]);
const Cost = z.object({
  requestedQueryCost: z.number(),
  throttleStatus: z.object({ currentlyAvailable: z.number(), restoreRate: z.number().positive() }),
});

function untilAffordable(cost: unknown): number {
  const { data } = Cost.safeParse(cost);
  if (!data) return 1000;
  const { currentlyAvailable, restoreRate } = data.throttleStatus;
  return Math.max(100, (1000 * (data.requestedQueryCost - currentlyAvailable)) / restoreRate);
}

export function shopifyApi(settings: ShopifySettings): OpenSession {
  const origin = settings.SHOPIFY_BASE_URL ?? `https://${settings.SHOPIFY_STORE}`;
  let granted: { token: string; until: number } | undefined;

  async function accessToken(timeLeft: TimeLeft): Promise<string> {
    if (settings.SHOPIFY_ACCESS_TOKEN) return settings.SHOPIFY_ACCESS_TOKEN;
    if (granted && granted.until > Date.now()) return granted.token;
    const { SHOPIFY_CLIENT_ID: id = '', SHOPIFY_CLIENT_SECRET: secret = '' } = settings;
    const body = new URLSearchParams({ grant_type: 'client_credentials', client_id: id, client_secret: secret });
    const reply = await callProvider(
      SHOPIFY,
      `${origin}/admin/oauth/access_token`,
      { method: 'POST', body },
      timeLeft(),
    );
    if ([400, 401, 403].includes(reply.status)) throw new ProviderFailure(SHOPIFY, 'credentials_refused');
    const grant = readReply(SHOPIFY, reply, Grant);
    granted = { token: grant.access_token, until: Date.now() + grant.expires_in * 1000 - RENEW_EARLY_MS };
    return granted.token;
  }

  async function ask<T>(timeLeft: TimeLeft, operation: Operation<T>, variables?: Record<string, unknown>): Promise<T> {
    const { createAdminApiClient } = await import('@shopify/admin-api-client');
    // The client turns whatever its fetch throws into a message.
    let lost: unknown;
    const client = createAdminApiClient({
      storeDomain: settings.SHOPIFY_STORE,
      apiVersion: API_VERSION,
      accessToken: await accessToken(timeLeft),
      retries: 0,
      logger: () => undefined,
      async customFetchApi(url, request = {}) {
        const reply = await callProvider(SHOPIFY, origin + new URL(url).pathname, request, timeLeft()).catch(
          (error) => {
            lost = error;
            throw error;
          },
        );
        return Response.json(jsonOf(reply) ?? {}, { status: reply.status });
      },
    });
    const { data = {}, errors, extensions } = await client.request(operation.text, { variables });
    if (lost) throw lost;
    if (!errors) return checkReply(SHOPIFY, data, operation.reply);

    const { networkStatusCode: status, graphQLErrors } = errors;
    if (status === 401) granted = undefined;
    const code =
      Errors.parse(graphQLErrors)[0]?.extensions?.code ?? (status === 200 ? 'graphql_error' : `http_${status}`);
    // A throttled request has done nothing, so sending it when it can be afforded is no second attempt.
    const wait = code === 'THROTTLED' ? untilAffordable(extensions?.cost) : Number.POSITIVE_INFINITY;
    if (wait > timeLeft() / 2) throw new ProviderFailure(SHOPIFY, code);
    await sleep(wait);
    return ask(timeLeft, operation, variables);
  }

  return () => {
    const timeLeft = startClock();
    return (operation, variables) => ask(timeLeft, operation, variables);
  };
}

export interface Page<T> {
  nodes: T[];
  pageInfo: { hasNextPage: boolean; endCursor?: string };
}

export const PAGE_INFO = 'pageInfo { hasNextPage endCursor }';

export function pageOf<T>(node: z.ZodType<T>): z.ZodType<Page<T>> {
  const pageInfo = z.object({ hasNextPage: z.boolean(), endCursor: z.string().optional() });
  return z.object({ nodes: z.array(node), pageInfo });
}

export async function allOf<T>(
  first: Page<T>,
  next: (after?: string) => Promise<Page<T>>,
  most = Number.POSITIVE_INFINITY,
): Promise<T[]> {
  const { nodes, pageInfo } = first;
  if (!pageInfo.hasNextPage || nodes.length >= most) return nodes.slice(0, most);
  return [...nodes, ...(await allOf(await next(pageInfo.endCursor), next, most - nodes.length))];
}

/** Why a mutation did nothing. A message may quote the request, so it is never passed on. */
export const UserErrors = z.array(
  z.object({ field: z.array(z.string()).default([]), message: z.string(), code: z.string().optional() }),
);

export const gid = (type: string, id: string): string => `gid://shopify/${type}/${id}`;
export const numberOf = (id: string): string => id.slice(id.lastIndexOf('/') + 1);

/** A value in Shopify's search syntax, which then matches nothing but itself. */
export const quoted = (value: string): string => `"${value.replace(/["\\]/g, '\\$&')}"`;
