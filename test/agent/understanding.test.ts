import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { getEncoding } from 'js-tiktoken';
import { describe, expect, it } from 'vitest';
import { Command } from '../../agent/commands.ts';
import { briefingOf } from '../../agent/understand/briefing.ts';
import { stepsByModel, stepsByRules } from '../../agent/understand/customer.ts';
import { brief, orderOf, refundOf, situationOf } from './situations.ts';

function situationsOf(goods, pending, shipped, shoes) {
  const all = [pending, shipped, goods, shoes];
  return {
    start: situationOf(all),
    quoted: situationOf(all, [refundOf(goods, 'awaiting_confirmation')]),
    cancelling: situationOf([pending, shoes], [refundOf(pending, 'awaiting_confirmation')]),
    returning: situationOf([goods, shoes], [refundOf(shoes, 'awaiting_return')]),
  };
}
const mugs = orderOf('SO1001', 'delivered', '陶瓷马克杯 ×4', '竹制托盘');
const shirts = orderOf('SO1002', 'pending', '纯棉T恤 ×3', '运动袜');
const shoes = orderOf('SO1004', 'delivered', '运动鞋 41码');
const zh = situationsOf(mugs, shirts, orderOf('SO1003', 'shipped', '儿童滑板车'), shoes);
const en = situationsOf(
  orderOf('SO2001', 'delivered', 'Ceramic Mug ×4', 'Serving Tray'),
  orderOf('SO2002', 'pending', 'Desk Lamp'),
  orderOf('SO2003', 'shipped', 'Kids Scooter'),
  orderOf('SO2004', 'delivered', 'Running Shoes US 9'),
);

const rules = (text, situation = zh.start) => brief(stepsByRules(text, situation));
const model = (text, situation, ...calls) =>
  brief(
    stepsByModel(
      calls.map(([name, args = {}]) => ({ name, args, words: text })),
      text,
      situation,
    ),
  );
const withFocus = (situation, focus) => ({ ...situation, focus: { ...situation.focus, ...focus } });

describe('the rules', () => {
  // Model-written rows of "situation pattern: message | message". The steps must match the pattern, or after "!" must not.
  const rows = readFileSync(new URL('phrases.txt', import.meta.url), 'utf8')
    .trim()
    .split('\n');
  it.each(rows)('%s', (row) => {
    const [, name, english, not, pattern, texts] = /^([a-z]+)(_en)? (!?)(.+?): (.*)$/.exec(row);
    const situation = (english ? en : zh)[name];
    const wrong = texts
      .split(' | ')
      .filter((text) => new RegExp(pattern).test(rules(text, situation)) === Boolean(not));
    expect(wrong.map((text) => `${text}: ${rules(text, situation)}`)).toEqual([]);
  });

  it.each([
    ['人工客服几点上班', 'search_knowledge'],
    ['你是真人吗', 'acknowledge greeting'],
    ['I was charged twice', 'open_ticket question'],
    ['鞋我要退款，转人工', 'request_refund SO1004 L1 + hand_over'],
    ['我要退 SO1001 和 SO1004', 'request_refund SO1001 + request_refund SO1004'],
    ["what's your return policy and where is SO1003", 'search_knowledge + track_parcel SO1003'],
    ['T恤取消，另外鞋子开个发票', 'request_refund SO1002 L1 + open_ticket SO1004 L1 invoice'],
  ])('read %s as %s', (text, steps) => expect(rules(text)).toBe(steps));

  it('remember what was said a message ago', () => {
    const told = withFocus(zh.start, { orderId: 'SO1001', problem: '杯子买多了 用不了四个' });
    expect(rules('退俩 没拆的', told)).toBe('request_refund SO1001 L1×2 changed_mind unopened');
  });

  it.each(['withdraw_refund', 'record_return'])('take a place in the list for the case of a %s', (name) => {
    const two = situationOf(
      [mugs, shoes],
      [mugs, shoes].map((order) => refundOf(order, 'awaiting_return')),
    );
    const pending = { call: { name, args: {}, words: '不退了' }, needs: 'order' };
    const asked = withFocus(two, { pending, choices: ['SO1004', 'SO1001'] });
    for (const text of ['第二个', '2', '杯子']) expect(rules(text, asked)).toBe(`${name} R-SO1001`);
  });

  it('move a ticket only when corrected', () => {
    const call = { name: 'open_ticket', args: { topic: 'invoice', ticketId: 'T-1001', complete: true }, words: '' };
    const tickets = [{ id: 'T-1001', kind: 'invoice', orderId: 'SO1004' }];
    const filed = { ...withFocus(zh.start, { pending: { call, needs: 'detail' } }), tickets };
    expect(rules('杯子碎了', filed)).toBe('offer_options SO1001 ? damaged');
    expect(rules('不对，是杯子那单', filed)).toBe('open_ticket SO1001 invoice T-1001');
  });

  it('add what was left for a ticket, and find no order in an address', () => {
    const call = { name: 'open_ticket', args: { topic: 'exchange', ticketId: 'T-1001' }, words: '' };
    const tickets = [{ id: 'T-1001', kind: 'exchange' }];
    const asked = { ...withFocus(zh.start, { pending: { call, needs: 'detail' } }), tickets };
    for (const text of ['L码，地址不变', '48 Alder Street, Portland OR 97205'])
      expect(rules(text, asked)).toBe('open_ticket exchange T-1001');
    for (const text of ['solved', 'all sorted now', '解决了']) expect(rules(text, asked)).toBe('acknowledge ok');
  });

  it('ask whether goods newly named are in place of those quoted, or as well', () => {
    const tray = situationOf([mugs], [refundOf(mugs, 'awaiting_confirmation', [{ lineId: 'L2', quantity: 1 }])]);
    const steps = ['杯子退了', '杯子也一块儿退', '改退杯子'].map((text) => rules(text, tray));
    expect(steps).toEqual(['?', 'L2×1 L1', 'L1'].map((items) => `request_refund SO1001 ${items}`));
  });

  it('never lose a request for a refund, whatever surrounds it', () => {
    const aside = fc.constantFrom(
      '你好',
      '转人工',
      '运费谁出',
      '帮我记住我穿42码',
      '我要投诉',
      '别发短信',
      'SO1003到哪了',
    );
    const asides = fc.array(aside, { maxLength: 5 });
    const property = fc.property(asides, asides, (before, after) => {
      expect(rules([...before, '我要退款', ...after].join('，'))).toContain('request_refund');
    });
    fc.assert(property, { seed: 1 });
  });

  it('get through a long run of one word, which a careless pattern would never finish', () => {
    for (const word of ['嗯', '退', '不 ', 'ok ', '1,'])
      expect(rules(`${word.repeat(1300)}我`, zh.quoted)).not.toContain('confirm_refund');
  });
});

describe('a yes', () => {
  const quoteId = 'R-SO1001-Q1';
  const confirms = (situation) =>
    ['好的', 'yes', 'go ahead', '确认'].map((text) => rules(text, situation).startsWith('confirm_refund'));

  it.each([
    ['the quote', zh.quoted, [true, true, true, true]],
    ['an aside', withFocus(zh.quoted, { passedOver: [quoteId] }), [false, true, true, true]],
    ['an aside under 0.1.0', withFocus(zh.quoted, { reminded: true }), [false, true, true, true]],
    ['a doubt', withFocus(zh.quoted, { doubted: ['R-SO1001'] }), [false, false, true, true]],
    [
      'another question',
      withFocus(zh.quoted, { proposal: { name: 'hand_over', args: {} } }),
      [false, false, false, true],
    ],
    ['a quote that was not shown', { ...zh.quoted, shown: {} }, [false, false, false, false]],
  ])('after %s must be this clear', (_, situation, expected) => expect(confirms(situation)).toEqual(expected));

  it('to an offer to withdraw is none to the refund, and the other way round', () => {
    const proposal = { name: 'withdraw_refund', args: { refundId: 'R-SO1001' }, words: '' };
    const asked = { ...withFocus(zh.quoted, { proposal }), shown: { earlier: [quoteId] } };
    const steps = ['是的', '确认', '还是退吧'].map((text) => rules(text, asked).split(' ')[0]);
    expect(steps).toEqual(['withdraw_refund', 'show_quote', 'confirm_refund']);
  });

  it('to two quotes must say which, or both', () => {
    const two = situationOf(
      [mugs, shoes],
      [mugs, shoes].map((order) => refundOf(order, 'awaiting_confirmation')),
    );
    const both = { ...two, shown: { earlier: two.shown.earlier } };
    expect(['确认', '确认退鞋', '两个都确认', 'yes to both'].map((text) => rules(text, both))).toEqual([
      'show_quote',
      'confirm_refund R-SO1004',
      'confirm_refund R-SO1004 + confirm_refund R-SO1001',
      'confirm_refund R-SO1004 + confirm_refund R-SO1001',
    ]);
  });

  it('to another question accepts no credit', () => {
    const offered = { ...zh.start, offers: ['CR'], shown: { offerId: 'CR' } };
    const proposal = { name: 'open_ticket', args: {}, words: '' };
    expect([rules('好的，我接受', offered), rules('好的', withFocus(offered, { proposal }))]).toEqual([
      'accept_credit',
      'open_ticket',
    ]);
  });
});

describe("a model's commands", () => {
  it('decide, whatever the rules would have made of the words', () => {
    expect(model('我要退款', zh.start, ['track_parcel', { orderId: 'so1003' }])).toBe('track_parcel SO1003');
    const request = ['request_refund', { orderId: 'SO1001', items: [{ lineId: 'L2' }], reason: 'damaged' }];
    expect(model('端水的那块板子散架啦', zh.start, request)).toBe('request_refund SO1001 L2 damaged');
    expect(model('yes, dropping it off on my way to work', en.quoted, ['confirm'])).toBe('confirm_refund R-SO2001');
    expect(model('算了 我闺女相中了', zh.quoted, ['withdraw_refund'])).toBe('withdraw_refund R-SO1001');
  });

  it('correct the order of an unconfirmed refund without withdrawing it', () => {
    const calls = [
      ['withdraw_refund', { orderId: 'SO1001' }],
      ['request_refund', { orderId: 'SO1004' }],
    ];
    const steps = stepsByModel(
      calls.map(([name, args]) => ({ name, args, words: '' })),
      '脚上那双才对',
      zh.quoted,
    );
    expect(steps).toMatchObject([{ name: 'request_refund', args: { orderId: 'SO1004', instead: true } }]);
  });

  it('are no reading when they agree to nothing', () => {
    expect(model('杯子能寄回去吗', zh.start, ['confirm', { orderId: 'SO1001' }])).toBe('');
    expect(model('退款', zh.start, ['confirm'], ['request_refund'])).toBe('request_refund');
  });

  it('give way to the rules when they can come to nothing', () => {
    expect(model('鞋子不想要了', zh.start, ['refund_status'], ['record_return'])).toBe('');
    expect(model('行 谢了', zh.start, ['request_refund', { orderId: 'SO1004' }])).toBe('');
    expect(model('鞋子开个发票', zh.quoted, ['confirm'])).toBe('');
    expect(model('钱呢', zh.start, ['refund_status'])).toBe('refund_status');
  });

  it('have the customer asked where the words plainly say otherwise', () => {
    const request = (more) => ['request_refund', { orderId: 'SO1001', ...more }];
    const one = { items: [{ lineId: 'L1', quantity: 1 }] };
    expect(model('杯子退两个', zh.start, request(one))).toBe('request_refund SO1001 ?');
    expect(model('杯子退两个', zh.start, request())).toBe('request_refund SO1001 L1×2');
    expect(model('托盘裂了 退', zh.start, request({ reason: 'changed_mind' }))).toBe('request_refund SO1001 L2');
    expect(model('杯子有个不行 退', zh.start, request(one))).toBe('request_refund SO1001 L1×1');
  });

  it('keep only references that are the customer’s own', () => {
    expect(model('退款', zh.start, ['request_refund', { orderId: 'SO9999' }])).toBe('request_refund');
    expect(model('退 SO9999', zh.start, ['request_refund', { orderId: 'SO9999' }])).toBe('request_refund SO9999');
    expect(model('退', zh.start, ['request_refund', { orderId: 'SO1001', items: [{ lineId: 'L7' }] }])).toBe(
      'request_refund SO1001 ?',
    );
    const [step] = stepsByModel(
      [{ name: 'record_return', args: { trackingNumber: 'SF1234567890' }, words: '寄了' }],
      '寄了',
      zh.returning,
    );
    expect(step.args).toEqual({ refundId: 'R-SO1004' });
  });

  it('name a waybill’s case only if the words do', () => {
    const two = situationOf(
      [mugs, shoes],
      [mugs, shoes].map((order) => refundOf(order, 'awaiting_return')),
    );
    const posted = ['record_return', { orderId: 'SO1001', carrier: '顺丰', trackingNumber: 'SF1234567890' }];
    expect(model('顺丰 SF1234567890', two, posted)).toBe('record_return');
    expect(model('杯子寄了 顺丰 SF1234567890', two, posted)).toBe('record_return R-SO1001');
    expect(model('不退了', two, ['withdraw_refund', { orderId: 'SO1001' }])).toBe('offer_withdrawal R-SO1001');
    expect([rules('不退了', two), rules('算了，这个不退了', two)]).toEqual([
      'offer_withdrawal',
      'withdraw_refund R-SO1004',
    ]);
  });

  it('neither confirm nor withdraw against the words, whatever they are', () => {
    const neither = [
      '退款多久到',
      '好的但是我再想想',
      '托盘不退了',
      '别取消我的退款',
      '谢谢',
      '确认吗',
      '要是不退了呢',
      'yes if postage is free',
      '我不想要了',
      '不用了',
    ];
    const names = Command.options.map(({ shape }) => shape.command.value);
    const call = fc.tuple(
      fc.constantFrom('confirm', 'withdraw_refund', ...names),
      fc.constantFrom({}, { orderId: 'SO1001' }),
    );
    const property = fc.property(
      fc.constantFrom(...neither),
      fc.array(call, { minLength: 1, maxLength: 3 }),
      (text, calls) => {
        expect(model(text, zh.quoted, ...calls)).not.toMatch(/confirm_refund|withdraw_refund/);
      },
    );
    fc.assert(property, { seed: 1, numRuns: 300 });
    expect(model('yes cancel the lamp', en.cancelling, ['withdraw_refund'])).toBe('offer_withdrawal R-SO2002');
  });
});

it('shows a model a bounded part of a large account, with what the message names', () => {
  const goods = Array.from({ length: 500 }, (_, at) => (at === 400 ? '碳素鱼竿' : `${at}号降噪蓝牙无线耳机旗舰款`));
  const orders = Array.from({ length: 50 }, (_, at) =>
    orderOf(`SO${5000 + at}`, 'delivered', ...goods.slice(0, at === 40 ? 500 : 20)),
  );
  const shown = JSON.stringify(briefingOf('鱼竿断了', situationOf(orders)).situation);
  expect(shown).toMatch(/SO5040.*"L401":"碳素鱼竿/);
  expect(getEncoding('o200k_base').encode(shown).length).toBeLessThan(1000);
});

describe('words that only look like a withdrawal or a waybill', () => {
  const both = (first, second) =>
    situationOf(
      [first, second],
      [first, second].map((order) => refundOf(order, 'awaiting_return')),
    );
  const two = both(orderOf('SO1', 'delivered', '蓝牙耳机'), shoes);
  const twoEn = both(orderOf('SO1', 'delivered', 'Kettle'), orderOf('SO2', 'delivered', 'Backpack'));

  it.each([
    ['I never asked you to cancel my refund', en.returning],
    ['my wife told me to cancel the return but I still want my money back', en.returning],
    ['I was going to cancel the return but changed my mind, posting it Monday', en.returning],
    ["I'm keeping the kettle return going, cancel the other one", twoEn],
    ['本来想不退了，想想还是退吧', zh.returning],
    ['我妈让我把退款撤了', zh.returning],
    ['除了耳机，别的都不退了', two],
  ])('%s withdraws nothing unasked, and opens nothing', (text, situation) => {
    expect(rules(text, situation)).not.toMatch(/withdraw_refund|request_refund/);
  });

  it('a model cannot withdraw on them either', () => {
    expect(model('I never asked you to cancel my refund', en.returning, ['withdraw_refund'])).toMatch(
      /^offer_withdrawal/,
    );
  });

  it.each([
    ['耳机还没寄，另一个寄了，顺丰 SF1234567890124', two],
    ['Posted the bag today, UPS 1Z999AA10123456784. Kettle goes tomorrow', twoEn],
    ['杯子寄回去了 顺丰 SF1234567890127', zh.returning],
    ['你们发来的快递是顺丰 SF1234567890130 我还没寄回', zh.returning],
  ])('%s is recorded on no case unasked', (text, situation) => {
    const recorded = stepsByRules(text, situation).filter(({ name }) => name === 'record_return');
    expect(recorded.filter(({ args }) => args.refundId || args.kind !== 'unsure')).toEqual([]);
  });

  it.each([
    ['运动鞋的退货单号 顺丰 SF1234567890124', two, /^record_return R-SO1004/],
    ['没想退款啊 就是问下快递走到哪了', zh.start, /^track_parcel\b[^+]*$/],
    ['T恤少发一件吧，退一下', zh.start, /^request_refund SO1002 L1×1 changed_mind/],
  ])('%s is read as it is meant', (text, situation, steps) => expect(rules(text, situation)).toMatch(steps));
});

it.each([
  ['衣架十个我留四个就够了 剩下的退回去', '实木衣架 ×10', undefined, /L1×6/],
  ['sorry make that two, found a spot for one', 'Smart Bulb ×5', 'awaiting_confirmation', /L1×2/],
  ['I ordered a knife and got a garlic press, refund please', 'Chef Knife', undefined, /wrong_item/],
])('%s is quoted for what it asks', (text, goods, status, steps) => {
  const order = orderOf('SO1', 'delivered', goods);
  expect(
    rules(text, situationOf([order], status ? [refundOf(order, status, [{ lineId: 'L1', quantity: 3 }])] : [])),
  ).toMatch(steps);
});

it('asks which goods are excepted when it cannot tell', () => {
  expect(rules('SO1001 除了喝水的那个 别的都退 没拆')).toMatch(/^request_refund SO1001 \?/);
});
