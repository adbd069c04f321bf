import type { Logger } from 'pino';
import { guestSettings } from '../admin/accounts/guests.ts';
import { loadConnections } from '../admin/connections/setup.ts';
import { retentionFrom } from '../admin/privacy/retention.ts';
import { loadSupport } from '../agent/dialogue/setup.ts';
import { createModel, type ModelSettings } from '../agent/model.ts';
import { AGENT_PROBES } from '../agent/probes.ts';
import type { Desk } from '../cases/desk.ts';
import { Quotas } from '../cases/quotas.ts';
import { type Environment, readSettings, SettingsError } from '../domain/settings.ts';
import { wholeCurrencies } from '../policies/amount-units.ts';
import { loadPolicy } from '../policies/load.ts';
import { loadMessages } from '../policies/messages.ts';
import { channelsFrom } from '../providers/channels/channels.ts';
import { smtpFrom } from '../providers/email/smtp.ts';
import { narrowedForGuests } from '../providers/orders/guests.ts';
import { sandboxEmail } from '../providers/sandbox/email.ts';
import { selectProviders } from '../providers/selection.ts';
import { Changes } from '../store/changes.ts';
import { formerlyWhole } from '../store/currencies.ts';
import { type Database, openDatabase, ping } from '../store/database.ts';
import { migrate, pendingMigrations } from '../store/migrate.ts';
import { savePolicy } from '../store/policies.ts';
import { connectToTemporal, ensureSearchAttributes, type TemporalTarget } from './temporal.ts';

export interface DeskOptions extends Pick<Desk, 'taskQueue' | 'temporalUiUrl' | 'approvalSignals' | 'policyDirectory'> {
  /** A trial migrates its database and may fall back on the sandbox; production does neither unasked. */
  mode: 'trial' | 'production';
  database: { url: string; poolSize: number };
  temporal: TemporalTarget;
  model?: ModelSettings;
  /** For the providers' own settings. */
  environment: Environment;
  log: Logger;
}

export async function connectToDatabase({ url, poolSize }: DeskOptions['database']): Promise<Database> {
  const db = openDatabase(url, poolSize);
  try {
    await ping(db);
    return db;
  } catch (error) {
    await db.destroy();
    const { message, code } = error as NodeJS.ErrnoException;
    throw new SettingsError(`DATABASE_URL: cannot connect (${message || code})`);
  }
}

async function prepareDatabase(db: Database, mode: DeskOptions['mode']): Promise<void> {
  if (mode === 'trial') await migrate(db);
  else if ((await pendingMigrations(db)).length > 0) {
    throw new SettingsError('DATABASE_URL: the database is not up to date; run "refund-desk migrate"');
  }
}

/** Wires everything that the API and a worker need. A bad file or setting throws before anything is served. */
export async function openDesk(options: DeskOptions): Promise<Desk> {
  const { mode, policyDirectory, taskQueue, temporalUiUrl, approvalSignals, environment, log } = options;
  const policy = loadPolicy(policyDirectory);
  const messages = loadMessages(policyDirectory);
  const support = loadSupport({ policy, policyDirectory, environment, log });
  const model = options.model && createModel(options.model);
  const connections = loadConnections(environment);
  const [smtp, guests] = [smtpFrom(environment), guestSettings(environment)];
  const [channels, quotas] = [await channelsFrom(environment), readSettings(Quotas, environment)];
  const retention = retentionFrom(environment);
  const db = await connectToDatabase(options.database);
  try {
    await prepareDatabase(db, mode);
    const whole = wholeCurrencies(policy, await formerlyWhole(db));
    const providers = selectProviders(environment, db, mode, whole);
    await savePolicy(db, policy);
    const temporal = await connectToTemporal(options.temporal);
    const changes = new Changes();
    if (options.database.poolSize > 1) changes.relay(db, options.database.url);
    return {
      db,
      temporal,
      taskQueue,
      temporalUiUrl,
      searchable: await ensureSearchAttributes(temporal, log),
      approvalSignals,
      providers: {
        ...providers,
        orders: narrowedForGuests(providers.orders),
        orderCheck: narrowedForGuests(providers.orderCheck),
      },
      // E-mail only pretends where SMS does, so that a live shop is never told that a notice went out when it did not.
      email: smtp ?? (providers.sandboxed.includes('sms') ? sandboxEmail(db) : undefined),
      guests,
      channels,
      quotas,
      model,
      agentParts: { ...AGENT_PROBES, model, email: smtp },
      policyDirectory,
      policy,
      policies: new Map([[policy.version, policy]]),
      wholeCurrencies: whole,
      messages,
      support,
      connections,
      retention,
      changes,
      log,
    };
  } catch (error) {
    await db.destroy();
    throw error;
  }
}

export async function closeDesk(desk: Desk): Promise<void> {
  await desk.changes.close();
  await desk.temporal.connection.close();
  await desk.db.destroy();
}
