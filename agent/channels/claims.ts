/** What a stranger's message offers as proof. */
export interface Claim {
  orderId?: string;
  contact?: string;
  code?: string;
}

const LONGEST_READ = 500;
const EMAIL = /[\w.+-]{1,64}@[a-z\d-]+(?:\.[a-z\d-]+)+/i;
/** With a country code, a mainland mobile, or in North America's groups. */
const PHONE =
  /(?<![\w#-])(?:(?:\+?86[ -]?)?1[3-9]\d[ -]?\d{4}[ -]?\d{4}|\+\d(?:[ ()-]{0,2}\d){7,12}|\(?\d{3}\)?[ -]\d{3}[ -]\d{4})(?![\w-])/g;
/** Any other way of writing one, which counts only when it is named as a phone or was asked for. */
const NAMED_PHONE =
  /(?<=(?:(?:手机|电话)号?码?|\b(?:phone|mobile|tel)(?: number)?(?: is)?)[是为: ]{0,3})\(?\d(?:[ ().-]{0,2}\d){6,12}(?![\w-])/i;
const ONLY_PHONE = /^\(?\d(?:[ ().-]{0,2}\d){6,12}$/;
const NUMBER = /#?[a-z\d][\w-]{2,63}/gi;
const BEFORE_ORDER = /(?:订单(?:编?号)?|单号|\border(?: (?:number|no\.?|id))?(?: is)?)[是为: ]{0,3}$/i;

/** One that is called an order's, before a product's model or a price that happens to be longer. */
function orderAmong(numbers: readonly string[], text: string): string | undefined {
  const named = numbers.find((word) => word.startsWith('#') || BEFORE_ORDER.test(text.slice(0, text.indexOf(word))));
  return named ?? numbers.toSorted((a, b) => b.length - a.length)[0];
}

/** `known` is what they have given so far, which settles whether a bare number is a code, an order or a phone. */
export function claimIn(text: string, known: { orderId?: string; contact?: string; codeFor?: string }): Claim {
  const plain = text.slice(0, LONGEST_READ).normalize('NFKC');
  const email = EMAIL.exec(plain)?.[0];
  const rest = plain.replace(EMAIL, ' ');
  const isAskedFor = known.orderId && !known.contact && rest.trim() !== known.orderId;
  const phones =
    rest.match(PHONE) ?? NAMED_PHONE.exec(rest) ?? (isAskedFor ? ONLY_PHONE.exec(rest.trim()) : null) ?? [];
  // An order's number may look like a phone's: the last is the phone, unless one has been given.
  const phone = email || (known.contact && !known.orderId && phones.length === 1) ? undefined : phones.at(-1);
  const at = phone ? rest.lastIndexOf(phone) : 0;
  const numbers = (`${rest.slice(0, at)} ${rest.slice(at + (phone?.length ?? 0))}`.match(NUMBER) ?? []).filter((word) =>
    /\d\d/.test(word),
  );
  const contact = email ?? phone;
  const code = known.codeFor && !contact ? numbers.find((word) => /^\d{6}$/.test(word)) : undefined;
  return code ? { code } : { orderId: orderAmong(numbers, rest), contact };
}

const LABELS =
  /[你您]好|在吗|我的|订单(?:编?号)?|单号|手机号?码?|电话|邮箱|是|\b(?:hi|hello|my|the|it|is|and|order|number|no|phone|mobile|e-?mail|address)\b|[^\p{L}]/giu;

/** The message without its phone or e-mail, if it says more than who they are. */
export function requestIn(text: string, { orderId = '', contact }: Claim): string | undefined {
  const words = contact ? text.normalize('NFKC').replace(contact, '').trim() : text;
  return words.normalize('NFKC').replace(orderId, '').replace(LABELS, '').length >= 2 ? words : undefined;
}

export function asksForPerson(text: string): boolean {
  return /人工|真人|\b(?:human|real person|(?:talk|speak) to (?:a person|someone|staff))\b/i.test(text);
}

export function asksForAnotherOrder(text: string): boolean {
  return /^(?:我[要想]?)?(?:换一?个?|其他|别的|另一个)的?订单[。!！]?$|^(?:an)?other order[.!]?$/i.test(text.trim());
}
