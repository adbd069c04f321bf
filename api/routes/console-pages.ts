import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import fastifyStatic from '@fastify/static';
import type { Desk } from '../../cases/desk.ts';
import { notFound, Problem } from '../../domain/problem.ts';
import { PACKAGE_ROOT } from '../../policies/load.ts';
import type { App } from '../app.ts';
import type { ApiSettings } from '../auth/settings.ts';

const BUILT = join(PACKAGE_ROOT, 'dist', 'console');

/** The console finds its own screen from the rest of the address. */
const PAGES = {
  '/': 'index.html',
  '/chat/': 'chat/index.html',
  '/guest/': 'guest/index.html',
  '/console/*': 'staff/index.html',
};

export async function consolePages(app: App, _desk: Desk, settings: ApiSettings): Promise<void> {
  // The routes are our own, since each must say who may use it.
  await app.register(fastifyStatic, { root: BUILT, serve: false, preCompressed: true, cacheControl: false });
  const options = { config: { access: 'public' }, schema: { hide: true } } as const;

  for (const [url, page] of Object.entries(PAGES)) {
    app.get(url, options, async (_request, reply) => {
      if (!existsSync(BUILT)) throw new Problem('not_found', 'The pages have not been built; run "npm run build"');
      return reply.headers({ 'cache-control': 'no-cache', vary: 'accept-encoding' }).sendFile(page);
    });
  }
  for (const url of ['/chat', '/guest', '/console']) {
    app.get(url, options, async (request, reply) => reply.redirect(`${url}/${/\?.*/.exec(request.url)?.[0] ?? ''}`));
  }
  app.get('/embed.js', options, async (_request, reply) => {
    if (!existsSync(BUILT)) throw notFound('file', 'embed.js');
    const script = await readFile(join(BUILT, 'embed.js'), 'utf8');
    // The function also keeps its names out of the shop's page.
    return reply
      .headers({ 'content-type': 'text/javascript; charset=utf-8', 'cache-control': 'public, max-age=300' })
      .send(`((framers)=>{${script}\n})(${JSON.stringify(settings.CHAT_FRAME_ORIGINS)})`);
  });
  app.get<{ Params: { name: string } }>('/assets/:name', options, async ({ params: { name } }, reply) => {
    if (!/^[\w-][\w.-]*$/.test(name) || !existsSync(join(BUILT, 'assets', name))) throw notFound('file', name);
    // Its name holds a hash of its content.
    const headers = { 'cache-control': 'public, max-age=31536000, immutable', vary: 'accept-encoding' };
    return reply.headers(headers).sendFile(`assets/${name}`);
  });
}
