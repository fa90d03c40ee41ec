import { ClassFormatError } from '#api/java/lang/exceptions';

/** Reads the big-endian numbers of a class file, and refuses to read past its end. */
export class ByteReader {
  at = 0;

  constructor(readonly bytes: Uint8Array) {}

  /** Moves on by `count` bytes, and gives the offset of the first. */
  skip(count: number): number {
    const start = this.at;
    if (count < 0 || start + count > this.bytes.length) throw new ClassFormatError('it is cut short');
    this.at += count;
    return start;
  }

  u1(): number {
    return this.bytes[this.skip(1)];
  }

  s1(): number {
    return (this.u1() << 24) >> 24;
  }

  u2(): number {
    const at = this.skip(2);
    return (this.bytes[at] << 8) | this.bytes[at + 1];
  }

  s2(): number {
    return (this.u2() << 16) >> 16;
  }

  s4(): number {
    return (this.u2() << 16) | this.u2();
  }

  slice(count: number): Uint8Array {
    return this.bytes.subarray(this.skip(count), this.at);
  }

  /** Reads a two-byte count, and that many items. */
  list<T>(item: () => T): T[] {
    const items: T[] = [];
    for (let count = this.u2(); count > 0; count--) items.push(item());
    return items;
  }
}
