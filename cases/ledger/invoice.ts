import type { LockedRefund } from '../locked-refund.ts';

/** Once a refund has been paid, and not again if a gateway's late failure has it paid a second time. */
export async function reverseInvoice(locked: LockedRefund): Promise<void> {
  const { ledger } = locked.state;
  const { order, terms } = locked.quoted;
  if (!order.invoice || terms.total === 0 || ledger.invoiceReversed) return;
  ledger.invoiceReversed = true;
  const { total, cash, currency } = terms;
  const reversal = {
    invoiceNumber: order.invoice.number,
    issuedAt: order.invoice.issuedAt,
    amount: total,
    cash,
    currency,
  };
  const ticketId = await locked.ticket('reverse_invoice', reversal);
  locked.audit('invoice_reversal_due', { ...reversal, ticketId });
}
