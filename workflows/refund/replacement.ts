import { outside, twice } from '../runtime/calls.ts';
import type { Run } from './run.ts';

function haveTheShop(run: Run, summary: string): Promise<void> {
  return run.advance(twice('replacement_failed', outside(summary).askAboutReplacement(run.id)));
}

/** It is reserved on the customer's yes, and cancelled if the case takes any other way. */
export async function holdTheReplacement(run: Run): Promise<void> {
  while (run.isAt('reservation'))
    await haveTheShop(run, run.step === 'reserve' ? 'Reserve the replacement' : 'Cancel the replacement');
}

export async function waitForTheBalance(run: Run): Promise<void> {
  while (run.isAt('payment')) await run.wait({ balance: 'Expires without the difference' });
}

export async function sendTheReplacement(run: Run): Promise<void> {
  while (run.isAt('dispatch')) {
    if (run.step) await haveTheShop(run, 'Release the replacement');
    else await run.wait({ dispatch: 'Open a ticket if nothing has been dispatched' });
  }
}
