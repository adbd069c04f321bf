import type { RefundDesk } from '../../api/client.ts';
import type { startWecom } from '../../test/doubles/wecom.ts';
import type { Request } from './plan.ts';

/** How long a customer waits for an answer before they write again. */
const PATIENCE_MS = 20_000;

export type Channel = ReturnType<typeof channelOn>;

/** Customers on WeChat, whose every message is listed twice and announced again and again. */
export function channelOn(wecom: Awaited<ReturnType<typeof startWecom>>) {
  const senders = new Map<Request, { person: ReturnType<typeof wecom.person>; texts: string[]; lastAt: number }>();

  function senderOf(request: Request) {
    const sender = senders.get(request) ?? { person: wecom.person(), texts: [], lastAt: 0 };
    senders.set(request, sender);
    return sender;
  }

  async function write(request: Request, text?: { content: string; menu_id?: string }): Promise<void> {
    const sender = senderOf(request);
    if (text && (sender.texts.at(-1) !== text.content || Date.now() - sender.lastAt > PATIENCE_MS)) {
      wecom.log.push(sender.person.write('text', text));
      sender.texts.push(text.content);
      sender.lastAt = Date.now();
    }
    await Promise.allSettled([wecom.ring(), wecom.ring()]);
  }

  return {
    link: (request: Request, { channels }: RefundDesk) =>
      channels.link('wecom', senderOf(request).person.sender, request.order.customerId),

    ask: (request: Request) =>
      write(
        request,
        senderOf(request).texts.length > 0 ? undefined : { content: `订单 ${request.order.id} 不想要了，帮我取消` },
      ),

    /** Taps the button, once WeChat shows one. */
    confirm(request: Request): Promise<void> {
      const buttons = senderOf(request).person.session.shown.flatMap(({ menu }) => menu);
      const button = buttons.findLast(({ content }) => content === '确认');
      if (button) request.sent.add('confirm');
      return write(request, button && { content: button.content, menu_id: button.id });
    },

    /** How many messages the customer wrote, and how many the desk has on record. */
    async count(request: Request, { conversations }: RefundDesk): Promise<{ written: number; heard: number }> {
      const chats = (await conversations.list({ customerId: request.order.customerId })).items;
      const messages = await Promise.all(chats.map(({ id }) => conversations.messages(id)));
      const heard = messages.flatMap(({ items }) => items).filter(({ author }) => author === 'customer');
      return { written: senderOf(request).texts.length, heard: heard.length };
    },
  };
}
