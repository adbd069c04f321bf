import cookie from '@fastify/cookie';
import Fastify, { type FastifyBaseLogger, LogController } from 'fastify';
import { serializerCompiler, validatorCompiler, type ZodTypeProvider } from 'fastify-type-provider-zod';
import type { Desk } from '../cases/desk.ts';
import { Problem } from '../domain/problem.ts';
import type { Environment } from '../domain/settings.ts';
import type { App } from './app.ts';
import { guardRoutes } from './auth/guard.ts';
import { secureHeaders } from './auth/headers.ts';
import { type ApiSettings, apiSettings } from './auth/settings.ts';
import { describeRoutes } from './openapi.ts';
import { sendProblem } from './problems.ts';
import { limitStorage } from './quotas.ts';
import { channelRoutes } from './routes/channels.ts';
import { chargebackRoutes } from './routes/chargebacks.ts';
import { connectionRoutes } from './routes/connections.ts';
import { consolePages } from './routes/console-pages.ts';
import { conversationRoutes } from './routes/conversations.ts';
import { customerRoutes } from './routes/customers.ts';
import { evidenceRoutes } from './routes/evidence.ts';
import { guestRoutes } from './routes/guests.ts';
import { healthRoutes } from './routes/health.ts';
import { importRoutes } from './routes/imports.ts';
import { orderChangeRoutes } from './routes/order-changes.ts';
import { orderRoutes } from './routes/orders.ts';
import { productRoutes } from './routes/products.ts';
import { queueRoutes } from './routes/queues.ts';
import { refundCommandRoutes } from './routes/refund-commands.ts';
import { refundRoutes } from './routes/refunds.ts';
import { reportRoutes } from './routes/reports.ts';
import { returnRoutes } from './routes/returns.ts';
import { sandboxRoutes } from './routes/sandbox.ts';
import { sessionRoutes } from './routes/sessions.ts';
import { shopRoutes } from './routes/shop.ts';
import { simulationRoutes } from './routes/simulations.ts';
import { keyRoutes, staffRoutes } from './routes/staff.ts';
import { ticketRoutes } from './routes/tickets.ts';
import { speakShopUnits } from './shop-units.ts';

const MAX_JSON_BYTES = 1024 * 1024;

const ROUTES: readonly ((app: App, desk: Desk, settings: ApiSettings) => void | Promise<void>)[] = [
  healthRoutes,
  orderRoutes,
  orderChangeRoutes,
  chargebackRoutes,
  productRoutes,
  refundRoutes,
  refundCommandRoutes,
  evidenceRoutes,
  shopRoutes,
  sessionRoutes,
  guestRoutes,
  staffRoutes,
  keyRoutes,
  customerRoutes,
  queueRoutes,
  returnRoutes,
  reportRoutes,
  simulationRoutes,
  ticketRoutes,
  conversationRoutes,
  connectionRoutes,
  channelRoutes,
  importRoutes,
  sandboxRoutes,
  consolePages,
];

/** Commands such as withdraw take `{}`, and clients as readily send nothing. */
function acceptEmptyBodies(app: App): void {
  const parseJson = app.getDefaultJsonParser('error', 'error');
  app.removeAllContentTypeParsers();
  app.addContentTypeParser<string>('application/json', { parseAs: 'string' }, (request, body, done) =>
    parseJson(request, body || '{}', done),
  );
  app.addHook('preValidation', async (request) => {
    if (request.body === undefined && request.routeOptions.schema?.body) request.body = {};
  });
}

export interface ServerOptions {
  apiKey: string;
  /** For the API's own settings. */
  environment: Environment;
}

export async function buildServer(desk: Desk, { apiKey, environment }: ServerOptions): Promise<App> {
  const settings = apiSettings(environment);
  const app = Fastify({
    loggerInstance: desk.log as FastifyBaseLogger,
    // A URL may hold a customer's id or search.
    logController: new LogController({ disableRequestLogging: true }),
    trustProxy: settings.TRUST_PROXY.length > 0 && settings.TRUST_PROXY,
    bodyLimit: MAX_JSON_BYTES,
    requestTimeout: 300_000,
    routerOptions: { maxParamLength: 2048 },
    frameworkErrors: sendProblem,
  }).withTypeProvider<ZodTypeProvider>();
  app.setValidatorCompiler(validatorCompiler).setSerializerCompiler(serializerCompiler).setErrorHandler(sendProblem);
  app.setNotFoundHandler(({ method, url }) => {
    throw new Problem('not_found', `There is no route ${method} ${url.split('?')[0]}`);
  });
  acceptEmptyBodies(app);
  await secureHeaders(app, settings.CHAT_FRAME_ORIGINS);
  await app.register(cookie);
  guardRoutes(app, desk.db, apiKey, settings);
  limitStorage(app, desk.db, settings);
  speakShopUnits(app, desk);
  await describeRoutes(app);
  // A scope each, so that one group's body parsers do not reach another.
  for (const routes of ROUTES)
    await app.register(async (scope) => routes(scope.withTypeProvider<ZodTypeProvider>(), desk, settings));
  return app;
}
