// npm run chaos -- [--seed 1] [--refunds 1000] [--kills 30] [--shopify | --upgrade] [--break-key]
import { parseArgs } from 'node:util';
import { z } from 'zod';
import { runChaos } from './chaos/run.ts';

const text = { type: 'string' } as const;
const flag = { type: 'boolean' } as const;
const { values } = parseArgs({
  options: { seed: text, refunds: text, kills: text, shopify: flag, upgrade: flag, 'break-key': flag },
});
const count = (least: number, fallback: number) => z.coerce.number().int().min(least).max(100_000).default(fallback);
const options = z
  .object({
    seed: count(0, 1),
    refunds: count(1, 1000),
    kills: count(0, 30),
    shopify: z.boolean().optional(),
    upgrade: z.boolean().optional(),
  })
  .refine(
    ({ shopify, upgrade }) => !(shopify && upgrade),
    '--shopify cannot be given with --upgrade: 0.1.0 has no Shopify',
  )
  .safeParse(values);
if (!options.success) {
  console.error(z.prettifyError(options.error));
  process.exit(2);
}

let reported = 0;
const { failures, errors, ...figures } = await runChaos({
  ...options.data,
  breakKey: values['break-key'],
  report(driven, faults) {
    if (driven - reported < 100) return;
    reported = driven;
    console.error(`${driven} refunds driven; so far ${JSON.stringify(faults)}`);
  },
});
console.log(JSON.stringify({ ...options.data, ...figures, loggedErrors: errors.length }, null, 2));
for (const error of errors.slice(0, 5)) console.error(error);
for (const failure of failures.slice(0, 50)) console.log(`✗ ${failure}`);
console.log(
  failures.length === 0
    ? '✓ The ledger and the gateways agree to the fen, and nothing was paid or sent twice, unduly or not at all.'
    : `${failures.length} checks failed.`,
);
process.exit(failures.length === 0 ? 0 : 1);
