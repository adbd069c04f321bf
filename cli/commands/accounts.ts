import { text } from 'node:stream/consumers';
import { Command, Option } from 'commander';
import type { z } from 'zod';
import type { RefundDesk } from '../../api/client.ts';
import { KeyRequest, Password } from '../../domain/account.ts';
import { describeIssues, Id } from '../../domain/fields.ts';
import { formatMoney, fromDecimal } from '../../domain/money.ts';
import { Role, StaffMember } from '../../domain/staff.ts';
import { loadPolicy } from '../../policies/load.ts';
import { CommandError } from '../failure.ts';
import { runningDesk } from '../running.ts';
import { loadEnvironment, loadSettings } from '../settings.ts';

/** The part of the API that these commands use, which the database can also serve. */
interface Accounts {
  staff: Pick<RefundDesk['staff'], 'list' | 'setPassword'> & { put(member: StaffMember): Promise<StaffMember> };
  keys: Pick<RefundDesk['keys'], 'list' | 'create' | 'revoke'>;
  customers: Pick<RefundDesk['customers'], 'erase'>;
}

const ACTOR = 'backend:command';

async function withAccounts(use: (accounts: Accounts) => Promise<void>): Promise<void> {
  const settings = loadSettings();
  const running = runningDesk(settings);
  if (running) return use(running);
  if (!settings.DATABASE_URL) throw new CommandError('Start Refund Desk, or set DATABASE_URL');
  const db = await (await import('../../workers/desk.ts')).connectToDatabase({
    url: settings.DATABASE_URL,
    poolSize: 1,
  });
  try {
    if ((await (await import('../../store/migrate.ts')).pendingMigrations(db)).length > 0)
      throw new CommandError('DATABASE_URL: the database is not up to date; run "refund-desk migrate"');
    const { listAccounts } = await import('../../store/accounts.ts');
    const { listKeys } = await import('../../store/keys.ts');
    const { createKey, revokeKey } = await import('../../admin/accounts/keys.ts');
    const { putStaff, resetPassword } = await import('../../admin/accounts/staff.ts');
    const { eraseCustomer } = await import('../../admin/privacy/erase.ts');
    await use({
      staff: {
        list: async () => ({ items: await listAccounts(db) }),
        put: (member) => putStaff(db, member, ACTOR),
        setPassword: (id, password) => resetPassword(db, id, password, ACTOR),
      },
      keys: {
        list: async () => ({ items: await listKeys(db) }),
        create: (request) => createKey(db, request, ACTOR),
        revoke: (id) => revokeKey(db, id, ACTOR),
      },
      customers: {
        async erase(id) {
          const { selectProviders } = await import('../../providers/selection.ts');
          // As a trial, since it needs the shop's own record of the customer and no gateway.
          const { orderCheck } = selectProviders(loadEnvironment(), db, 'trial');
          return eraseCustomer(db, id, ACTOR, await orderCheck.findCustomer(id));
        },
      },
    });
  } finally {
    await db.destroy();
  }
}

function checked<T>(schema: z.ZodType<T>, input: unknown, name?: string): T {
  const parsed = schema.safeParse(input);
  if (!parsed.success) throw new CommandError(`${name ? `${name}: ` : ''}${describeIssues(parsed.error)}`);
  return parsed.data;
}

function shopCurrency(): string {
  return loadPolicy(loadSettings().POLICY_DIR).shop.currency;
}

function limitFrom(given: string): number | null {
  const limit = given === 'none' ? null : fromDecimal(given, shopCurrency());
  if (limit === undefined) throw new CommandError('--limit: expected an amount such as 5000.00, or none');
  return limit;
}

function staffLine({ id, role, active, approvalLimit, name }: StaffMember, currency: string): string[] {
  const limit = approvalLimit === null ? 'no limit' : `up to ${formatMoney(approvalLimit, currency)}`;
  return [id, role === 'supervisor' ? `${role}, ${limit}` : role, active ? 'active' : 'inactive', name];
}

interface StaffFlags {
  name?: string;
  role?: Role;
  limit?: string;
  active?: boolean;
  inactive?: boolean;
}

async function setStaff({ staff }: Accounts, id: string, flags: StaffFlags): Promise<void> {
  const before = (await staff.list()).items.find((member) => member.id === id);
  if (!before && !flags.role) throw new CommandError(`--role is required, as "${id}" is new`);
  // Silence must not grant the right to approve any amount.
  if (flags.role === 'supervisor' && before?.role !== 'supervisor' && flags.limit === undefined)
    throw new CommandError('--limit is required for a new supervisor: an amount such as 5000.00, or none');
  const member = checked(StaffMember, {
    id,
    name: flags.name ?? before?.name ?? id,
    role: flags.role ?? before?.role,
    active: flags.inactive ? false : (flags.active ?? before?.active),
    approvalLimit: flags.limit === undefined ? before?.approvalLimit : limitFrom(flags.limit),
  });
  console.log(staffLine(await staff.put(member), shopCurrency()).join('\t'));
  if (member.active && !before?.hasPassword) console.log(`To let them sign in: refund-desk staff password ${id}`);
}

function staffCommand(): Command {
  const command = new Command('staff').description('manage the people who sign in to the console');
  command
    .command('list')
    .description('list staff')
    .action(() =>
      withAccounts(async ({ staff }) => {
        const currency = shopCurrency();
        for (const member of (await staff.list()).items)
          console.log([...staffLine(member, currency), ...(member.hasPassword ? [] : ['(no password)'])].join('\t'));
      }),
    );
  command
    .command('set <id>')
    .description('add or change a person; what is left out stays')
    .option('--name <name>', 'as colleagues see it')
    .addOption(new Option('--role <role>').choices(Role.options))
    .option('--limit <amount>', "the most that a supervisor may approve, in the shop's currency, or none")
    .addOption(new Option('--inactive', 'end their sessions and refuse their sign-in').conflicts('active'))
    .option('--active', 'let them sign in again')
    .action((id: string, flags: StaffFlags) => withAccounts((accounts) => setStaff(accounts, id, flags)));
  command
    .command('password <id>')
    .description("generate and print a new password, and end the person's sessions")
    .option('--stdin', 'read the password from standard input instead')
    .action(async (id: string, { stdin }: { stdin?: boolean }) => {
      const given = stdin
        ? checked(Password, (await text(process.stdin)).replace(/\r?\n$/, ''), 'password')
        : undefined;
      await withAccounts(async ({ staff }) => {
        console.log((await staff.setPassword(id, given)).password ?? `The password of ${id} is set`);
      });
    });
  return command;
}

function keysCommand(): Command {
  const command = new Command('keys').description("manage the keys of the shop's backends");
  command
    .command('list')
    .description('list keys, API_KEY aside')
    .action(() =>
      withAccounts(async ({ keys }) => {
        for (const { id, name, relaysDecisions, revokedAt, lastUsedAt } of (await keys.list()).items) {
          const use = revokedAt ? `revoked ${revokedAt}` : lastUsedAt ? `last used ${lastUsedAt}` : 'never used';
          console.log([id, relaysDecisions ? 'relays decisions' : 'plain', use, name].join('\t'));
        }
      }),
    );
  command
    .command('create <name>')
    .description('create a key and print it, this once')
    .option('--relay-decisions', "let it decide in a supervisor's name, and manage staff and keys")
    .action((name: string, { relayDecisions }: { relayDecisions?: boolean }) =>
      withAccounts(async ({ keys }) => {
        const { id, key } = await keys.create(checked(KeyRequest, { name, relaysDecisions: relayDecisions }));
        console.error(`Created ${id}. The key cannot be shown again:`);
        console.log(key);
      }),
    );
  command
    .command('revoke <id>')
    .description('revoke a key at once')
    .action((id: string) => withAccounts(async ({ keys }) => console.log(`Revoked ${(await keys.revoke(id)).id}`)));
  return command;
}

function eraseCommand(): Command {
  return new Command('erase')
    .description("erase a customer's words, photos and contact details, and keep the ledger")
    .argument('<customer-id>')
    .option('--yes', 'go ahead; it cannot be undone')
    .action(async (id: string, { yes }: { yes?: boolean }) => {
      if (!yes) throw new CommandError(`Erasing "${id}" cannot be undone; add --yes to go ahead`);
      await withAccounts(async ({ customers }) => {
        const { refunds } = await customers.erase(checked(Id, id, 'customer-id'));
        console.log(`Erased ${id}. Refunds kept in the ledger: ${refunds}.`);
      });
    });
}

export function accountCommands(): Command[] {
  return [staffCommand(), keysCommand(), eraseCommand()];
}
