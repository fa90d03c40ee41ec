import type { ExitReason, FrameState, Node } from '../ir/graph';
import type { Cause, Exits } from '../vm/exits';
import type { Debt } from './control-flow';
import { ExitDescription } from './exit-descriptions';
import type { Values } from './values';

export interface ExitOptions {
  readonly reason?: ExitReason;
  readonly cause?: Cause;
  /** What the cause takes. */
  readonly operands?: readonly string[];
  /** The expression for the fuel, where it is not in its variable. */
  readonly fuel?: string;
  /**
   * Set if ordinary runs take it. V8 throws its own optimised code away when a call is first reached,
   * so all such exits share one call, at the function's end.
   */
  readonly isExpected?: boolean;
}

/** Writes the statements that leave compiled code. */
export class ExitWriter implements Debt {
  owed = 0;
  #mostShared = 0;

  constructor(
    private readonly exits: Exits,
    private readonly values: Values,
  ) {}

  /** The statement after the block `X`, which holds the function's body. */
  get sharedExit(): string {
    const passed = Array.from({ length: this.#mostShared }, (_, index) => `e${index}`);
    for (const name of passed) this.values.variables.add(name);
    return `return ${this.values.scope.name(this.exits.take)}(${['s', 'f', 'd', ...passed].join()})`;
  }

  /** A statement that leaves with the frames of a state, whose virtual objects are those of `node`. */
  write(node: Node, state: FrameState, options: ExitOptions): string {
    const { reason = 'interpret', cause = null, operands = [], fuel = 'f' } = options;
    const passed = [...operands];
    const pass = (value: Node): number[] => this.values.partsOf(value).map((part) => passed.push(part) - 1);
    const description = new ExitDescription(node, this.values.machine, pass);
    const index = this.exits.all.push(description.exitAt(state, reason, cause, this.owed)) - 1;
    if (!options.isExpected)
      return `return ${this.values.scope.name(this.exits.take)}(${[index, fuel, 'd', ...passed].join()});`;
    this.#mostShared = Math.max(this.#mostShared, passed.length);
    const moves = passed.map((value, at) => `e${at}=${value};`).join('');
    return `{s=${index};${fuel === 'f' ? '' : `f=${fuel};`}${moves}break X}`;
  }
}
