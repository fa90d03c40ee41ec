// What the meter needs to read from a node of a script.
import type { AnyNode } from 'acorn';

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

export function isPropertyName(node: AnyNode, parent: AnyNode): boolean {
  if (parent.type === 'MetaProperty') return true;
  if (parent.type === 'MemberExpression') return !parent.computed && parent.property === node;
  return 'computed' in parent && !parent.computed && parent.key === node && parent.value !== node;
}

/** A function's or class's name for the profiler, or null for one whose cycles go to the function around it. */
export function nameOf(node: AnyNode, parent: AnyNode, className: string): string | null {
  if (parent.type === 'VariableDeclarator') return calledName(parent.id);
  if ('key' in parent) return (className && `${className}.`) + calledName(parent.key);
  return 'id' in node && node.id ? calledName(node.id) : null;
}
