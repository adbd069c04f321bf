import { z } from 'zod';
import { type Environment, readSettings } from '../../domain/settings.ts';
import { callProvider, jsonOf, REPLY_TOO_LARGE, type Reply, readReply, requireSuccess } from '../http.ts';
import { ProviderFailure } from '../provider.ts';
import { BaseUrl, Token } from '../settings.ts';
import type { Address, Channel } from './port.ts';
import { readCallback } from './wecom-callback.ts';
import { contentOf, deliveryOf } from './wecom-messages.ts';

const NAME = 'wecom';
const HOUR_MS = 3_600_000;
const RENEW_EARLY_SECONDS = 300;
const STALE_ACCESS = [40_014, 42_001];
const NO_SUCH_MEDIA = 40_007;
const REPEATED_MSGID = 95_033;
const IN_POOL = 2;
const WITH_PERSON = 3;

const Settings = z.object({
  WECOM_CORP_ID: Token,
  WECOM_SECRET: Token,
  WECOM_TOKEN: Token,
  WECOM_AES_KEY: Token.regex(/^[A-Za-z\d]{43}$/, 'expected the 43 characters of the EncodingAESKey'),
  WECOM_HANDOVER: z.enum(['console', 'wecom'], 'expected console or wecom').default('console'),
  WECOM_BASE_URL: BaseUrl.default('https://qyapi.weixin.qq.com'),
});

const Coded = z.object({ errcode: z.int().default(0) });
const Access = z.object({ access_token: z.string().min(1), expires_in: z.number() });
const Accounts = z.object({
  account_list: z.array(z.object({ manage_privilege: z.boolean().optional() })).default([]),
});
const State = z.object({ service_state: z.int() });
const Page = z.object({
  next_cursor: z.string().optional(),
  has_more: z.int().default(0),
  msg_list: z.array(z.unknown()).default([]),
});

/** Errors come with HTTP 200. An image has no code, as it is not JSON. */
function codeOf(reply: Reply): number {
  requireSuccess(NAME, reply);
  return Coded.safeParse(jsonOf(reply)).data?.errcode ?? 0;
}

/** Only the code goes further: `errmsg` has our address, and may quote what was sent. */
function read<T>(reply: Reply, schema: z.ZodType<T>): T {
  const code = codeOf(reply);
  if (code !== 0) throw new ProviderFailure(NAME, `errcode_${code}`);
  return readReply(NAME, reply, schema);
}

/** The 95000s are about the session or the account, and these about the content. Trying again now cures none. */
function isRefusal(code: number): boolean {
  return Math.floor(code / 1000) === 95 || [40_058, 40_096, 40_201, 45_002].includes(code);
}

/** 微信客服, through WeCom's API. */
export function wecomChannel(environment: Environment): Channel {
  const settings = readSettings(Settings, environment);
  const urlOf = (path: string, query: Record<string, string>): string =>
    `${settings.WECOM_BASE_URL}/cgi-bin/${path}?${new URLSearchParams(query)}`;

  // WeCom gives every caller the same token while it lasts, so processes need not share theirs.
  let access: { token: Promise<string>; until: number } | undefined;
  function accessToken(): Promise<string> {
    if (access && access.until > Date.now()) return access.token;
    const url = urlOf('gettoken', { corpid: settings.WECOM_CORP_ID, corpsecret: settings.WECOM_SECRET });
    const fresh = {
      until: Number.POSITIVE_INFINITY,
      token: callProvider(NAME, url, {}).then((reply): string => {
        const { access_token, expires_in } = read(reply, Access);
        fresh.until = Date.now() + (expires_in - RENEW_EARLY_SECONDS) * 1000;
        return access_token;
      }),
    };
    fresh.token.catch(() => {
      fresh.until = 0;
    });
    access = fresh;
    return fresh.token;
  }

  /** WeCom may end a token early. It has then done nothing, so the call is made once more. */
  async function call(path: string, body?: object, query: Record<string, string> = {}): Promise<Reply> {
    const request = body
      ? { method: 'POST', headers: { 'content-type': 'application/json' }, body: JSON.stringify(body) }
      : {};
    const once = async (): Promise<Reply> =>
      callProvider(NAME, urlOf(path, { ...query, access_token: await accessToken() }), request);
    const reply = await once();
    if (!STALE_ACCESS.includes(codeOf(reply))) return reply;
    access = undefined;
    return once();
  }

  const sessionAt = ({ account, sender }: Address): object => ({ open_kfid: account, external_userid: sender });
  const isWithStaff = async (to: Address): Promise<boolean> => {
    const reply = await call('kf/service_state/get', sessionAt(to));
    return !isRefusal(codeOf(reply)) && [IN_POOL, WITH_PERSON].includes(read(reply, State).service_state);
  };

  return {
    name: NAME,
    limits: { replies: 5, withinMs: 48 * HOUR_MS, textBytes: 2048, menuTextBytes: 1024, choices: 10 },
    hasOwnStaff: settings.WECOM_HANDOVER === 'wecom',
    readCallback: async (query, body) => readCallback(settings, query, body),
    isWithStaff,

    async probe() {
      const { account_list: accounts } = read(await call('kf/account/list', { offset: 0, limit: 100 }), Accounts);
      if (accounts.every((account) => account.manage_privilege === false))
        throw new ProviderFailure(NAME, 'no_account_is_managed_by_this_app');
    },

    async fetch(account, from) {
      const page = read(await call('kf/sync_msg', { ...from, open_kfid: account, limit: 1000 }), Page);
      const deliveries = page.msg_list.flatMap((entry) => deliveryOf(entry) ?? []);
      // A page may be empty and yet not the last.
      return { deliveries, cursor: page.next_cursor || from.cursor, more: page.has_more === 1 };
    },

    async send({ account, sender }, message) {
      const reply = await call('kf/send_msg', { touser: sender, open_kfid: account, ...contentOf(message) });
      const code = codeOf(reply);
      if (isRefusal(code)) return code === REPEATED_MSGID;
      read(reply, Coded);
      return true;
    },

    async image(mediaId) {
      const reply = await call('media/get', undefined, { media_id: mediaId }).catch((error: unknown) => {
        if (!(error instanceof ProviderFailure && error.code === REPLY_TOO_LARGE)) throw error;
      });
      if (!reply) return undefined;
      const code = codeOf(reply);
      if (code === 0) return reply.body;
      if (code !== NO_SUCH_MEDIA) read(reply, Coded);
      return undefined;
    },

    async transfer(to) {
      const reply = await call('kf/service_state/trans', { ...sessionAt(to), service_state: IN_POOL });
      // It is also refused if an earlier try, whose answer was lost, went through.
      if (isRefusal(codeOf(reply))) return isWithStaff(to);
      read(reply, Coded);
      return true;
    },
  };
}
