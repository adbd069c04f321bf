import { IN_MINOR_UNITS, RefundDesk, RefundDeskError, type Transport } from '../../api/client.ts';
import { NoAnswer } from '../wording/problems.ts';

/** After this, the same request is taken to be a new one. */
const KEY_KEPT_MS = 600_000;

/** `crypto.randomUUID` is missing on plain HTTP. */
export function newKey(): string {
  return Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, '0')).join('');
}

function describe(body: unknown): string {
  if (!(body instanceof FormData)) return JSON.stringify(body ?? null);
  return JSON.stringify(
    [...body.values()].map((part) => (part instanceof File ? [part.name, part.size, part.lastModified] : part)),
  );
}

/** A proxy's own error, or a failure of ours, does not say that nothing was done. */
function isRefusal(error: unknown): boolean {
  return (
    error instanceof RefundDeskError &&
    (error.status < 500 || error.code === 'provider_unavailable' || 'mayHaveGone' in error.problem)
  );
}

/** Every change carries an Idempotency-Key, and the same one again if it is repeated after its answer was lost. */
function keyed(http: Transport): Transport {
  const unanswered = new Map<string, { body: string; key: string; at: number }>();
  return {
    ...http,
    async json<T>(...[method, route, sending = {}]: Parameters<Transport['json']>): Promise<T> {
      if (method === 'GET') return http.json(method, route, sending);
      const [body, last] = [describe(sending.body), unanswered.get(route)];
      const key = last?.body === body && Date.now() - last.at < KEY_KEPT_MS ? last.key : newKey();
      unanswered.set(route, { body, key, at: Date.now() });
      const send = (): Promise<Response> =>
        http.fetch(method, route, { ...sending, headers: { 'idempotency-key': key, ...sending.headers } });
      // A refund that answers 202 may yet refuse the command. The same key only asks for the outcome again.
      const isUndecided = ({ status }: Response): boolean => status === 202 && route.startsWith('/v1/refunds/');
      try {
        const first = await send();
        const response = isUndecided(first) ? await send() : first;
        if (isUndecided(response)) throw new NoAnswer('working');
        const answer = response.status === 204 ? undefined : await response.json();
        unanswered.delete(route);
        return answer;
      } catch (error) {
        if (error instanceof NoAnswer) throw error;
        if (!isRefusal(error)) throw new NoAnswer('lost', { cause: error });
        unanswered.delete(route);
        throw error;
      }
    },
  };
}

/** The client that every page uses. Without a token, it is the staff session's. */
export function deskFor(token?: string): RefundDesk {
  return new RefundDesk({ baseUrl: '', apiKey: token, headers: IN_MINOR_UNITS }, keyed);
}
