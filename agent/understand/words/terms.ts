import { FAMILIES, FILLER, GOODS, TRAITS } from './glossary.ts';
import { fold } from './phrases.ts';

/** The words of a product's name, or of a customer's mention of one, in a form that both languages share. */
export interface Terms {
  goods: Set<string>;
  traits: Set<string>;
  /** What the glossary lacks: English words, and pairs of Chinese characters. */
  others: Set<string>;
  /** The words as written, since the glossary makes one thing of near neighbours such as headphones and earbuds. */
  spelling: string;
}

type Meaning = { kind: 'goods' | 'traits'; key: string };

export function singular(word: string): string {
  if (word.length <= 3) return word.replace(/(?<=tv)s$/, '');
  return word
    .replace(/(?<=ss|sh|ch|x)es$/, '')
    .replace(/(?<=[rt])ies$/, 'y')
    .replace(/(?<!s)s$/, '');
}

function atomsOf(text: string): string[] {
  const atoms = fold(text)
    .replace(/'[a-z]{1,2}\b/g, '')
    .replace(/(?<![\w.])([2-5])xl\b/g, (_, times) => `${'x'.repeat(Number(times))}l`)
    .match(/\p{Script=Han}|\d+(?:\.\d+)?|\p{Script=Latin}+|[^\s-]/gu);
  return (atoms ?? []).map(singular);
}

function dictionary(withFamilies: boolean): Map<string, Meaning[]> {
  const meanings = new Map<string, Meaning[]>();
  const add = (names: readonly string[], more: readonly Meaning[]): void => {
    for (const name of names.map((each) => atomsOf(each).join(' '))) {
      meanings.set(name, [...(meanings.get(name) ?? []), ...more]);
    }
  };
  add(FILLER, []);
  for (const names of GOODS) add(names, [{ kind: 'goods', key: names.join() }]);
  for (const names of TRAITS) add(names, [{ kind: 'traits', key: names.join() }]);
  for (const { names, members } of withFamilies ? FAMILIES : []) {
    const goods = GOODS.filter(([first]) => members.includes(first ?? ''));
    add(
      names,
      goods.map((each) => ({ kind: 'goods', key: each.join() })),
    );
  }
  return meanings;
}

const DICTIONARIES = { catalogue: dictionary(false), customer: dictionary(true) };
const LONGEST_NAME = 5;
const CONTENT_CHARACTER = /^(?![的了我要退是不没和都吗])\p{Script=Han}$/u;

export function termsOf(text: string, speaker: keyof typeof DICTIONARIES): Terms {
  const atoms = atomsOf(text);
  const terms: Terms = { goods: new Set(), traits: new Set(), others: new Set(), spelling: ` ${atoms.join(' ')} ` };
  let previous = '';
  for (let at = 0; at < atoms.length; ) {
    let length = Math.min(LONGEST_NAME, atoms.length - at);
    const lookUp = (): Meaning[] | undefined => DICTIONARIES[speaker].get(atoms.slice(at, at + length).join(' '));
    while (length > 1 && lookUp() === undefined) length -= 1;
    const meanings = lookUp();
    const atom = atoms[at] ?? '';
    for (const { kind, key } of meanings ?? []) terms[kind].add(key);
    // "茶几" and "红枣" start with a name of one character, so that character also pairs with its neighbours.
    const isCharacter = length === 1 && CONTENT_CHARACTER.test(atom);
    if (isCharacter && previous !== '') terms.others.add(previous + atom);
    previous = isCharacter ? atom : '';
    if (meanings === undefined && /^\d|^x+[sl]$/.test(atom)) terms.traits.add(atom);
    else if (meanings === undefined && /^\p{Script=Latin}{2,}$/u.test(atom)) terms.others.add(atom);
    at += length;
  }
  return terms;
}

export function shared(left: ReadonlySet<string>, right: ReadonlySet<string>): string[] {
  return [...left].filter((term) => right.has(term));
}
