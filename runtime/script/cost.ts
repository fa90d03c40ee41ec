import type { AnyNode } from 'acorn';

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

/** Making and unwinding an exception is dear on a handset, and dearer still on the host. */
const CYCLES_PER_CATCH = 2000;

export function isFunction(node: AnyNode): node is AnyNode & { type: `${string}Function${string}` } {
  return node.type.includes('Function');
}

export function isLoop(node: AnyNode): node is AnyNode & { type: `${'For' | 'While' | 'DoWhile'}${string}` } {
  return /^(For|While|DoWhile)/.test(node.type);
}

function isNode(value: unknown): value is AnyNode {
  return typeof (value as AnyNode | null)?.type === 'string';
}

export function childrenOf(node: AnyNode): AnyNode[] {
  const children: AnyNode[] = [];
  for (const value of Object.values(node)) {
    if (isNode(value)) children.push(value);
    else if (Array.isArray(value)) for (const item of value) if (isNode(item)) children.push(item);
  }
  return children;
}

/**
 * The cycles of one pass through a function's body or a loop, about what the same code takes in bytecodes.
 * Inner functions and loops pay for themselves. Of a choice, the average branch is counted.
 */
export function cyclesOf(node: AnyNode): number {
  if (node.type === 'CatchClause') return CYCLES_PER_CATCH;
  return Math.max(1, Math.round(childrenOf(node).reduce((sum, child) => sum + estimate(child), 1)));
}

function estimate(node: AnyNode | null | undefined): number {
  if (!node) return 0;
  if (isFunction(node) || isLoop(node)) return 1;
  switch (node.type) {
    case 'IfStatement':
    case 'ConditionalExpression':
      return 1 + estimate(node.test) + (estimate(node.consequent) + estimate(node.alternate)) / 2;
    case 'SwitchStatement':
      return 2 + node.cases.reduce((sum, branch) => sum + estimate(branch) / node.cases.length, 0);
    case 'MemberExpression':
      return 1 + estimate(node.object) + (node.computed ? estimate(node.property) : 0);
    case 'CatchClause':
      return 0;
    default:
      return childrenOf(node).reduce((sum, child) => sum + estimate(child), CYCLES[node.type] ?? 1);
  }
}
