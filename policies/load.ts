import { createHash } from 'node:crypto';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { inMinorUnits } from './amount-units.ts';
import { type Policy, PolicyRules } from './policy.ts';
import { parseYaml, readPolicyText } from './yaml-file.ts';

/** Found by name, since this file runs both from the source and from dist/. */
export const PACKAGE_ROOT = dirname(createRequire(import.meta.url).resolve('refund-desk/package.json'));

export const DEFAULT_POLICY_DIR = join(PACKAGE_ROOT, 'policies', 'default');

/** The hash covers the values, so comments and layout make no new version. */
export function versioned(rules: PolicyRules): Policy {
  return { ...rules, version: createHash('sha256').update(JSON.stringify(rules)).digest('hex').slice(0, 16) };
}

/** `file` is what an error calls the text. */
export function parsePolicy(source: string, file = 'policy.yaml'): Policy {
  return versioned(inMinorUnits(parseYaml(PolicyRules, source, file)));
}

export function policyText(directory: string): string {
  return readPolicyText(join(directory, 'policy.yaml'));
}

export function loadPolicy(directory: string = DEFAULT_POLICY_DIR): Policy {
  return parsePolicy(policyText(directory), join(directory, 'policy.yaml'));
}
