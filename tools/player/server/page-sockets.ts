import type { Server } from 'node:http';
import { decode, encode } from 'cborg/extended';
import { type WebSocket, WebSocketServer } from 'ws';
import { LIMITS } from '#suite/limits';
import { type Message, Peer } from '#tools/rpc/peer';
import { SOCKET_PATH, type ServerEvents, type ServerServices } from '../contracts/services';
import { isOwn, pathUnder } from './loopback';

/** The largest message is a save state with its suite. */
const MAX_MESSAGE_BYTES = 2 * LIMITS.inflatedBytes;

/** The open pages of a server. Each gets services of its own. */
export class PageSockets {
  readonly #peers = new Map<WebSocket, Peer<ServerEvents>>();

  constructor(
    server: Server,
    secret: string,
    servicesForPage: () => ServerServices,
    private readonly greet: (page: Peer<ServerEvents>) => void,
  ) {
    const sockets = new WebSocketServer({ noServer: true, maxPayload: MAX_MESSAGE_BYTES });
    server.on('upgrade', (request, line, head) => {
      // A browser always names the origin of a WebSocket.
      if (
        isOwn(request) &&
        pathUnder(secret, request) === `/${SOCKET_PATH}` &&
        request.headers.origin !== undefined
      ) {
        sockets.handleUpgrade(request, line, head, (socket) => this.#admit(socket, servicesForPage()));
      } else {
        line.on('error', () => line.destroy()).end('HTTP/1.1 403 Forbidden\r\nConnection: close\r\n\r\n');
      }
    });
  }

  get pages(): Peer<ServerEvents>[] {
    return [...this.#peers.values()];
  }

  close(): void {
    for (const socket of this.#peers.keys()) socket.terminate();
  }

  #admit(socket: WebSocket, services: ServerServices): void {
    const peer = new Peer<ServerEvents>((message) => socket.send(encode(message)), services);
    const receive = async (data: Buffer): Promise<void> => peer.receive(decode(data) as Message);
    this.#peers.set(socket, peer);
    socket.on('message', (data: Buffer) => void receive(data).catch(() => socket.terminate()));
    socket.on('error', () => socket.terminate());
    socket.on('close', () => this.#peers.delete(socket));
    this.greet(peer);
  }
}
