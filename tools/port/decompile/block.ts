import type { Statement, Variable } from '../tree';

export interface Catch {
  /** The descriptor of what it catches. */
  readonly type: string;
  readonly target: Block;
}

/** A node of a method's flow graph, with statements in place of its instructions. */
export class Block {
  statements: Statement[] = [];
  /** An `if` or a `switch` with no bodies yet, a `return` or a `throw`. Without one, control goes to the one successor. */
  exit: Statement | null = null;
  /** After an `if`, the block for true comes first. A `switch` has one for each list of its keys. */
  successors: Block[] = [];
  /** The innermost first. */
  catches: Catch[] = [];
  /** In a handler, the variable that receives the exception. */
  caught: Variable | null = null;

  /** `start` is its offset in the bytecode, which keeps the order of the source. */
  constructor(readonly start: number) {}

  /** Its successors and its handlers, the last in the source first. */
  get targets(): Block[] {
    return [...this.successors, ...this.catches.map(({ target }) => target)].sort(
      (a, b) => b.start - a.start,
    );
  }

  hasCatchesOf({ catches }: Block): boolean {
    return (
      catches.length === this.catches.length &&
      catches.every(
        ({ type, target }, at) => type === this.catches[at].type && target === this.catches[at].target,
      )
    );
  }
}
