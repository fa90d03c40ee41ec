// The packets of IrOBEX 1.2: a code, a length, for some codes a few fixed bytes, and then headers.
import { IOException } from '#api/java/io/exceptions';

export const CONNECT = 0x80;
export const DISCONNECT = 0x81;
export const PUT = 0x02;
export const GET = 0x03;
export const SET_PATH = 0x85;
export const ABORT = 0xff;
/** The bit of a code that marks the last packet of a request. */
export const FINAL = 0x80;
export const CONTINUE = 0x90;

export const BODY = 0x48;
export const END_OF_BODY = 0x49;
export const CHALLENGE = 0x4d;
export const CHALLENGE_RESPONSE = 0x4e;
export const CONNECTION_ID = 0xcb;

/** Every device takes packets of the least size. */
export const LEAST_PACKET_BYTES = 255;
export const MOST_PACKET_BYTES = 4096;
/** A code or an id, and a length. */
export const PREAMBLE_BYTES = 3;

/** The two top bits of its id say what a header holds: text, bytes, one byte or four. */
export interface Header {
  readonly id: number;
  readonly bytes: Uint8Array;
}

export interface Packet {
  readonly code: number;
  readonly fixed: readonly number[];
  readonly headers: readonly Header[];
}

const sizeOfNumber = (id: number): number | undefined => [undefined, undefined, 1, 4][id >> 6];

export const bytesOfNumber = (value: number): Uint8Array =>
  Uint8Array.of(value >>> 24, value >> 16, value >> 8, value);
export const numberOf = (bytes: Uint8Array): number => bytes.reduce((sum, byte) => sum * 256 + byte, 0);

export function sizeOf(headers: readonly Header[]): number {
  return headers.reduce(
    (size, { id, bytes }) => size + bytes.length + (sizeOfNumber(id) ? 1 : PREAMBLE_BYTES),
    0,
  );
}

export function encodePacket({ code, fixed, headers }: Packet): Uint8Array {
  const packet = new Uint8Array(PREAMBLE_BYTES + fixed.length + sizeOf(headers));
  let at = 0;
  const write = (bytes: ArrayLike<number>): void => packet.set(bytes, (at += bytes.length) - bytes.length);
  write([code, packet.length >> 8, packet.length, ...fixed]);
  for (const header of headers) {
    const size = sizeOf([header]);
    write(sizeOfNumber(header.id) ? [header.id] : [header.id, size >> 8, size]);
    write(header.bytes);
  }
  return packet;
}

/** `content` is what follows the packet's length. */
export function decodeHeaders(content: Uint8Array, from: number): Header[] {
  const headers: Header[] = [];
  for (let at = from; at < content.length;) {
    const id = content[at];
    const size = sizeOfNumber(id);
    const start = at + (size ? 1 : PREAMBLE_BYTES);
    const end = size ? start + size : at + numberOf(content.subarray(at + 1, start));
    if (end < start || end > content.length) throw new IOException('An OBEX header has a wrong length');
    headers.push({ id, bytes: content.slice(start, end) });
    at = end;
  }
  return headers;
}

export function headerIn({ headers }: Packet, ...ids: number[]): Uint8Array | undefined {
  return headers.find(({ id }) => ids.includes(id))?.bytes;
}
