import { once } from 'node:events';
import { createServer, type IncomingHttpHeaders } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';

export interface Heard {
  method: string;
  url: URL;
  headers: IncomingHttpHeaders;
  body: string;
}

/** A string or bytes go out as it is, and anything else as JSON. */
export interface Said {
  status?: number;
  headers?: Record<string, string>;
  body?: unknown;
}

/** `fail` is an HTTP 500 with nothing done, `hang` never answers, and a reply is given in place of the real one. */
export type Fault = 'fail' | 'commit_then_drop' | 'hang' | Said;

export interface FaultyServer {
  url: string;
  requests: Heard[];
  /** One fault for each of the next requests. */
  failNext(...faults: Fault[]): void;
  close(): Promise<void>;
}

export async function startFaultyServer(answer: (request: Heard) => Said | Promise<Said>): Promise<FaultyServer> {
  const requests: Heard[] = [];
  const faults: Fault[] = [];
  const server = createServer(async (request, response) => {
    const { method = '', headers } = request;
    const heard = { method, headers, url: new URL(`http://${headers.host}${request.url}`), body: await text(request) };
    requests.push(heard);
    const fault = faults.shift();
    if (fault === 'hang') return;
    const inPlace = fault === 'fail' ? { status: 500, body: `Failed: ${request.url} ${heard.body}` } : fault;
    const said = typeof inPlace === 'object' ? inPlace : await answer(heard);
    if (fault === 'commit_then_drop') return void request.socket.destroy();
    response.writeHead(said.status ?? 200, { 'content-type': 'application/json', ...said.headers });
    response.end(typeof said.body === 'string' || Buffer.isBuffer(said.body) ? said.body : JSON.stringify(said.body));
  });
  // On a busy machine, closing an idle connection races with the next request on it.
  server.keepAliveTimeout = 0;
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    requests,
    failNext: (...next) => void faults.push(...next),
    async close() {
      const closed = once(server.close(), 'close');
      server.closeAllConnections();
      await closed;
    },
  };
}
