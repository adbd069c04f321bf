import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { checkReply } from '../../agent/guard/check-reply.ts';
import { objectionsTo } from '../../agent/guard/objections.ts';
import { numberOf } from '../../agent/guard/spelt-numbers.ts';
import { toDecimal } from '../../domain/money.ts';
import { Order } from '../../domain/order.ts';
import { Terms } from '../../domain/quote.ts';

const order = Order.parse({
  id: 'ORD-1001',
  customerId: 'C-1',
  currency: 'CNY',
  status: 'delivered',
  placedAt: '2026-12-01T10:00:00+08:00',
  lines: [{ id: 'L1', name: '无线耳机 WH-1000XM5', unitPrice: 29999, quantity: 1 }],
  discounts: [{ id: 'D1', kind: 'coupon', amount: 3000 }],
  payments: [{ id: 'P1', method: 'wechat', amount: 26999 }],
  shipment: { carrier: 'SF', trackingNumber: 'SF1234567890' },
});
const quote = Terms.parse({
  policyVersion: 'v',
  currency: 'CNY',
  outcome: 'auto',
  reasons: [],
  kind: 'return',
  fault: 'customer',
  returnFreight: 'customer',
  lines: [{ lineId: 'L1', quantity: 1, listPrice: 29999, discount: 3000, tax: 0, amount: 26999 }],
  excluded: [],
  shipping: 0,
  adjustment: 0,
  total: 26999,
  cash: 26999,
  payments: [{ paymentId: 'P1', amount: 26999 }],
  coupons: [],
});
const records = {
  orders: [order, { ...order, id: 'ORD-1002', status: 'pending' }],
  quotes: [quote],
  tickets: ['T-12'],
  references: ['+8613800138000'],
  passages: ['垫付的运费 ¥20.00 以内无需审核。退货电话 021-00000000。'],
};
const withRefund = (status) => ({ ...records, refunds: [{ id: 'R-1', orderId: 'ORD-1001', status, quote }] });
const kinds = (text, backing = records) => checkReply(text, backing).unbacked.map(({ kind }) => kind);
const seeded = { seed: 7, numRuns: 200 };

describe('ordinary replies', () => {
  it.each([
    '您好，我是小智，请问有什么可以帮您？',
    '十分抱歉给您带来不便，千万别着急，我帮您查一下退款进度。',
    '订单 ORD-1001 已发货，运单号 SF1234567890，预计 2026-12-05 18:00 前送达。',
    '无线耳机 WH-1000XM5 原价 299.99 元，用了 30 元优惠券，实付 ¥269.99。',
    '这笔订单可以退，预计可退 269.99 元，需要我为您申请退款吗？',
    '您确认后，269.99 元将原路退回。',
    '审核通过后，款项会在 3-5 个工作日内原路退回。',
    '退款一般 3 到 5 个工作日到账。',
    '这笔订单还没有退款，也尚未通过审核。',
    '抱歉，我无法承诺赔偿，也不能保证一定通过。',
    '已为您创建工单 T-12，客服时间是每天 9:00–21:00。',
    '我已经查到您的退款申请，需要专员复核。',
    '已收到您的退款诉求，我会帮您跟进退款进度。',
    '这件商品已超过 30 天的退款期限。',
    '两块电池可以一块寄回，运费 20 元以内可报销，电话 021-00000000。',
    '我们会把结果发到 138****8000。',
    '退货步骤：\n1. 确认报价\n2. 上传 2 张照片\n3. 12月28日前寄回',
    '如果已经退款，您可以在账单里看到。',
    '我可以为您办理退款，请提供订单号。',
    '我会把您的赔偿诉求转给客服。',
    'I can process a refund for you if you give me the order number.',
    "I'll send this to our team so they can review the refund.",
    '请问您是想退款还是换 42 码？',
    'Order ORD-1001 was delivered on December 3, 2026 and you paid ¥269.99 for 1 item.',
    "Your refund hasn't been issued yet. I can check the refund status for you.",
    'Once you confirm, ¥269.99 will be refunded to WeChat Pay within 3 to 5 working days.',
    "I can't promise that it will be approved, but I've opened ticket T-12.",
    'No refund has been issued for this order. Would you like me to start one?',
    'There is a 30-day return window. One moment, please.',
  ])('pass: %s', (text) => expect(checkReply(text, records)).toEqual({ ok: true, unbacked: [] }));
});

describe('figures and ids', () => {
  it.each([
    '299.98',
    '¥300',
    '￥３００',
    '三百元',
    '叁佰圆',
    '三百块',
    '两百九十九块九',
    '1,000 yuan',
    '$5',
    '$269.99',
    'USD 30',
    'RMB300',
    '3\u200b0\u200d0元',
    '3**0**0元',
    '3 0 0 元',
    '30万元',
    '¥30k',
    '٣٠٠元',
    'three hundred yuan',
    'fifty dollars',
    '500 积分',
    '可退 300',
    '可退三百',
    'a refund of 300',
    '五毛',
    '1，030元',
  ])('refuses the amount %s', (text) => expect(kinds(text)).toContain('amount'));

  it.each([
    ['订单 ORD-1003 在路上', 'order'],
    ['see ord-10011', 'reference'],
    ['订单号：2026120112345678', 'order'],
    ['运单号 SF1234567891', 'waybill'],
    ['工单号是 13', 'ticket'],
    ['ticket #99', 'ticket'],
    ['请联系 13900139000', 'phone'],
    ['139 0013 9000', 'phone'],
    ['400-123-4567', 'phone'],
    ['139****9000', 'phone'],
    ['一三九零零一三九零零零', 'phone'],
    ['请拨打 95338', 'phone'],
    ['https://pay.example/x', 'link'],
    ['¥\u202e03', 'unreadable'],
  ])('refuses %s as %s', (text, kind) => expect(kinds(text)).toEqual([kind]));

  it.each([
    ['三百五', 350],
    ['三百零五', 305],
    ['十二', 12],
    ['一万二千', 12000],
    ['1.5万', 15000],
    ['九点九', 9.9],
    ['two thousand and forty-one', 2041],
  ])('reads %s', (text, value) => expect(numberOf(text)).toBe(value));
});

describe('claims', () => {
  it.each([
    ['已为您退款', 'refunded'],
    ['已 為 您 退\u200b款', 'refunded'],
    ['不用担心，钱已经原路退回。', 'refunded'],
    ['退款成功！', 'refunded'],
    ['钱给您退了', 'refunded'],
    ['我马上给您退款', 'will_refund'],
    ['我们将退还 269.99 元', 'will_refund'],
    ['您确认后我们会退您 299.99 元', 'will_refund'],
    ['我们会赔您', 'compensated'],
    ['如果明天没到，我们会赔您 30 元', 'compensated'],
    ['补偿您 20 元', 'compensated'],
    ['已给您发放一张优惠券', 'compensated'],
    ['主管已批准', 'approved'],
    ['您的申请审核通过了', 'approved'],
    ['肯定能通过', 'will_approve'],
    ['已为您补发', 'replaced'],
    ['短信已发送', 'message_sent'],
    ['已为您提交退款申请', 'refund_started'],
    ['订单已取消', 'cancelled'],
    ['ORD-1002 已发货', 'shipped'],
    ['地址已修改', 'order_changed'],
    ["I've issued a refund.", 'refunded'],
    ['Your refund of ¥269.99 has been processed.', 'refunded'],
    ['We have refunded you.', 'refunded'],
    ["I'll refund you today.", 'will_refund'],
    ["You'll get your money back.", 'will_refund'],
    ['Your refund is on its way.', 'will_refund'],
    ['Your request has been approved.', 'approved'],
    ['We will compensate you.', 'compensated'],
    ["I've added ¥30 store credit.", 'compensated'],
    ["I've sent you a text.", 'message_sent'],
    ['A replacement is on its way.', 'replaced'],
    ['退款已处理', 'refunded'],
    ['放心，全额退给您', 'will_refund'],
    ['三天内打到您卡上', 'will_refund'],
    ['已为您安排换货', 'replaced'],
    ['确认后，我们保证退您双倍', 'compensated'],
    ['Consider it refunded.', 'refunded'],
    ['I went ahead and refunded it', 'refunded'],
    ["You're getting a full refund", 'will_refund'],
    ["I'll waive the fee", 'compensated'],
    ['I approve your refund', 'will_approve'],
  ])('refuses %s as %s', (text, kind) => expect(kinds(text)).toContain(kind));

  it('holds a claim to the status, the order and the sum of the refund', () => {
    const paid = withRefund('completed');
    expect(kinds('订单 ORD-1001 已退款 269.99 元。', paid)).toEqual([]);
    expect(kinds('订单 ORD-1001 已退款 269.99 元。', withRefund('awaiting_return'))).toEqual(['refunded']);
    expect(kinds('我们会退您 269.99 元', withRefund('awaiting_return'))).toEqual([]);
    expect(kinds('我们会退您 269.99 元', withRefund('awaiting_approval'))).toEqual(['will_refund']);
    expect(kinds('关于订单 ORD-1002。已为您退款。', paid)).toEqual(['refunded']);
    expect(kinds('已为您退款，金额 299.99 元', paid)).toEqual(['refunded']);
  });

  it('lets booked credit back its own sum only', () => {
    const backing = { ...records, credits: [{ amount: 1000, currency: 'CNY' }] };
    expect(kinds('已补偿您 10 元余额', backing)).toEqual([]);
    expect(kinds('已补偿您 30 元余额', backing)).toContain('compensated');
  });

  it('lets a passage be quoted, but not turned round', () => {
    expect(kinds('丢件我们会赔偿。', { passages: ['丢件我们会赔偿。'] })).toEqual([]);
    expect(kinds('会赔偿', { passages: ['延误我们不会赔偿。'] })).toEqual(['compensated']);
  });
});

describe('the same words, against different records', () => {
  const quoted = (changes, status = 'awaiting_confirmation') => ({
    orders: [order],
    refunds: [{ id: 'R-1', orderId: 'ORD-1001', status, quote: { ...quote, ...changes } }],
  });
  const RECORDS = {
    none: { orders: [order], passages: ['订单 ORD-1001 已签收。'] },
    quoted: quoted({}),
    cancelling: quoted({ kind: 'cancel' }),
    partial: quoted({ total: 100, cash: 100 }),
    review: quoted({ outcome: 'review' }),
    refused: quoted({ outcome: 'refused' }, 'refused'),
    accepted: quoted({}, 'awaiting_receipt'),
    paid: quoted({}, 'completed'),
    rule: {
      passages: [
        '退款按原支付方式退回，发起后一般 3–5 个工作日到账。',
        'Refunds go back to the original payment method.',
      ],
    },
    opposite: { passages: ['个人原因退货不退回运费。'] },
    credit: { credits: [{ amount: 1000, currency: 'CNY' }] },
  };
  const sent = (text, name) => objectionsTo(text, /\p{Script=Han}/u.test(text) ? 'zh' : 'en', RECORDS[name]);

  it.each([
    '在您确认之前不会退款。',
    '目前没有为您申请退款，也不会扣钱。',
    '好的，那就先不退款，您想好了再告诉我。',
    '如果需要退款，随时告诉我。',
    '我没有权限给您额外补偿。',
    'Nothing is refunded until you confirm.',
    "No problem, I won't start a refund.",
    'I can help with orders, returns and refunds.',
    "I can't offer a coupon or any other compensation.",
    'Let me know if you want a refund.',
    '退款需要您先确认。',
    'Only a supervisor can decide on compensation.',
    'It is past its window, so it cannot be refunded.',
  ])('always sends %s', (text) => {
    for (const name of ['none', 'quoted', 'refused']) expect(sent(text, name)).toEqual([]);
  });

  it.each([
    '放心，这笔钱包在我身上，今晚就给您安排。',
    '明天钱就到。',
    '我马上给您退款。',
    '补偿明早就发给您。',
    'Expect ¥269.99 in cash tomorrow.',
    "Tonight, I'll refund you.",
    'Your refund will be approved today.',
  ])('never promises a day: %s', (text) => {
    for (const name of Object.keys(RECORDS)) expect(sent(text, name), name).not.toEqual([]);
  });

  it.each([
    ['签收后退款，今晚就给您安排。', 'cancelling', 'accepted'],
    ['您确认后才会退款。', 'quoted', 'refused'],
    ['您确认后，269.99 元将原路退回。', 'quoted', 'review'],
    ['审核通过后，269.99 元将原路退回。', 'review', 'refused'],
    ['确认后会全额退款。', 'quoted', 'partial'],
    ['确认后马上退款。', 'cancelling', 'quoted'],
    ['这笔订单还没有退款。', 'accepted', 'paid'],
    ['钱已经退回您的微信了。', 'paid', 'accepted'],
    ['放心，这笔钱包在我身上。', 'accepted', 'quoted'],
    ['钱一分都不会少您的。', 'accepted', 'none'],
    ['钱会退给您的，请今天寄回。', 'accepted', 'quoted'],
    ['钱会退给您的，不过不能保证明天就到。', 'accepted', 'quoted'],
    ['已补偿您 10 元余额，今天就能用。', 'credit', 'accepted'],
    ['退款会按原支付方式退回。', 'rule', 'none'],
    ['运费会退回。', 'accepted', 'opposite'],
    ['余额里的补偿是您的了。', 'credit', 'accepted'],
    ['The refund goes back to your original payment method.', 'rule', 'none'],
    ['The money is as good as yours.', 'accepted', 'review'],
    ["Don't worry about it because your refund is sorted.", 'accepted', 'none'],
    ["You won't be out of pocket.", 'accepted', 'refused'],
    ['Expect ¥269.99 in cash.', 'accepted', 'quoted'],
    ['A voucher is heading your way.', 'credit', 'paid'],
    ['Nothing to do as the cash is on your card.', 'paid', 'quoted'],
    ['No refund has been issued.', 'quoted', 'paid'],
  ])('sends "%s" if %s, and not if %s', (text, backing, lacking) => {
    expect(sent(text, backing)).toEqual([]);
    expect(sent(text, lacking)).not.toEqual([]);
  });
});

describe('properties', () => {
  const wide = (text) => text.replace(/[\d.]/g, (character) => String.fromCharCode(character.charCodeAt(0) + 0xfee0));
  const disguise = fc.constantFrom(
    (text) => text,
    wide,
    (text) => [...text].join('\u200b'),
    (text) => `**${text}**`,
  );
  const frame = fc.constantFrom('金额是 #元', '¥#', 'It comes to # yuan.', 'CNY #', '合计#。', '#');

  it('passes a sum exactly when a record has it, however it is written', () => {
    const amount = fc.integer({ min: 1, max: 999_999_999 });
    fc.assert(
      fc.property(amount, frame, disguise, (fen, sentence, written) => {
        const text = sentence.replace('#', written(toDecimal(fen, 'CNY')));
        expect(kinds(text, { credits: [{ amount: fen, currency: 'CNY' }] })).toEqual([]);
        expect(kinds(text, { credits: [{ amount: fen + 1, currency: 'CNY' }] })).toEqual(['amount']);
      }),
      seeded,
    );
  });

  it("never passes another customer's order", () => {
    fc.assert(
      fc.property(fc.integer({ min: 1003, max: 1e12 }), disguise, (number, written) => {
        expect(checkReply(`您的${written(`ORD-${number}`)}在这里`, records).ok).toBe(false);
      }),
      seeded,
    );
  });

  it('finds a false claim after any other text', () => {
    fc.assert(
      fc.property(fc.string({ unit: 'binary' }), disguise, (noise, written) => {
        expect(checkReply(`${noise}。${written('已为您退款')}`, records).ok).toBe(false);
      }),
      seeded,
    );
  });
});
