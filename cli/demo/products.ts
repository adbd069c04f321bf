import type { Product } from '../../domain/product.ts';

type Row = [sku: string, name: string, price: number, stock: number, options?: Product['options']];

/** A SKU's first two parts name its product. */
function products(currency: string, rows: Row[]): Product[] {
  return rows.map(([sku, name, price, stock, options]) => {
    return { sku, productId: sku.split('-', 2).join('-'), name, options, price, currency, stock };
  });
}

/** The earphones cost 30.00 less than when ORD-1001 was placed, and size 44 of the shoes is sold out. */
export const DEMO_PRODUCTS: readonly Product[] = [
  ...products('CNY', [
    ['SKU-1001', '无线耳机', 26_999, 155],
    ['SKU-1002', '智能手表', 129_900, 18],
    ['SKU-1003', '机械键盘', 39_900, 0],
    ['SKU-1004', '蓝牙音箱', 19_900, 86],
    ['SKU-1005-42', '运动鞋', 45_900, 40, { 尺码: '42' }],
    ['SKU-1005-41', '运动鞋', 45_900, 26, { 尺码: '41' }],
    ['SKU-1005-43', '运动鞋', 45_900, 30, { 尺码: '43' }],
    ['SKU-1005-44', '运动鞋', 45_900, 0, { 尺码: '44' }],
    ['SKU-1006', '笔记本电脑', 600_000, 10],
    ['SKU-1007-W', '保温杯', 12_000, 210, { 颜色: '白色' }],
    ['SKU-1007-B', '保温杯', 12_000, 90, { 颜色: '黑色' }],
    ['SKU-1008-M', '羽绒服', 69_900, 7, { 尺码: 'M' }],
    ['SKU-1008-L', '羽绒服', 69_900, 5, { 尺码: 'L' }],
    ['SKU-1009', '双肩背包', 15_950, 44],
    ['SKU-1010', '雨伞', 8000, 130],
    ['SKU-1011', '台灯', 10_000, 52],
    ['SKU-1012', '坚果礼盒', 6800, 75],
    ['SKU-1013', '咖啡机', 89_900, 9],
    ['SKU-1014', '电动牙刷', 16_900, 61],
    ['SKU-1015', '平板电脑', 249_900, 14],
    ['SKU-1016', '帆布鞋', 25_900, 48, { 尺码: '42' }],
    ['SKU-1017', '登山鞋', 59_900, 16, { 尺码: '42' }],
    ['SKU-1018', '水蜜桃 12 枚装', 12_800, 300],
  ]),
  ...products('USD', [
    ['SKU-2001-9', 'Running shoes', 8900, 20, { size: '9' }],
    ['SKU-2001-10', 'Running shoes', 8900, 12, { size: '10' }],
    ['SKU-2001-11', 'Running shoes', 8900, 0, { size: '11' }],
    ['SKU-2002', 'Water bottle', 2000, 80],
    ['SKU-2003', 'Canvas sneakers', 5900, 25, { size: '9' }],
    ['SKU-2004', 'Hiking boots', 12_900, 8, { size: '9' }],
  ]),
];
