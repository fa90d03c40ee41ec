import { decode, encode } from 'cborg/extended';
import { type Message, Peer } from '#tools/rpc/peer';
import { SOCKET_PATH, type ServerEvents, type ServerServices } from '../contracts/services';

const RETRY_MS = 1000;

/** The connection to `softkey run`. It comes back when the server does. */
export function connectToServer(events: ServerEvents): Peer<ServerServices> {
  let socket: WebSocket;
  let unsent: Uint8Array<ArrayBuffer>[] = [];

  const peer = new Peer<ServerServices>((message) => {
    const bytes = encode(message) as Uint8Array<ArrayBuffer>;
    if (socket.readyState === WebSocket.OPEN) socket.send(bytes);
    else unsent.push(bytes);
  }, events);

  function connect(): void {
    socket = new WebSocket(new URL(SOCKET_PATH, location.href).href.replace('http', 'ws'));
    socket.binaryType = 'arraybuffer';
    socket.onopen = () => unsent.splice(0).forEach((bytes) => socket.send(bytes));
    socket.onmessage = ({ data }) => peer.receive(decode(new Uint8Array(data)) as Message);
    socket.onclose = () => {
      unsent = [];
      peer.abandon(new Error(`Softkey is no longer running at ${location.host}.`));
      setTimeout(connect, RETRY_MS);
    };
  }

  connect();
  return peer;
}
