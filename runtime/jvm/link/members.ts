import {
  ABSTRACT,
  FINAL,
  type MemberInfo,
  PRIVATE,
  PROTECTED,
  PUBLIC,
  STATIC,
  SYNCHRONIZED,
} from '../classfile/class-file';
import { type Signature, dotted, parseSignature } from '../classfile/descriptors';
import type { JavaClass } from './java-class';

export function memberKey(name: string, descriptor: string): string {
  return `${name}.${descriptor}`;
}

export class JavaField {
  /** The name that `nameFields` gave it. */
  readonly property: string;

  constructor(
    readonly owner: JavaClass,
    readonly info: MemberInfo,
    property: string,
  ) {
    // V8 looks a key up faster in the form in which it stores it.
    this.property = Object.keys({ [property]: 0 })[0];
  }

  get isStatic(): boolean {
    return (this.info.flags & STATIC) !== 0;
  }
}

export class JavaMethod {
  readonly name: string;
  readonly descriptor: string;
  readonly key: string;
  readonly flags: number;
  readonly body: Uint8Array | null;
  readonly isSynchronized: boolean;
  readonly isApi: boolean;
  /** Whether it is a constructor that gets its object from the API's constructor, and returns it. */
  readonly makesObject: boolean;
  #signature: Signature | null = null;

  constructor(
    readonly owner: JavaClass,
    info: MemberInfo,
  ) {
    this.name = info.name;
    this.descriptor = info.descriptor;
    this.key = memberKey(info.name, info.descriptor);
    this.flags = info.flags;
    this.body = info.body;
    this.isSynchronized = (info.flags & SYNCHRONIZED) !== 0 && !info.name.startsWith('<');
    this.isApi = owner.file === null;
    this.makesObject = info.name === '<init>' && !owner.isPlain;
  }

  get signature(): Signature {
    return (this.#signature ??= parseSignature(this.descriptor));
  }

  get isStatic(): boolean {
    return (this.flags & STATIC) !== 0;
  }

  get isAbstract(): boolean {
    return (this.flags & ABSTRACT) !== 0;
  }

  get isFinal(): boolean {
    return ((this.flags | this.owner.flags) & FINAL) !== 0;
  }

  /** The descriptor of what a call of it gives. */
  get result(): string {
    return this.makesObject ? `L${this.owner.name};` : this.signature.result;
  }

  get isPrivate(): boolean {
    return (this.flags & PRIVATE) !== 0;
  }

  get isPackagePrivate(): boolean {
    return (this.flags & (PUBLIC | PROTECTED | PRIVATE)) === 0;
  }

  /** Its class, name and descriptor, such as `java/lang/Math.abs(I)I`. */
  get title(): string {
    return `${this.owner.name}.${this.name}${this.descriptor}`;
  }

  get qualifiedName(): string {
    return `${dotted(this.owner.name)}.${this.name}`;
  }
}
