import { createRequire } from 'node:module';
import type Stripe from 'stripe';
import { z } from 'zod';
import { callProvider } from '../http.ts';
import { ProviderFailure } from '../provider.ts';
import { GatewayCode, type TimeLeft } from './gateway-call.ts';
import type { Callback } from './port.ts';

export const STRIPE = 'stripe';

/** Loaded at first use, so that a shop without Stripe never pays for it; by `require`, as a callback is read at once. */
function sdk(): typeof Stripe {
  return createRequire(import.meta.url)('stripe');
}

/** Stripe read the request and turned it down. Where that settles nothing, it is a failure like any other. */
export class StripeRefusal extends ProviderFailure {
  constructor(
    code: string,
    /** True only if the refund itself is known to be refused: not held for approval, nor the credential or the key. */
    readonly lasting: boolean,
  ) {
    super(STRIPE, code);
  }
}

/** Another request with this key, or on this payment, may be running. */
const UNSETTLED = new Set(['rate_limit', 'lock_timeout', 'idempotency_key_in_use']);
/** Any other code may leave a refund to be made later, as `approval_required` does. A bad request may have no code. */
const LASTING = new Set([
  'http_400',
  'http_404',
  'action_blocked',
  'amount_too_large',
  'amount_too_small',
  'balance_insufficient',
  'charge_already_refunded',
  'charge_disputed',
  'charge_expired_for_capture',
  'charge_not_refundable',
  'insufficient_funds',
  'parameter_invalid_integer',
  'payment_intent_unexpected_state',
  'refund_disputed_payment',
  'resource_missing',
]);

function failureOf(error: unknown): ProviderFailure {
  if (!(error instanceof sdk().errors.StripeError)) return new ProviderFailure(STRIPE, 'unreadable_reply');
  if (error.detail instanceof ProviderFailure) return error.detail;
  const { statusCode: status, rawType, headers } = error;
  if (status === undefined) return new ProviderFailure(STRIPE, 'unreadable_reply');
  if (status >= 500 && headers?.['idempotent-replayed'] === 'true')
    return new ProviderFailure(STRIPE, 'replayed_error');
  if (rawType === 'idempotency_error' && status === 400) return new StripeRefusal('idempotency_error', false);
  const code = GatewayCode.safeParse(error.code).data ?? `http_${status}`;
  if (status === 401 || status === 403) return new StripeRefusal(code, false);
  const refused = [400, 402, 404].includes(status) && !UNSETTLED.has(code);
  if (!refused || headers?.['stripe-should-retry'] === 'true') return new ProviderFailure(STRIPE, code);
  return new StripeRefusal(code, LASTING.has(code));
}

export type AskStripe = <T>(schema: z.ZodType<T>, request: (stripe: Stripe) => Promise<unknown>) => Promise<T>;

/** The SDK for one port call. Its default HTTP client resends after a reset even with retries off; this one cannot. */
export function openStripe(baseUrl: string, secretKey: string, timeLeft: TimeLeft): AskStripe {
  const { protocol, hostname, port } = new URL(baseUrl);
  const secure = protocol === 'https:';
  const stripe = new (sdk())(secretKey, {
    protocol: secure ? 'https' : 'http',
    host: hostname,
    port: port || (secure ? 443 : 80),
    maxNetworkRetries: 0,
    telemetry: false,
    httpClient: sdk().createFetchHttpClient(async (url: string | URL | Request, init: RequestInit = {}) => {
      const { status, headers, body } = await callProvider(STRIPE, String(url), init, timeLeft());
      return new Response(body, { status, headers });
    }),
  });
  return async (schema, request) => {
    try {
      return schema.parse(await request(stripe));
    } catch (error) {
      throw failureOf(error);
    }
  };
}

const Event = z.object({
  data: z.object({
    object: z.object({ object: z.string().optional(), metadata: z.record(z.string(), z.unknown()).nullish() }),
  }),
});

export function openEvent(secret: string, { headers, body }: Callback): unknown {
  try {
    return sdk().webhooks.constructEvent(body, String(headers['stripe-signature'] ?? ''), secret);
  } catch {
    throw new ProviderFailure(STRIPE, 'bad_signature');
  }
}

/** The metadata of the refund that an event is about; undefined if it is about something else. */
export function refundMetadataOf(event: unknown): Record<string, unknown> | undefined {
  const subject = Event.safeParse(event).data?.data.object;
  return (subject?.object === 'refund' && subject.metadata) || undefined;
}
