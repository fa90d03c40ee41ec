// What the meter needs to read from a node of a script.
import type { AnyNode } from 'acorn';

export type FunctionNode = AnyNode & { type: `${string}Function${string}` };
export type LoopNode = AnyNode & { type: `${'For' | 'While' | 'DoWhile'}${string}` };

export function isFunction(node: AnyNode): node is FunctionNode {
  return node.type.includes('Function');
}

export function isLoop(node: AnyNode): node is LoopNode {
  return /^(For|While|DoWhile)/.test(node.type);
}

/** The last name in `a.b.c` or in esbuild's `(0, a.c)`. */
export function calledName(node: AnyNode): string {
  if (node.type === 'SequenceExpression') return calledName(node.expressions.at(-1)!);
  if (node.type === 'MemberExpression') return node.computed ? '' : calledName(node.property);
  return node.type === 'Identifier' || node.type === 'PrivateIdentifier' ? node.name : '';
}

/** Wrapping a link of `a?.b().c` would cut the chain short. */
export function inOptionalChain(node: AnyNode): boolean {
  if (node.type === 'CallExpression') return node.optional || inOptionalChain(node.callee);
  return node.type === 'MemberExpression' && (node.optional || inOptionalChain(node.object));
}

/** The name of the function or class at a depth of a path from the program, or null if it has none. */
export function nameOf(path: readonly AnyNode[], depth: number): string | null {
  const node = path[depth];
  const parent = path[depth - 1];
  if (parent.type === 'VariableDeclarator') return calledName(parent.id);
  if (!('key' in parent)) return 'id' in node && node.id ? calledName(node.id) : null;
  const owner = path.findLastIndex(
    (each, at) => at < depth && /^Class(Declaration|Expression)$/.test(each.type),
  );
  const className = owner < 0 ? null : nameOf(path, owner);
  return (className ? `${className}.` : '') + calledName(parent.key);
}
