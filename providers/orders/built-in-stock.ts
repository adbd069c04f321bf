import { type ReplacementAnswer, type ReplacementRequest, type SkuCount, without } from '../../domain/replacement.ts';
import type { Database } from '../../store/database.ts';
import { lockStock, moveStock } from '../../store/products.ts';
import { lockReplacement, type Replacement, saveReplacement } from '../../store/replacements.ts';

interface Move extends Partial<Pick<Replacement, 'state' | 'lines'>> {
  answer: ReplacementAnswer;
  taken?: SkuCount[];
  returned?: SkuCount[];
}

function moveFor(held: Replacement, { action, lines }: ReplacementRequest, stock: SkuCount[]): Move {
  if (action === 'reserve') {
    const possible = !held.answers.cancel && without(stock, lines);
    return possible ? { answer: 'done', state: 'reserved', lines, taken: lines } : { answer: 'out_of_stock' };
  }
  if (action === 'cancel' && !held.state) return { answer: 'done' };
  if (held.state !== 'reserved') return { answer: 'ask_staff' };
  if (action === 'cancel') return { answer: 'done', state: 'cancelled', returned: held.lines };
  const returned = without(held.lines, lines);
  return returned ? { answer: 'done', state: 'released', lines, returned } : { answer: 'ask_staff' };
}

/** One action on a replacement, in the built-in store's own books. `reserved`: the key holds units, or once did. */
export function bookReplacement(
  db: Database,
  request: ReplacementRequest,
): Promise<{ answer: ReplacementAnswer; reserved: boolean }> {
  const { key, orderId, action } = request;
  return db.transaction().execute(async (tx) => {
    const held = await lockReplacement(tx, key, orderId);
    const earlier = held.answers[action];
    if (earlier) return { answer: earlier, reserved: held.state !== undefined };

    const stock = await lockStock(tx, [...held.lines, ...request.lines]);
    const { answer, taken = [], returned = [], state = held.state, lines = held.lines } = moveFor(held, request, stock);
    await moveStock(tx, taken, -1);
    await moveStock(tx, returned, 1);
    await saveReplacement(tx, key, { state, lines, answers: { ...held.answers, [action]: answer } });
    return { answer, reserved: state !== undefined };
  });
}
