import { Command, InvalidArgumentError } from 'commander';
import { Day } from '../../domain/fields.ts';
import type { SimulateFlags } from '../simulate.ts';

function day(value: string): string {
  if (!Day.safeParse(value).success) throw new InvalidArgumentError('Expected a day such as 2026-12-01.');
  return value;
}

export function simulateCommand(): Command {
  return new Command('simulate')
    .description('quote past requests again under another policy, changing nothing')
    .argument('<dir>', 'a policy folder; only its policy.yaml is read')
    .option('--from <day>', "the first day of opening, in the shop's time zone (default: all time)", day)
    .option('--to <day>', 'the last', day)
    .option('--json', "print the API's answer")
    .action(async (dir: string, flags: SimulateFlags) => (await import('../simulate.ts')).simulateFolder(dir, flags));
}
