import { describe, expect, it } from 'vitest';
import { Command } from '../../agent/commands.ts';
import { stepsByModel, stepsByRules } from '../../agent/understand/customer.ts';
import { yesIn } from '../../agent/understand/words/consent.ts';
import { contactIn } from '../../agent/understand/words/contact.ts';
import { shareIn } from '../../agent/understand/words/share.ts';
import { variantIn } from '../../agent/understand/words/variant.ts';
import { brief, orderOf, refundOf, situationOf } from './situations.ts';

it.each([
  ['烂了一半', 50],
  ['12个里烂了3个', 25],
  ['3 of the 12 were rotten', 25],
  ['三分之一都变质了', 34],
  ['about 30% is mouldy', 30],
  ['全都烂了', 100],
  ['烂了 差不多一半吧', 50],
  ['they are mouldy. not all, about 40%', 40],
  ['一半吧', undefined],
  ['烂了3个', undefined],
  ['烂了一大半', undefined],
  ['more than half is rotten', undefined],
  ['烂了不少 只有一半能吃', undefined],
  ['12个只有3个没烂', undefined],
  ['烂了3个 都不敢吃了', undefined],
  ['买了2箱 烂了5个', undefined],
  ['烂了 赔我50', undefined],
  ['一箱二十个 烂了七个', 35],
  ['烂了200%', undefined],
  ['又切开一个也是烂的 算3个', undefined],
  ['有点烂了 退我10%吧', 10],
])('the share in %s is %s', (text, share) => expect(shareIn(text, '水蜜桃', false)).toBe(share));

it.each([
  ['改成杭州市西湖区文三路100号 李雷 13900001111', '杭州市西湖区文三路100号', '13900001111', '李雷'],
  ['麻烦改一下 浙江省 杭州市 西湖区文三路100号，3单元502 谢谢', '浙江省 杭州市 西湖区文三路100号，3单元502'],
  ['新地址杭州市文三路100号菜鸟驿站，13900001111 王小明', '杭州市文三路100号菜鸟驿站', '13900001111', '王小明'],
  ['文三路100号2栋502 13900001111 谢谢', '文三路100号2栋502', '13900001111'],
  ['明天下午来杭州市文三路100号取件，3号也行', '杭州市文三路100号'],
  ['SO62431519806 改成文三路100号2栋502 13900001111', '文三路100号2栋502', '13900001111'],
  ['收件人改成韩梅梅，电话139 0000 1111', undefined, '139 0000 1111', '韩梅梅'],
  ['ship to 12 Baker Street, London NW1 6XE instead', '12 Baker Street, London NW1 6XE'],
  ['send it to flat 4, 12 baker street, london, uk. Thanks', 'flat 4, 12 baker street, london, uk'],
  ['collect from 12 Maple Street, Austin, TX 78701 tomorrow at 3pm', '12 Maple Street, Austin, TX 78701'],
  ['my address is 2 Baker Street, London, please send it there', '2 Baker Street, London'],
  ['12 Baker Street, London +44 20 7946 0958', '12 Baker Street, London', '+44 20 7946 0958'],
])('all of the address in %s is read, and no more', (text, address, phone = undefined, name = undefined) =>
  expect(contactIn(text)).toEqual({ address, phone, name }),
);

describe('a variant', () => {
  const variants = ['黑色 M', '黑色 L', '黑色 XL', '白色 M', '白色 L', '红色 XL'].map((options) => ({
    sku: options,
    name: '卫衣',
    options,
  }));
  it.each([
    ['换成XL', '黑色 XL'],
    ['L换成M，颜色不变', '黑色 M'],
    ['换白色', '白色 L'],
    ['white in a medium please', '白色 M'],
    ['换大一码', '黑色 XL'],
    ['can I get a size down', '黑色 M'],
    ['换个新的', '黑色 L'],
    ['大了一码 想换', undefined],
    ['a bit too large, can I exchange it', undefined],
    ['我要换货', undefined],
    ['换红色', 'unclear'],
    ['换紫色', 'unclear'],
    ['换白色XXL', 'unclear'],
    ['换M或者XL', 'unclear'],
    ['不要白色', 'unclear'],
    ['sorry XL not M', '黑色 XL'],
    ['不是白色', 'unclear'],
  ])('for %s is %s', (text, wanted) => {
    const found = variantIn(text, variants[1], variants);
    expect(found?.sku ?? found).toBe(wanted);
  });

  it('tells XL from 2XL', () => {
    const sizes = ['L', 'XL', '2XL'].map((options) => ({ sku: options, name: '卫衣', options }));
    expect(['换个XL', '换XXL'].map((text) => variantIn(text, sizes[0], sizes).sku)).toEqual(['XL', '2XL']);
  });

  it('keeps the size that was chosen when only the colour is changed', () =>
    expect(variantIn('换白色', variants[1], variants, variants[0]).sku).toBe('白色 M'));
});

const shoes = orderOf('SO1004', 'delivered', '运动鞋');
const lamp = orderOf('SO1002', 'pending', '台灯');
const fruit = orderOf('SO1005', 'delivered', '水蜜桃');
fruit.lines[0].category = 'food';

function caseOf(kind, status) {
  const refund = refundOf(shoes, status);
  const outbound = kind === 'compensation' ? [] : [{ sku: 'S43', name: '运动鞋 (43)', quantity: 1 }];
  refund.state.quoted.terms = { ...refund.state.quoted.terms, kind, outbound };
  refund.state.request.remedy = kind;
  return refund;
}

it.each([
  [
    'exchange',
    ['确认换货', '好的 换吧', '确认换43', 'yes, exchange it'],
    ['确认退款', '好的 退吧', '确认，换成44', 'yes, in black'],
  ],
  ['reship', ['确认补发', 'yes please resend it'], ['yes, refund it']],
  ['compensation', ['确认补偿', '好的 退吧', 'yes'], ['确认退货', '确认 是一半', 'confirm, 30%']],
])('a yes to a quote for %s names nothing else', (kind, yeses, others) => {
  const { quoted } = caseOf(kind, 'awaiting_confirmation').state;
  expect([...yeses, ...others].filter((text) => yesIn(text, quoted))).toEqual(yeses);
});

describe('the rules', () => {
  const start = situationOf([shoes, lamp, fruit]);
  const swapping = situationOf([shoes, lamp], [caseOf('exchange', 'awaiting_return')]);
  const compensating = situationOf([shoes], [caseOf('compensation', 'awaiting_evidence')]);
  const returning = situationOf([shoes, lamp], [refundOf(shoes, 'awaiting_return')]);
  it.each([
    ['桃子烂了3个', start, /^request_remedy SO1005 .*spoiled compensation$/],
    ['桃子烂了 我要退货', start, /^request_refund SO1005/],
    ['鞋开胶了 不退了 赔点钱吧', start, /^request_remedy SO1004 L1 defective compensation$/],
    ['台灯迟迟不发 给点补偿', start, /^request_remedy SO1002 .*late_delivery compensation$/],
    ['鞋降价了 能退差价吗', start, /^request_remedy SO1004 .*price_protection$/],
    ['鞋要是下周降价 能退差价吗', start, /^explain_ticket/],
    ['鞋磕破了 你们补我10%行不', start, /^request_remedy SO1004 .*compensation$/],
    ['i dont want it delivered there', start, /^(?!request_refund)/],
    ['如果坏了有补偿吗', start, /^(?!request_)/],
    ['鞋少了一只 给我补一只', start, /^request_remedy SO1004 .*reship$/],
    ['the shoes are too small, can I get a large instead?', start, /^request_remedy .*exchange$/],
    ['I need these in a small', start, /^request_remedy .*exchange$/],
    ['I want a small refund', start, /^(?!.*exchange)/],
    ['the shoes arrived torn, can you send replacements?', start, /^request_remedy .*exchange$/],
    ['台灯太慢了，运费退给我', start, /^request_remedy SO1002 .*late_delivery compensation$/],
    ['台灯拦截一下，不要了', start, /^request_refund SO1002[^+]*$/],
    ['台灯还没发货吧，帮我改成黑色', start, /^(?!.*urge).*request_remedy SO1002 .*exchange$/],
    ['can you change it to L before it ships?', start, /^request_remedy .*exchange$/],
    ['收件人改成韩梅梅', start, /^change_order/],
    ['新的寄到杭州市西湖区文三路100号', swapping, /^change_order/],
    ['新的寄到哪了', swapping, /^refund_status SO1004$/],
    ['where do I send it?', swapping, /^refund_status SO1004$/],
    ['太少了', situationOf([shoes], [caseOf('compensation', 'awaiting_confirmation')]), /^(?!.*missing_item)/],
    ['台灯晚几天再发', start, /^change_order SO1002$/],
    ['can you hold my order?', start, /^change_order SO1002$/],
    ['不用暂停发货', start, /^(?!change_order)/],
    ['鞋碎了 给我发一双', start, /^request_remedy SO1004 .*reship$/],
    ['我不退货', compensating, /^(?!withdraw_refund)/],
    ["i don't want a refund", swapping, /^(?!withdraw_refund)/],
    ['不换了', swapping, /^withdraw_refund R-SO1004$/],
    ['cancel the exchange', swapping, /^withdraw_refund R-SO1004$/],
    ['不换了 直接退款吧', swapping, /^withdraw_refund R-SO1004 \+ request_refund SO1004/],
    ['just saw what it costs to mail. cancel the return', returning, /^withdraw_refund/],
    ['forget it, cancel the claim', compensating, /^withdraw_refund/],
    ["my husband's just measured it", swapping, /^(?!decline_privacy)/],
    ['不换了', returning, /^(?!withdraw_refund)/],
    ['你们不换了吗', swapping, /^(?!withdraw_refund)/],
    ['新鞋什么时候发', swapping, /^refund_status SO1004$/],
    ['鞋换成登山靴，多的钱退我', start, /^request_remedy SO1004 [^+]*exchange$/],
    ['swap the shoes for boots and refund the difference', start, /^request_remedy [^+]*exchange$/],
    ['鞋的运费还给我就行', start, /^request_remedy SO1004 compensation$/],
    ['太敷衍了', start, /^acknowledge upset$/],
    ['鞋破了 包的也太敷衍了', start, /^offer_options SO1004/],
    ['运费退给我', returning, /^(?!request_remedy)/],
    ['东西我就留着了', compensating, /^(?!.*withdraw)/],
    ["I'll keep them then", compensating, /^(?!.*withdraw)/],
    ['不用赔了', compensating, /^withdraw_refund/],
    ['改到 杭州市西湖区文三路100号', start, /^change_order SO1002$/],
    ['鞋盒破了漏了一地 退款', start, /^request_refund .*damaged/],
    ['可以 换吧 差价记得退', situationOf([shoes], [caseOf('exchange', 'awaiting_confirmation')]), /^(?!.*request_)/],
    ['差价怎么付', swapping, /^explain_case SO1004 difference$/],
  ])('read %s', (text, situation, steps) => expect(brief(stepsByRules(text, situation))).toMatch(steps));

  it.each(['快递帮我拦截一下，不要了', 'Can you stop the parcel? I ordered by mistake'])(
    'call the parcel back before quoting %s',
    (text) => {
      const steps = stepsByRules(text, situationOf([orderOf('SO1003', 'shipped', '雨伞')]));
      expect(steps).toMatchObject([
        {
          name: 'change_order',
          args: { orderId: 'SO1003', change: 'intercept', thenRefund: true, reason: 'changed_mind' },
        },
      ]);
    },
  );

  it.each([
    [{ name: 'open_ticket', args: { topic: 'exchange' } }, '确认', 'request_remedy'],
    [{ name: 'open_ticket', args: { topic: 'price_protection' } }, 'perfect, confirm', 'request_remedy'],
    [{ name: 'open_ticket', args: { topic: 'exchange' } }, '确认退款', 'confirm_refund'],
    [{ name: 'send_change', args: { change: 'change_address' } }, '确认', 'send_change'],
    [{ name: 'send_change', args: { change: 'change_address' } }, '没错 就改这个', 'send_change'],
    [{ name: 'send_change', args: { change: 'intercept' } }, '确认拦截', 'send_change'],
    [{ name: 'send_change', args: { change: 'hold' } }, 'yes, hold it', 'send_change'],
  ])('with a quote further up and %j proposed, take %s for %s', (proposal, text, step) => {
    const waiting = refundOf(shoes, 'awaiting_confirmation');
    const shown = { earlier: [waiting.state.quoted.id] };
    const asked = situationOf([shoes], [waiting], { proposal: { ...proposal, words: '' } }, { shown });
    const byModel = stepsByModel([{ name: 'confirm', args: {}, words: text }], text, asked);
    expect([...stepsByRules(text, asked), ...byModel].map(({ name }) => name)).toEqual([step, step]);
  });

  it.each(['拦截一下 让它退回仓库', 'Stop the parcel and send it back to you'])('quote nothing for %s', (text) => {
    const steps = stepsByRules(text, situationOf([orderOf('SO1003', 'shipped', '雨伞')]));
    expect(steps.map(({ args }) => args)).toEqual([{ orderId: 'SO1003', change: 'intercept' }]);
  });

  it('ask which goods are meant when others are named in passing', () => {
    const order = orderOf('SO1006', 'delivered', '牙膏 ×3', '毛巾');
    const told = situationOf([order], [], { orderId: order.id, problem: '牙膏少了一支' });
    expect(brief(stepsByRules('毛巾收到了。不用退钱 补发吧', told))).toMatch(/^request_remedy SO1006 \? /);
    expect(brief(stepsByRules('说错了 是毛巾少了 补发吧', told))).toMatch(/^request_remedy SO1006 L2 /);
  });

  it('send a new address only on a plain yes', () => {
    const proposal = { name: 'send_change', args: { change: 'change_address' }, words: '' };
    const asked = situationOf([lamp], [], { proposal });
    const byModel = (text) => stepsByModel([{ name: 'confirm', args: {}, words: text }], text, asked);
    const sent = ['对的', '对 不过是4楼', 'yes, flat 4', '嗯我看看'].filter((text) =>
      [...stepsByRules(text, asked), ...byModel(text)].some(({ name }) => name === 'send_change'),
    );
    expect(sent).toEqual(['对的']);
  });

  it.each([
    ['北京朝阳望京SOHO T3 B座 1805 李雷 13900001111', '北京朝阳望京SOHO T3 B座 1805'],
    ['Musterweg 1, 10115 Berlin', 'Musterweg 1, 10115 Berlin'],
    ['Please change my address to Musterweg 1, 10115 Berlin. Thanks', 'Musterweg 1, 10115 Berlin'],
    ['电话13900001111', undefined],
  ])('keep an address of no known shape: %s', (text, address) => {
    const call = { name: 'change_order', args: { orderId: 'SO1002', change: 'change_address' }, words: '' };
    const [step] = stepsByRules(text, situationOf([lamp], [], { pending: { call, needs: 'detail' } }));
    expect([step.name, step.args.address]).toEqual(['change_order', address]);
  });

  it('ask for the whole address again when a part is put right', () => {
    const args = { orderId: 'SO1002', change: 'change_address' };
    const call = { name: 'change_order', args: { ...args, address: '梧桐路18号' }, words: '' };
    const asked = situationOf([lamp], [], { pending: { call, needs: 'detail' } });
    expect(stepsByRules('不对 是4楼', asked).map((step) => step.args)).toEqual([args]);
  });
});

describe('a model', () => {
  const argsFor = (text, name, args) =>
    stepsByModel([{ name, args, words: text }], text, situationOf([fruit, lamp]))[0].args;
  const spoiled = { orderId: 'SO1005', topic: 'compensation', reason: 'spoiled' };

  it('cannot keep a refund standing by asking for it again as it is called off', () => {
    const returning = situationOf([shoes], [refundOf(shoes, 'awaiting_return')]);
    const read = (text) =>
      stepsByModel([{ name: 'request_refund', args: { orderId: shoes.id }, words: text }], text, returning);
    expect(read('不退了，那个申请帮我撤了吧')).toEqual([]);
    expect(brief(read('另一只也开胶了'))).toMatch(/^request_refund/);
  });

  it('has no field for a sum, a fee or goodwill', () => {
    const sums = { amount: 5000, covers: 'shipping', agreedFee: 800, forSku: 'X' };
    for (const { shape } of Command.options) expect(Object.keys(shape).filter((key) => key in sums)).toEqual([]);
    expect(Command.safeParse({ command: 'request_remedy', ...spoiled, reason: 'goodwill' }).success).toBe(false);
  });

  it('gives a share only where the words have one', () => {
    expect(argsFor('桃子烂得不行 赔我', 'request_remedy', { ...spoiled, share: 100 }).share).toBeUndefined();
    expect(argsFor('桃子烂了一半', 'request_remedy', { ...spoiled, share: 100 }).share).toBeUndefined();
    expect(argsFor('桃子一打里三个不能要', 'request_remedy', { ...spoiled, share: 25 }).share).toBe(25);
  });

  it('holds an order at once only if the words say so too', () => {
    const hold = { orderId: 'SO1002', change: 'hold' };
    expect(['台灯先别发货', '我要出差'].map((text) => argsFor(text, 'change_order', hold).kind)).toEqual([
      undefined,
      'unsure',
    ]);
  });
});
