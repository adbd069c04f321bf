import { CHANNELS } from './channels.ts';
import { CHOICES } from './choices.ts';
import { CONNECTIONS } from './connections.ts';
import { CONSOLE } from './console.ts';
import { CONVERSATIONS } from './conversations.ts';
import { DOOR } from './door.ts';
import { IMPORTS } from './imports.ts';
import { LEDGER } from './ledger.ts';
import { MINOR_UNITS } from './minor-units.ts';
import { ORDERS } from './orders.ts';
import { QUOTAS } from './quotas.ts';
import { RECORDS } from './records.ts';
import { REFUND_STATE } from './refund-state.ts';
import { REMEDIES } from './remedies.ts';
import { REPORTS } from './reports.ts';
import { SANDBOX } from './sandbox.ts';
import { SHOP } from './shop.ts';
import { TICKETS } from './tickets.ts';
import { guardTablesOf, WRITE_GUARD } from './write-guard.ts';

const BEFORE_THE_GUARD = {
  '001_records': RECORDS,
  '002_ledger': LEDGER,
  '003_sandbox': SANDBOX,
  '004_imports': IMPORTS,
  '005_conversations': CONVERSATIONS,
  '006_console': CONSOLE,
  '007_connections': CONNECTIONS,
};

/** A released migration never changes: add another after it. */
const SINCE_THE_GUARD = {
  '009_minor_units': MINOR_UNITS,
  '010_quotas': QUOTAS,
  '011_refund_state': REFUND_STATE,
  '012_door': DOOR,
  '013_choices': CHOICES,
  '014_remedies': REMEDIES,
  '015_shop': SHOP,
  '016_orders': ORDERS,
  '017_tickets': TICKETS,
  '018_reports': REPORTS,
  '019_channels': CHANNELS,
};

export const MIGRATIONS: Readonly<Record<string, string>> = {
  ...BEFORE_THE_GUARD,
  '008_refuse_older_releases': WRITE_GUARD + guardTablesOf(Object.values(BEFORE_THE_GUARD).join('')),
  ...Object.fromEntries(Object.entries(SINCE_THE_GUARD).map(([name, sql]) => [name, sql + guardTablesOf(sql)])),
};

/** The number of the last migration that this code knows. */
export const SCHEMA_VERSION = Math.max(...Object.keys(MIGRATIONS).map((name) => Number.parseInt(name, 10)));
