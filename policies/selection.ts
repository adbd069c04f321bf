import type { Claim } from '../domain/claim.ts';
import type { Order, OrderLine } from '../domain/order.ts';
import type { Exclusion, ReviewCode } from '../domain/quote.ts';
import { type PricedOrder, priceOrder } from './amounts.ts';
import type { Asking } from './asking.ts';
import { freeSlices, type Slice } from './left.ts';
import type { Remedy } from './remedies/remedy.ts';
import { asHeld, heldSku } from './stand-ins.ts';
import { countIn, countOf, earliest } from './units.ts';

export interface Selection {
  accepted: OrderLine[];
  slices: Slice[];
  excluded: Exclusion[];
  review: ReviewCode[];
}

/** The lines that have units free for a request, each with that many. */
export function freeLines(order: Order, others: readonly Claim[]): OrderLine[] {
  const free = freeSlices(priceOrder(order), others);
  return order.lines.map((line) => ({ ...line, quantity: countIn(free, line.id) })).filter(({ quantity }) => quantity);
}

/** Which units a request gets, and why not the others. A replacement is judged by its own delivery. */
export function select(input: Asking, priced: PricedOrder, remedy: Remedy): Selection {
  const { order, request, disputed } = input;
  const selection: Selection = { accepted: [], slices: [], excluded: [], review: [] };
  const allFree = freeSlices(priced, input.others);
  for (const line of order.lines) {
    const asked = request.lines?.find(({ lineId }) => lineId === line.id);
    const free = allFree.filter(
      (slice) => slice.lineId === line.id && (!asked?.heldSku || asked.heldSku === heldSku(line, slice)),
    );
    const left = countOf(free);
    const wanted = request.lines ? (asked?.quantity ?? 0) : left;
    if (wanted === 0) continue;
    if (left === 0 || (left < wanted && !disputed)) {
      selection.excluded.push({ lineId: line.id, reason: 'nothing_left', left });
      continue;
    }

    const judged = free.map((slice) => {
      const held = asHeld(input, line, slice);
      const { refusal, review, ...rest } = remedy.judge({ ...input, order: held.order }, held.line, {
        slice,
        line,
        priced,
      });
      const waived = disputed && refusal !== undefined && !remedy.firmRefusals?.includes(refusal);
      return { slice, review, rest, refusal: waived ? undefined : refusal };
    });
    const passed = judged.filter(({ refusal }) => !refusal);
    const taken = earliest(
      passed.map(({ slice, review }) => ({ ...slice, review })),
      wanted,
    );
    const refused = countOf(taken) < wanted ? judged.find(({ refusal }) => refusal) : undefined;
    if (refused?.refusal) selection.excluded.push({ lineId: line.id, reason: refused.refusal, ...refused.rest });
    if (taken.length === 0 || (refused && asked)) continue;
    const short = remedy.shortage?.(input, [...selection.slices, ...taken], line);
    if (short) {
      selection.excluded.push({ lineId: line.id, ...short });
      continue;
    }
    selection.accepted.push(line);
    selection.slices.push(...taken.toSorted((a, b) => a.from - b.from));
    selection.review.push(...taken.flatMap(({ review }) => review));
  }
  return selection;
}
