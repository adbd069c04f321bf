import { mask } from '../../../domain/mask.ts';

const MOST_CHARACTERS = 300;

/** The verb that leads up to an address, which masking takes for the start of the place's name. */
const LEAD =
  /^[^省市区县路街\d]*(?:[改换][成为到至寄]|[改换]一?下|[寄送发搬][到至往]|地址[是为]?|取件|[午天点]来)[:： ]*/;
/** What masking leaves before it: the province and the city if they are set apart, or the flat. */
const BEFORE =
  /(?:(?:(?![我你请把到往是在的了])\p{Script=Han}){2,10}(?:[省市区县镇]|街道)[ ,，]+){1,4}$|\b(?:flat|apt|apartment|unit|suite|room)\.? ?\w{1,6},? $/iu;
const INNER_PLACE = /[号栋幢座楼层室园厦]|单元|小区|广场|中心|公寓|公司|大学|校区|驿站|前台|门卫|快递柜/.source;
/** And after it: the building, the door, the place to leave it. A bare "3号" may be a date. */
const AFTER_CHINESE = new RegExp(
  `^(?:[ ,，]*(?!\\d+号(?![楼院门]))(?:(?![我你您请把到在了天午电联收])[\\p{Script=Han}A-Za-z\\d-]){0,14}?(?:${INNER_PLACE})(?:[A-Za-z]?\\d{2,4}(?![\\d点:]))?){1,8}`,
  'u',
);
const NO_PLACE =
  /i|we|my|me|is|it|and|or|but|as|at|on|by|if|so|to|for|from|not|because|between|before|after|instead|now|please|thanks?|can|could|call|phone|tel|name|order|today|tomorrow|tonight|this|next|(?:mon|tues|wednes|thurs|fri|satur|sun)day|\d+(?::\d+)? ?[ap]m/
    .source;
/** The town, the postcode and the country run on until the sentence does something else. */
const AFTER_ENGLISH = new RegExp(`^(?:,? (?!(?:${NO_PLACE})\\b)[\\p{Script=Latin}\\d#'-]{1,24}){1,10}`, 'iu');

/** What follows the word "address" is masked up to the full stop, whatever else the sentence asks. */
const AFTERWORD =
  /(?:[,，]| (?=instead|please|thank))\s*(?:please|thanks?|instead|can|could|and|i|my|phone|tel)\b.*$| ?(?:谢谢|麻烦).*$/is;
const ANNOUNCED = /(?<!mail )\baddress to ([^;；!?\n]+?)(?:\.(?: [A-Z].*)?)?$/is;

const SURNAMES =
  '王李张刘陈杨黄赵吴周徐孙马朱胡郭何林罗高郑梁谢宋唐许韩邓冯曹彭曾肖田董潘袁蔡蒋余于杜叶程魏苏吕丁任卢姚沈钟姜崔谭陆范汪廖石金韦贾夏付方邹熊白孟秦邱侯江尹薛闫段雷龙黎史陶贺毛郝顾龚邵万钱戴严';
/** A name as it stands on a label, set apart beside the phone number. */
const BARE_NAME = `(?!谢谢|马上|方便|[周余][一二三四五六日末下]|任何|白天|万一)[${SURNAMES}]\\p{Script=Han}{1,2}`;
const NAME_BEFORE = new RegExp(`(?<!\\p{Script=Han})(${BARE_NAME})[ ,，]*(?:(?:电话|手机号?)[:： ]*)?$`, 'u');
const NAME_AFTER = new RegExp(`^[ ,，]*(${BARE_NAME})(?!\\p{Script=Han})`, 'u');
const LABELLED_NAME =
  /(?:联系人|收[件货]人|我叫|my name is|name:)(?:[改换][成为]|[是:： ])*(\p{Script=Han}{2,4}|[a-z]+(?: [a-z]+)?)|(\p{Script=Han}(?:先生|女士|小姐))/iu;

function tidy(address: string): string {
  const bare = address.replace(LEAD, '').replace(AFTERWORD, '');
  return [...bare.replace(/^[\s,，;；]+|[\s,，;；。]+$/g, '')].slice(0, MOST_CHARACTERS).join('');
}

/** Masking finds the street and the door. A parcel needs all that stands with them, and nothing else. */
function addressIn(text: string): string | undefined {
  const [before = '', ...after] = mask(text).split('[address]');
  if (after.length === 0) return undefined;
  const end = text.length - (after.at(-1)?.length ?? 0);
  const found = text.slice(before.length, end);
  const rest = /\p{Script=Han}/u.test(found) ? AFTER_CHINESE : AFTER_ENGLISH;
  const whole = [BEFORE.exec(before.slice(-MOST_CHARACTERS))?.[0], found, rest.exec(text.slice(end))?.[0]].join('');
  return tidy(whole);
}

function nameIn(text: string, phone?: string, address?: string): string | undefined {
  const labelled = LABELLED_NAME.exec(text);
  if (labelled || !phone) return labelled?.[1] ?? labelled?.[2];
  const [before = '', after = ''] = (address ? text.replace(address, ' ') : text).split(phone);
  return NAME_BEFORE.exec(before.slice(-MOST_CHARACTERS))?.[1] ?? NAME_AFTER.exec(after)?.[1];
}

/** Who and where, from the words themselves: a model never sees an address or a phone number. */
export function contactIn(text: string): { address?: string; phone?: string; name?: string } {
  const phone = (text.match(/(?<![A-Z]-?|\d)\+?\d[\d -]{6,18}\d/g) ?? [])
    // A door's number may stand right before it.
    .flatMap((digits) => [digits, digits.replace(/^\d{1,4} /, '')])
    .find((digits) => mask(`电话${digits}`) === '电话[phone]');
  const address = addressIn(phone ? text.replace(phone, '；') : text);
  return { address, phone, name: nameIn(text, phone, address) };
}

/** An address of no known shape, in words that were asked for one or that announce it. It is read back before it is used. */
export function strangeAddressIn(text: string, wasAsked: boolean): string | undefined {
  const { phone, name } = contactIn(text);
  const rest = [phone, name].reduce<string>((left, part) => (part ? left.replace(part, '') : left), text);
  const plain = rest.slice(0, 2 * MOST_CHARACTERS).replace(/(?:电话|手机号?|联系人|收[件货]人)[:：]?/g, '');
  const address = tidy(ANNOUNCED.exec(plain)?.[1] ?? (wasAsked ? plain : ''));
  return /\d/.test(address) && /\p{L}{2}/u.test(address) && address.length > 6 && !/\border\b|\bORD|订单/i.test(address)
    ? address
    : undefined;
}
