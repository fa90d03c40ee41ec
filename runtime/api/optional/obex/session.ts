import { IOException } from '#api/java/io/exceptions';
import type { DataInputStream, OutputStream } from '#api/java/io/index';
import type { StreamConnection } from '#api/javax/microedition/io/interfaces';
import { clamp } from '#api/ui/box';
import { type Blocking, andThen } from '#kernel';
import { Credentials } from './authentication';
import { HeaderSet, contentOf } from './HeaderSet';
import {
  CHALLENGE,
  CHALLENGE_RESPONSE,
  CONNECTION_ID,
  type Header,
  LEAST_PACKET_BYTES,
  MOST_PACKET_BYTES,
  PREAMBLE_BYTES,
  type Packet,
  bytesOfNumber,
  decodeHeaders,
  encodePacket,
  headerIn,
  numberOf,
  sizeOf,
} from './packets';

export const NO_ID = -1;
export const MAX_ID = 2 ** 32 - 1;
/** The fixed part of CONNECT and of its response: version 1.0, no flags, and the largest packet that this side takes. */
export const GREETING = [0x10, 0, MOST_PACKET_BYTES >> 8, MOST_PACKET_BYTES & 255];

/** One end of a connection that carries packets. The client and the server have one each. */
export class Session {
  readonly credentials = new Credentials();
  connectionId = NO_ID;
  /** The answer to the other side's challenge, which goes with the next packet. */
  answer: Uint8Array | null = null;
  readonly #input: DataInputStream<'awaited'>;
  readonly #output: OutputStream<'awaited'>;
  #packetBytes = LEAST_PACKET_BYTES;

  constructor(readonly transport: StreamConnection) {
    this.#input = transport.openDataInputStream();
    this.#output = transport.openOutputStream();
  }

  headersOf(set: HeaderSet | null): Header[] {
    const { values, challenge } = contentOf(set);
    const headers = [...values].map(([id, bytes]) => ({ id, bytes }));
    return challenge === null
      ? headers
      : [...headers, { id: CHALLENGE, bytes: this.credentials.challenge(challenge) }];
  }

  /** How many more bytes a packet with these headers may have. */
  roomBeside(headers: readonly Header[]): number {
    return this.#packetBytes - PREAMBLE_BYTES - sizeOf(this.#completed(headers));
  }

  agreeOnSize({ fixed }: Packet): void {
    this.#packetBytes = clamp(fixed[2] * 256 + fixed[3] || 0, LEAST_PACKET_BYTES, MOST_PACKET_BYTES);
  }

  send(code: number, headers: readonly Header[], fixed: readonly number[] = []): Blocking<void> {
    if (this.roomBeside(headers) < fixed.length)
      throw new IOException('The headers do not fit in one packet');
    const packet = encodePacket({ code, fixed, headers: this.#completed(headers) });
    this.answer = null;
    return andThen(this.#output.write(new Int8Array(packet.buffer)), () => this.#output.flush());
  }

  /** `fixedBytes` says how many bytes come before the headers in a packet with a code. */
  receive(fixedBytes: (code: number) => number): Blocking<Packet> {
    return andThen(this.#read(PREAMBLE_BYTES), (preamble) =>
      andThen(this.#read(Math.max(0, numberOf(preamble.subarray(1)) - PREAMBLE_BYTES)), (content) => {
        const size = fixedBytes(preamble[0]);
        const packet = {
          code: preamble[0],
          fixed: [...content.subarray(0, size)],
          headers: decodeHeaders(content, size),
        };
        const challenge = headerIn(packet, CHALLENGE);
        if (challenge === undefined) return packet;
        return andThen(this.credentials.answer(challenge), (answer) => ((this.answer = answer), packet));
      }),
    );
  }

  /** Null unless the packet has a wrong answer to this side's challenge. */
  refusalOf(packet: Packet): ReturnType<Credentials['refusal']> {
    const response = headerIn(packet, CHALLENGE_RESPONSE);
    return response === undefined ? null : this.credentials.refusal(response);
  }

  close(): void {
    for (const end of [this.#input, this.#output, this.transport]) void end.close();
  }

  #read(count: number): Blocking<Uint8Array> {
    const bytes = new Int8Array(count);
    return andThen(this.#input.readFully(bytes), () => new Uint8Array(bytes.buffer));
  }

  /** The connection's id comes first, and never with a target. */
  #completed(headers: readonly Header[]): Header[] {
    const hasId = this.connectionId !== NO_ID && !headers.some(({ id }) => id === HeaderSet.TARGET);
    return [
      ...(hasId ? [{ id: CONNECTION_ID, bytes: bytesOfNumber(this.connectionId) }] : []),
      ...headers,
      ...(this.answer ? [{ id: CHALLENGE_RESPONSE, bytes: this.answer }] : []),
    ];
  }
}
