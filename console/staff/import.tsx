import { type ReactNode, useRef, useState } from 'react';
import type { ImportProblem } from '../../api/client.ts';
import { useAction } from '../ui/action.ts';
import { Button, Card } from '../ui/controls.tsx';
import { Input, Select } from '../ui/forms.tsx';
import { useDesk } from '../ui/requests.ts';
import { Failure, Notice } from '../ui/states.tsx';
import { causeInWords } from '../wording/imports.ts';
import { counted, t } from '../wording/language.ts';
import { hasStatus, Objection } from '../wording/problems.ts';

const MAX_BYTES = 200 * 1024 * 1024;
const OPTIONS = ['mapping', 'dateOrder', 'decimalMark', 'fulfilled', 'currency', 'timeZone', 'encoding'];

function Findings({ findings }: { findings: readonly ImportProblem[] }): ReactNode {
  const lines = findings.map(({ file, row, column, orderId, cause }) =>
    [file, row && t(`第 ${row} 行`, `row ${row}`), column, orderId, causeInWords(cause)].filter(Boolean).join(' · '),
  );
  return (
    <ul className="notes">
      {[...new Set(lines)].map((line) => (
        <li key={line}>{line}</li>
      ))}
    </ul>
  );
}

export function OrderImport(): ReactNode {
  const { connections } = useDesk();
  const [checked, setChecked] = useState(false);
  const chooser = useRef<HTMLInputElement>(null);
  const run = useAction(
    async ({ form, dryRun }: { form: FormData; dryRun: boolean }) => {
      const files = form.getAll('files').filter((file) => file instanceof File);
      if (files.reduce((bytes, { size }) => bytes + size, 0) > MAX_BYTES)
        throw new Objection(
          t(
            '一次最多导入 200 MB，请缩短导出的时间范围。',
            'An import is at most 200 MB. Please export a shorter period.',
          ),
        );
      // A browser will not read a file that was saved again after it was chosen.
      await Promise.all(files.map((file) => file.slice(0, 1).arrayBuffer())).catch(() => {
        if (chooser.current) chooser.current.value = '';
        setChecked(false);
        throw new Objection(
          t('文件在选择后被修改过，请重新选择。', 'A file has changed since you chose it. Please choose it again.'),
        );
      });
      const options = Object.fromEntries(OPTIONS.map((name) => [name, form.get(name) || undefined]));
      return { dryRun, ...(await connections.importOrders(files, { ...options, dryRun })) };
    },
    ({ dryRun }) => setChecked(dryRun),
  );
  const { output: data, error } = run;
  const problems =
    hasStatus(error, 400) && Array.isArray(error.problem.problems)
      ? (error.problem.problems as ImportProblem[])
      : undefined;
  const automatic = ['', t('自动识别', 'Detect it')] as const;
  return (
    <Card title={t('导入订单', 'Import orders')}>
      <form
        className="stack"
        onChange={() => {
          setChecked(false);
          run.reset();
        }}
        onSubmit={(event) => {
          event.preventDefault();
          run.send({ form: new FormData(event.currentTarget), dryRun: !checked });
        }}
      >
        <fieldset className="stack" disabled={run.isPending}>
          <Input
            label={t('订单导出文件', 'Order exports')}
            hint={t(
              'CSV 或 XLSX。先检查，没有问题再导入。',
              'CSV or XLSX. They are checked first, and nothing is stored until you import.',
            )}
            name="files"
            type="file"
            accept=".csv,.tsv,.txt,.xlsx"
            multiple
            ref={chooser}
            // Or choosing the same file again, once it is corrected, would change nothing.
            onClick={({ currentTarget }) => {
              currentTarget.value = '';
            }}
          />
          <Select
            label={t('来源', 'Source')}
            name="mapping"
            options={[
              ['', t('淘宝、Shopify 或标准格式', 'Taobao, Shopify or our own layout')],
              ['jd', t('京东', 'JD')],
              ['pinduoduo', t('拼多多', 'Pinduoduo')],
              ['douyin', t('抖店', 'Douyin')],
              ['youzan', t('有赞', 'Youzan')],
              ['woocommerce', 'WooCommerce'],
            ]}
          />
          <details>
            <summary>{t('更多选项', 'More options')}</summary>
            <div className="pair">
              <Select
                label={t('日期顺序', 'Order of dates')}
                name="dateOrder"
                options={[
                  automatic,
                  ['ymd', t('年月日', 'Year first')],
                  ['dmy', t('日月年', 'Day first')],
                  ['mdy', t('月日年', 'Month first')],
                ]}
              />
              <Select
                label={t('小数点', 'Decimal mark')}
                name="decimalMark"
                options={[automatic, ['point', '1,234.50'], ['comma', '1.234,50']]}
              />
              <Select
                label={t('Shopify 的“已履约”', 'Shopify’s “fulfilled”')}
                name="fulfilled"
                options={[automatic, ['shipped', t('已发货', 'Shipped')], ['delivered', t('已签收', 'Delivered')]]}
              />
              <Input label={t('币种', 'Currency')} name="currency" placeholder="CNY" required={false} />
              <Input label={t('时区', 'Time zone')} name="timeZone" placeholder="Asia/Shanghai" required={false} />
              <Input label={t('文件编码', 'Encoding')} name="encoding" placeholder="gbk" required={false} />
            </div>
          </details>
        </fieldset>
        {problems ? (
          <>
            <Notice tone="bad" role="alert">
              {t('文件有问题，没有导入任何订单。', 'The files have problems, so nothing was imported.')}
            </Notice>
            <Findings findings={problems} />
          </>
        ) : (
          <Failure error={error} />
        )}
        {data && (
          <>
            <Notice tone={data.warningCount > 0 ? 'warn' : 'good'} role="status">
              {data.dryRun
                ? t(`检查通过，共 ${data.orders} 个订单。`, `${counted(data.orders, '', 'order')} ready to import.`)
                : t(
                    `导入完成：新增 ${data.added}，更新 ${data.updated}，未变 ${data.unchanged}。`,
                    `Imported: ${data.added} added, ${data.updated} updated, ${data.unchanged} unchanged.`,
                  )}
              {data.warningCount > 0 &&
                t(`有 ${data.warningCount} 条提醒：`, ` ${counted(data.warningCount, '', 'warning')}:`)}
            </Notice>
            {data.warningCount > 0 && <Findings findings={data.warnings} />}
          </>
        )}
        <Button type="submit" look="primary" busy={run.isPending}>
          {checked ? t('导入', 'Import') : t('检查文件', 'Check the files')}
        </Button>
      </form>
    </Card>
  );
}
