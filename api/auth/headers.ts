import helmet from '@fastify/helmet';
import type { App } from '../app.ts';

/** Set on the raw response, so that event streams have them too and a route can still set its own. */
export async function secureHeaders(app: App, chatFrameOrigins: readonly string[]): Promise<void> {
  const chatFramers = ["'self'", ...chatFrameOrigins].join(' ');
  await app.register(helmet, {
    contentSecurityPolicy: {
      useDefaults: false,
      directives: {
        defaultSrc: "'self'",
        imgSrc: "'self' blob: data:",
        objectSrc: "'none'",
        baseUri: "'none'",
        formAction: "'self'",
        frameAncestors: [({ url = '' }) => (/^\/(chat|guest)([/?]|$)/.test(url) ? chatFramers : "'none'")],
      },
    },
    strictTransportSecurity: false,
    // Either would keep a shop's own pages from embedding the chat or a photo.
    xFrameOptions: false,
    crossOriginResourcePolicy: false,
  });
  app.addHook('onRequest', async ({ protocol }, { raw }) => {
    raw.setHeader('cache-control', 'no-store');
    if (protocol === 'https') raw.setHeader('strict-transport-security', 'max-age=31536000');
  });
}
