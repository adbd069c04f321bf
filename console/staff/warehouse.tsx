import { useQuery } from '@tanstack/react-query';
import { PackageCheck, PackageOpen, PackageSearch, PackageX } from 'lucide-react';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import { Link } from 'wouter';
import type { DueDispatch, ExpectedReturn } from '../../api/client.ts';
import { Photos } from '../refund/photos.tsx';
import { StatusBadge } from '../refund/status-badge.tsx';
import { Badge, Button, Dialog, Facts, Segments } from '../ui/controls.tsx';
import { Paged } from '../ui/paged.tsx';
import { LIVE, useDesk } from '../ui/requests.ts';
import { SearchBox } from '../ui/search-box.tsx';
import { Empty, Notice } from '../ui/states.tsx';
import { listed, named, type Phrase, t } from '../wording/language.ts';
import { CONDITIONS, KINDS, REASONS } from '../wording/refunds.ts';
import { dateAndTime } from '../wording/time.ts';
import { Screen } from './layout.tsx';
import { DispatchForm, Goods, type Task, TaskForm } from './parcel-forms.tsx';
import { useScanner } from './scanner.ts';

const TITLES: Record<Task['kind'], Phrase> = {
  fine: ['验货无误', 'All as expected'],
  problem: ['实物不符', 'Report a problem'],
  late: ['登记逾期包裹', 'Report a late parcel'],
  unknown: ['登记无主包裹', 'Report an unknown parcel'],
};

function ParcelCard({ parcel, begin }: { parcel: ExpectedReturn; begin: (task: Task) => void }): ReactNode {
  const { refundId, orderId, shipment, receipt, received, receivable, sendBackTicketId } = parcel;
  const button = (kind: 'fine' | 'problem' | 'late'): ReactNode => (
    <Button look={kind === 'fine' ? 'primary' : 'plain'} className="grow" onClick={() => begin({ kind, parcel })}>
      {t(...TITLES[kind])}
    </Button>
  );
  const unposted = parcel.atDoor ? t('客户拒收退回', 'Refused at the door') : t('尚未填写', 'Not given yet');
  return (
    <article className="card" aria-label={orderId}>
      <header className="spread">
        <h2>{t(`订单 ${orderId}`, `Order ${orderId}`)}</h2>
        {received ? (
          <Badge tone="good">{t('已收货', 'Received')}</Badge>
        ) : (
          <StatusBadge of={{ ...parcel, kind: parcel.outbound.length > 0 ? 'exchange' : 'return' }} forStaff />
        )}
      </header>
      <Goods lines={parcel.expected} />
      <div className="grow">
        <Facts
          rows={[
            [t('退货运单', 'Waybill'), shipment ? `${shipment.carrier} ${shipment.trackingNumber}` : unposted],
            [
              t('换成', 'Exchanged for'),
              listed(parcel.outbound.map(({ name, sku, quantity }) => `${name} · ${sku} × ${quantity}`)),
            ],
            [t('手机尾号', 'Phone ends in'), parcel.phoneEnding],
            [t('原因', 'Reason'), named(REASONS, parcel.reason)],
            [t('申报状态', 'Declared as'), parcel.condition && named(CONDITIONS, parcel.condition)],
            [
              t('照片', 'Photos'),
              parcel.evidenceIds.length > 0 && (
                <Photos key="photos" refund={{ id: refundId, evidenceIds: parcel.evidenceIds }} />
              ),
            ],
            [t('验货备注', 'Inspection'), receipt?.note],
          ]}
        />
      </div>
      {received && parcel.status === 'awaiting_approval' && (
        <Notice>{t('主管复核中，请先保管好商品。', 'A supervisor is deciding. Please keep the goods aside.')}</Notice>
      )}
      {sendBackTicketId && (
        <Notice tone="warn">
          {t('商品需寄还客户：', 'The goods go back to the customer: ')}
          <Link href={`/inbox/tickets/${sendBackTicketId}`}>{sendBackTicketId}</Link>
        </Notice>
      )}
      {receivable && (
        <div className="row">
          {button('problem')}
          {button('fine')}
        </div>
      )}
      {!receivable && !received && <div className="row">{button('late')}</div>}
    </article>
  );
}

function DispatchCard({ due, begin }: { due: DueDispatch; begin: (due: DueDispatch) => void }): ReactNode {
  const { orderId, kind, outbound, dispatchBy, statusSince } = due;
  return (
    <article className="card" aria-label={orderId}>
      <header className="spread">
        <h2>{t(`订单 ${orderId}`, `Order ${orderId}`)}</h2>
        {dispatchBy ? <Badge>{named(KINDS, kind ?? '')}</Badge> : <Badge tone="bad">{t('已超时', 'Overdue')}</Badge>}
      </header>
      <Goods lines={outbound} />
      {due.chargeback && (
        <Notice tone="warn">
          {t(
            '放行之后，客户向银行发起了拒付。如果还没寄出，请先问主管。',
            'The customer has disputed the payment since this was released. If it has not left, ask a supervisor first.',
          )}
        </Notice>
      )}
      <div className="grow">
        <Facts
          rows={[
            [t('放行时间', 'Released'), dateAndTime(statusSince)],
            [t('最晚发出', 'Dispatch by'), dispatchBy && dateAndTime(dispatchBy)],
          ]}
        />
      </div>
      <Button look="primary" onClick={() => begin(due)}>
        {t('登记发货', 'Record dispatch')}
      </Button>
    </article>
  );
}

export function WarehousePage(): ReactNode {
  const { returns } = useDesk();
  const [q, setQ] = useState('');
  const [list, setList] = useState<'in' | 'out'>('in');
  const [task, setTask] = useState<Task>();
  const [leaving, setLeaving] = useState<DueDispatch>();
  const [outcome, setOutcome] = useState<string>();
  const [typed, setTyped] = useState('');
  const [scannedMeanwhile, setScannedMeanwhile] = useState<string>();
  const dispatches = useQuery({ ...LIVE, queryKey: ['dispatches-waiting'], queryFn: () => returns.dispatches() });
  const waiting = dispatches.data?.items.length;
  const box = useRef<HTMLInputElement>(null);
  const search = (code: string): void => {
    setTyped(code);
    setQ(code);
    setOutcome(undefined);
  };
  useScanner((code) => {
    search(code);
    if (task || leaving) setScannedMeanwhile(code);
  });
  const close = (): void => {
    setTask(undefined);
    setLeaving(undefined);
    setScannedMeanwhile(undefined);
  };
  const finish = (said: string): void => {
    setOutcome(said);
    close();
  };
  // biome-ignore lint/correctness/useExhaustiveDependencies: whatever was scanned last, the next scan replaces it
  useEffect(() => {
    if (task || leaving) return;
    box.current?.focus();
    box.current?.select();
  }, [task, leaving, list, q]);
  const empty = q ? (
    <Empty
      icon={PackageSearch}
      title={t('没有对应的退货', 'No return matches')}
      hint={t(
        '换订单号或手机尾号试试；仍找不到，请登记为无主包裹。',
        'Try the order number or the phone’s last digits. Failing that, report it as an unknown parcel.',
      )}
    />
  ) : (
    <Empty icon={PackageOpen} title={t('没有待收的退货', 'No returns are expected')} />
  );
  return (
    <Screen
      title={t('仓库收货', 'Warehouse')}
      hint={
        list === 'in'
          ? t('扫描运单，核对商品，登记结果。', 'Scan the waybill, check the goods, and record what came.')
          : t('换货和补发的商品发出后，登记快递单号。', 'Record the waybill of each exchange or reship as it leaves.')
      }
      aside={
        <Button icon={PackageX} onClick={() => setTask({ kind: 'unknown' })}>
          {t(...TITLES.unknown)}
        </Button>
      }
    >
      <Segments
        label={t('收货或发货', 'In or out')}
        options={[
          ['in', t('待收退货', 'Returns to receive')],
          [
            'out',
            t('待发货', 'To dispatch') + (waiting ? ` · ${waiting}${dispatches.data?.nextCursor ? '+' : ''}` : ''),
          ],
        ]}
        value={list}
        onChange={(next) => {
          setList(next);
          search('');
        }}
      />
      <SearchBox
        label={
          list === 'in'
            ? t('运单号、订单号或手机尾号', 'Waybill, order or phone')
            : t('订单号或退货运单号', 'Order, or the return’s waybill')
        }
        ref={box}
        value={typed}
        onType={setTyped}
        onSearch={search}
      />
      {outcome && (
        <Notice tone="good" role="status">
          {outcome}
        </Notice>
      )}
      {list === 'out' ? (
        <Paged
          key="out"
          live
          queryKey={['dispatches', q]}
          read={(cursor) => returns.dispatches({ q: q || undefined, cursor })}
          empty={
            <Empty
              icon={PackageCheck}
              title={
                q
                  ? t('没有对应的待发商品', 'No replacement matches')
                  : t('没有待发的商品', 'Nothing waits to be dispatched')
              }
            />
          }
        >
          {(items) => (
            <div className="tiles">
              {items.map((due) => (
                <DispatchCard key={due.refundId} due={due} begin={setLeaving} />
              ))}
            </div>
          )}
        </Paged>
      ) : (
        <Paged
          live
          queryKey={['returns', q]}
          read={(cursor) => returns.find({ q: q || undefined, cursor })}
          empty={empty}
        >
          {(items) => (
            <div className="tiles">
              {items.map((parcel) => (
                <ParcelCard key={parcel.refundId} parcel={parcel} begin={setTask} />
              ))}
            </div>
          )}
        </Paged>
      )}
      {(task || leaving) && (
        <Dialog title={task ? t(...TITLES[task.kind]) : t('登记发货', 'Record dispatch')} onClose={close}>
          {scannedMeanwhile && (
            <Notice tone="warn" role="status">
              {t(
                `已扫描 ${scannedMeanwhile}，它没有确认任何操作。请先处理或关闭当前包裹。`,
                `Scanned ${scannedMeanwhile}, which confirmed nothing. Finish or close this parcel first.`,
              )}
            </Notice>
          )}
          {task && <TaskForm task={task} q={q} onDone={finish} />}
          {leaving && <DispatchForm due={leaving} onDone={finish} />}
        </Dialog>
      )}
    </Screen>
  );
}
