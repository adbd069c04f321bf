import { z } from 'zod';
import type { ChannelEvent, Outgoing } from '../../domain/channel.ts';
import { Id } from '../../domain/fields.ts';
import { withinBytes } from '../../domain/text.ts';
import type { Delivery } from './port.ts';

const FROM_CUSTOMER = 3;
const FROM_STAFF = 5;
const SESSION_ENDED = 3;
const LABEL_BYTES = 128;

const Message = z.object({
  msgid: Id,
  send_time: z.number().min(0).max(1e11),
  origin: z.number(),
  external_userid: Id.optional().catch(undefined),
  text: z.object({ content: z.string(), menu_id: z.string().optional() }).optional(),
  image: z.object({ media_id: z.string() }).optional(),
  event: z
    .object({
      event_type: z.string(),
      external_userid: Id,
      scene_param: z.string(),
      fail_msgid: z.string(),
      change_type: z.number(),
    })
    .partial()
    .optional(),
});

function eventIn({ origin, text, image, event = {} }: z.infer<typeof Message>): ChannelEvent | undefined {
  if (origin === FROM_CUSTOMER) {
    if (text) return { type: 'text', text: text.content, choiceId: text.menu_id || undefined };
    return image ? { type: 'image', mediaId: image.media_id } : { type: 'unreadable' };
  }
  if (origin === FROM_STAFF) return text && { type: 'staff_text', text: text.content };
  const { event_type: type, scene_param: token, fail_msgid: key } = event;
  if (type === 'enter_session' && token) return { type: 'arrived', token };
  if (type === 'msg_send_fail' && key) return { type: 'undelivered', key };
  return type === 'session_status_change' && event.change_type === SESSION_ENDED ? { type: 'staff_left' } : undefined;
}

/** One entry of `sync_msg`. What we have no use for, or cannot read, is passed over so that the cursor moves on. */
export function deliveryOf(entry: unknown): Delivery | undefined {
  const message = Message.safeParse(entry).data;
  const event = message && eventIn(message);
  const sender = message?.external_userid ?? message?.event?.external_userid;
  return event && sender ? { id: message.msgid, sender, at: new Date(message.send_time * 1000), event } : undefined;
}

export function contentOf({ key, text, choices }: Outgoing): object {
  if (choices.length === 0) return { msgid: key, msgtype: 'text', text: { content: text } };
  const list = choices.map(({ id, label }) => ({
    type: 'click',
    click: { id, content: withinBytes(label, LABEL_BYTES) },
  }));
  return { msgid: key, msgtype: 'msgmenu', msgmenu: { head_content: text, list } };
}
