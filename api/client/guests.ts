import type { GuestCodeRequest, GuestToken, GuestTokenRequest } from '../../domain/guest.ts';
import type { Transport } from './transport.ts';

/** It needs no credentials. */
export class Guests {
  constructor(private readonly http: Transport) {}

  /** The answer never says whether a code was sent. */
  requestCode(request: GuestCodeRequest): Promise<{ expiresInSeconds: number }> {
    return this.http.json('POST', '/v1/guest-codes', { body: request });
  }

  /** The token is the `apiKey` of a client that sees that order alone. */
  createToken(request: GuestTokenRequest): Promise<GuestToken> {
    return this.http.json('POST', '/v1/guest-tokens', { body: request });
  }
}
