import { randomInt, randomUUID } from 'node:crypto';
import { z } from 'zod';
import type { Desk } from '../../cases/desk.ts';
import type { Customer } from '../../domain/customer.ts';
import { contactNamed, type GuestCodeRequest, type GuestContact, orderIdsFor, orderKeyOf } from '../../domain/guest.ts';
import type { Order } from '../../domain/order.ts';
import { type Environment, readSettings } from '../../domain/settings.ts';
import { ProviderFailure } from '../../providers/provider.ts';
import { countAttempt } from '../../store/accounts-throttle.ts';
import { type Guest, saveGuestCode, tryGuestCode } from '../../store/guests.ts';
import { asBuyerOf } from '../../store/order-buyers.ts';
import { knownCustomer } from '../queues/customers.ts';
import { digestOf } from './secrets.ts';
import { spend } from './throttle.ts';

export const CODE_MINUTES = 10;
const TRIES = 5;
const CALLER_SECONDS = 900;
/** Whether or not they name an order. Each may cost the shop's system a few lookups. */
const REQUESTS_BY_CALLER = 300;
const CODES_BY_ORDER = [
  { limit: 5, seconds: 3600 },
  { limit: 10, seconds: 86_400 },
];

const GuestSettings = z.object({
  GUEST_ACCESS: z.stringbool('expected true or false').default(true),
  GUEST_CODES_PER_CALLER: z.coerce.number().int().min(1).default(20),
});
type GuestSettings = z.infer<typeof GuestSettings>;

declare module '../../cases/desk.ts' {
  interface Desk {
    guests: GuestSettings;
  }
}

export function guestSettings(environment: Environment): GuestSettings {
  return readSettings(GuestSettings, environment);
}

/** The ways in which a code can be sent. */
export function guestContacts({ guests, providers, email }: Desk): GuestContact[] {
  if (!guests.GUEST_ACCESS) return [];
  return [...(providers.sms ? ['phone' as const] : []), ...(email ? ['email' as const] : [])];
}

const counterOf = (kind: string, id: string, scope: string): { subject: string; scope: string } => ({
  subject: `guest-${kind}:${digestOf(id)}`,
  scope,
});

/** "1001" may be one source's order and "#1001" another's, so the contact says which is meant. */
async function orderClaimed(
  desk: Desk,
  request: GuestCodeRequest,
): Promise<{ order: Order; customer: Customer; contact: GuestContact } | undefined> {
  for (const id of orderIdsFor(request.orderId)) {
    const order = await desk.providers.orderCheck.findOrder(id);
    const customer = order && (await asBuyerOf(desk.db, order.id, await knownCustomer(desk, order.customerId)));
    const contact = customer && contactNamed(request.contact, customer);
    if (contact) return { order, customer, contact };
  }
  return undefined;
}

async function send(desk: Desk, request: GuestCodeRequest, caller: string): Promise<void> {
  const { db, providers, policy, messages } = desk;
  const fits = async (kind: string, id: string, scope: string, limit: number, seconds: number): Promise<boolean> =>
    (await countAttempt(db, counterOf(kind, id, scope), seconds)).used <= limit;
  if (!(await fits('caller', caller, 'requests', REQUESTS_BY_CALLER, CALLER_SECONDS))) return;
  const claimed = await orderClaimed(desk, request);
  if (!claimed || !guestContacts(desk).includes(claimed.contact)) return;
  const { order, customer, contact } = claimed;
  // Only now, so that someone who knows just the number cannot use up the order's codes.
  if (!(await fits('caller', caller, 'codes', desk.guests.GUEST_CODES_PER_CALLER, CALLER_SECONDS))) return;
  for (const { limit, seconds } of CODES_BY_ORDER)
    if (!(await fits('order', order.id, `codes-${seconds}`, limit, seconds))) return;

  const code = String(randomInt(1_000_000)).padStart(6, '0');
  const guest = { orderKey: orderKeyOf(request.orderId), orderId: order.id, customerId: order.customerId };
  await saveGuestCode(db, { ...guest, digest: digestOf(code), triesLeft: TRIES }, CODE_MINUTES * 60_000);
  const locale = request.locale ?? customer.locale ?? policy.shop.locale;
  const [t, shop] = [messages.channels[locale], policy.shop.name[locale]];
  const text = t('guest_code', { code, shop, minutes: CODE_MINUTES });
  const message = { key: randomUUID(), to: customer[contact] ?? '', orderId: order.id, text };
  if (contact === 'email') return desk.email?.send({ ...message, subject: t('guest_code_subject', { shop }) });
  const answer = await providers.sms?.send({ ...message, kind: 'guest_code', locale, variables: { code } });
  if (answer?.outcome === 'refused') throw new ProviderFailure('sms', answer.code);
}

/** Sends a code if the contact is the order's and no limit is reached. It shows nobody which: a failure is only logged. */
export async function sendGuestCode(desk: Desk, request: GuestCodeRequest, caller: string): Promise<void> {
  await send(desk, request, caller).catch(({ message: reason }: Error) =>
    desk.log.warn({ reason }, "A guest's code could not be sent"),
  );
}

export async function redeemGuestCode(
  { db, guests }: Desk,
  { orderId, code }: { orderId: string; code: string },
  caller: string,
): Promise<Guest | undefined> {
  const allowance = { limit: TRIES * guests.GUEST_CODES_PER_CALLER, windowSeconds: CALLER_SECONDS, of: 'tries' };
  await spend(db, { ...counterOf('caller', caller, 'tries'), ...allowance });
  const digest = digestOf(code.normalize('NFKC').replace(/[\s\p{Cf}]/gu, ''));
  return guests.GUEST_ACCESS ? tryGuestCode(db, orderKeyOf(orderId), digest) : undefined;
}
