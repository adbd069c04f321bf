import { timingSafeEqual } from 'node:crypto';
import { decrypt, getSignature } from '@wecom/crypto';
import { SaxesParser } from 'saxes';
import { z } from 'zod';
import { Id } from '../../domain/fields.ts';
import type { Callback } from './port.ts';

/** A callback's token is good for ten minutes. */
const TOKEN_SECONDS = 540;

const Query = z.object({
  msg_signature: z.string().regex(/^[\da-f]{40}$/),
  timestamp: z.string().max(20),
  nonce: z.string().max(128),
  /** Only when WeCom tries the address, as it is saved. */
  echostr: z.string().optional(),
});

const News = z.object({ Event: z.literal('kf_msg_or_event'), OpenKfId: Id, Token: Id.optional() });

/** The text of each element, which WeCom does not nest here. */
function fieldsOf(xml: string): Record<string, string> {
  const fields = new Map<string, string>();
  const parser = new SaxesParser();
  let text = '';
  const add = (more: string): void => {
    text += more;
  };
  parser.on('opentag', () => {
    text = '';
  });
  parser.on('text', add);
  parser.on('cdata', add);
  parser.on('closetag', ({ name }) => void fields.set(name, text.trim()));
  parser.write(xml).close();
  return Object.fromEntries(fields);
}

export interface CallbackKeys {
  WECOM_CORP_ID: string;
  WECOM_TOKEN: string;
  WECOM_AES_KEY: string;
}

export function readCallback(keys: CallbackKeys, query: unknown, body: Buffer): Callback | undefined {
  try {
    const { msg_signature: signature, timestamp, nonce, echostr } = Query.parse(query);
    // A "+" that arrived unescaped has been read as a space.
    const sealed = echostr?.replaceAll(' ', '+') ?? fieldsOf(body.toString()).Encrypt ?? '';
    const expected = getSignature(keys.WECOM_TOKEN, timestamp, nonce, sealed);
    if (!timingSafeEqual(Buffer.from(signature), Buffer.from(expected))) return undefined;
    const { message, id } = decrypt(keys.WECOM_AES_KEY, sealed);
    if (id !== keys.WECOM_CORP_ID) return undefined;
    if (echostr !== undefined) return { answer: message };
    const news = News.safeParse(fieldsOf(message)).data;
    // An old callback that comes again must not replace a good token with its spent one.
    const isFresh = Date.now() / 1000 - Number(timestamp) < TOKEN_SECONDS;
    return { answer: 'success', news: news && { account: news.OpenKfId, token: isFresh ? news.Token : undefined } };
  } catch {
    return undefined;
  }
}
