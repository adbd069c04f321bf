import { anySet, type Environment } from '../../domain/settings.ts';
import type { Channel } from './port.ts';

/** The channels that have settings. The others' code is not loaded. */
export async function channelsFrom(environment: Environment): Promise<Channel[]> {
  return anySet(environment, 'WECOM_') ? [(await import('./wecom.ts')).wecomChannel(environment)] : [];
}
