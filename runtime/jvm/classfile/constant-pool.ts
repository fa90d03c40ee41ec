import { ClassFormatError } from '#api/java/lang/exceptions';
import { ByteReader } from './byte-reader';
import { type Signature, checkFieldDescriptor, parseSignature } from './descriptors';

const { fromCharCode } = String;
const { apply } = Reflect;

/** The most bytes that are passed as the arguments of one call. */
const LONGEST_SPREAD = 1024;
const NOT_ASCII = /[\x80-\xff]/;

const UTF8 = 1;
const INTEGER = 3;
const FLOAT = 4;
const LONG = 5;
const DOUBLE = 6;
const CLASS = 7;
const STRING = 8;
const FIELD = 9;
const METHOD = 10;
const INTERFACE_METHOD = 11;
const NAME_AND_TYPE = 12;
/** The size of an entry by its tag. Those from 15 on belong to `invokedynamic` and modules, and are skipped. */
const SIZES = [0, 0, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4, 2, 2];

export interface MemberReference {
  readonly owner: string;
  readonly name: string;
  readonly descriptor: string;
}

export interface ObjectConstant {
  readonly kind: 'string' | 'class';
  readonly text: string;
}

export type Constant =
  | { readonly kind: 'I' | 'F' | 'D'; readonly value: number }
  | { readonly kind: 'J'; readonly low: number; readonly high: number }
  | ObjectConstant;

/** A class file's constants. An entry is decoded, and its tag checked, when it is asked for. */
export class ConstantPool {
  readonly #reader: ByteReader;
  readonly #offsets: number[] = [-1];
  readonly #texts: (string | undefined)[];
  readonly #members: (MemberReference | undefined)[];
  readonly #signatures = new Map<string, Signature>();

  constructor(file: ByteReader) {
    this.#reader = new ByteReader(file.bytes);
    for (const count = file.u2(); this.#offsets.length < count;) {
      this.#offsets.push(file.at);
      const tag = file.u1();
      if (tag !== UTF8 && !SIZES[tag]) throw new ClassFormatError(`a constant has the unknown tag ${tag}`);
      file.skip(tag === UTF8 ? file.u2() : SIZES[tag]);
      if (tag === LONG || tag === DOUBLE) this.#offsets.push(-1);
    }
    // Full from the start, because V8 turns an array that is filled out of order into a table.
    this.#texts = this.#offsets.map(() => undefined);
    this.#members = this.#offsets.map(() => undefined);
  }

  text(index: number): string {
    return (this.#texts[index] ??= decodeModifiedUtf8(this.#open(index, UTF8)));
  }

  /** A class's name, or an array's descriptor. */
  className(index: number): string {
    const name = this.text(this.#open(index, CLASS).u2());
    return name.startsWith('[') ? checkFieldDescriptor(name) : name;
  }

  field(index: number): MemberReference {
    return this.#member(index, FIELD);
  }

  method(index: number): MemberReference {
    return this.#member(index, this.#tag(index) === METHOD ? METHOD : INTERFACE_METHOD);
  }

  /** The parameters and result of a method that the pool names. */
  signature(index: number): Signature {
    const { descriptor } = this.method(index);
    let signature = this.#signatures.get(descriptor);
    if (signature === undefined) this.#signatures.set(descriptor, (signature = parseSignature(descriptor)));
    return signature;
  }

  constant(index: number): Constant {
    const tag = this.#tag(index);
    const entry = this.#open(index, tag);
    const { buffer, byteOffset } = entry.bytes;
    switch (tag) {
      case INTEGER:
        return { kind: 'I', value: entry.s4() };
      case LONG:
        return { kind: 'J', high: entry.s4(), low: entry.s4() };
      case FLOAT:
        return { kind: 'F', value: new DataView(buffer).getFloat32(byteOffset + entry.at) };
      case DOUBLE:
        return { kind: 'D', value: new DataView(buffer).getFloat64(byteOffset + entry.at) };
      case CLASS:
        return { kind: 'class', text: this.className(index) };
      default:
        return { kind: 'string', text: this.text(this.#open(index, STRING).u2()) };
    }
  }

  classNames(): string[] {
    const names: string[] = [];
    for (let index = 1; index < this.#offsets.length; index++)
      if (this.#tag(index) === CLASS) names.push(this.className(index));
    return names;
  }

  /** Every class, member and string that the constants name. */
  references(): { classes: string[]; members: MemberReference[]; strings: string[] } {
    const found = { classes: [] as string[], members: [] as MemberReference[], strings: [] as string[] };
    for (let index = 1; index < this.#offsets.length; index++) {
      const tag = this.#tag(index);
      if (tag === CLASS) found.classes.push(this.className(index));
      else if (tag === STRING) found.strings.push(this.text(this.#open(index, tag).u2()));
      else if (tag >= FIELD && tag <= INTERFACE_METHOD) found.members.push(this.#member(index, tag));
    }
    return found;
  }

  #member(index: number, tag: number): MemberReference {
    const entry = this.#open(index, tag);
    return (this.#members[index] ??= this.#readMember(entry, tag));
  }

  #readMember(entry: ByteReader, tag: number): MemberReference {
    const owner = entry.u2();
    const pair = this.#open(entry.u2(), NAME_AND_TYPE);
    const name = pair.u2();
    const descriptor = this.text(pair.u2());
    if (tag === FIELD) checkFieldDescriptor(descriptor);
    return { owner: this.className(owner), name: this.text(name), descriptor };
  }

  #tag(index: number): number {
    return this.#reader.bytes[this.#offsets[index] ?? -1] ?? -1;
  }

  #open(index: number, tag: number): ByteReader {
    if (tag < 0 || this.#tag(index) !== tag) {
      throw new ClassFormatError(`constant ${index} is missing or of the wrong kind`);
    }
    this.#reader.at = this.#offsets[index] + 1;
    return this.#reader;
  }
}

function decodeModifiedUtf8(entry: ByteReader): string {
  const { bytes } = entry;
  const start = entry.skip(entry.u2());
  // Nearly all are ASCII, and joining letters one by one leaves much garbage.
  const short =
    entry.at - start <= LONGEST_SPREAD && apply(fromCharCode, null, bytes.subarray(start, entry.at));
  if (short !== false && !NOT_ASCII.test(short)) return short;
  let text = '';
  for (let at = start; at < entry.at;) {
    let unit = bytes[at++];
    if (unit >= 0xe0) unit = ((unit & 15) << 12) | ((bytes[at++] & 63) << 6) | (bytes[at++] & 63);
    else if (unit >= 0xc0) unit = ((unit & 31) << 6) | (bytes[at++] & 63);
    text += fromCharCode(unit);
  }
  return text;
}
