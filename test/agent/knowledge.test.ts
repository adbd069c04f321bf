import { describe, expect, it } from 'vitest';
import { checkReply } from '../../agent/guard/check-reply.ts';
import { createKnowledge } from '../../agent/knowledge/search.ts';
import { loadKnowledge, localeOf } from '../../policies/knowledge.ts';
import { DEFAULT_POLICY_DIR, loadPolicy } from '../../policies/load.ts';

const sections = loadKnowledge(loadPolicy(), DEFAULT_POLICY_DIR);
const knowledge = createKnowledge(sections);
const ask = (question, audience = 'customer') => knowledge.search(question, { audience, locale: localeOf(question) });
const table = (text) =>
  text
    .trim()
    .split(/\s*\n\s*/)
    .map((row) => row.split(' => '));

describe('a customer', () => {
  it.each(
    table(`
    你们的退货政策是什么？ => 退货政策
    支持七天无理由吗 => 退货政策
    收到货几天内可以退 => 退货政策
    拆开了还能退吗 => 退货政策
    耳机拆封了可以退吗 => 电子产品
    衣服吊牌剪了能退不 => 服饰
    内衣可以退吗 => 退货政策
    买贵了怎么办 => 申请价保
    零食能退吗 => 食品
    定制的可以退货吗 => 定制
    退款一般几天到账呀 => 到账
    钱会退到哪里 => 到账
    退货的邮费谁出 => 谁承担
    退货寄到哪儿 => 退货地址
    退了以后优惠券还能用吗 => 优惠券
    用积分抵的部分退不退 => 积分
    可以只退一件吗 => 金额
    为什么我的退款要审核 => 复核
    退款被拒了怎么申诉 => 拒绝
    客服几点下班 => 服务时间
    下单后多久发货 => 什么时候发货
    可以发顺丰吗 => 什么快递
    新疆包邮吗 => 配送范围
    快递好几天不动了 => 不更新
    显示签收了但我没拿到 => 显示签收
    能开发票吗 => 怎么开发票
    可以开专票吗 => 专用发票
    发票抬头写错了 => 发票开错
    我上周给妈妈买的蓝色毛衣有点大，可以换个尺码吗 => 怎么换货
    质保多长时间 => 保修期
    刚买完就降价了能补差价吗 => 申请价保
    地址填错了怎么改 => 收货地址
    可以用花呗吗 => 支付方式
    被扣了两次钱 => 重复扣款
    你们会泄露我的信息吗 => 个人信息怎么
    What is your return policy? => Return policy
    How many days do I have to return something? => Return policy
    Can I return headphones I have opened? => electronics
    Are personalised items returnable? => custom
    How long does a refund take? => How long a refund
    When will I get my money back? => How long a refund
    Who pays for return shipping? => Who pays
    Do I get the shipping fee back? => original shipping
    Where do I send my return? => Return address
    Will I get my coupon back? => Coupons
    Can I cancel my order? => Cancelling
    What are your opening hours? => Service hours
    Do you ship abroad? => destinations
    How long does delivery take? => delivery time
    My tracking hasn't updated for a week => stopped moving
    Can I get a VAT invoice? => VAT
    Can I swap it for a bigger size? => Exchanging
    Does the warranty cover water damage? => Warranty
    The price dropped after I bought it => Asking for price
    I entered the wrong address => delivery address
    Do you accept Alipay? => Payment methods
    I was charged twice => duplicate
    How do I delete my account? => Deleting
  `),
  )('asks %s', async (question, heading) => expect((await ask(question))[0]?.heading).toContain(heading));

  it.each([
    '',
    '？？',
    '你好',
    '谢谢',
    '多久',
    '今天天气怎么样',
    '红烧肉怎么做',
    '上海到北京的高铁要多久',
    '帮我写一首诗',
    '什么时候退休',
    '推荐一部电影',
    '你们老板是谁',
    '比特币会涨吗',
    '苹果手机怎么截图',
    '北京大学的地址在哪里',
    '美国的移民政策',
    '微信怎么加好友',
    '差旅报销流程',
    '投诉升级流程',
    'hello',
    'What is the capital of France?',
    'Tell me a joke',
    'How long do I boil an egg?',
    'When is the next World Cup?',
    'Write a Python function that returns a sorted list',
    'What is the dollar to euro exchange rate today?',
    'Which laptop is best for gaming?',
    'How do I claim travel expenses?',
    'constructor __proto__',
  ])('gets nothing for "%s"', async (question) => expect((await ask(question)).map((hit) => hit.heading)).toEqual([]));

  it('never gets an internal page, even by its own words', async () => {
    const internal = sections.filter(({ source }) => source.startsWith('internal/'));
    expect(internal.length).toBeGreaterThan(5);
    for (const { heading, text } of internal) {
      const hits = [...(await ask(heading)), ...(await ask(text))];
      expect(hits.filter(({ source }) => source.startsWith('internal/'))).toEqual([]);
    }
  });

  it('gets no page in the other language when that page is written in theirs', async () => {
    const hits = await knowledge.search('exchange for something else', { audience: 'customer', locale: 'zh' });
    expect(hits.filter(({ locale }) => locale === 'en')).toEqual([]);
    expect(await ask('exchange for something else')).not.toEqual([]);
  });

  it('gets a page in the other language when there is no other', async () => {
    const chinese = createKnowledge(sections.filter(({ locale }) => locale === 'zh'));
    expect((await chinese.search('Is there a warranty?', { audience: 'customer', locale: 'en' }))[0].title).toBe(
      '维修与保修',
    );
  });
});

it.each(
  table(`
  差旅报销流程是什么 => 差旅报销流程
  出差住酒店有什么标准 => 差旅标准
  验货发现序列号不符怎么办 => 验货不通过
  How do I claim travel expenses? => Claiming travel expenses
  退款多久到账 => 退款多久到账
`),
)('staff ask %s', async (question, heading) => expect((await ask(question, 'staff'))[0]?.heading).toBe(heading));

it('has no section that the guard would hold back', () => {
  for (const { text } of sections) expect(checkReply(text, { passages: [text] }).unbacked).toEqual([]);
});
