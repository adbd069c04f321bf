import type { OrderLine } from '../../../domain/order.ts';
import { fold } from './phrases.ts';
import { shared, singular, type Terms, termsOf } from './terms.ts';

/** Lines with the same name and options, which a customer cannot tell apart. */
export interface Product {
  lines: OrderLine[];
  name: Terms;
  /** The name with the options. */
  full: Terms;
  /** What kind of thing it is: the last word or character of its name. */
  head?: string;
}

const READ = new WeakMap<readonly OrderLine[], Product[]>();

function headOf(name: string): string | undefined {
  const [title = ''] = fold(name).split(/[,(]| - /);
  const chinese = /\p{Script=Han}{2,}/u.exec(title)?.[0].replace(/子$/, '').at(-1);
  return (
    chinese ??
    title
      .match(/\b[a-z]{3,}\b/g)
      ?.map(singular)
      .at(-1)
  );
}

export function productsOf(lines: readonly OrderLine[]): Product[] {
  const known = READ.get(lines);
  if (known) return known;
  const products = new Map<string, Product>();
  for (const line of lines) {
    const options = typeof line.options === 'object' ? Object.entries(line.options).sort() : [['', line.options ?? '']];
    const key = fold(`${line.name} ${options.join()}`);
    const description = [line.name, ...options.map(([, value]) => value)].join(' / ');
    const product = products.get(key) ?? {
      lines: [],
      name: termsOf(line.name, 'catalogue'),
      full: termsOf(description, 'catalogue'),
      head: headOf(line.name),
    };
    product.lines.push(line);
    products.set(key, product);
  }
  const all = [...products.values()];
  READ.set(lines, all);
  return all;
}

function overlap(said: Terms, known: Terms): string[] {
  return [
    ...shared(said.goods, known.goods),
    ...shared(said.traits, known.traits),
    ...shared(said.others, known.others),
  ];
}

/** A shared brand is not enough when the goods differ: 小米耳机 is not 小米手机. */
export function isNamedBy(said: Terms, { name }: Product): boolean {
  if (said.goods.size > 0 && name.goods.size > 0) return shared(said.goods, name.goods).length > 0;
  return shared(said.others, name.others).length > 0;
}

/** A character that stands where a noun does: 席子, 那个包, 退了秤吧, 米没问题. */
const NOUN =
  /(\p{Script=Han})[子头]|(?<=^|[\s,。那这退把的和][个只支把双条台件张盏瓶袋]?)(\p{Script=Han})(?=$|[\s,。我也都就不没退留有是要还给坏碎破太和吧呢了])/gu;

/** People shorten a name to its kind: 凉席 to 席子, "Racket Bag" to "the bag". */
export function byHead(text: string, products: readonly Product[]): Product[] {
  const folded = fold(text);
  const nouns = [...folded.matchAll(NOUN)].map(([, suffixed, alone]) => suffixed ?? alone);
  const said = new Set([...nouns, ...(folded.match(/[a-z]{3,}/g) ?? []).map(singular)]);
  const named = products.filter(
    ({ head }) => said.has(head) && (head !== 'can' || /\b(?:the|my) cans?\b/.test(folded)),
  );
  // "Bud" for earbuds, "shelf" for a bookshelf.
  const isEnd = (head = ''): boolean =>
    [...said].some(
      (word) =>
        word &&
        !/^(?:the|and|ice|ing|all|one|not|out|her|ask|let|get|ten|end|are|our|use)$/.test(word) &&
        head.length > word.length + 2 &&
        head.endsWith(word),
    );
  return named.length > 0 ? named : products.filter(({ head }) => isEnd(head));
}

export function productsNamedIn(text: string, products: readonly Product[]): Product[] {
  const said = termsOf(text, 'customer');
  const named = products.filter((product) => isNamedBy(said, product));
  return named.length > 0 ? bestFits(said, named).flat() : byHead(text, products);
}

/** The words name some of these products, and say nothing else. */
export function isAllAbout(text: string, products: readonly Product[]): boolean {
  const named = productsNamedIn(text, products);
  const spelling = named.map(({ full }) => full.spelling).join('');
  const isSpelt = (atom: string): boolean => atom === '子' || spelling.includes(` ${atom} `);
  const said = termsOf(text, 'customer');
  return named.length > 0 && (said.others.size === 0 || said.spelling.trim().split(' ').every(isSpelt));
}

/** A product named to the letter beats others of its kind, unless the customer says something that only they have. */
function withoutNeighbours(said: Terms, candidates: readonly Product[]): Product[] {
  const literal = candidates.filter(({ name }) => said.spelling.includes(name.spelling));
  const explained = new Set(literal.flatMap(({ full }) => overlap(said, full)));
  const addsDetail = ({ full }: Product): boolean =>
    [...shared(said.traits, full.traits), ...shared(said.others, full.others)].some((term) => !explained.has(term));
  const plainGoods = termsOf(said.spelling, 'catalogue').goods;
  const isOtherKind = ({ name }: Product): boolean =>
    shared(plainGoods, name.goods).some((term) => !explained.has(term));
  return candidates.filter(
    (product) => literal.length === 0 || literal.includes(product) || addsDetail(product) || isOtherKind(product),
  );
}

/** The candidates that no other explains better, grouped by the words that they explain. */
export function bestFits(said: Terms, candidates: readonly Product[]): Product[][] {
  const groups = new Map<string, { terms: string[]; products: Product[] }>();
  for (const product of withoutNeighbours(said, candidates)) {
    const terms = overlap(said, product.full);
    const group = groups.get(terms.join('|')) ?? { terms, products: [] };
    if (terms.length > 0) groups.set(terms.join('|'), group);
    group.products.push(product);
  }
  const all = [...groups.values()];
  const best = all.filter(
    ({ terms }) =>
      !all.some((other) => other.terms.length > terms.length && terms.every((term) => other.terms.includes(term))),
  );
  // Two fits that rest on one word are rivals for it, not two requests.
  const used = best.flatMap(({ terms }) => terms);
  if (new Set(used).size < used.length) return [best.flatMap(({ products }) => products)];
  return best.map(({ products: fitting }) => {
    // 相机 is the camera, not the 相机包.
    const headed = fitting.filter(({ head }) => said.spelling.includes(` ${head} `));
    const products = headed.length > 0 ? headed : fitting;
    const inFull = products.filter(({ name }) => overlap(said, name).length === overlap(name, name).length);
    // "手机" means the phone rather than the 手机支架, but "耳机" does not choose between wired and wireless.
    const others = products.filter((product) => !inFull.includes(product));
    return inFull.length > 0 && others.every(({ name }) => name.others.size > 0) ? inFull : products;
  });
}
