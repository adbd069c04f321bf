// Every function that reads someone's words is found by the name of its first parameter, so a new one is fuzzed too.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { DateTime } from 'luxon';
import { lexicalSearch } from '../../agent/knowledge/lexical.ts';
import { triggeredSkills } from '../../agent/skills.ts';
import { matchItems } from '../../agent/understand/words/items.ts';
import { demoOrders } from '../../cli/demo/orders.ts';
import { Focus } from '../../domain/conversation-turn.ts';
import { MAX_MESSAGE_LENGTH } from '../../domain/fields.ts';
import { loadKnowledge } from '../../policies/knowledge.ts';
import { DEFAULT_POLICY_DIR, loadPolicy, PACKAGE_ROOT } from '../../policies/load.ts';
import { loadSkills } from '../../policies/skills.ts';

type Reader = [name: string, read: (text: string) => unknown];

/** Linear time is 4, and quadratic 16. */
const MOST_GROWTH = 8;
/** Below this, the clock's noise is larger than the cost. */
const NOTICEABLE_MS = 15;

const PROSE =
  '你好，我上周买的保温杯收到就是坏的，想退款。The lid of order ORD-1001 leaks, can I return 2 of them for ¥98.00? ';
const SIGNS = [
  ...[...' \t\n.,-_*#@/:!?\'"(<[，。、…1a一万ﷺ㌖⑽ｱﾞ\u0301\u200b😀𝟗'],
  ...[
    '1,',
    '1.',
    '1 ',
    '1-',
    'a ',
    'a.',
    'a-',
    'a1',
    'a@',
    'A1 ',
    '\t.',
    ' \n',
    '\u0301\u0316',
    '一 ',
    '1号',
    '1个',
    '¥1',
  ],
];
const OPENINGS = ['', '退款', '地址是', 'return '];

const files = ['agent', 'domain'].flatMap((folder) =>
  readdirSync(join(PACKAGE_ROOT, folder), { recursive: true, encoding: 'utf8' })
    .filter((file) => file.endsWith('.ts'))
    .map((file) => join(folder, file)),
);

/** The words that the rules look for, since a pattern is slowest on its own beginning. */
function keywords(): string[] {
  const patterns = files.flatMap(
    (file) => readFileSync(join(PACKAGE_ROOT, file), 'utf8').match(/(?<=[ (])\/[^/* ].*\//g) ?? [],
  );
  const words = patterns.flatMap((pattern) => pattern.replace(/\\\w/g, ' ').match(/\p{Script=Han}+|[a-z]{2,}/gu) ?? []);
  return [...new Set(words)].map((word) => (/[a-z]/.test(word) ? `${word} ` : word));
}

async function readers(): Promise<Reader[]> {
  const now = DateTime.now();
  const orders = demoOrders(now.toJSDate());
  const situation = {
    policy: loadPolicy(),
    orders,
    refunds: [],
    tickets: [],
    offers: [],
    named: [],
    last: {},
    shown: {},
    focus: Focus.parse({}),
    now,
    today: now,
  };
  const skills = loadSkills(DEFAULT_POLICY_DIR);
  const found: Reader[] = [
    ['knowledge search', lexicalSearch(loadKnowledge(loadPolicy(), DEFAULT_POLICY_DIR))],
    ['skills', (message) => triggeredSkills(skills, { message, audience: 'customer' })],
    [
      'matchItems',
      (text) =>
        matchItems(
          text,
          orders.flatMap(({ lines }) => lines),
        ),
    ],
  ];
  for (const file of files) {
    const exported: Record<string, unknown> = await import(pathToFileURL(join(PACKAGE_ROOT, file)).href);
    for (const [name, read] of Object.entries(exported)) {
      if (typeof read !== 'function' || !/^function \w+\((text|message|words|reply|typed)\b/.test(String(read)))
        continue;
      // The first of these that it accepts. One that takes none is only reached through its callers.
      const byName = /^[^)]*, ?(now|today)\b/.test(String(read)) ? [[now]] : [];
      const rest = [...byName, [], [situation], [orders], ['customer'], ['zh', {}]].find((args) => {
        try {
          read(PROSE, ...args);
          return args.length >= read.length - 1;
        } catch {
          return false;
        }
      });
      if (rest) found.push([`${name} in ${file}`, (text) => read(text, ...rest)]);
    }
  }
  return found;
}

function cost(read: Reader[1], [opening, unit]: readonly [string, string], length: number, tries = 1): number {
  const text = `${opening.padEnd(length - 1, unit)}x`;
  const once = (): number => {
    const start = process.cpuUsage();
    read(text);
    const { user, system } = process.cpuUsage(start);
    return (user + system) / 1000;
  };
  return Math.min(...Array.from({ length: tries }, once));
}

export async function text() {
  const all = await readers();
  const words = keywords();
  // Several keywords to a message keep the run short, and each still comes often enough to show a square.
  const mixes = Array.from({ length: Math.ceil(words.length / 8) }, (_, n) => words.slice(n * 8, n * 8 + 8).join(''));
  const inputs = [
    ...SIGNS.flatMap((unit) => OPENINGS.map((opening) => [opening, unit] as const)),
    ...mixes.map((unit) => ['', unit] as const),
  ];
  const slow = all.flatMap(([name, read]) => {
    const prose = cost(read, ['', PROSE], MAX_MESSAGE_LENGTH, 5);
    return inputs
      .map((input) => ({ input, ms: cost(read, input, MAX_MESSAGE_LENGTH / 4) }))
      .sort((a, b) => b.ms - a.ms)
      .slice(0, 6)
      .map(({ input }) => {
        const [quarter = 0, ms = 0] = [4, 1].map((part) => cost(read, input, MAX_MESSAGE_LENGTH / part, 3));
        return { name, input, ms, prose, growth: ms < NOTICEABLE_MS ? 0 : ms / quarter };
      });
  });
  const describe = ({ name, input, ms, prose, growth }: (typeof slow)[number]): string =>
    `${name} on ${JSON.stringify(input.join(' + '))}: ${ms.toFixed(0)} ms, prose ${prose.toFixed(0)} ms, ${growth.toFixed(1)} times its quarter's`;
  const faults = slow.filter(({ growth }) => growth > MOST_GROWTH);
  const slowest = slow.toSorted((a, b) => b.ms - a.ms).slice(0, 3);
  return {
    met: faults.length === 0,
    line: [
      `${faults.length} of ${all.length} readers × ${inputs.length} messages grow over ${MOST_GROWTH} times with 4 times the length (none). Those, and the slowest:`,
      ...[...new Set([...faults, ...slowest])].map(describe),
    ].join('\n  '),
  };
}
