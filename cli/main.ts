#!/usr/bin/env node
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Command } from 'commander';
import { PACKAGE_ROOT } from '../policies/load.ts';
import { accountCommands } from './commands/accounts.ts';
import { checkCommands } from './commands/checks.ts';
import { classifyCommand } from './commands/classify.ts';
import { importCommand } from './commands/import.ts';
import { initCommand } from './commands/init.ts';
import { apiCommand, migrateCommand, workerCommand } from './commands/production.ts';
import { quoteCommand } from './commands/quote.ts';
import { simulateCommand } from './commands/simulate.ts';
import { demoCommand, startCommand } from './commands/start.ts';
import { agentCommands } from './commands/support.ts';
import { describeFailure } from './failure.ts';

// Each command loads its servers and SDKs only when it runs, so that the others start at once.
const COMMANDS = [
  startCommand(),
  demoCommand(),
  initCommand(),
  quoteCommand(),
  simulateCommand(),
  classifyCommand(),
  importCommand(),
  apiCommand(),
  workerCommand(),
  migrateCommand(),
  ...agentCommands(),
  ...accountCommands(),
  ...checkCommands(),
];

const { version } = JSON.parse(readFileSync(join(PACKAGE_ROOT, 'package.json'), 'utf8')) as { version: string };
const program = new Command('refund-desk')
  .description('An after-sales agent that a shop can trust with money')
  .version(version);
for (const command of COMMANDS) program.addCommand(command);

// A reader such as `head` may leave before we have finished.
process.stdout.on('error', (error: NodeJS.ErrnoException) => process.exit(error.code === 'EPIPE' ? 0 : 1));

try {
  await program.parseAsync();
} catch (error) {
  console.error(describeFailure(error));
  process.exitCode = 1;
}
// A worker whose server has gone may never let go, so the process ends here, once its output is written.
process.stderr.write('', () => process.stdout.write('', () => process.exit()));
