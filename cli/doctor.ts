import { resolve } from 'node:path';
import { Client, Connection } from '@temporalio/client';
import { Kysely, PostgresDialect } from 'kysely';
import { guestSettings } from '../admin/accounts/guests.ts';
import { loadConnections } from '../admin/connections/setup.ts';
import { detailOf, unprobed } from '../admin/diagnosis/check.ts';
import { checkPolicyFolder } from '../admin/diagnosis/files.ts';
import type { Finding } from '../admin/diagnosis/findings.ts';
import { checkDatabase, checkTemporal } from '../admin/diagnosis/servers.ts';
import {
  checkChannels,
  checkModel,
  checkOrderChecker,
  checkOutbox,
  checkProviders,
} from '../admin/diagnosis/services.ts';
import { embedderFrom } from '../agent/knowledge/embeddings.ts';
import { createModel } from '../agent/model.ts';
import { AGENT_PROBES } from '../agent/probes.ts';
import { apiSettings } from '../api/auth/settings.ts';
import type { Environment } from '../domain/settings.ts';
import { DEFAULT_POLICY_DIR } from '../policies/load.ts';
import { channelsFrom } from '../providers/channels/channels.ts';
import { smtpFrom } from '../providers/email/smtp.ts';
import { selectProviders } from '../providers/selection.ts';
import { type Database, openDatabase } from '../store/database.ts';
import { type DeskOptions, openDesk } from '../workers/desk.ts';
import { deskOptions } from './desk-options.ts';
import { loadSettings, type Settings } from './settings.ts';

function badSetting(error: unknown): Finding {
  return unprobed({ name: 'settings' }, 'failed', detailOf(error));
}

async function checkServices(environment: Environment, db: Database, mode: DeskOptions['mode']): Promise<Finding[]> {
  try {
    const connections = loadConnections(environment);
    const providers = selectProviders(environment, db, mode);
    const channels = await channelsFrom(environment);
    embedderFrom(environment);
    guestSettings(environment);
    apiSettings(environment);
    const found = await Promise.all([
      checkProviders(providers, smtpFrom(environment)),
      checkChannels(db, channels),
      checkOutbox(db, connections),
    ]);
    return [unprobed({ name: 'settings' }, 'ok'), ...found.flat()];
  } catch (error) {
    const parts = ['orders', 'payments', 'wallet', 'sms', 'logistics'] as const;
    return [badSetting(error), ...parts.map((name) => unprobed({ name }, 'not_checked'))];
  }
}

async function checkServer({ temporal, taskQueue }: DeskOptions): Promise<Finding[]> {
  try {
    const client = new Client({ namespace: temporal.namespace, connection: Connection.lazy(temporal.connection) });
    return await checkTemporal(client, taskQueue);
  } catch (error) {
    return [unprobed({ name: 'temporal' }, 'failed', detailOf(error)), unprobed({ name: 'worker' }, 'not_checked')];
  }
}

/** The embedded servers exist only while `refund-desk start` runs, and no other process may open its database. */
function noDatabase(): Database {
  const pool = (): Promise<never> => Promise.reject(new Error('the database is not running'));
  return new Kysely({ dialect: new PostgresDialect({ pool }) });
}

async function checkAll(settings: Settings, environment: Environment, files: readonly Finding[]): Promise<Finding[]> {
  const { DATABASE_URL: url, TEMPORAL_ADDRESS: address } = settings;
  const options = deskOptions({ ...settings, DATABASE_URL: url ?? '' }, environment, url ? 'production' : 'trial');
  const db = url ? openDatabase(url, 2) : noDatabase();
  const stopped = (...names: Finding['name'][]): Finding[] => names.map((name) => unprobed({ name }, 'not_running'));
  const parts = await Promise.all([
    url ? checkDatabase(db) : stopped('database'),
    url || address ? checkServer(options) : stopped('temporal', 'worker'),
    checkServices(environment, db, options.mode),
    checkModel(options.model && createModel(options.model)),
  ]);
  const found = parts.flat();
  return [...found, await checkOrderChecker([...found, ...files], () => openDesk(options))];
}

/**
 * Checks each part by itself, since a desk cannot be opened while one of them is broken. Connections are left to end
 * with the command: closing one that hangs would hang too.
 */
export async function examine(environment: Environment): Promise<Finding[]> {
  const files = await checkPolicyFolder(AGENT_PROBES, resolve(environment.POLICY_DIR?.trim() || DEFAULT_POLICY_DIR));
  try {
    return [...(await checkAll(loadSettings(environment), environment, files)), ...files];
  } catch (error) {
    return [badSetting(error), ...files];
  }
}
