import type { JavaClass } from '../link/java-class';
import type { JavaField } from '../link/members';

/** A site that has seen more classes than this is not worth telling apart. */
const MAX_RECEIVERS = 32;

/** The classes on which a virtual call was made. Null stands for the API's own, and for arrays. */
export class Receivers {
  readonly #types: (JavaClass | null)[] = [];
  readonly #counts: number[] = [];

  add(type: JavaClass | null): void {
    const index = this.#types.indexOf(type);
    if (index >= 0) this.#counts[index]++;
    else if (this.#types.length < MAX_RECEIVERS) this.#counts[this.#types.push(type) - 1] = 1;
  }

  /** Each with its count, the commonest first. */
  get sorted(): [JavaClass | null, number][] {
    return this.#types
      .map((type, index): [JavaClass | null, number] => [type, this.#counts[index]])
      .sort((a, b) => b[1] - a[1]);
  }
}

/** For each field, the one array that has been read from it, or null once there have been several. */
const arrays = new WeakMap<JavaField, object | null>();

/** Says whether it is still the only array that the field has given, in any object. */
export function sawArray(field: JavaField, array: object): boolean {
  const known = arrays.get(field);
  if (known !== array) arrays.set(field, known === undefined ? array : null);
  return known === array || known === undefined;
}

export function onlyArrayOf(field: JavaField): object | null {
  return arrays.get(field) ?? null;
}

/** What the interpreter saw a method do. It guides the compiler, and never changes what a run does. */
export class Feedback {
  /** How often the method was entered. */
  entries = 0;
  /** Whether any compiled code has been made from the method, for itself or for a caller. */
  isCompiled = false;
  /** What its own compiled code has saved over JavaScript. Inlining the method would lose that. */
  gain = 0;
  /** How often each block ran, by its offset. */
  readonly counts: number[];
  #receivers: Map<number, Receivers> | undefined;
  #failures: Set<number> | undefined;
  #throws: Uint32Array | undefined;

  constructor(codeLength: number) {
    // oxlint-disable-next-line unicorn/no-new-array -- the argument is the length
    this.counts = new Array<number>(codeLength).fill(0);
  }

  receiversAt(offset: number): Receivers {
    let receivers = (this.#receivers ??= new Map()).get(offset);
    if (receivers === undefined) this.#receivers.set(offset, (receivers = new Receivers()));
    return receivers;
  }

  /** Notes that an instruction, or a method that it called, has thrown an exception. */
  threwAt(offset: number): void {
    (this.#throws ??= new Uint32Array(this.counts.length))[offset]++;
  }

  throwsAt(offset: number): number {
    return this.#throws?.[offset] ?? 0;
  }

  /** Notes that an assumption of the compiler's did not hold at an instruction. */
  failedAt(offset: number): void {
    (this.#failures ??= new Set()).add(offset);
  }

  hasFailedAt(offset: number): boolean {
    return this.#failures?.has(offset) ?? false;
  }
}
