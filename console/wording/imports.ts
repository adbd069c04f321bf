import { locale, named } from './language.ts';
import { ORDER_STATUSES } from './refunds.ts';

/** The importer's causes, with `*` for each value, and the same in Chinese. */
const CHINESE: readonly (readonly [cause: string, zh: string])[] = [
  ['is empty; every row needs its order number', '为空；每一行都要有订单号'],
  ['is empty', '为空'],
  ['must be at least 1', '至少为 1'],
  ['two columns have this name, and they differ', '有两列同名，且内容不同'],
  ['differs from row * of the same order', '与同一订单的第 $1 行不一致'],
  ['has damaged characters; export again, or pass --encoding', '含有乱码；请重新导出，或在“更多选项”中填写文件编码'],
  ['read as *; if names look wrong, pass --encoding', '已按 $1 读取；如有乱码，请在“更多选项”中填写文件编码'],
  ['the order has no currency; pass --currency', '订单没有币种；请在“更多选项”中填写币种'],
  [
    '* may have decimals or thousands; pass --decimal-mark point or comma',
    '$1 分不清是小数还是千分位；请在“更多选项”中选择小数点',
  ],
  [
    '* is ambiguous: * or *; pass --date-order dmy, mdy or ymd',
    '$1 可能是 $2，也可能是 $3；请在“更多选项”中选择日期顺序',
  ],
  [
    'no row is the header of: *. Other exports need a --mapping that names their columns',
    '找不到可识别的表头；请在“来源”中选择导出这份文件的平台',
  ],
  ['* is a spreadsheet error, not a value', '$1 是表格的错误值'],
  ['* has been formatted as a number; keep the column as text', '$1 被表格当成了数字；请把这一列设为文本'],
  ['* has lost digits in a spreadsheet; *', '$1 在表格中丢失了位数；请重新导出后直接导入，或把这一列设为文本'],
  ['* is not one of: *', '$1 不是可用的值，可用的有：$2'],
  ['* is not a currency code such as CNY', '$1 不是 CNY 这样的币种代码'],
  ['* is not a JSON object such as *', '$1 不是 $2 这样的 JSON 对象'],
  ['* is not an amount in *, with up to * decimals', '$1 不是有效的 $2 金额（最多 $3 位小数）'],
  ["* is not an amount in *, the order's currency", '$1 不是订单币种 $2 的金额'],
  ['* is negative', '$1 是负数'],
  ['* is too large for an amount', '$1 金额过大'],
  ['* is not a whole number', '$1 不是整数'],
  ["* is a spreadsheet's day number; format the column as dates", '$1 是表格的日期序号；请把这一列设为日期'],
  ['* is not a date*; write it as *', '$1 不是有效日期；请写成 $3'],
  ['* is not a time of day', '$1 不是有效的时间'],
  ['is too long, or has too many entries', '内容过长或条目过多'],
  ['is more than the shipping fee', '超过了运费'],
  ['has no * entry', '缺少 $1 一项'],
  ["is not the sum of the order's items; is a row missing or repeated?", '与商品合计不符；是否缺行或有重复行？'],
  ['says *, but the item report has *', '为 $1，但宝贝报表中是 $2'],
  ['the order report has no price for each item; *', '订单报表没有单品价格；请连同宝贝报表一起导入'],
  ['is in no order report; *', '不在订单报表中；请连同同一时段的订单报表一起导入'],
  ['is in no item report; *', '不在宝贝报表中；请导出同一时段的两份报表'],
  ['is also in *, row *, and differs; *', '也出现在 $1 第 $2 行，且内容不同；请从旧到新逐个导入'],
  ['has no *; taken as empty', '缺少 $1 列，按空值处理'],
  ['unknown columns are ignored: *', '已忽略无法识别的列：$1'],
  ['has no header of orders, and is skipped', '没有订单表头，已跳过'],
  ['there are no orders under the header', '表头下没有订单'],
  ['the last row ends early; the file may be cut short', '最后一行不完整，文件可能被截断'],
  ['a quote opens here and *', '这里的引号没有闭合，文件可能被截断或改动过'],
  ['is not valid CSV *', '不是有效的 CSV 文件'],
  ['is not a CSV or XLSX file', '不是 CSV 或 XLSX 文件'],
  ['is an old .xls or has a password; *', '是旧版 .xls 或设有密码；请另存为 XLSX 或 CSV'],
  ['is a damaged *', 'XLSX 文件已损坏或不完整；请重新导出'],
  ['is an archive but not an XLSX workbook; *', '是压缩包而不是 XLSX 文件；请先解压'],
  ['* unpacks to more than * MB', '解压后超过 $2 MB'],
  ['a cell is at most * characters', '单元格最多 $1 个字符'],
  ['a row is at most * characters; *', '一行最多 $1 个字符；是否有引号没有闭合？'],
  ['a sheet has at most * columns', '工作表最多 $1 列'],
  ['an order has at most * rows', '一个订单最多 $1 行'],
  ['an import has at most * orders', '一次最多导入 $1 个订单'],
  ['an import has at most * files', '一次最多导入 $1 个文件'],
  ['stopped after * problems', '已发现 $1 个问题，不再继续检查'],
  ['the database lost the staged orders, *', '数据库中断，暂存的订单已丢失；请重新导入'],
  ['the books do not balance: * charged, * paid. *', '金额对不上：应收 $1，实付 $2。退款将需要主管审批'],
  ['its payment is not confirmed, *', '付款未确认（如货到付款）。退款将需要主管审批'],
  ['it has shipped, but was never charged. *', '已发货但从未扣款，按未付款处理，无法退款'],
  ['is * already, and * in the export; the stored order is kept', '现为$1，文件中却是$2；保留现有订单'],
  ['is disputed, though not in the export; the flag is kept', '已标记为有争议，文件中没有；保留该标记'],
  [
    'has a refund, and the export changes *; the stored lines and payments are kept',
    '已有退款，而文件改动了它的客户、商品或金额；保留现有内容',
  ],
  ['belongs to customer *, and the export gives it to *', '原属客户 $1，文件把它归到了 $2 名下'],
];

/** On the page, a command's flags are fields. */
const FIELDS: readonly (readonly [RegExp, string])[] = [
  [/pass --encoding/, 'set Encoding under More options'],
  [/pass --currency/, 'set Currency under More options'],
  [/pass --decimal-mark.*/, 'choose Decimal mark under More options'],
  [/pass --date-order.*/, 'choose Order of dates under More options'],
  [/Other exports need a --mapping.*/, 'Choose the Source that made the export'],
];

const PATTERNS = CHINESE.map(
  ([cause, zh]) => [new RegExp(`^${cause.replace(/[.?]/g, '\\$&').replaceAll('*', '(.*?)')}$`, 's'), zh] as const,
);

/** Why a row or file was refused or warned of. One that has no Chinese of its own keeps its English beside a gloss. */
export function causeInWords(cause: string): string {
  if (locale() === 'en') return FIELDS.reduce((text, [flag, field]) => text.replace(flag, field), cause);
  for (const [pattern, zh] of PATTERNS) {
    const values = pattern.exec(cause);
    const worded = (value = ''): string => named(ORDER_STATUSES, value, [value, value]);
    if (values) return zh.replace(/\$(\d)/g, (_, at) => worded(values[Number(at)]));
  }
  return `内容不符合要求（${cause}）`;
}
