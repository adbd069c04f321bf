import { type ReactNode, useState } from 'react';
import { useLocation } from 'wouter';
import type { Customer } from '../../api/client.ts';
import { NewRefund } from '../refund/new-refund.tsx';
import { Button, Card } from '../ui/controls.tsx';
import { t } from '../wording/language.ts';
import { CustomerPicker } from './customer-picker.tsx';
import { Screen } from './layout.tsx';

export function PhonePage(): ReactNode {
  const [, navigate] = useLocation();
  const [customer, setCustomer] = useState<Customer>();
  return (
    <Screen
      narrow
      title={t('代客退款', 'Refund by phone')}
      hint={t(
        '为来电客户办理退款、补偿、换货、补发或修改订单。规则不变，操作会记在您的名下。',
        'Open a refund, compensation, exchange or reship for a caller, or change their delivery. The same rules apply, and it is recorded under your name.',
      )}
    >
      {customer ? (
        <Card
          title={customer.name ?? customer.id}
          aside={
            <Button look="quiet" onClick={() => setCustomer(undefined)}>
              {t('换一位客户', 'Another customer')}
            </Button>
          }
        >
          <NewRefund forStaff customerId={customer.id} onDone={({ id }) => navigate(`/refunds/${id}`)} />
        </Card>
      ) : (
        <CustomerPicker onPick={setCustomer} />
      )}
    </Screen>
  );
}
