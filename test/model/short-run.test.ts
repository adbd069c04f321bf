import { expect, test } from 'vitest';
import { missedBy, playSeeds } from './sequences.ts';

const SEEDS = Array.from({ length: 150 }, (_, index) => index + 1);

test('random sequences pay only what is due, and reach every status, remedy and purpose of payout', async () => {
  const { failures, reached } = await playSeeds(SEEDS);
  if (failures.length > 0) expect.fail(failures.join('\n\n'));
  expect(missedBy(reached)).toEqual([]);
}, 600_000);
