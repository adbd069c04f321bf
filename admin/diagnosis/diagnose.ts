import type { Desk } from '../../cases/desk.ts';
import type { Locale } from '../../domain/fields.ts';
import { checkPolicyFolder } from './files.ts';
import type { Diagnosis } from './findings.ts';
import { checkDatabase, checkTemporal } from './servers.ts';
import { checkChannels, checkModel, checkOrderChecker, checkOutbox, checkProviders } from './services.ts';
import { diagnosisOf } from './wording.ts';

/** Checks everything that a refund depends on, and touches no customer's things. It never throws. */
export async function diagnose(desk: Desk, locale: Locale = desk.policy.shop.locale): Promise<Diagnosis> {
  // First and alone: reading files holds up the process, which would count against the others' times.
  const files = await checkPolicyFolder(desk.agentParts, desk.policyDirectory, desk.policy);
  const others = await Promise.all([
    checkDatabase(desk.db),
    checkTemporal(desk.temporal, desk.taskQueue),
    checkProviders(desk.providers, desk.agentParts.email),
    checkChannels(desk.db, desk.channels),
    checkOutbox(desk.db, desk.connections),
    checkModel(desk.agentParts.model),
  ]);
  const found = others.flat();
  const orderChecker = await checkOrderChecker([...found, ...files], async () => desk);
  return diagnosisOf([...found, orderChecker, ...files], locale);
}
