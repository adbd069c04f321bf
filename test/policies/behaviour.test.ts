import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { loadBehaviour } from '../../policies/behaviour.ts';
import { loadKnowledge } from '../../policies/knowledge.ts';
import { loadPolicy } from '../../policies/load.ts';

function shop(files) {
  const directory = mkdtempSync(join(tmpdir(), 'behaviour-'));
  onTestFinished(() => rmSync(directory, { recursive: true }));
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(directory, name)), { recursive: true });
    writeFileSync(join(directory, name), text);
  }
  return directory;
}

const SKILL = '---\nname: gifts\ndescription: Gifts\nversion: 2\ntriggers:\n  keywords: [礼物]\n---\nBe kind.\n';
const written = (directory) => loadKnowledge(loadPolicy(), directory).filter(({ source }) => source !== 'policy.yaml');

it('ships an identity, six skills and two sub-agents, with no figures', () => {
  const { identity, skills, subAgents } = loadBehaviour();
  expect(identity).toContain('小智');
  expect(skills).toHaveLength(6);
  expect(subAgents.map(({ name }) => name)).toEqual(['compensator', 'order-checker']);
  expect([identity, ...skills.map(({ instructions }) => instructions)].join()).not.toMatch(/\d|<!--/);
});

it('falls back part by part, but never for knowledge', () => {
  const directory = shop({ 'AGENTS.md': '你是小美。' });
  expect(loadBehaviour(directory)).toEqual({ ...loadBehaviour(), identity: '你是小美。' });
  expect(written(directory)).toEqual([]);
});

it('reads files saved on Windows, and passes over stray ones', () => {
  const windows = (text) => `\ufeff${text.replaceAll('\n', '\r\n')}`;
  const directory = shop({
    'skills/gifts/SKILL.md': windows(SKILL),
    'skills/README.md': 'Notes',
    'knowledge/._gifts.md': Buffer.from([0xff]),
    'knowledge/gifts.md': windows('# 礼品\n\n## 包装\n<!-- keywords: 礼盒 -->\n可以包装。\n<!--\n## 草稿\n未定\n-->\n'),
    'knowledge/en/Internal/codes.md': 'Ask finance.',
  });
  expect(loadBehaviour(directory).skills).toMatchObject([{ name: 'gifts', version: '2', instructions: 'Be kind.' }]);
  expect(written(directory)).toMatchObject([
    { title: 'codes', locale: 'en', audience: 'staff' },
    { title: '礼品', heading: '包装', keywords: ' 礼盒 ', text: '可以包装。', locale: 'zh', audience: 'customer' },
  ]);
});

it.each([
  ['AGENTS.md', '<!-- later -->', /AGENTS.md, line 1: the instructions are missing/],
  ['skills/gifts/SKILL.md', 'Be kind.', /SKILL.md, line 1: expected front matter/],
  ['skills/gifts/notes.md', SKILL, /SKILL.md: cannot be read/],
  ['skills/other/SKILL.md', SKILL, /line 2: name: must be "other"/],
  ['skills/gifts/SKILL.md', SKILL.replace('keywords', 'conditions'), /line 6: triggers.conditions\[0\]: .*high_value/],
  ['skills/gifts/SKILL.md', SKILL + 'x'.repeat(2000), /line 8: .*at most 1500/],
  [
    'agents/payer.md',
    '---\nname: payer\ndescription: Pays\ntools: [start_refund]\n---\nPay.',
    /payer.md, line 4: tools\[0\]: .*get_order/,
  ],
  ['knowledge/long.md', `# A\n\n## B\n${'字'.repeat(801)}`, /long.md, line 3: .*split it/],
  ['knowledge/secret.md', '---\naudience: staff\n---\nSecret', /secret.md, line 1: .*internal\//],
  ['knowledge/draft.md', '# A\nText <!-- private', /draft.md, line 1: .*never closed/],
])('says what is wrong with %s (%#)', (name, text, message) => {
  const directory = shop({ [name]: text });
  expect(() => [loadBehaviour(directory), written(directory)]).toThrow(message);
});
