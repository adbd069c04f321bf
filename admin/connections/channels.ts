import type { Desk } from '../../cases/desk.ts';
import type { ChannelName } from '../../domain/channel.ts';
import { notFound, Problem } from '../../domain/problem.ts';
import type { ActorName } from '../../domain/staff.ts';
import { DAY_MS } from '../../policies/policy.ts';
import type { Channel } from '../../providers/channels/port.ts';
import { ProviderFailure } from '../../providers/provider.ts';
import { appendAudit } from '../../store/audit.ts';
import {
  type Account,
  moveCursor,
  releaseAccount,
  ringAccount,
  takeDueAccounts,
} from '../../store/channel-accounts.ts';
import { deleteLink, findLink, type Link, type Sender, saveLink } from '../../store/channel-links.ts';
import { addToInbox, pruneChannels } from '../../store/channel-sessions.ts';
import type { Database } from '../../store/database.ts';

const MINUTE_MS = 60_000;
const LEASE_MS = 45_000;
/** For a callback that was lost. Fetching without a callback's token is strictly limited. */
const POLL_MS = 5 * MINUTE_MS;
const TOKEN_MS = 9 * MINUTE_MS;
const RETRY_MS = 5000;
/** Longer than a channel keeps a message for delivery. */
const KEPT_MS = 7 * DAY_MS;

declare module '../../cases/desk.ts' {
  interface Desk {
    channels: readonly Channel[];
  }
}

/** A callback only says that there is news. It is noted before it is answered, and a worker fetches the rest. */
export async function takeChannelCallback(
  desk: Desk,
  name: ChannelName,
  query: unknown,
  body: Buffer,
): Promise<string> {
  const channel = desk.channels.find((each) => each.name === name);
  if (!channel) throw notFound('channel that is set up as', name);
  const callback = await channel.readCallback(query, body);
  if (!callback) throw new Problem('invalid_request', "The callback's signature or encryption is wrong");
  const { news } = callback;
  if (news) await ringAccount(desk.db, { channel: name, account: news.account }, news.token);
  return callback.answer;
}

/** The page and the cursor after it are stored together, so a crash neither loses a message nor skips one. */
async function fetchPage({ db }: Desk, channel: Channel, account: Account): Promise<void> {
  const token = (Date.now() - account.tokenAt.getTime() < TOKEN_MS && account.token) || undefined;
  try {
    const page = await channel.fetch(account.account, { cursor: account.cursor ?? undefined, token });
    // The first fetch brings days of messages from before the desk was connected, which people have answered.
    const news = page.deliveries.filter(({ at }) => at.getTime() > account.createdAt.getTime() - 10 * MINUTE_MS);
    await db.transaction().execute(async (tx) => {
      if (!(await moveCursor(tx, account, page.cursor ?? null))) return;
      for (const { id, sender, at, event } of news)
        await addToInbox(tx, { channel: channel.name, account: account.account, sender }, { id, event, sentAt: at });
    });
    await releaseAccount(db, account, page.more ? 0 : POLL_MS);
  } catch (error) {
    if (error instanceof ProviderFailure) await releaseAccount(db, account, token ? RETRY_MS : MINUTE_MS, error.code);
    throw error;
  }
}

export async function fetchMessages(desk: Desk, channel: Channel): Promise<void> {
  const accounts = await takeDueAccounts(desk.db, channel.name, LEASE_MS);
  const fetched = await Promise.allSettled(accounts.map((account) => fetchPage(desk, channel, account)));
  for (const each of fetched) {
    if (each.status === 'rejected')
      desk.log.warn({ channel: channel.name, reason: each.reason.message }, 'Messages could not be fetched yet');
  }
}

export function pruneSenders({ db }: Desk): Promise<void> {
  return pruneChannels(db, KEPT_MS);
}

function audit(
  tx: Database,
  event: string,
  { channel, customerId, guestOrderId }: Link,
  actor: ActorName,
): Promise<void> {
  return appendAudit(tx, [{ refundId: null, actor, event, data: { channel, customerId, orderId: guestOrderId } }]);
}

export function linkSender(db: Database, link: Link, actor: ActorName): Promise<void> {
  return db.transaction().execute(async (tx) => {
    await saveLink(tx, link);
    await audit(tx, 'sender_linked', link, actor);
  });
}

export function unlinkSender(db: Database, sender: Sender, actor: ActorName): Promise<void> {
  return db.transaction().execute(async (tx) => {
    const link = await findLink(tx, sender);
    await deleteLink(tx, sender);
    if (link) await audit(tx, 'sender_unlinked', link, actor);
  });
}
