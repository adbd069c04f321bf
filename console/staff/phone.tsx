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
        '为来电客户发起退款。规则不变，操作会记在您的名下。',
        'Open a refund for a caller. The same rules apply, and it is recorded under your name.',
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
          <NewRefund customerId={customer.id} onDone={({ id }) => navigate(`/refunds/${id}`)} />
        </Card>
      ) : (
        <CustomerPicker onPick={setCustomer} />
      )}
    </Screen>
  );
}
