import { type OrderLine, unitCount } from '../../../domain/order.ts';
import { bareNumbers, type Mention, mentionsIn } from './mentions.ts';
import { bestFits, byHead, isNamedBy, type Product, productsOf } from './products.ts';
import { type Terms, termsOf } from './terms.ts';

type ChosenLine = { lineId: string; quantity?: number };

export type ItemMatch =
  | { match: 'lines'; lines: ChosenLine[] }
  | { match: 'all' }
  | { match: 'unnamed' }
  | { match: 'ambiguous'; lineIds: string[] }
  | { match: 'unknown' };

/** A mention with the products that it could mean. */
type Choice = Mention & { products: Product[] };

function namesGoods({ object = '' }: Mention, said: Terms): boolean {
  return said.goods.size > 0 || (said.traits.size === 0 && termsOf(object, 'customer').others.size > 0);
}

/** Undefined when a product is asked for that the order lacks. */
function choicesFor(
  mentions: readonly Mention[],
  lines: readonly OrderLine[],
  products: Product[],
): Choice[] | undefined {
  const read = mentions.map((mention) => {
    const said = termsOf(mention.text, 'customer');
    const named = products.filter((product) => isNamedBy(said, product));
    const loosely = named.length > 0 ? [] : byHead(mention.text, products);
    return { mention, said, loosely, named: [...named, ...loosely] };
  });
  const inPlay = [...new Set(read.flatMap(({ named }) => named))];
  const kept = read.flatMap(({ mention, named }) => (mention.wish === 'keep' && !mention.quantity ? named : []));
  const choices: Choice[] = [];
  for (const { mention, said, named, loosely } of read) {
    if (loosely.length > 0) choices.push({ ...mention, products: loosely });
    else if (mention.position !== undefined && named.length === 0) {
      const line = mention.position === 0 ? undefined : lines.at(mention.position > 0 ? mention.position - 1 : -1);
      if (!line) return undefined;
      choices.push({ ...mention, products: productsOf([line]) });
    } else if (named.length === 0 && namesGoods(mention, said)) {
      const isListed = read.some((other) => other.mention.clause === mention.clause && other.named.length > 0);
      if (inPlay.length === 0 || (isListed && mention.wish === 'return')) return undefined;
    } else {
      // With no name of its own ("黑色的", "退两件"), a mention is about what the others name.
      const open = inPlay.filter((product) => !kept.includes(product));
      const pool = [named, open, products].find((candidates) => candidates.length > 0) ?? [];
      const fits = bestFits(said, pool);
      const countsOnly = mention.quantity !== undefined && !mention.every;
      if (fits.length === 0 && countsOnly) fits.push(pool);
      for (const fit of fits) {
        // "The racket" is the Tennis Racket rather than the Racket Bag.
        const headed = byHead(mention.text, fit);
        choices.push({ ...mention, products: headed.length > 0 ? headed : fit });
      }
    }
  }
  return choices;
}

/** Spreads a quantity over interchangeable lines. Any excess stays on the last, for the quote to refuse. */
function spread({ lines }: Product, quantity: number | undefined): ChosenLine[] {
  if (quantity === undefined) return lines.map((line) => ({ lineId: line.id }));
  let left = quantity;
  return lines.flatMap((line, index) => {
    const taken = index === lines.length - 1 ? left : Math.min(left, line.quantity);
    left -= taken;
    return taken > 0 ? [{ lineId: line.id, quantity: taken }] : [];
  });
}

function unitsOf(products: readonly Product[]): number {
  return unitCount(products.flatMap(({ lines }) => lines));
}

function idsOf(products: readonly Product[]): string[] {
  return products.flatMap(({ lines }) => lines.map((line) => line.id));
}

function settle(choices: readonly Choice[], products: Product[], wantsAll: boolean): ItemMatch {
  const kept = choices.filter(({ wish }) => wish === 'keep');
  const keptWhole = new Set(
    kept.flatMap((choice) =>
      choice.quantity === undefined && choice.products.length === 1 ? idsOf(choice.products) : [],
    ),
  );
  const asked = choices.filter(({ wish }) => wish === 'return');
  const wanted = (asked.length > 0 || kept.length > 0 ? asked : choices)
    .map((choice) => ({
      ...choice,
      products: choice.products.filter((product) => !idsOf([product]).every((id) => keptWhole.has(id))),
    }))
    .filter((choice) => choice.products.length > 0);
  const isClear = (choice: Choice): boolean =>
    choice.products.length === 1 || choice.every || choice.quantity === unitsOf(choice.products);
  const deciding = wanted.length > 0 ? wanted : kept;
  const clear = deciding.filter(isClear);
  const open = deciding.find(
    (choice) =>
      !isClear(choice) && !clear.some((other) => other.products.every((product) => choice.products.includes(product))),
  );
  if (open) return { match: 'ambiguous', lineIds: idsOf(open.products) };
  if (deciding.length === 0) return { match: wantsAll ? 'all' : 'unnamed' };

  const quantities = new Map<Product, number | undefined>();
  for (const choice of clear) {
    for (const product of choice.products) {
      quantities.set(product, (choice.products.length === 1 ? choice.quantity : undefined) ?? quantities.get(product));
    }
  }
  const leftOf = (product: Product): ChosenLine[] => {
    if (!quantities.has(product)) return spread(product, undefined).filter(({ lineId }) => !keptWhole.has(lineId));
    const keeps = quantities.get(product);
    return keeps === undefined ? [] : spread(product, Math.max(0, unitsOf([product]) - keeps));
  };
  // "I ordered four mugs and only three came" is about the rest of them.
  const beyondKept = (product: Product): number | undefined => {
    const keeps = kept.find((choice) => choice.products.length === 1 && choice.products[0] === product)?.quantity;
    return keeps && keeps < unitsOf([product]) ? unitsOf([product]) - keeps : undefined;
  };
  const chosen =
    wanted.length > 0
      ? [...quantities].flatMap(([product, quantity]) => spread(product, quantity ?? beyondKept(product)))
      : products.flatMap(leftOf);
  const lines = [...new Map(chosen.map((line) => [line.lineId, line])).values()];
  return lines.length > 0 ? { match: 'lines', lines } : { match: 'ambiguous', lineIds: idsOf(products) };
}

/** Which of an order's lines a message asks to refund. */
export function matchItems(text: string, lines: readonly OrderLine[]): ItemMatch {
  const products = productsOf(lines);
  const numbers = [...new Set(bareNumbers(text))];
  const listed = numbers.map((number) => lines[number - 1]);
  if (listed.length > 0 && listed.every((line) => line !== undefined)) {
    return { match: 'lines', lines: listed.map((line) => ({ lineId: line.id })) };
  }
  // A bare number that is not on the list may be a size, but is too unclear to be a quantity.
  const mentions = mentionsIn(text).map((mention) =>
    numbers.length > 0 ? { ...mention, quantity: undefined } : mention,
  );
  const choices = choicesFor(mentions, lines, products);
  if (!choices) return { match: 'unknown' };
  // Something is excepted and cannot be told, so "all the rest" cannot be either.
  const excepts = mentions.some(
    ({ text, wish }) => wish === 'keep' && /除了|除外|except|apart from|other than/.test(text),
  );
  if (excepts && products.length > 1 && !choices.some(({ wish }) => wish === 'keep'))
    return { match: 'ambiguous', lineIds: idsOf(products) };
  return settle(
    choices,
    products,
    mentions.some(({ every, wish }) => every && wish === 'return'),
  );
}
