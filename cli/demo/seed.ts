import { saveChargeback } from '../../store/chargebacks.ts';
import { findCustomer, saveCustomer } from '../../store/customers.ts';
import type { Database } from '../../store/database.ts';
import { findOrder, saveOrder } from '../../store/orders.ts';
import { findProduct, saveProduct } from '../../store/products.ts';
import { setParcel } from '../../store/sandbox.ts';
import { findStaff, saveStaff } from '../../store/staff.ts';
import { DEMO_CHARGEBACK, DEMO_CUSTOMERS, demoOrders, demoParcels } from './orders.ts';
import { DEMO_PRODUCTS } from './products.ts';

export const DEMO_SUPERVISOR = 'sup-1';

/** Once, at the first start, and never over anything of the shop's own. */
export function seedDemoData(db: Database): Promise<void> {
  return db.transaction().execute(async (tx) => {
    if (await findStaff(tx, DEMO_SUPERVISOR)) return;
    await saveStaff(tx, {
      id: DEMO_SUPERVISOR,
      name: '演示主管',
      role: 'supervisor',
      active: true,
      approvalLimit: null,
    });
    const now = new Date();
    for (const { id, ...details } of DEMO_CUSTOMERS)
      if (!(await findCustomer(tx, id))) await saveCustomer(tx, id, details);
    if (!(await findOrder(tx, DEMO_CHARGEBACK.orderId))) {
      const payment = { paymentReference: null, paymentAmount: DEMO_CHARGEBACK.amount };
      await saveChargeback(tx, {
        ...DEMO_CHARGEBACK,
        ...payment,
        state: 'open',
        appeal: false,
        at: now,
        updatedAt: now,
      });
    }
    for (const order of demoOrders(now)) if (!(await findOrder(tx, order.id))) await saveOrder(tx, order);
    for (const product of DEMO_PRODUCTS) if (!(await findProduct(tx, product.sku))) await saveProduct(tx, product);
    for (const [waybill, parcel] of Object.entries(demoParcels(now))) await setParcel(tx, waybill, parcel);
  });
}
