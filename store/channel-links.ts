import { sql } from 'kysely';
import type { Database } from './database.ts';

/** Who a sender on a channel is. Without one they are nobody. */
export interface Link {
  channel: string;
  sender: string;
  customerId: string;
  guestOrderId: string | null;
  expiresAt: Date | null;
}

declare module './database.ts' {
  interface Tables {
    channelLinks: Link;
  }
}

/** The customer's latest chat on a channel in which this order may be spoken of. */
export async function chatOnChannel(
  db: Database,
  customerId: string,
  orderId: string | null,
): Promise<string | undefined> {
  const { rows } = await sql<{ id: string }>`
    select chat.id from channel_links as link
    join channel_sessions as session using (channel, sender)
    join conversations as chat on chat.id = session.conversation_id and chat.person_id = link.customer_id
      and chat.guest_order_id is not distinct from link.guest_order_id
    where link.customer_id = ${customerId} and coalesce(link.guest_order_id = ${orderId}, link.guest_order_id is null)
      and coalesce(link.expires_at > now(), true)
    order by session.open_until desc limit 1`.execute(db);
  return rows[0]?.id;
}

export type Sender = Pick<Link, 'channel' | 'sender'>;

export function findLink(db: Database, { channel, sender }: Sender): Promise<Link | undefined> {
  return db
    .selectFrom('channelLinks')
    .selectAll()
    .where((eb) => eb.and({ channel, sender }))
    .where(sql<boolean>`coalesce(expires_at > now(), true)`)
    .executeTakeFirst();
}

/** It replaces the sender's earlier link. */
export async function saveLink(db: Database, link: Link): Promise<void> {
  await db
    .insertInto('channelLinks')
    .values(link)
    .onConflict((conflict) => conflict.columns(['channel', 'sender']).doUpdateSet(link))
    .execute();
}

export async function deleteLink(db: Database, { channel, sender }: Sender): Promise<void> {
  await db
    .deleteFrom('channelLinks')
    .where((eb) => eb.and({ channel, sender }))
    .execute();
}
