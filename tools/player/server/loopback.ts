import { timingSafeEqual } from 'node:crypto';
import { once } from 'node:events';
import { type IncomingMessage, type Server, type ServerResponse, createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { extname } from 'node:path';
import { promisify } from 'node:util';
import { gzip } from 'node:zlib';
import { InputError } from '#kernel';
import { DEBUGGER } from '../contracts/debugging';
import { FILES } from '../contracts/site';
import { CONTENT_POLICY } from '../site/page-html';
import { newSecret } from '#tools/node/secret';

const HOST = '127.0.0.1';
const TICKET_MS = 60_000;
const PORTS_TO_TRY = 200;
const TEXT_TYPES: Readonly<Record<string, string>> = {
  '': 'text/html',
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.svg': 'image/svg+xml',
  '.txt': 'text/plain',
};

/** The content at a path, or null. */
export type Pages = (path: string, request: IncomingMessage) => Promise<Uint8Array | string | null>;

/**
 * Whether a request comes from the player's own page or from its user. The Host check stops a site whose
 * name has been pointed at loopback, and the other two stop a site that calls loopback by its address.
 */
export function isOwn({ headers, socket }: IncomingMessage): boolean {
  const hosts = [HOST, 'localhost'].map((name) => new URL(`http://${name}:${socket.localPort}`).host);
  if (!hosts.includes(headers.host ?? '')) return false;
  if (headers.origin !== undefined && headers.origin !== `http://${headers.host}`) return false;
  const isOtherSite = ['cross-site', 'same-site'].includes(String(headers['sec-fetch-site']));
  return !isOtherSite || headers['sec-fetch-dest'] === 'document';
}

/** The rest of a request's path if it starts with `/secret`, and otherwise null. */
export function pathUnder(secret: string, { url = '' }: IncomingMessage): string | null {
  const [, first = '', rest] = /^\/([^/?]*)([^?]*)/.exec(url) ?? [];
  const [given, wanted] = [Buffer.from(first), Buffer.from(secret)];
  return given.length === wanted.length && timingSafeEqual(given, wanted) ? rest : null;
}

/**
 * Other accounts can read a browser's command line, so the browser is not started on the secret itself. It gets
 * a ticket, which redirects to the secret once.
 */
class Authoriser {
  #ticket: string | null = null;

  constructor(readonly secret: string) {}

  issueTicket(): string {
    setTimeout(() => (this.#ticket = null), TICKET_MS).unref();
    return (this.#ticket = newSecret());
  }

  redeems(request: IncomingMessage): boolean {
    if (this.#ticket === null || pathUnder(this.#ticket, request) === null) return false;
    this.#ticket = null;
    return true;
  }
}

async function respond(
  pages: Pages,
  authoriser: Authoriser,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<unknown> {
  if (!isOwn(request)) return response.writeHead(403).end('This player answers only its own page.');
  const isForDebugger = pathUnder(authoriser.secret, request)?.startsWith(`/${DEBUGGER}/`);
  if (isForDebugger ? request.method !== 'POST' : request.method !== 'GET' && request.method !== 'HEAD')
    return response.writeHead(405, { Allow: isForDebugger ? 'POST' : 'GET, HEAD' }).end();
  const path = authoriser.redeems(request) ? '' : pathUnder(authoriser.secret, request);
  if (path === null) return response.writeHead(403).end('Open the whole address that "softkey run" printed.');
  if (path === '') return response.writeHead(302, { Location: `/${authoriser.secret}/` }).end();
  const content = await pages(path, request);
  if (content === null) return response.writeHead(404).end('Not found.');
  const type = TEXT_TYPES[extname(path)];
  const zips = type !== undefined && /\bgzip\b/.test(request.headers['accept-encoding'] ?? '');
  const body = zips ? await promisify(gzip)(content) : content;
  response.writeHead(200, {
    'Content-Type': type ? `${type}; charset=utf-8` : 'application/octet-stream',
    'Cache-Control': path.startsWith(`/${FILES}/`) ? 'max-age=31536000, immutable' : 'no-store',
    'Content-Security-Policy': `${CONTENT_POLICY}; frame-ancestors 'none'`,
    'Referrer-Policy': 'same-origin',
    'X-Content-Type-Options': 'nosniff',
    ...(zips ? { 'Content-Encoding': 'gzip' } : {}),
  });
  return response.end(body);
}

export interface Listening {
  readonly server: Server;
  readonly url: string;
  /** Gives an address that leads to `url` once, and does not hold the secret. */
  readonly oneTimeUrl: () => string;
}

/** Serves `pages` under `/secret` on loopback, at `firstPort` or the next free one. */
export async function listen(pages: Pages, secret: string, firstPort: number): Promise<Listening> {
  const authoriser = new Authoriser(secret);
  const server = createServer((request, response) => {
    respond(pages, authoriser, request, response).catch(() =>
      response.writeHead(500).end('The file could not be read.'),
    );
  });
  for (let port = firstPort; ; port++) {
    try {
      await once(server.listen(port, HOST), 'listening');
      const origin = `http://${HOST}:${(server.address() as AddressInfo).port}`;
      return {
        server,
        url: `${origin}/${secret}/`,
        oneTimeUrl: () => `${origin}/${authoriser.issueTicket()}`,
      };
    } catch (error) {
      const isTaken = (error as NodeJS.ErrnoException).code === 'EADDRINUSE';
      if (!isTaken || port >= firstPort + PORTS_TO_TRY)
        throw new InputError(`port ${port}: ${(error as Error).message}`);
    }
  }
}
