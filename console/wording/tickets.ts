import type { TicketRequest } from '../../api/client.ts';
import type { Phrase } from './language.ts';

/** What a customer can ask for, and staff can open a ticket about. */
export const TOPICS: Record<TicketRequest['kind'], Phrase> = {
  question: ['咨询', 'Question'],
  complaint: ['投诉', 'Complaint'],
  exchange: ['换货', 'Exchange'],
  reship: ['补发', 'Reshipment'],
  repair: ['维修', 'Repair'],
  price_protection: ['价保', 'Price protection'],
  urge_shipping: ['催发货', 'Shipping reminder'],
  change_address: ['修改地址', 'Address change'],
  invoice: ['发票', 'Invoice'],
  parcel_trace: ['查件', 'Parcel trace'],
  other: ['其他', 'Other'],
};

export const ORDER_CHANGES: Record<string, Phrase> = {
  hold: ['暂缓发货', 'Hold the order'],
  release_hold: ['恢复发货', 'Release the hold'],
  intercept: ['拦截包裹', 'Call the parcel back'],
};
