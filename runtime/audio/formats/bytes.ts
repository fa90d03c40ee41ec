/** Whether the bytes at `offset` spell `tag`. */
export function hasTag(data: Uint8Array, offset: number, tag: string): boolean {
  for (let i = 0; i < tag.length; i++) if (data[offset + i] !== tag.charCodeAt(i)) return false;
  return true;
}

export function latin1(bytes: Uint8Array): string {
  return Array.from(bytes, (byte) => String.fromCharCode(byte)).join('');
}

/** Reads bytes in turn. Past the end they are zero. */
export class ByteReader {
  #at = 0;

  constructor(private readonly data: Uint8Array) {}

  get atEnd(): boolean {
    return this.#at >= this.data.length;
  }

  peek(): number {
    return this.data[this.#at] ?? 0;
  }

  byte(): number {
    return this.data[this.#at++] ?? 0;
  }

  bytes(count: number): Uint8Array {
    return this.data.subarray(this.#at, (this.#at += count));
  }

  /** MIDI's variable-length quantity: up to four bytes of seven bits each. */
  quantity(): number {
    let value = 0;
    for (let n = 0, more = true; more && n < 4; n++) {
      more = this.peek() > 127;
      value = (value << 7) | (this.byte() & 127);
    }
    return value;
  }
}

export function viewOf(data: Uint8Array): DataView {
  return new DataView(data.buffer, data.byteOffset, data.byteLength);
}

/** The chunks of a RIFF file that have these names. One that claims more than the file holds is cut short. */
export function riffChunks(
  data: Uint8Array,
  names = ['fmt ', 'fact', 'data', 'LIST'],
  start = 12,
): Map<string, Uint8Array> {
  const view = viewOf(data);
  const chunks = new Map<string, Uint8Array>();
  for (let at = start; at + 8 <= data.length;) {
    const name = names.find((known) => hasTag(data, at, known));
    // A recorder that never went back to its header leaves the size of the samples at 0.
    const size = view.getUint32(at + 4, true) || (name === 'data' ? data.length : 0);
    if (name !== undefined && !chunks.has(name)) chunks.set(name, data.subarray(at + 8, at + 8 + size));
    at += 8 + size;
    // Chunks are padded to an even size with a zero, which some writers forget.
    if (size % 2 === 1 && data[at] === 0) at++;
  }
  return chunks;
}
