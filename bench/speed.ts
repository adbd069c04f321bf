// npm run bench -- [throughput] [chat] [search] [memory] [text] [simulation]: each figure beside its baseline in the same run.
import { availableParallelism, loadavg } from 'node:os';
import { chat } from './speed/chat.ts';
import { memory, throughput } from './speed/refunds.ts';
import { search } from './speed/search.ts';
import { simulation } from './speed/simulation.ts';
import { text } from './speed/text.ts';

const BENCHMARKS = { throughput, chat, search, memory, text, simulation };

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(BENCHMARKS);
const unknown = names.find((name) => !Object.hasOwn(BENCHMARKS, name));
if (unknown) {
  console.error(`There is no benchmark "${unknown}"; there are ${Object.keys(BENCHMARKS).join(', ')}`);
  process.exit(2);
}

console.log(`Node ${process.version}, ${availableParallelism()} cores, load ${loadavg()[0]?.toFixed(1)} at the start`);
let missed = false;
for (const name of names) {
  const { met, line } = await BENCHMARKS[name as keyof typeof BENCHMARKS]();
  console.log(`${met ? '✓' : '✗'} ${name}: ${line}`);
  missed ||= !met;
}
process.exit(missed ? 1 : 0);
