import { Command } from 'commander';
import type { ImportFlags } from '../import.ts';

export function importCommand(): Command {
  return new Command('import')
    .description('import orders from CSV or XLSX, all or none')
    .argument('<file...>', "in Refund Desk's, Shopify's, Taobao's or Tmall's layout, or any other with --mapping")
    .option('--dry-run', 'check the files and store nothing; needs no servers')
    .option('--json', 'print the summary as JSON; with --dry-run, one order a line')
    .option('--mapping <file>', 'a column mapping, or jd, pinduoduo, douyin, youzan or woocommerce')
    .option('--date-order <order>', 'dmy, mdy or ymd, for dates such as 03/04/2026')
    .option('--decimal-mark <mark>', 'point or comma, for amounts such as 1.500')
    .option('--time-zone <zone>', "for times without an offset (default: the layout's, else the shop's)")
    .option('--currency <code>', 'for orders that name none')
    .option('--encoding <name>', 'for CSV without a byte-order mark (default: detected)')
    .option('--fulfilled <status>', "what Shopify's fulfilled counts as: shipped or delivered (default: by its age)")
    .action(async (paths: string[], flags: ImportFlags) => (await import('../import.ts')).importFiles(paths, flags));
}
