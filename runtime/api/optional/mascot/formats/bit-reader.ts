/** A file that is damaged, too large or of another kind. Its message may follow a colon. */
export class FormatError extends Error {}

export function check(isSound: boolean, problem: string): asserts isSound {
  if (!isSound) throw new FormatError(problem);
}

/** Reads little-endian fields of up to 24 bits, each from its lowest bit. */
export class BitReader {
  #position = 0;

  constructor(private readonly bytes: Uint8Array) {}

  /** Checks a file's first two letters, and gives the version that follows them. */
  version(magic: string, name: string, oldest: number, newest: number): number {
    check(
      this.bytes[0] === magic.charCodeAt(0) && this.bytes[1] === magic.charCodeAt(1),
      `it is not an ${name} file`,
    );
    this.skip(16);
    const version = this.unsigned(16);
    check(
      version >= oldest && version <= newest,
      `its ${name} version, ${version}, is not ${oldest} to ${newest}`,
    );
    return version;
  }

  /** Call it before making room for what a header promises, so that a small file cannot ask for much. */
  expect(bits: number): void {
    check(this.#position + bits <= 8 * this.bytes.length, 'it ends too soon');
  }

  skip(bits: number): void {
    this.expect(bits);
    this.#position += bits;
  }

  /** Moves on to the start of a byte. */
  align(): void {
    this.#position += -this.#position & 7;
  }

  /** Reads a field without moving on. */
  peek(bits: number, ahead = 0): number {
    this.expect(ahead + bits);
    const { bytes } = this;
    const position = this.#position + ahead;
    const shift = position & 7;
    let value = 0;
    for (let read = 0, at = position >>> 3; read < shift + bits; read += 8) value |= bytes[at++] << read;
    return (value >>> shift) & ((1 << bits) - 1);
  }

  unsigned(bits: number): number {
    const value = this.peek(bits);
    this.#position += bits;
    return value;
  }

  signed(bits: number): number {
    return (this.unsigned(bits) << (32 - bits)) >> (32 - bits);
  }

  shorts(count: number): Int16Array {
    this.expect(16 * count);
    const values = new Int16Array(count);
    for (let i = 0; i < count; i++) values[i] = this.unsigned(16);
    return values;
  }
}
