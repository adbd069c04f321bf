/** What is said to guests, by e-mail, and on a channel outside the chat itself. */
export const CHANNEL_VARIABLES = {
  guest_code: ['code', 'shop', 'minutes'],
  guest_code_subject: ['shop'],
  guest_no_memory: [],
  notice_subject: ['shop', 'order'],
  email_failed: [],
} as const;
