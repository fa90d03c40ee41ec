import { isAlias } from '../ir/effects';
import type { Graph, Node } from '../ir/graph';
import type { JavaMethod } from '../link/members';
import type { Machine } from '../vm/machine';
import { literalOf } from './arithmetic';
import { constantOf, halvesOf } from './exit-descriptions';
import { findInlinedNodes } from './expression-trees';
import { expressionOf, repeatsArguments } from './expressions';
import { Scope } from './scope';
import { numberVariables } from './variable-numbers';

/** The JavaScript for each value: a literal, a variable, or the expression itself if it is used once and near by. */
export class Values {
  readonly scope = new Scope();
  readonly variables = new Set<string>();
  /**
   * Declarations that copy the constants which loops use. Within a loop V8 learns too late that a
   * variable of the enclosing scope is constant.
   */
  readonly copies = new Set<string>();
  /** Set while a loop is written. */
  isInLoop = false;
  /** The method that this code is for, or null if it is for a loop. */
  readonly compiledMethod: JavaMethod | null;
  readonly #inlined: Set<Node>;
  readonly #numbers: Map<Node, number>;

  constructor(
    graph: Graph,
    readonly machine: Machine,
  ) {
    this.compiledMethod = graph.entryState && graph.body.method;
    this.#inlined = findInlinedNodes(graph, repeatsArguments);
    // A `long` is two expressions.
    for (const node of this.#inlined) if (node.type === 'J') this.#inlined.delete(node);
    const needsVariable = (node: Node): boolean =>
      node.type !== 'V' && carrierOf(node) === node && !this.isInlined(node);
    this.#numbers = numberVariables(graph, needsVariable);
  }

  isInlined(node: Node): boolean {
    return this.#inlined.has(node);
  }

  /** The name of a constant that holds an object or a function. */
  name(value: unknown): string {
    const name = this.scope.name(value);
    if (!this.isInLoop) return name;
    this.copies.add(`c${name}=${name}`);
    return `c${name}`;
  }

  /** The variable that a node's statement assigns. That of the high half of a `long` has an `h` after it. */
  variableOf(node: Node): string {
    // A call still assigns its exception when that node has been removed, and so has no number.
    const name = this.#numbers.has(node) ? `v${this.#numbers.get(node)}` : `u${node.id}`;
    this.variables.add(name);
    if (node.type === 'J') this.variables.add(`${name}h`);
    return name;
  }

  /** An expression that needs no brackets round it. */
  of(value: Node): string {
    const node = carrierOf(value);
    if (node.block !== null)
      return this.#inlined.has(node) ? expressionOf(node, this) : this.variableOf(node);
    const constant = constantOf(node, this.machine);
    if (typeof constant !== 'number')
      return constant === null ? 'null' : constant === undefined ? '(void 0)' : this.name(constant);
    return literalOf(constant);
  }

  /** The expressions that a value is passed as: one, or the halves of a `long`. */
  partsOf(value: Node): string[] {
    const node = carrierOf(value);
    if (node.type !== 'J') return [this.of(node)];
    if (node.op === 'pair') return node.args.map((half) => this.of(half));
    if (node.op === 'constant') return halvesOf(node.data as bigint).map((half) => `(${half})`);
    return [this.variableOf(node), `${this.variableOf(node)}h`];
  }
}

/**
 * The node whose variable holds a value. A refined object has one of its own, because V8 learns the
 * shapes of objects by variable.
 */
export function carrierOf(value: Node): Node {
  let node = value.current;
  while (isAlias(node) && node.op !== 'refine') node = node.args[0].current;
  return node;
}
