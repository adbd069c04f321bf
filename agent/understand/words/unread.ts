import { type OrderLine, unitCount } from '../../../domain/order.ts';
import { type Count, GOES_BACK, unitsIn, withoutPlainRequest } from './accounted.ts';
import { readCondition } from './condition.ts';
import { IS_QUESTION } from './cues.ts';
import { keptIn, tellsOfMore } from './follow-up.ts';
import { countsIn, mentionsIn } from './mentions.ts';
import { anyOf, clausesOf, fold, words } from './phrases.ts';
import { isAllAbout, productsNamedIn, productsOf } from './products.ts';
import { readReason } from './reason.ts';
import { termsOf } from './terms.ts';

// People correct themselves in more ways than rules can read. So a clause that could change a case counts as read only
// if every word of it is listed here, or is the name of the goods.

const CORRECTS = anyOf(
  /(?<![不没发寄])错|没[发寄]错|不对|反了|当我没说|不不|不是(?![吧质很太])/,
  words(/(?<!nothing )wrong(?! (?:size|item|colou?r))|mistake|muddled|mixed (?:\w+ )?up|meant/),
);
const POINTS_AWAY = anyOf(
  /另|其[他它余]|别的|剩|[前后上下]面|[头后前]一|中间|刚[才那]|[一同]样|跟着/,
  words(/others?|another|rest|same|first|last|former|latter|more|fewer/),
);
/** With nothing changed, these show that something was meant to be. */
const WANTS_A_CHANGE = anyOf(/算了|也退|[那这]单是/, words(/as well|size (?:up|down)/));
const PLAIN = new RegExp(
  anyOf(
    /[说写打记弄搞看数]错|[一总]共|还是|块儿|不对|不好意思|抱歉|等[等下]|应该|其实|是的?|改[成为]?|换[成个]?|补[发寄]?|一[起块]|加上|还有|只|留[着下]?|不[用要想]?|别|照常发?|正常发|好的?|没[事问题]+|其[他它余]|别的|剩下|[\d一两二三四五六七八九十俩]+[件个双只台条副本瓶盒包袋套份把支张箱码]?|[哦噢嗯对行啦哈呗嘛再码]|.色/,
    words(
      /oh|hmm+|ugh|oops|go for|sorry|wait|hang on|actually|meant?|make|it'?s|its|is|are|was|also|too|as well|add|only|instead|but|keep(?:ing)?|stay(?:s|ing)?|fine|good|great|the (?:rest|others?)|swap|exchange|size|x*[sl]|m|small|medium|large/,
      /one|two|three|four|five|six|seven|eight|nine|ten|both|them|then|thanks|yeah/,
    ),
  ).source,
  'g',
);

export interface OpenCase {
  lines: readonly OrderLine[];
  chosen: readonly Count[];
  /** It has a size, a colour or a share, which a number may change. */
  hasMeasure: boolean;
  /** What the message was taken for. */
  taken: 'change' | 'repetition' | 'aside';
}

/** Whether a later message may say something about the case that the rules have not taken in. */
export function leavesUnread(text: string, { lines, chosen, hasMeasure, taken }: OpenCase): boolean {
  const products = productsOf(lines);
  const units = unitCount(lines);
  const isPlain = (clause: string): boolean => {
    const left = withoutPlainRequest(clause.replace(PLAIN, ' ')).trim();
    return left === '' || (isAllAbout(left, products) && !clause.includes('算了'));
  };
  const moves = (clause: string): boolean => {
    const numbers = [...countsIn(clause), ...mentionsIn(clause).flatMap(({ quantity }) => quantity ?? [])];
    const counts = numbers.filter(
      (count) =>
        hasMeasure || (units > 1 && count <= units && (taken === 'change' || count !== unitsIn(lines, chosen))),
    );
    const hasTrait = [...termsOf(clause, 'customer').traits].some(
      (trait) => hasMeasure || (units > 1 && /\D/.test(trait)),
    );
    const isSized = hasTrait || (hasMeasure && /[码色%]/.test(clause));
    return (
      counts.length > 0 ||
      isSized ||
      CORRECTS.test(clause) ||
      POINTS_AWAY.test(clause) ||
      (taken !== 'change' && WANTS_A_CHANGE.test(clause))
    );
  };
  const namesGoods = (clause: string): boolean => {
    const describes = readReason([clause]) !== undefined || readCondition([clause], false) !== undefined;
    const names = productsNamedIn(clause, products).length > 0 || termsOf(clause, 'customer').goods.size > 0;
    return units > 1 && names && !describes;
  };
  const isOfWhatStays = (clause: string): boolean =>
    !(hasMeasure && countsIn(clause).length > 0) &&
    mentionsIn(clause).every(
      ({ wish }) =>
        wish !== 'return' && productsNamedIn(clause, products).every((named) => unitsIn(named.lines, chosen) === 0),
    );
  const bearing = clausesOf(fold(text).replaceAll('?', '吗?')).filter((clause) => moves(clause) || namesGoods(clause));
  const asksForChosen = (clause: string): boolean =>
    GOES_BACK.test(clause) &&
    !moves(clause) &&
    mentionsIn(clause).every(({ wish }) => wish === 'return') &&
    productsNamedIn(clause, products).some((named) => unitsIn(named.lines, chosen) > 0);
  const isRead = (clause: string): boolean => isPlain(clause) || isOfWhatStays(clause) || asksForChosen(clause);
  const keepsChosen = !hasMeasure && keptIn(text, lines).some((id) => chosen.some(({ lineId }) => lineId === id));
  if (keepsChosen || tellsOfMore(text)) return true;
  // The case stays on its order unless another is named outright.
  if (taken === 'change' && bearing.some((clause) => /另一|\bthe other\b/.test(clause) && readReason([clause])))
    return true;
  if (taken === 'change')
    return bearing.length > 0 && !bearing.some((clause) => isRead(clause) || readReason([clause]) !== undefined);
  if (taken === 'repetition') return !bearing.every(isRead);
  return !bearing.every((clause) => IS_QUESTION.test(clause) || isOfWhatStays(clause));
}
