import type { JavaClass } from '../link/java-class';

/** A site that has seen more classes than this is not worth telling apart. */
const MAX_RECEIVERS = 16;

/** What the interpreter saw a method do. It guides the compiler, and never changes what a run does. */
export class Feedback {
  /** How often the method was entered. */
  entries = 0;
  /** Whether any compiled code has been made from the method, for itself or for a caller. */
  isCompiled = false;
  /** How often each block ran, by its offset. */
  readonly counts: number[];
  #receivers: Map<number, Map<JavaClass, number>> | undefined;
  #arrays: Map<number, unknown> | undefined;
  #failures: Set<number> | undefined;

  constructor(codeLength: number) {
    // oxlint-disable-next-line unicorn/no-new-array -- the argument is the length
    this.counts = new Array<number>(codeLength).fill(0);
  }

  sawReceiver(offset: number, type: JavaClass): void {
    let counts = (this.#receivers ??= new Map()).get(offset);
    if (counts === undefined) this.#receivers.set(offset, (counts = new Map()));
    if (counts.size < MAX_RECEIVERS || counts.has(type)) counts.set(type, (counts.get(type) ?? 0) + 1);
  }

  /** The classes on which a virtual call was made, each with its count, the commonest first. */
  receiversAt(offset: number): [JavaClass, number][] {
    return [...(this.#receivers?.get(offset) ?? [])].sort((a, b) => b[1] - a[1]);
  }

  sawArray(offset: number, array: unknown): void {
    const known = (this.#arrays ??= new Map()).get(offset);
    if (known !== array && known !== null) this.#arrays.set(offset, known === undefined ? array : null);
  }

  /** The array that a field instruction has given every time, if there is one. */
  onlyArrayAt(offset: number): unknown {
    return this.#arrays?.get(offset) ?? null;
  }

  /** Notes that an assumption of the compiler's did not hold at an instruction. */
  failedAt(offset: number): void {
    (this.#failures ??= new Set()).add(offset);
  }

  hasFailedAt(offset: number): boolean {
    return this.#failures?.has(offset) ?? false;
  }
}
