import type { Translation } from '../compiler/translate';
import { compileMethod } from '../compiler/compile';
import { ABSTRACT, type MemberInfo, PRIVATE, PROTECTED, PUBLIC, STATIC } from '../classfile/class-file';
import { type Signature, dotted, parseSignature } from '../classfile/descriptors';
import type { JavaClass } from './java-class';

/**
 * A method as compiled code calls it: the receiver, the arguments with each `long` as its low and high
 * halves, and last the depth of the stack.
 */
export type Compiled = (...values: unknown[]) => unknown;

/** Fields are numbered across launches, so that one property never holds values of two types. */
let fieldCount = 0;

export function memberKey(name: string, descriptor: string): string {
  return `${name}.${descriptor}`;
}

export class JavaField {
  /**
   * The JavaScript property, which ends in `a` for an array of numbers. The high half of a `long` lies in this
   * name with an `h` after it.
   */
  readonly property: string;
  /** The object that holds a static field, once its class has made it. */
  holder: Record<string, unknown> | null = null;

  constructor(
    readonly owner: JavaClass,
    readonly info: MemberInfo,
  ) {
    this.property = `f${fieldCount++}${/^\[.$/.test(info.descriptor) ? 'a' : ''}`;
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
  /** Null until it is needed, and 'busy' while it is being made. */
  translation: Translation | 'busy' | null = null;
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
  }

  /**
   * Compiles on first use. It is a getter that replaces itself, where a stub function would be simpler,
   * because the engine inlines only at call sites that have seen a single function.
   */
  get run(): Compiled {
    const value = compileMethod(this);
    Object.defineProperty(this, 'run', { value });
    return value;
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

  get isPrivate(): boolean {
    return (this.flags & PRIVATE) !== 0;
  }

  get isPackagePrivate(): boolean {
    return (this.flags & (PUBLIC | PROTECTED | PRIVATE)) === 0;
  }

  get qualifiedName(): string {
    return `${dotted(this.owner.name)}.${this.name}`;
  }
}
