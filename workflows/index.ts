// The bundle's entry point: each function exported from these files is a workflow type.
// Every run evaluates all that they import afresh, so schemas stay out and activities do the parsing.
export * from './conversation.ts';
export * from './order-change.ts';
export * from './reconcile.ts';
export * from './refund/process.ts';
