import { z } from 'zod';
import { sumBy } from '../../domain/money.ts';
import { type Environment, readSettings } from '../../domain/settings.ts';
import { afterRefusal, declinedForGood, declinedForNow, MISMATCH, newsOf } from './gateway-answers.ts';
import { GatewayCode, startClock } from './gateway-call.ts';
import { baseUrl, shaped } from './gateway-settings.ts';
import type { Callback, GatewayNews, PayoutAnswer, PayoutOrder, PayoutRoute, PayoutStatus } from './port.ts';
import { stripeAmount } from './stripe-amount.ts';
import { disputeNewsOf } from './stripe-disputes.ts';
import { type AskStripe, openEvent, openStripe, refundMetadataOf, STRIPE, StripeRefusal } from './stripe-wire.ts';

const Settings = z.object({
  STRIPE_SECRET_KEY: shaped(/^[sr]k_\w+$/, 'a secret or restricted key, which starts with sk_ or rk_'),
  STRIPE_WEBHOOK_SECRET: shaped(/^whsec_\S+$/, 'a signing secret, which starts with whsec_').optional(),
  STRIPE_BASE_URL: baseUrl('https://api.stripe.com'),
});

/** The metadata field that holds a payout's key for good; as an idempotency key it is forgotten after a day. */
const KEY_FIELD = 'refund_desk_key';
/** Stripe holds the request for a second person, and makes the refund by itself when they approve. */
const HELD = 'approval_required';

const Refund = z.object({
  id: GatewayCode,
  amount: z.int(),
  currency: z.string(),
  status: z.string().nullable(),
  failure_reason: GatewayCode.nullish().catch(undefined),
  metadata: z.record(z.string(), z.string()).nullish(),
});
type Refund = z.infer<typeof Refund>;
const RefundPage = z.object({ data: z.array(Refund), has_more: z.boolean() });

type Payment = { payment_intent: string } | { charge: string };

function paymentOf({ paymentReference: reference = '' }: PayoutOrder): Payment | undefined {
  if (/^pi_\w+$/.test(reference)) return { payment_intent: reference };
  return /^(ch|py)_\w+$/.test(reference) ? { charge: reference } : undefined;
}

function answerOf(refunds: readonly [Refund, ...Refund[]], payout: PayoutOrder): PayoutAnswer {
  const live = refunds.filter(({ status }) => status !== 'failed' && status !== 'canceled');
  const [refund] = live;
  if (!refund) return declinedForGood(refunds[0].failure_reason ?? `refund_${refunds[0].status}`);
  const sameAmount = sumBy(live, ({ amount }) => amount) === stripeAmount(payout.amount, payout.currency);
  if (!sameAmount || refund.currency.toUpperCase() !== payout.currency) return MISMATCH;
  return { outcome: live.every(({ status }) => status === 'succeeded') ? 'paid' : 'pending', reference: refund.id };
}

async function refundsOf(ask: AskStripe, payment: Payment): Promise<Refund[]> {
  const refunds: Refund[] = [];
  for (let more = true; more; ) {
    const after = refunds.at(-1)?.id;
    const page = await ask(RefundPage, (api) => api.refunds.list({ ...payment, limit: 100, starting_after: after }));
    refunds.push(...page.data);
    more = page.has_more;
  }
  return refunds;
}

async function query(ask: AskStripe, payout: PayoutOrder): Promise<PayoutStatus> {
  const payment = paymentOf(payout);
  if (!payment) return { outcome: 'not_found' };
  const refunds = await refundsOf(ask, payment).catch((error: unknown) => {
    if (error instanceof StripeRefusal && error.code === 'resource_missing') return [];
    throw error;
  });
  const [first, ...rest] = refunds.filter(({ metadata }) => metadata?.[KEY_FIELD] === payout.key);
  return first ? answerOf([first, ...rest], payout) : { outcome: 'not_found' };
}

async function send(ask: AskStripe, payout: PayoutOrder): Promise<PayoutAnswer> {
  const payment = paymentOf(payout);
  if (!payment) return declinedForGood('payment_reference_required');
  const amount = stripeAmount(payout.amount, payout.currency);
  if (amount === undefined) return declinedForGood('unsupported_amount');
  try {
    // A refund names no currency, so Stripe would read the amount in the payment's, whatever the order says.
    const { currency } = await ask(z.object({ currency: z.string() }), (api) =>
      'charge' in payment ? api.charges.retrieve(payment.charge) : api.paymentIntents.retrieve(payment.payment_intent),
    );
    if (currency.toUpperCase() !== payout.currency) return declinedForGood('currency_mismatch');
    const fields = { ...payment, amount, metadata: { [KEY_FIELD]: payout.key } };
    return answerOf([await ask(Refund, (api) => api.refunds.create(fields, { idempotencyKey: payout.key }))], payout);
  } catch (error) {
    // Stripe replays a refusal for as long as it knows the key, so even a low balance needs a new one.
    if (!(error instanceof StripeRefusal && error.lasting)) throw error;
    // A key of another account, or of test mode, sees neither the payment nor what an earlier request did to it.
    const doubtful = payout.resent && error.code === 'resource_missing';
    return afterRefusal(error.code, { status: await query(ask, payout), doubtful });
  }
}

/** Looks before every request: a forgotten key would pay again, and a remembered one replays a stale status or 500. */
async function create(ask: AskStripe, payout: PayoutOrder): Promise<PayoutAnswer> {
  try {
    const known = await query(ask, payout);
    if (known.outcome !== 'not_found') return known;
    // No query shows a held request, and once the key is forgotten another would be held beside it.
    return payout.lastRefusal === HELD ? declinedForNow(HELD) : await send(ask, payout);
  } catch (error) {
    if (error instanceof StripeRefusal && !error.lasting) return declinedForNow(error.code);
    throw error;
  }
}

export function stripeRoute(environment: Environment): PayoutRoute {
  const { STRIPE_BASE_URL, STRIPE_SECRET_KEY, STRIPE_WEBHOOK_SECRET } = readSettings(Settings, environment);
  const open = (): AskStripe => openStripe(STRIPE_BASE_URL, STRIPE_SECRET_KEY, startClock());
  return {
    name: STRIPE,
    minimumGapMs: 0,
    create: (payout) => create(open(), payout),
    query: (payout) => query(open(), payout),
    async probe(): Promise<void> {
      await open()(RefundPage, (api) => api.refunds.list({ limit: 1 }));
    },
    ...(STRIPE_WEBHOOK_SECRET && {
      readCallback(callback: Callback): GatewayNews | undefined {
        const event = openEvent(STRIPE_WEBHOOK_SECRET, callback);
        return disputeNewsOf(event) ?? newsOf(z.string().safeParse(refundMetadataOf(event)?.[KEY_FIELD]).data);
      },
    }),
  };
}
