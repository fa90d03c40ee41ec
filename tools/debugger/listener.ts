import { once } from 'node:events';
import { type AddressInfo, type Socket, createServer } from 'node:net';
import { InputError } from '#kernel/input-error';
import type { LinkMessage } from './jdwp/link';
import { HEADER_BYTES } from './jdwp/packets';

export const LOOPBACK = '127.0.0.1';
const HANDSHAKE = Buffer.from('JDWP-Handshake');
/** Far above the largest array that a handset's heap holds. */
const MAX_PACKET_BYTES = 64 << 20;

export function portRefusal(port: number, error: unknown): InputError {
  const { code, message } = error as NodeJS.ErrnoException;
  return new InputError(`port ${port}: ${code === 'EADDRINUSE' ? 'another program listens on it' : message}`);
}

/** Takes one JDWP debugger at a time on loopback, and cuts what it sends into packets. */
export class DebuggerListener {
  readonly #server = createServer({ noDelay: true }, (socket) => this.#greet(socket));
  #attached: Socket | null = null;

  constructor(private readonly deliver: (message: LinkMessage) => void) {}

  /** Gives the port, which the system chooses if it is 0. */
  async listen(port: number): Promise<number> {
    await once(this.#server.listen(port, LOOPBACK), 'listening').catch((error: unknown) => {
      throw portRefusal(port, error);
    });
    return (this.#server.address() as AddressInfo).port;
  }

  send(bytes: Uint8Array): void {
    this.#attached?.write(bytes);
  }

  /** Hangs up on the debugger, once it has been sent everything. */
  async drop(): Promise<void> {
    const socket = this.#attached;
    this.#attached = null;
    if (socket !== null) await new Promise<void>((resolve) => socket.end(resolve).unref());
  }

  close(): Promise<void> {
    this.#server.close();
    return this.drop();
  }

  #greet(socket: Socket): void {
    let chunks: Buffer[] = [];
    let [size, wanted] = [0, HANDSHAKE.length];
    let isGreeted = false;
    socket.on('error', () => {});
    socket.on('close', () => {
      if (this.#attached !== socket) return;
      this.#attached = null;
      this.deliver('detached');
    });
    socket.on('data', (chunk) => {
      chunks.push(chunk);
      if ((size += chunk.length) < wanted) return;
      let rest = Buffer.concat(chunks);
      if (!isGreeted) {
        // A web page can reach loopback, but cannot begin a connection with these bytes.
        if (this.#attached !== null || !HANDSHAKE.equals(rest.subarray(0, wanted)))
          return void socket.destroy();
        isGreeted = true;
        rest = rest.subarray(wanted);
        (this.#attached = socket).write(HANDSHAKE);
        this.deliver('attached');
      }
      for (; this.#attached === socket; rest = rest.subarray(wanted)) {
        wanted = rest.length < HEADER_BYTES ? HEADER_BYTES : rest.readUInt32BE(0);
        if (wanted < HEADER_BYTES || wanted > MAX_PACKET_BYTES) return void socket.destroy();
        if (rest.length < wanted) break;
        this.deliver(new Uint8Array(rest.subarray(0, wanted)));
      }
      [chunks, size] = this.#attached === socket ? [[rest], rest.length] : [[], 0];
    });
  }
}
