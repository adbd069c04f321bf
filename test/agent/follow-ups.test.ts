import { describe, expect, it } from 'vitest';
import { stepsByModel, stepsByRules } from '../../agent/understand/customer.ts';
import { leavesUnread } from '../../agent/understand/words/unread.ts';
import { brief, orderOf, refundOf, situationOf } from './situations.ts';

const zh = orderOf('SO1001', 'delivered', '陶瓷马克杯 ×4', '竹制托盘', '餐垫');
const en = orderOf('SO2001', 'delivered', 'Ceramic Mug ×4', 'Serving Tray', 'Placemat');
const orderFor = (text) => (/\p{Script=Han}/u.test(text) ? zh : en);
const counts = (chosen) => Object.entries(chosen).map(([lineId, quantity]) => ({ lineId, quantity }));
const quoted = (order, chosen) => situationOf([order], [refundOf(order, 'awaiting_confirmation', counts(chosen))]);

/** The goods that the words come to: `L1×2 L2`, `?` for a question, or else the step's name. */
function goods(text, situation) {
  const [{ name, args }] = stepsByRules(text, situation);
  if (args.amongLines) return '?';
  return args.items ? brief([{ args: { items: args.items } }]) : name;
}

it.each([
  [['杯子拍了4个 只到了3个'], 'L1×1'],
  [['杯子碎了两个 剩下两个好的', '碎的那两个给我退了'], 'L1×2'],
  [['杯子碎了一个', '那四个退了吧'], '?'],
  [['杯子碎了一个', '碎的不退，剩下的退'], '?'],
  [['杯子碎了一个', '碎的那个和托盘退了'], '?'],
  [['杯子四个都没拆 想退几个'], '?'],
  [['四个杯子都退 别家一个只要9'], 'L1×4'],
  [['杯子那单整单退了'], 'L1 L2 L3'],
  [['ordered 4 mugs and only 3 were in the parcel'], 'L1×1'],
  [["I'm keeping the tray", 'the rest can go back'], 'L1 L3'],
])('reads %j as %s', (messages, expected) => {
  const order = orderFor(messages[0]);
  const focus = { orderId: order.id, problem: messages.slice(0, -1).join('\n') || undefined };
  expect(goods(messages.at(-1), situationOf([order], [], focus))).toBe(expected);
});

it.each(['碎的两只给我退了就成', '碎的2只给我退了就成'])('takes %s for a request', (text) =>
  expect(stepsByRules(text, situationOf([zh]))[0].name).toBe('request_refund'),
);

describe('after a quote for two mugs and the tray', () => {
  it.each([
    ['餐垫别动啊', 'L1×2 L2×1'],
    ['托盘莫取消哈', 'L1×2'],
    ['别的照常发', 'L1×2 L2×1'],
    ['托盘还是退', 'L1×2 L2×1'],
    ['托盘不退了 改成退餐垫', 'L1×2 L3'],
    ['还有一个杯子也是裂的', '?'],
    ['杯子改成3个', 'L2×1 L1×3'],
    ['那件不退了', 'offer_withdrawal'],
    ['the placemat is great btw', 'L1×2 L2×1'],
    ['yes but leave the tray off', 'L1×2'],
    ['the placemat lives with my mum now', '?'],
    ["not the tray, I've decided to keep that", 'L1×2'],
  ])('%s comes to %s', (text, expected) =>
    expect(goods(text, quoted(orderFor(text), { L1: 2, L2: 1 }))).toBe(expected),
  );
});

it.each(['确认 两个都退', '都退吧', '确认，全部', 'yes both', 'confirm all'])(
  '%s is no yes to a quote for one thing of several, whoever reads it',
  (text) => {
    const situation = quoted(orderFor(text), { L2: 1 });
    const byModel = stepsByModel([{ name: 'confirm', args: {}, words: text }], text, situation);
    expect(brief([...stepsByRules(text, situation), ...byModel])).not.toContain('confirm_refund');
  },
);

it('takes back a fault when the goods turn out to be fine', () => {
  const situation = quoted(en, { L2: 1 });
  situation.refunds[0].state.request.reason = 'defective';
  const reasons = ['my mistake, the tray is fine', 'the placemat is fine'].map(
    (text) => stepsByRules(text, situation)[0].args.reason,
  );
  expect(reasons).toEqual(['changed_mind', undefined]);
});

it.each([
  ['sorry, got those numbers the wrong way round', 'aside', true],
  ['单号粘错了', 'aside', true],
  ['杯子还是算了 娃儿要用', 'repetition', true],
  ['我上回在别家退了三个', 'change', true],
  ['又翻出来3个裂的', 'change', true],
  ['数错了 是退2个', 'change', false],
  ['sorry make that two, found a spot for one', 'change', false],
  ['杯子要寄回去吗', 'aside', false],
  ['餐垫挺好的', 'repetition', false],
  ['thanks, that was quick', 'aside', false],
])('%s, taken as %s, leaves something unread: %s', (text, taken, expected) => {
  const open = { lines: orderFor(text).lines, chosen: counts({ L1: 2 }), hasMeasure: false, taken };
  expect(leavesUnread(text, open)).toBe(expected);
});
