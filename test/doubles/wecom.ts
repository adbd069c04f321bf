import { createCipheriv, createHash, randomBytes, randomUUID } from 'node:crypto';
import { type Heard, type Said, startFaultyServer } from './faulty-server.ts';

const KEYS = {
  WECOM_CORP_ID: 'ww0123456789abcdef',
  WECOM_SECRET: 'double-wecom-secret',
  WECOM_TOKEN: 'doubleCallbackToken',
  WECOM_AES_KEY: 'abcdefghijklmnopqrstuvwxyz0123456789ABCDEFG',
};
const ACCOUNT = 'wkDoubleAccount';
const PAGE = 3;

/** Written from the published scheme, and not with the library that the adapter uses. */
function seal(text: string, corpId: string) {
  const key = Buffer.from(`${KEYS.WECOM_AES_KEY}=`, 'base64');
  const length = Buffer.alloc(4);
  length.writeUInt32BE(Buffer.byteLength(text));
  const plain = Buffer.concat([randomBytes(16), length, Buffer.from(text + corpId)]);
  const padding = 32 - (plain.length % 32);
  const cipher = createCipheriv('aes-256-cbc', key, key.subarray(0, 16)).setAutoPadding(false);
  return Buffer.concat([cipher.update(plain), cipher.update(Buffer.alloc(padding, padding)), cipher.final()]).toString(
    'base64',
  );
}

export function signed(text: string, { token = KEYS.WECOM_TOKEN, corpId = KEYS.WECOM_CORP_ID, secondsAgo = 0 } = {}) {
  const [sealed, nonce] = [seal(text, corpId), String(randomBytes(4).readUInt32BE())];
  const timestamp = String(Math.floor(Date.now() / 1000) - secondsAgo);
  const signature = createHash('sha1').update([token, timestamp, nonce, sealed].sort().join('')).digest('hex');
  const body = `<xml><ToUserName><![CDATA[${corpId}]]></ToUserName><Encrypt><![CDATA[${sealed}]]></Encrypt></xml>`;
  return { query: { msg_signature: signature, timestamp, nonce }, sealed, body };
}

export const NEWS = `<xml><MsgType><![CDATA[event]]></MsgType><Event><![CDATA[kf_msg_or_event]]></Event>
  <Token><![CDATA[ENCsyncToken]]></Token><OpenKfId><![CDATA[${ACCOUNT}]]></OpenKfId></xml>`;

export interface Shown {
  msgid: string;
  text: string;
  menu: { id: string; content: string }[];
}

interface Reply {
  touser: string;
  msgid: string;
  text?: { content: string };
  msgmenu?: { head_content: string; list: { click: Shown['menu'][number] }[] };
}

/** 微信客服 on loopback, with its limits on replies. `deskUrl` is where it calls back. */
export async function startWecom(deskUrl: () => string = () => '') {
  const log: object[] = [];
  const media = new Map<string, Buffer | number>();
  const sessions = new Map<string, { state: number; left: number; shown: Shown[] }>();
  const options = { access: randomUUID(), managed: true, hasStaff: true };
  /** For senders whose next reply is taken, and its answer lost. */
  const losing = new Set<string>();
  const sessionOf = (sender: string) => {
    if (!sessions.has(sender)) sessions.set(sender, { state: 4, left: 0, shown: [] });
    return sessions.get(sender) as NonNullable<ReturnType<typeof sessions.get>>;
  };
  const ok = (more = {}): Said => ({ body: { errcode: 0, errmsg: 'ok', ...more } });
  const error = (errcode: number): Said => ({ body: { errcode, errmsg: `refused ${KEYS.WECOM_SECRET}` } });

  function send(body: Reply): Said {
    const { touser, msgid, text, msgmenu } = body;
    const session = sessionOf(touser);
    const shown = {
      msgid,
      text: text?.content ?? msgmenu?.head_content ?? '',
      menu: msgmenu?.list.map(({ click }) => click) ?? [],
    };
    const fits = (value: string, bytes: number) => value !== '' && Buffer.byteLength(value) <= bytes;
    const menuFits =
      shown.menu.length <= 10 && shown.menu.every(({ id, content }) => fits(id, 64) && fits(content, 128));
    if (!/^[\w-]{1,32}$/.test(msgid) || !menuFits || !fits(shown.text, msgmenu ? 1024 : 2048)) return error(40_058);
    if (session.shown.some((earlier) => earlier.msgid === msgid)) return error(95_033);
    if (session.state > 1) return error(95_018);
    if (session.left === 0) return error(95_001);
    session.left -= 1;
    session.shown.push(shown);
    return losing.delete(touser) ? { status: 502, body: '' } : ok({ msgid });
  }

  function answer({ url: { pathname, searchParams: query }, body: text }: Heard): Said {
    const path = pathname.replace('/cgi-bin/', '');
    if (path === 'gettoken') {
      const right = query.get('corpid') === KEYS.WECOM_CORP_ID && query.get('corpsecret') === KEYS.WECOM_SECRET;
      return right ? ok({ access_token: options.access, expires_in: 7200 }) : error(40_001);
    }
    if (query.get('access_token') !== options.access) return error(42_001);
    if (path === 'media/get') {
      const bytes = media.get(query.get('media_id') ?? '');
      if (typeof bytes === 'number') return error(bytes);
      return bytes ? { headers: { 'content-type': 'image/png' }, body: bytes } : error(40_007);
    }
    if (path === 'kf/account/list')
      return ok({ account_list: [{ open_kfid: ACCOUNT, manage_privilege: options.managed }] });
    const body = JSON.parse(text);
    if (body.open_kfid !== ACCOUNT) return error(95_000);
    if (path === 'kf/send_msg') return send(body);
    if (path === 'kf/sync_msg') {
      const from = Number(body.cursor?.slice(1) ?? 0);
      const page = log.slice(from, from + PAGE);
      return ok({ msg_list: page, next_cursor: `c${from + page.length}`, has_more: Number(from + PAGE < log.length) });
    }
    const session = sessionOf(body.external_userid);
    if (path === 'kf/service_state/get') return ok({ service_state: session.state });
    if (!options.hasStaff || session.state > 1) return error(95_016);
    session.state = body.service_state;
    return ok();
  }

  const server = await startFaultyServer(answer);
  async function ring() {
    const { query, body } = signed(NEWS);
    const request = { method: 'POST', body, headers: { 'content-type': 'text/xml' } };
    return (await fetch(`${deskUrl()}/v1/callbacks/wecom?${new URLSearchParams(query)}`, request)).text();
  }
  const add = (entry: object) => {
    const message = { msgid: randomUUID(), send_time: Math.floor(Date.now() / 1000), ...entry };
    log.push(message);
    return message;
  };

  /** One person's side of it. */
  function person(sender = `wm${randomBytes(8).toString('hex')}`) {
    const session = sessionOf(sender);
    const at = { open_kfid: ACCOUNT, external_userid: sender };
    const write = (msgtype: string, content: object, more = {}) => {
      session.left = 5;
      if (session.state === 4) session.state = 0;
      return add({ ...at, origin: 3, msgtype, [msgtype]: content, ...more });
    };
    return {
      sender,
      session,
      write,
      loseNextAnswer: () => losing.add(sender),
      event: (event_type: string, more = {}) =>
        add({ origin: 4, msgtype: 'event', event: { event_type, ...at, ...more } }),
      staffSay: (content: string) =>
        add({ ...at, origin: 5, servicer_userid: 'lin', msgtype: 'text', text: { content } }),
      /** With a number, fetching it fails with that code. */
      photo(bytes: Buffer | number) {
        const id = randomUUID();
        media.set(id, bytes);
        return write('image', { media_id: id });
      },
    };
  }
  return { ...server, account: ACCOUNT, settings: { ...KEYS, WECOM_BASE_URL: server.url }, options, log, ring, person };
}
