import { type Generated, type Selectable, sql } from 'kysely';
import type { Database } from './database.ts';

/** Who a sender on a channel is. Without one they are nobody. */
interface LinksTable {
  channel: string;
  sender: string;
  customerId: string;
  guestOrderId: string | null;
  expiresAt: Date | null;
  linkedAt: Generated<Date>;
}

declare module './database.ts' {
  interface Tables {
    channelLinks: LinksTable;
  }
}

export type Link = Selectable<LinksTable>;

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
