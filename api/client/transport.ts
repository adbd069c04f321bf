import type { Quote } from '../../domain/quote.ts';
import type { RefundView } from '../../domain/refund-view.ts';

export interface ClientOptions {
  /** Such as http://127.0.0.1:3000 */
  baseUrl: string;
  /** An API key, or a customer's token. Without one, a browser's staff session is used. */
  apiKey?: string;
  headers?: Record<string, string>;
}

/** As `headers`: amounts are in ISO 4217's minor units, also in a currency that the shop counts in whole ones. */
export const IN_MINOR_UNITS = { 'amount-unit': 'minor' };

export interface ProblemDetails {
  status: number;
  code: string;
  detail: string;
  /** With a 409: the refund, and its quote, as they now stand. */
  refund?: RefundView;
  quote?: Quote | null;
  /** With a 409, for staff: the colleague who was first. */
  by?: { id: string; name: string };
  /** With a 429: seconds to wait. */
  retryAfter?: number;
  [extension: string]: unknown;
}

export class RefundDeskError extends Error {
  override readonly name = 'RefundDeskError';
  readonly status: number;
  readonly code: string;

  constructor(readonly problem: ProblemDetails) {
    super(`${problem.status} ${problem.code}: ${problem.detail}`);
    this.status = problem.status;
    this.code = problem.code;
  }
}

export interface Page<T> {
  items: T[];
  nextCursor: string | null;
}

export interface Paging {
  limit?: number;
  cursor?: string;
}

export interface Sending {
  query?: object;
  /** Sent as JSON, unless it is a Blob or FormData. */
  body?: unknown;
  headers?: Record<string, string>;
  signal?: AbortSignal;
}

export interface Transport {
  /** The response itself, for files and streams. It throws a RefundDeskError unless the status is 2xx. */
  fetch(method: string, path: string, sending?: Sending): Promise<Response>;
  json<T>(method: string, path: string, sending?: Sending): Promise<T>;
  /** For every later request. */
  setHeader(name: string, value: string): void;
}

/** A path with its ids encoded; an order's may start with "#". */
export function path(parts: TemplateStringsArray, ...ids: string[]): string {
  return String.raw({ raw: parts }, ...ids.map(encodeURIComponent));
}

async function problemOf(response: Response): Promise<ProblemDetails> {
  const body: unknown = await response.json().catch(() => undefined);
  return {
    code: 'http_error',
    detail: response.statusText,
    ...(typeof body === 'object' ? body : {}),
    status: response.status,
  };
}

export function createTransport({ baseUrl, apiKey, headers: first }: ClientOptions): Transport {
  const standing = { ...first };
  const send: Transport['fetch'] = async (method, route, { query = {}, body, headers, signal } = {}) => {
    const given = Object.entries(query).flatMap(([name, value]): [string, string][] =>
      value === undefined ? [] : [[name, String(value)]],
    );
    const raw = body === undefined || body instanceof Blob || body instanceof FormData;
    const response = await fetch(
      `${baseUrl.replace(/\/$/, '')}${route}${given.length > 0 ? `?${new URLSearchParams(given)}` : ''}`,
      {
        method,
        signal,
        body: raw ? body : JSON.stringify(body),
        headers: {
          ...(apiKey && { authorization: `Bearer ${apiKey}` }),
          ...(!raw && { 'content-type': 'application/json' }),
          ...standing,
          ...headers,
        },
      },
    );
    if (!response.ok) throw new RefundDeskError(await problemOf(response));
    return response;
  };
  return {
    fetch: send,
    setHeader(name, value): void {
      standing[name] = value;
    },
    async json<T>(method: string, route: string, sending?: Sending): Promise<T> {
      const response = await send(method, route, sending);
      return (response.status === 204 ? undefined : await response.json()) as T;
    },
  };
}
