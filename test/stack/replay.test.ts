import { readdirSync, readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { Worker } from '@temporalio/worker';
import { expect, test } from 'vitest';
import { servers } from '../setup/desk.ts';
import { HISTORIES } from '../setup/histories.ts';

const RELEASES = new URL('../fixtures/releases', import.meta.url);
const recorded = readdirSync(HISTORIES).map((name) => ({
  workflowId: name,
  history: JSON.parse(gunzipSync(readFileSync(new URL(name, HISTORIES))).toString()),
}));

async function failuresIn(histories, code = readFileSync(servers.bundlePath, 'utf8')) {
  const failures = [];
  for await (const { workflowId, error } of Worker.runReplayHistories({ workflowBundle: { code } }, histories)) {
    if (error) failures.push(`${workflowId}: ${error.message}`);
  }
  return failures;
}

test('every recorded history replays, waiting runs included', async () => {
  const waiting = recorded.filter(
    ({ history }) =>
      !/^workflowExecution(Completed|Canceled|Failed)/.test(
        Object.keys(history.events.at(-1)).find((key) => key.endsWith('Attributes')),
      ),
  );
  expect(waiting.length).toBeGreaterThanOrEqual(7);
  expect(recorded.length - waiting.length).toBeGreaterThanOrEqual(15);
  expect(await failuresIn(recorded)).toEqual([]);
});

test('the bundle holds no schema library, which every run would load afresh', () => {
  const modules = readFileSync(servers.bundlePath, 'utf8').match(/^\/\*\*\*\/ "[^"]+"/gm);
  expect(modules.filter((name) => /refund\/process|zod/.test(name))).toEqual([expect.stringContaining('process')]);
});

test('a history of other steps does not', async () => {
  const { history } = recorded.find(({ workflowId }) => workflowId.endsWith('-cancellation.json.gz'));
  const altered = JSON.parse(JSON.stringify(history).replaceAll('"stopShipment"', '"sendPayout"'));
  expect(await failuresIn([{ workflowId: 'altered', history: altered }])).toEqual([
    expect.stringMatching(/nondeterminism/i),
  ]);
});

test('without its approval gate, the workflow cannot get an approved refund to its payout', async () => {
  const bundle = readFileSync(servers.bundlePath, 'utf8');
  const gateless = bundle.replace(/await \(0,\s*\w+\.approvalGate\)\(run\);/, '');
  expect(gateless).not.toBe(bundle);
  const approved = recorded.filter(({ workflowId }) => workflowId.includes('approval-by-signal'));
  const failures = await failuresIn(approved, gateless);
  expect(failures).toEqual(readdirSync(RELEASES).map(() => expect.stringContaining('no stage for approval')));
});
