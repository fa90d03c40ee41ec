// Makes each closure say what it holds when it is probed, and writes a factory that makes it again.
import type { Binding, NodePath } from '@babel/traverse';
import type { Function as FunctionNode, Identifier } from '@babel/types';
import type { Cells, Edits } from './edits';

/** These call their argument at once and do not keep it, so it is never in a checkpoint. */
const CALLS_AT_ONCE =
  /^(every|filter|find|findIndex|findLast|findLastIndex|flatMap|forEach|from|map|reduce|replace|replaceAll|some|sort|toSorted)$/;
/** These keep their arguments beside a class. */
const DECLARATIONS = /^(bindJava|traceWith|weighWith|rebuildInstances|afterRestoring)$/;

export type ClosurePath = NodePath<FunctionNode>;

export interface Closure {
  readonly path: ClosurePath;
  /** The variables of enclosing functions that it, or a function within it, uses. */
  readonly captured: Set<Binding>;
  usesThis: boolean;
  /** `arguments` and some uses of `super` mean something else in a copy. */
  isCopyable: boolean;
}

function isMadeOnce(path: NodePath): boolean {
  return !path.findParent(
    (each) => each.isFunction() || (each.isProperty() && 'static' in each.node && !each.node.static),
  );
}

/** Whether an expression's value is called at once, by the code round it or by an array's method, and not kept. */
function isOnlyCalled({ key, listKey, parent }: NodePath): boolean {
  if (parent.type !== 'CallExpression') return false;
  if (key === 'callee') return true;
  const name = parent.callee.type === 'MemberExpression' ? parent.callee.property : null;
  return listKey === 'arguments' && name?.type === 'Identifier' && CALLS_AT_ONCE.test(name.name);
}

/** Whether a function needs no probe: it has a name in its module, or no run keeps it. */
export function isExempt(path: ClosurePath): boolean {
  const { node, parent, parentPath } = path;
  if (node.async || node.generator || path.isClassMethod() || path.isClassPrivateMethod()) return true;
  if (isOnlyCalled(path)) return true;
  if (!isMadeOnce(path)) return false;
  if (path.isFunctionDeclaration()) return parentPath.scope.path.isProgram();
  if (parent.type === 'VariableDeclarator') return parentPath.scope.path.isProgram();
  if (parent.type === 'AssignmentExpression') return parent.left.type === 'Identifier';
  return !!path.findParent(
    ({ node: call }) =>
      call.type === 'CallExpression' &&
      call.callee.type === 'Identifier' &&
      DECLARATIONS.test(call.callee.name),
  );
}

/** The variable that a closure is declared as, if it is only ever called by that name. */
function calledAs({ path }: Closure): Binding | undefined {
  const { node, parent, parentPath } = path;
  const id =
    node.type === 'FunctionDeclaration' ? node.id : parent.type === 'VariableDeclarator' && parent.id;
  const binding = id && id.type === 'Identifier' ? parentPath.scope.getBinding(id.name) : undefined;
  return binding?.referencePaths.every(isOnlyCalled) ? binding : undefined;
}

/** Leaves out the local functions that are only called, and that no closure which escapes has captured. */
export function escaping(closures: readonly Closure[]): Closure[] {
  const found = new Set(closures.filter((each) => calledAs(each) === undefined));
  for (const { captured } of found)
    for (const each of closures) if (captured.has(calledAs(each)!)) found.add(each);
  return closures.filter((each) => found.has(each));
}

/** Whether anything assigns to a variable after its declaration. */
function isShared({ constantViolations, path }: Binding): boolean {
  return constantViolations.some((write) => write !== path);
}

/** Whether a closure can capture a constant before it has its value. Only so can closures form a cycle. */
function isCapturedEarly({ kind, referencePaths, path, scope }: Binding): boolean {
  const isInHoisted = (use: NodePath): boolean =>
    use.findParent((each) => each === scope.path || each.isFunctionDeclaration()) !== scope.path;
  if (kind === 'param') return false;
  return referencePaths.some((use) => use.node.start! < path.node.end! || isInHoisted(use));
}

/** A factory takes each other variable as its value, which therefore has to be made first. */
function needsCell(binding: Binding): boolean {
  return isShared(binding) || isCapturedEarly(binding);
}

/** In a copy, reads and writes a variable through its cell, if it has one. */
export function redirect(edits: Edits, { node, parent }: NodePath<Identifier>, binding: Binding): void {
  if (!needsCell(binding)) return;
  const property = parent.type === 'ObjectProperty' && parent.shorthand ? `${node.name}: ` : '';
  edits.replace(node, (cells) => (cells?.has(binding) ? `${property}${node.name}.value` : null));
}

export function addProbe(edits: Edits, { path: { node }, captured, usesThis }: Closure, site: string): void {
  const probe = (cells: Cells): string => {
    const variables = [...captured].map((binding) => {
      const { name } = binding.identifier;
      if (!needsCell(binding) || cells?.has(binding)) return name;
      return isShared(binding) ? `$share(${name}, ($v) => ${name} = $v)` : `new $Cell(${name})`;
    });
    return `[${[`'${site}'`, ...variables, ...(usesThis ? ['this'] : [])].join(', ')}]`;
  };
  const { type, start } = node.body;
  if (type === 'BlockStatement')
    edits.insert(node, start! + 1, (cells) => ` if ($mode.isProbing) return ${probe(cells)};`);
  else edits.insert(node, start!, (cells) => `$mode.isProbing ? ${probe(cells)} : `);
}

/** A property for an object of `ClosureFactory`s. It takes one line, so that the file's lines keep their numbers. */
export function factoryOf(
  edits: Edits,
  { path: { node }, captured, usesThis }: Closure,
  key: number,
): string {
  const cells = new Set([...captured].filter(needsCell));
  const copy = (
    node.type === 'ObjectMethod'
      ? `function ${edits.render(node, cells, node.key.end! + (node.computed ? 1 : 0))}`
      : edits.render(node, cells)
  ).replace(/\n\s*/g, ' ');
  const names = [...captured].map(({ identifier }) => identifier.name).join(', ');
  return usesThis ? `${key}(${names}) { return ${copy}; }` : `${key}: (${names}) => ${copy}`;
}
