import { z } from 'zod';
import { describeIssues } from '../domain/fields.ts';
import { PROVIDER_TIMEOUT_MS, ProviderFailure } from './provider.ts';

const MAX_REPLY_BYTES = 10 * 1024 * 1024;
export const REPLY_TOO_LARGE = 'reply_over_10_mib';

export interface Reply {
  status: number;
  headers: Headers;
  /** The bytes as sent, since signatures cover them. */
  body: Buffer;
}

/** Exactly one request. The timeout covers the body too, and a redirect is a reply, so credentials never follow it. */
export async function callProvider(
  provider: string,
  url: string,
  request: RequestInit,
  timeoutMs = PROVIDER_TIMEOUT_MS,
): Promise<Reply> {
  const signal = AbortSignal.timeout(timeoutMs);
  const chunks: Uint8Array[] = [];
  let size = 0;
  try {
    const response = await fetch(url, { ...request, redirect: 'manual', signal });
    for await (const chunk of response.body ?? []) {
      size += chunk.length;
      if (size > MAX_REPLY_BYTES) throw new ProviderFailure(provider, REPLY_TOO_LARGE);
      chunks.push(chunk);
    }
    return { status: response.status, headers: response.headers, body: Buffer.concat(chunks) };
  } catch (error) {
    if (error instanceof ProviderFailure) throw error;
    throw new ProviderFailure(provider, signal.aborted ? 'timeout' : networkCode(error));
  }
}

const SystemError = z.object({ code: z.string().regex(/^[A-Z_]{3,40}$/) });

/** "ECONNREFUSED" and the like: the only part of a network error that cannot hold an address or its query. */
export function networkCode(error: unknown): string {
  const source = error instanceof Error && error.cause ? error.cause : error;
  return SystemError.safeParse(source).data?.code ?? 'network_error';
}

export function requireSuccess(provider: string, { status }: Reply): void {
  if (status < 200 || status > 299) throw new ProviderFailure(provider, `http_${status}`);
}

/** Undefined if the body is not JSON. Many backends write null for "none", so a null field counts as absent. */
export function jsonOf({ body }: Reply): unknown {
  try {
    return JSON.parse(new TextDecoder().decode(body), (_, value: unknown) => value ?? undefined);
  } catch {
    return undefined;
  }
}

export function readReply<T>(provider: string, reply: Reply, schema: z.ZodType<T>): T {
  requireSuccess(provider, reply);
  const json = jsonOf(reply);
  if (json === undefined) throw malformed(provider, 'expected JSON');
  return checkReply(provider, json, schema);
}

export function checkReply<T>(provider: string, json: unknown, schema: z.ZodType<T>): T {
  const parsed = schema.safeParse(json);
  if (!parsed.success) throw malformed(provider, describeIssues(parsed.error));
  return parsed.data;
}

export function malformed(provider: string, problem: string): ProviderFailure {
  return new ProviderFailure(provider, `malformed_reply (${problem.slice(0, 500)})`);
}
