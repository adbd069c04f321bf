/**
 * A call to an outside service whose outcome is not known. Its message ends up in workflow history and logs, so
 * adapters build it from codes and statuses, and never pass on a provider's own error or keep it as `cause`.
 */
export class ProviderFailure extends Error {
  override readonly name = 'ProviderFailure';

  constructor(
    readonly provider: string,
    readonly code: string,
  ) {
    super(`${provider}: ${code}`);
  }
}

/** No call may outlast this, so that two in a row still end before their activity times out. */
export const PROVIDER_TIMEOUT_MS = 10_000;

export interface Provider {
  /** As shown to staff: "wechat", "sandbox". */
  readonly name: string;
  /** A read-only call that proves the address and credentials. Throws ProviderFailure. */
  probe(): Promise<void>;
  /** What it has not been allowed to do, though it works. Also read-only. */
  missingRights?(): Promise<string | undefined>;
}
