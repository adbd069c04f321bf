import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { DESKTOP, expectAccessible, PHONE, press, sees, useBrowser } from '../setup/browser.ts';
import { daysAgo, line, movesOn } from '../setup/refunds.ts';

const running = useBrowser();
const moves = movesOn(running);
const follow = (page, name) => page.getByRole('link', { name }).first().click();

async function expectToFit(page) {
  await expectAccessible(page);
  const overflow = (main) => main.scrollWidth - main.clientWidth + document.body.scrollWidth - innerWidth;
  await page.setViewportSize(PHONE);
  expect(await page.locator('main').evaluate(overflow), page.url()).toBeLessThanOrEqual(0);
  await page.setViewportSize(DESKTOP);
}

test('a lead opens the cases behind the overview, closes the month, and tries a longer window', async () => {
  const { conversations } = running.client;
  const lamp = () => moves.put({ lines: [line('L1', 8000, { name: '<b>台灯</b>', sku: 'LAMP' })] });
  const payments = [
    { id: 'P1', method: 'wechat', amount: 9000 },
    { id: 'P2', method: 'points', amount: 1000, points: 1000 },
  ];
  const [page, paid, faulty, , late] = await Promise.all([
    running.consoleAs({ id: 'lead', name: 'Lead', role: 'supervisor' }, { locale: 'en-GB' }),
    moves.put({ status: 'pending', payments }).then(moves.confirmed),
    lamp().then((order) => moves.open(order, { reason: 'defective' })),
    lamp().then((order) => moves.open(order, { reason: 'damaged' })),
    moves.put({ placedAt: daysAgo(46), deliveredAt: daysAgo(45), price: 4200 }).then((order) => moves.open(order)),
    conversations.create({ customerId: 'C-1' }).then(({ id }) => conversations.send(id, 'Flurble wug zorp')),
  ]);

  await follow(page, 'Overview');
  await sees(page, 'Plus ¥10.00 in points');
  await expectToFit(page);
  await follow(page, /<b>台灯<\/b>.*0 → 2/);
  await sees(page, faulty.id);
  await page.goBack();
  await follow(page, /Flurble wug zorp/);
  await page.getByRole('cell').getByRole('link').click();
  await page.getByLabel('Transcript').getByText('Flurble wug zorp').waitFor();

  await follow(page, 'Month end');
  await follow(page, /^Cash\s*¥90\.00/);
  await sees(page, 'Only CNY · Cash');
  await sees(page, paid.id);
  await expectToFit(page);
  const [download] = await Promise.all([page.waitForEvent('download'), press(page, 'Export CSV')]);
  expect(
    readFileSync(await download.path(), 'utf8')
      .trim()
      .split('\r\n')
      .slice(1),
  ).toEqual([expect.stringContaining('WeChat Pay,CNY,90.00,90.00')]);

  await follow(page, 'Try a policy');
  const editor = page.getByLabel('The policy.yaml to try');
  const inForce = await editor.inputValue();
  await editor.fill(inForce.replace('windowDays: 30', 'windowDays: 3'));
  await press(page, 'Try it');
  await press(page, /^Line \d+$/);
  expect(
    await editor.evaluate(({ value, selectionStart, selectionEnd }) => value.slice(selectionStart, selectionEnd)),
  ).toBe('    windowDays: 3');
  await editor.fill(inForce.replace('windowDays: 30', 'windowDays: 60'));
  await press(page, 'Try it');
  await sees(page, '+¥42.00');
  await expectToFit(page);
  await press(page, /^Faulty/);
  await sees(page, 'No request would be answered differently');
  await press(page, /^Change of mind/);
  await follow(page, late.id);
  await page.goBack();
  await sees(page, '+¥42.00');
  expect(await editor.inputValue()).toContain('windowDays: 60');
});
