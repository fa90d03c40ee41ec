import type { Constant } from '../classfile/constant-pool';
import { isAlias, isPure, originOf, visitStateValues } from '../ir/effects';
import type { Block, Graph, Node } from '../ir/graph';
import type { JavaClass } from '../link/java-class';
import type { Machine } from '../vm/machine';
import { expressionOf, repeatsArguments } from './expressions';
import { Scope } from './scope';

/** A deeper expression could overflow the stack of V8's parser. */
const MAX_EXPRESSION_DEPTH = 16;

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
  readonly #inlined = new Set<Node>();

  constructor(
    graph: Graph,
    readonly machine: Machine,
  ) {
    const users = findOnlyUsers(graph);
    const depths = new Map<Node, number>();
    for (const block of graph.blocks) {
      for (const node of block.nodes) {
        if (!isPure(node) || node.type === 'J' || users.get(node) !== block) continue;
        const depth = 1 + Math.max(0, ...node.args.map((arg) => depths.get(arg) ?? 0));
        if (depth > MAX_EXPRESSION_DEPTH) continue;
        depths.set(node, depth);
        this.#inlined.add(node);
      }
    }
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
    const name = `v${node.id}`;
    this.variables.add(name);
    if (node.type === 'J') this.variables.add(`${name}h`);
    return name;
  }

  /** An expression that needs no brackets round it. */
  of(value: Node): string {
    const node = carrierOf(value);
    if (node.block !== null)
      return this.#inlined.has(node) ? expressionOf(node, this) : this.variableOf(node);
    const constant = this.constantOf(node);
    if (typeof constant !== 'number')
      return constant === null ? 'null' : constant === undefined ? '(void 0)' : this.name(constant);
    if (!Number.isFinite(constant)) return `(${Math.sign(constant) || 0}/0)`;
    return constant < 0 || Object.is(constant, -0) ? `(-${-constant})` : `${constant}`;
  }

  /** The expressions that a value is passed as: one, or the halves of a `long`. */
  partsOf(value: Node): string[] {
    const node = carrierOf(value);
    if (node.type !== 'J') return [this.of(node)];
    if (node.op === 'pair') return node.args.map((half) => this.of(half));
    if (node.op === 'constant') return halvesOf(node.data as bigint).map((half) => `(${half})`);
    return [this.variableOf(node), `${this.variableOf(node)}h`];
  }

  /** The value of a node that lies in no block. */
  constantOf(node: Node): unknown {
    const { strings, classes, loader, layouts } = this.machine;
    if (node.op === 'literal') {
      const { kind, text } = node.data as Extract<Constant, { text: string }>;
      return kind === 'string' ? strings.literal(text) : classes.mirrorOf(loader.load(text));
    }
    return node.op === 'placeholder' ? layouts.uninitialised(node.data as JavaClass) : node.data;
  }
}

export function halvesOf(value: bigint): [low: number, high: number] {
  return [Number(BigInt.asIntN(32, value)), Number(BigInt.asIntN(32, value >> 32n))];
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

/** For each value, the block of its only use, or null if it has several. */
function findOnlyUsers(graph: Graph): Map<Node, Block | null> {
  const users = new Map<Node, Block | null>();
  const use = (value: Node, block: Block | null): void =>
    void users.set(value, users.has(value) ? null : block);
  const useOften = (value: Node): void => use(originOf(value), null);
  for (const block of graph.blocks) {
    for (const phi of block.phis) phi.args.forEach((arg, index) => use(arg, block.predecessors[index]));
    for (const node of [...block.nodes, block.end]) {
      for (const arg of node.args) use(arg, repeatsArguments(node) ? null : block);
      if (node.state !== null || node.onThrow !== null) visitStateValues(node, useOften);
    }
  }
  return users;
}
