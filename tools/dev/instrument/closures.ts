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
  readonly site: string;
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

/** Whether a function needs no probe: it has a name in its module, or no run keeps it. */
export function isExempt(path: ClosurePath): boolean {
  const { node, parent, parentPath } = path;
  if (node.async || node.generator || path.isClassMethod() || path.isClassPrivateMethod()) return true;
  if (parent.type === 'CallExpression' && parent.callee.type === 'MemberExpression') {
    const { property } = parent.callee;
    if (path.listKey === 'arguments' && property.type === 'Identifier' && CALLS_AT_ONCE.test(property.name))
      return true;
  }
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

/** Whether anything assigns to a variable after its declaration. */
function isShared({ constantViolations, path }: Binding): boolean {
  return constantViolations.some((write) => write !== path);
}

/** In a copy, reads and writes a shared variable through its cell. */
export function redirect(edits: Edits, { node, parent }: NodePath<Identifier>, binding: Binding): void {
  if (!isShared(binding)) return;
  const property = parent.type === 'ObjectProperty' && parent.shorthand ? `${node.name}: ` : '';
  edits.replace(node, (cells) => (cells?.has(binding) ? `${property}${node.name}.value` : null));
}

export function addProbe(edits: Edits, { path: { node }, site, captured, usesThis }: Closure): void {
  const probe = (cells: Cells): string => {
    const variables = [...captured].map((binding) => {
      const { name } = binding.identifier;
      return isShared(binding) && !cells?.has(binding) ? `$share(${name}, ($v) => ${name} = $v)` : name;
    });
    return `[${[`'${site}'`, usesThis ? 'this' : 'null', ...variables].join(', ')}]`;
  };
  const { type, start } = node.body;
  if (type === 'BlockStatement')
    edits.insert(node, start! + 1, (cells) => ` if ($mode.isProbing) return ${probe(cells)};`);
  else edits.insert(node, start!, (cells) => `$mode.isProbing ? ${probe(cells)} : `);
}

/** A property for an object of `ClosureFactory`s. It takes one line, so that the file's lines keep their numbers. */
export function factoryOf(edits: Edits, { path: { node }, site, captured }: Closure): string {
  const cells = new Set([...captured].filter(isShared));
  const copy =
    node.type === 'ObjectMethod'
      ? `function ${edits.render(node, cells, node.key.end! + (node.computed ? 1 : 0))}`
      : edits.render(node, cells);
  const names = [...captured].map(({ identifier }) => identifier.name);
  const variables = names.length > 0 ? `let ${names.join(', ')};` : '';
  const fill = names.map((name) => `${name} = $next();`).join(' ');
  return `'${site}'() { ${variables} return [${copy.replace(/\n\s*/g, ' ')}, ($next) => { ${fill} }]; }`;
}
