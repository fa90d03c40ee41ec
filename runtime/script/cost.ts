import type { AnyNode } from 'acorn';
import { isFunction, isLoop } from './syntax';

/** What a node costs where that differs from one bytecode. */
const CYCLES: Partial<Record<AnyNode['type'], number>> = {
  BlockStatement: 0,
  ExpressionStatement: 0,
  VariableDeclaration: 0,
  CallExpression: 3,
  NewExpression: 8,
  ArrayExpression: 6,
  ObjectExpression: 6,
  TemplateLiteral: 12,
};

/** Making and unwinding an exception is slow on a handset, and slower still on the host. */
export const CYCLES_PER_CATCH = 2000;

/** Estimates what a script's code would take in bytecodes. It is given each node after the node's children. */
export class CostEstimate {
  /** By node, the sum of its children's costs, each times the share of passes that run it. */
  readonly #inner = new Map<AnyNode, number>();

  add(node: AnyNode, parent: AnyNode): void {
    this.#inner.set(parent, (this.#inner.get(parent) ?? 0) + this.#costOf(node) / choicesOf(node, parent));
  }

  /** The cycles of one pass through a function's body or a loop. Inner functions and loops pay for themselves. */
  cyclesOf(node: AnyNode): number {
    return Math.round(1 + (this.#inner.get(node) ?? 0));
  }

  #costOf(node: AnyNode): number {
    if (isFunction(node) || isLoop(node)) return 1;
    if (node.type === 'CatchClause') return 0;
    return ownCyclesOf(node) + (this.#inner.get(node) ?? 0);
  }
}

/** Among how many branches a node is one. Of a choice, the average branch is counted. */
function choicesOf(node: AnyNode, parent: AnyNode): number {
  if (parent.type === 'SwitchStatement') return node === parent.discriminant ? Infinity : parent.cases.length;
  const isTwoWay = parent.type === 'IfStatement' || parent.type === 'ConditionalExpression';
  return isTwoWay && node !== parent.test ? 2 : 1;
}

/** A node's cost without its children's. A key or a label is no child, and costs one cycle here. */
function ownCyclesOf(node: AnyNode): number {
  if (node.type === 'SwitchStatement') return 2;
  if (node.type === 'ObjectPattern')
    return node.properties.reduce(
      (sum, each) => sum + (each.type === 'Property' && !each.computed ? 2 : 1),
      1,
    );
  const hasName =
    ('key' in node && 'computed' in node && !node.computed) || ('label' in node && node.label !== null);
  return (CYCLES[node.type] ?? 1) + (hasName ? 1 : 0);
}
