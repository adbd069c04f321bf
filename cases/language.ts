import type { Locale } from '../domain/fields.ts';
import { isLive } from '../domain/refund.ts';
import type { ActorName } from '../domain/staff.ts';
import { type Chat, updateChat } from '../store/conversations.ts';
import { listRefunds } from '../store/refunds.ts';
import type { Desk } from './desk.ts';
import { workOn } from './work.ts';

/** What has been said stays as it was. */
export async function switchLanguage(desk: Desk, chat: Chat, locale: Locale, actor: ActorName): Promise<void> {
  await updateChat(desk.db, chat.id, { locale });
  const { items } = await listRefunds(desk.db, { customerId: chat.personId, limit: 50 });
  for (const { id } of items.filter((refund) => isLive(refund) && refund.state.locale !== locale)) {
    await workOn(desk, id, actor, ({ state }) => {
      state.locale = locale;
    });
  }
}
