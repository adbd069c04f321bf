import { CODE_MINUTES, guestContacts, redeemGuestCode, sendGuestCode } from '../../admin/accounts/guests.ts';
import { digestOf } from '../../admin/accounts/secrets.ts';
import { linkSender } from '../../admin/connections/channels.ts';
import { localeShownBy } from '../../domain/language.ts';
import { Problem } from '../../domain/problem.ts';
import { DAY_MS } from '../../policies/policy.ts';
import type { Link } from '../../store/channel-links.ts';
import { spendCustomerToken } from '../../store/sessions.ts';
import { asksForPerson, claimIn, requestIn } from './claims.ts';
import type { Visit } from './visit.ts';

/** Long enough for a return to end. */
const LINK_MS = 30 * DAY_MS;

async function link(visit: Visit, to: Pick<Link, 'customerId' | 'guestOrderId'>): Promise<void> {
  const { channel, sender } = visit.session;
  const expiresAt = new Date(Date.now() + LINK_MS);
  await linkSender(visit.desk.db, { channel, sender, ...to, expiresAt }, `customer:${to.customerId}`);
  await visit.identify();
}

/** The token is spent, so a link that is passed on afterwards makes nobody else this customer. */
export async function linkByToken(visit: Visit, token: string): Promise<void> {
  const held = await spendCustomerToken(visit.desk.db, digestOf(token));
  if (held) await link(visit, { customerId: held.customerId, guestOrderId: held.guestOrderId });
}

const callerOf = ({ session }: Visit): string => `${session.channel}:${session.sender}`;

async function linkByCode(visit: Visit, orderId: string, code: string): Promise<string | undefined> {
  const guest = await redeemGuestCode(visit.desk, { orderId, code }, callerOf(visit)).catch((error: unknown) => {
    if (!(error instanceof Problem)) throw error;
  });
  if (!guest) return void visit.say(visit.t('code_wrong'));
  const { words } = visit.state.claim;
  await link(visit, { customerId: guest.customerId, guestOrderId: guest.orderId });
  visit.state.claim = {};
  visit.say(visit.t(words ? 'linked' : 'linked_ask', { order: guest.orderId }));
  return words;
}

export function askWho(visit: Visit): void {
  const { orderId, contact, codeFor } = visit.state.claim;
  const possible = guestContacts(visit.desk).length > 0;
  const phrase = codeFor ? 'ask_code' : orderId ? 'ask_contact' : contact ? 'ask_order' : 'ask_who';
  visit.say(visit.t(possible ? phrase : 'come_from_shop'));
}

/**
 * Until a code comes back, nothing is looked up for the sender and no model hears them. Returns what they first
 * asked, once they are linked.
 */
export async function hearStranger(visit: Visit, text: string): Promise<string | undefined> {
  const { state, desk } = visit;
  const known = state.claim;
  const said = claimIn(text, known);
  if (said.code && known.codeFor) return linkByCode(visit, known.codeFor, said.code);
  if (!said.contact) state.locale = localeShownBy(text) ?? state.locale;
  if (asksForPerson(text)) {
    visit.say(visit.t('transferring'));
    return void visit.say('', { transfer: true });
  }
  const { orderId = known.orderId, contact = known.contact } = said;
  const words = (known.codeFor ? undefined : requestIn(text, said)) ?? known.words;
  state.claim = { ...known, orderId, contact, words };
  if (!orderId || !contact || guestContacts(desk).length === 0) return void askWho(visit);
  // Not waited for, since the time that it takes would tell whether the order exists.
  void sendGuestCode(desk, { orderId, contact, locale: visit.locale }, callerOf(visit));
  state.claim = { codeFor: orderId, words };
  return void visit.say(visit.t('code_sent', { minutes: CODE_MINUTES }));
}
