import type { Transporter } from 'nodemailer';
import { z } from 'zod';
import { anySet, type Environment, readSettings } from '../../domain/settings.ts';
import { PROVIDER_TIMEOUT_MS, ProviderFailure } from '../provider.ts';
import type { EmailSender } from './port.ts';

const NAME = 'smtp';
const IMPLICIT_TLS_PORT = 465;

const Settings = z
  .object({
    SMTP_HOST: z.string(),
    SMTP_PORT: z.coerce.number().int().min(1).max(65_535).default(IMPLICIT_TLS_PORT),
    SMTP_FROM: z.email('expected an e-mail address'),
    SMTP_USER: z.string().optional(),
    SMTP_PASSWORD: z.string().optional(),
    SMTP_TLS: z.enum(['implicit', 'starttls', 'none']).optional(),
  })
  .refine(({ SMTP_USER, SMTP_PASSWORD }) => !SMTP_USER === !SMTP_PASSWORD, 'Set both SMTP_USER and SMTP_PASSWORD');

const SmtpError = z.object({ code: z.string().regex(/^\w{1,20}$/), responseCode: z.int().optional() });

/** A server's own words may quote the address or the login, so only codes go further. */
function fail(error: unknown): never {
  const { code = 'failed', responseCode } = SmtpError.safeParse(error).data ?? {};
  throw new ProviderFailure(NAME, [code.toLowerCase(), responseCode].filter(Boolean).join('_'));
}

export function smtpFrom(environment: Environment): EmailSender | undefined {
  if (!anySet(environment, 'SMTP_')) return undefined;
  const settings = readSettings(Settings, environment);
  const { SMTP_FROM: from, SMTP_USER: user, SMTP_PORT: port } = settings;
  const tls = settings.SMTP_TLS ?? (port === IMPLICIT_TLS_PORT ? 'implicit' : 'starttls');
  const options = {
    host: settings.SMTP_HOST,
    port,
    secure: tls === 'implicit',
    requireTLS: tls === 'starttls',
    ignoreTLS: tls === 'none',
    auth: user ? { user, pass: settings.SMTP_PASSWORD } : undefined,
    connectionTimeout: PROVIDER_TIMEOUT_MS,
    greetingTimeout: PROVIDER_TIMEOUT_MS,
    socketTimeout: PROVIDER_TIMEOUT_MS,
  };
  const transport = async (): Promise<Transporter> => (await import('nodemailer')).createTransport(options);
  return {
    name: NAME,
    async probe() {
      await (await transport()).verify().catch(fail);
    },
    async send({ key, to, subject, text }) {
      await (await transport())
        .sendMail({ from, to, subject, text, messageId: `<${key}@${from.split('@')[1]}>` })
        .catch(fail);
    },
  };
}
