import { ALL_MEMBERS, declareFacts } from '#api/member-facts';

/** `java.lang.Boolean`: a `boolean` as an object. */
export class JavaBoolean {
  static readonly TRUE: JavaBoolean = new JavaBoolean(true);
  static readonly FALSE: JavaBoolean = new JavaBoolean(false);
  readonly #value: boolean;

  constructor(value: boolean) {
    this.#value = Boolean(value);
  }

  static valueOf(value: boolean): JavaBoolean {
    return value ? JavaBoolean.TRUE : JavaBoolean.FALSE;
  }

  booleanValue(): boolean {
    return this.#value;
  }

  equals(other: unknown): boolean {
    return other instanceof JavaBoolean && other.#value === this.#value;
  }

  hashCode(): number {
    return this.#value ? 1231 : 1237;
  }

  toString(): string {
    return `${this.#value}`;
  }
}

declareFacts(JavaBoolean, { neverBlocks: ALL_MEMBERS });
