import { type ReactNode, useState } from 'react';
import type { Customer, Ticket, TicketRequest } from '../../../api/client.ts';
import { Button } from '../../ui/controls.tsx';
import { Check, Form, Input, optionsOf, Select, TextArea } from '../../ui/forms.tsx';
import { useDesk } from '../../ui/requests.ts';
import { t } from '../../wording/language.ts';
import { hasStatus, Objection } from '../../wording/problems.ts';
import { TOPICS } from '../../wording/tickets.ts';
import { CustomerPicker } from '../customer-picker.tsx';
import { useMe } from '../signed-in.ts';

export function NewTicketForm({ onDone }: { onDone: (ticket: Ticket) => void }): ReactNode {
  const { tickets, customers } = useDesk();
  const [customer, setCustomer] = useState<Customer>();
  if (!customer) return <CustomerPicker onPick={setCustomer} />;
  /** As the shop writes it, whichever case it was typed in. */
  const orderNamed = async (typed: string): Promise<string | undefined> => {
    if (!typed) return undefined;
    const ids = (await customers.orders(customer.id, { q: typed }).catch(() => ({ items: [] }))).items.map(
      ({ id }) => id,
    );
    return ids.includes(typed) ? typed : (ids.find((id) => id.toUpperCase() === typed.toUpperCase()) ?? typed);
  };
  const open = (request: TicketRequest): Promise<Ticket> =>
    tickets.open(request).catch((error: unknown) => {
      throw hasStatus(error, 404) && request.orderId
        ? new Objection(t('这位客户名下没有这个订单。', 'This customer has no such order.'))
        : error;
    });
  return (
    <Form
      submit={t('创建工单', 'Open the ticket')}
      onDone={onDone}
      send={async (entry) =>
        open({
          customerId: customer.id,
          kind: entry('kind') as TicketRequest['kind'],
          orderId: await orderNamed(entry('order')),
          text: entry('text'),
          priority: entry('urgent') ? 'urgent' : undefined,
        })
      }
    >
      <div className="spread">
        <strong>{customer.name ?? customer.id}</strong>
        <Button look="quiet" onClick={() => setCustomer(undefined)}>
          {t('换一位客户', 'Another customer')}
        </Button>
      </div>
      <div className="pair">
        <Select label={t('类型', 'Kind')} name="kind" options={optionsOf(TOPICS)} />
        <Input label={t('订单号（选填）', 'Order (optional)')} name="order" maxLength={128} required={false} />
      </div>
      <TextArea
        label={t('事情经过', 'What it is about')}
        hint={t(
          '仅同事可见。客户能看到这张工单和您的回复。',
          'Only staff will read this. The customer sees the ticket, and your replies.',
        )}
        name="text"
      />
      <Check label={t('紧急', 'Urgent')} name="urgent" />
    </Form>
  );
}

export function ResolveForm({ ticket, onDone }: { ticket: Ticket; onDone: () => void }): ReactNode {
  const { tickets } = useDesk();
  const mayReply = useMe().role !== 'warehouse' && ticket.customerId !== null;
  return (
    <Form
      submit={t('确认解决', 'Resolve ticket')}
      send={(entry) => tickets.resolve(ticket.id, entry('resolution') || undefined, entry('reply') || undefined)}
      onDone={onDone}
    >
      {mayReply && (
        <TextArea
          label={t('回复客户（选填）', 'Reply to the customer (optional)')}
          hint={t(
            '客户会看到这段话。不填写时，知道这张工单的客户只会收到“已处理完毕”。',
            'The customer will read this. Without it, one who knows of the ticket is only told that it is resolved.',
          )}
          name="reply"
          required={false}
          data-first
        />
      )}
      <div className="internal">
        <TextArea
          label={t('内部备注（选填）', 'Internal note (optional)')}
          hint={t('仅同事可见。', 'Only staff will read this.')}
          name="resolution"
          rows={2}
          required={false}
          data-first
        />
      </div>
    </Form>
  );
}
