import { javaString } from '#api/java/lang/JavaString';
import { encodeModifiedUtf8, modifiedUtf8Length } from '#api/java/io/modified-utf8';
import type { Constant, MemberReference } from '#jvm/classfile/constant-pool';

/** The format of Java 1.2, which every version of CLDC reads. */
const MAJOR_VERSION = 46;

const TAGS = {
  text: 1,
  I: 3,
  F: 4,
  J: 5,
  D: 6,
  class: 7,
  string: 8,
  field: 9,
  method: 10,
  interfaceMethod: 11,
  nameAndType: 12,
};

export type MemberKind = 'field' | 'method' | 'interfaceMethod';

export function u2(...values: number[]): Buffer {
  return Buffer.from(values.flatMap((value) => [value >> 8, value & 255]));
}

export function u4(...values: number[]): Buffer {
  return u2(...values.flatMap((value) => [value >>> 16, value & 0xffff]));
}

/** A count of two bytes, and that many items. */
export function table(items: readonly Uint8Array[]): Buffer {
  return Buffer.concat([u2(items.length), ...items]);
}

export interface ClassOutline {
  readonly flags: number;
  readonly name: string;
  readonly parent: string | null;
  readonly interfaces: readonly string[];
  readonly fields: readonly Uint8Array[];
  readonly methods: readonly Uint8Array[];
  readonly attributes: readonly Uint8Array[];
}

/** Writes one class file. Each constant enters its pool once, when it is first asked for. */
export class ClassWriter {
  readonly #entries: Buffer[] = [];
  readonly #indexes = new Map<string, number>();
  #slots = 1;

  text(text: string): number {
    const string = javaString(text);
    const bytes = new Int8Array(modifiedUtf8Length(string));
    encodeModifiedUtf8(string, bytes, 0);
    return this.#entry('text', Buffer.concat([u2(bytes.length), Buffer.from(bytes.buffer)]));
  }

  className(name: string): number {
    return this.#entry('class', u2(this.text(name)));
  }

  constant(constant: Constant): number {
    if ('text' in constant) return this.#entry(constant.kind, u2(this.text(constant.text)));
    if (constant.kind === 'J') return this.#entry('J', u4(constant.high, constant.low));
    if (constant.kind === 'I') return this.#entry('I', u4(constant.value));
    const bytes = Buffer.alloc(constant.kind === 'D' ? 8 : 4);
    if (constant.kind === 'D') bytes.writeDoubleBE(constant.value);
    else bytes.writeFloatBE(constant.value);
    return this.#entry(constant.kind, bytes);
  }

  reference(kind: MemberKind, { owner, name, descriptor }: MemberReference): number {
    const nameAndType = this.#entry('nameAndType', u2(this.text(name), this.text(descriptor)));
    return this.#entry(kind, u2(this.className(owner), nameAndType));
  }

  attribute(name: string, body: Uint8Array): Buffer {
    return Buffer.concat([u2(this.text(name)), u4(body.length), body]);
  }

  member(flags: number, name: string, descriptor: string, attributes: readonly Uint8Array[]): Buffer {
    return Buffer.concat([u2(flags, this.text(name), this.text(descriptor)), table(attributes)]);
  }

  finish({ flags, name, parent, interfaces, fields, methods, attributes }: ClassOutline): Buffer {
    const body = [
      u2(flags, this.className(name), parent === null ? 0 : this.className(parent)),
      table(interfaces.map((each) => u2(this.className(each)))),
      ...[fields, methods, attributes].map(table),
    ];
    return Buffer.concat([u2(0xcafe, 0xbabe, 0, MAJOR_VERSION, this.#slots), ...this.#entries, ...body]);
  }

  #entry(kind: keyof typeof TAGS, body: Buffer): number {
    const entry = Buffer.concat([Buffer.of(TAGS[kind]), body]);
    const key = entry.toString('latin1');
    if (!this.#indexes.has(key)) {
      this.#indexes.set(key, this.#slots);
      this.#entries.push(entry);
      this.#slots += kind === 'J' || kind === 'D' ? 2 : 1;
    }
    return this.#indexes.get(key)!;
  }
}
