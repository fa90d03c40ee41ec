import { IllegalArgumentException } from '#api/java/lang/exceptions';
import type { Peer } from '#kernel/network';

/** Reads `scheme://host:port`. A server has no host, and with no port either it takes any free one. */
export function parsePeer(url: string): Peer {
  // Carriers and vendors defined parameters after a semicolon, such as deviceside=true. None matters here.
  const [, host, port = '0'] = /^\w+:\/\/([\w.-]*|\[[\da-f:.]+\])(?::(\d{1,5})?)?(?:;.*)?$/i.exec(url) ?? [];
  if (host === undefined || Number(port) > 0xffff || (host !== '' && Number(port) === 0)) {
    throw new IllegalArgumentException(`${url}: expected a host and a port`);
  }
  return { host, port: Number(port) };
}
