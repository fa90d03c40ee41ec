// What the meter needs to read from a node of a script.
import type { AnyNode, CallExpression } from 'acorn';

export type FunctionNode = AnyNode & { type: `${string}Function${string}` };
export type LoopNode = AnyNode & { type: `${'For' | 'While' | 'DoWhile'}${string}` };

const FUNCTIONS = new Set(['FunctionDeclaration', 'FunctionExpression', 'ArrowFunctionExpression']);
const MAKERS = new Set([
  ...FUNCTIONS,
  'ArrayExpression',
  'ArrayPattern',
  'ObjectExpression',
  'ObjectPattern',
  'ClassBody',
  'TemplateLiteral',
]);
const LOOPS = new Set([
  'ForStatement',
  'ForInStatement',
  'ForOfStatement',
  'WhileStatement',
  'DoWhileStatement',
]);

export function isFunction(node: AnyNode): node is FunctionNode {
  return FUNCTIONS.has(node.type);
}

export function isLoop(node: AnyNode): node is LoopNode {
  return LOOPS.has(node.type);
}

/** Whether a node makes an object or a text. */
export function makesValue(node: AnyNode): boolean {
  if (node.type === 'Literal') return typeof node.value === 'string';
  return MAKERS.has(node.type);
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

/** Of the loops on a path within its innermost function, the outermost. */
export function outermostLoop(path: readonly AnyNode[]): AnyNode | undefined {
  let loop: AnyNode | undefined;
  for (let at = path.length - 1; at > 0 && !isFunction(path[at]); at--) if (isLoop(path[at])) loop = path[at];
  return loop;
}

/** Whether a call is of one of the language's functions on numbers. */
export function isArithmetic({ callee }: CallExpression): boolean {
  if (callee.type === 'Identifier') return callee.name === 'Number';
  return (
    callee.type === 'MemberExpression' && calledName(callee.object) === 'Math' && calledName(callee) in Math
  );
}
