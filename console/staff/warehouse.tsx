import { PackageOpen, PackageSearch, PackageX } from 'lucide-react';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import { Link } from 'wouter';
import type { ExpectedReturn } from '../../api/client.ts';
import { Photos } from '../refund/photos.tsx';
import { StatusBadge } from '../refund/status-badge.tsx';
import { Badge, Button, Dialog, Facts } from '../ui/controls.tsx';
import { Paged } from '../ui/paged.tsx';
import { useDesk } from '../ui/requests.ts';
import { SearchBox } from '../ui/search-box.tsx';
import { Empty, Notice } from '../ui/states.tsx';
import { named, type Phrase, t } from '../wording/language.ts';
import { CONDITIONS, REASONS } from '../wording/refunds.ts';
import { Screen } from './layout.tsx';
import { Goods, type Task, TaskForm } from './parcel-forms.tsx';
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
          <StatusBadge status={parcel.status} forStaff />
        )}
      </header>
      <Goods parcel={parcel} />
      <div className="grow">
        <Facts
          rows={[
            [t('退货运单', 'Waybill'), shipment ? `${shipment.carrier} ${shipment.trackingNumber}` : unposted],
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

export function WarehousePage(): ReactNode {
  const { returns } = useDesk();
  const [q, setQ] = useState('');
  const [task, setTask] = useState<Task>();
  const [outcome, setOutcome] = useState<string>();
  const [typed, setTyped] = useState('');
  const [scannedMeanwhile, setScannedMeanwhile] = useState<string>();
  const box = useRef<HTMLInputElement>(null);
  const search = (code: string): void => {
    setTyped(code);
    setQ(code);
    setOutcome(undefined);
  };
  useScanner((code) => {
    search(code);
    if (task) setScannedMeanwhile(code);
  });
  const close = (): void => {
    setTask(undefined);
    setScannedMeanwhile(undefined);
  };
  // biome-ignore lint/correctness/useExhaustiveDependencies: whatever was scanned last, the next scan replaces it
  useEffect(() => {
    if (task) return;
    box.current?.focus();
    box.current?.select();
  }, [task, q]);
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
      hint={t('扫描运单，核对商品，登记结果。', 'Scan the waybill, check the goods, and record what came.')}
      aside={
        <Button icon={PackageX} onClick={() => setTask({ kind: 'unknown' })}>
          {t(...TITLES.unknown)}
        </Button>
      }
    >
      <SearchBox
        label={t('运单号、订单号或手机尾号', 'Waybill, order or phone')}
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
      {task && (
        <Dialog title={t(...TITLES[task.kind])} onClose={close}>
          {scannedMeanwhile && (
            <Notice tone="warn" role="status">
              {t(
                `已扫描 ${scannedMeanwhile}，它没有确认任何操作。请先处理或关闭当前包裹。`,
                `Scanned ${scannedMeanwhile}, which confirmed nothing. Finish or close this parcel first.`,
              )}
            </Notice>
          )}
          <TaskForm
            task={task}
            q={q}
            onDone={(said) => {
              setOutcome(said);
              close();
            }}
          />
        </Dialog>
      )}
    </Screen>
  );
}
