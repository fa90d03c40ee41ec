// Turns a chunk that esbuild has split off as an ES module into one that V8's code cache can hold, which a
// module cannot be.
import { type AnyNode, type Identifier, type Literal, type Program, parse } from 'acorn';
import { fullAncestor } from 'acorn-walk';
import MagicString from 'magic-string';

/** The variables that an assignment, an update or a declaration writes. */
function namesIn(target: AnyNode): string[] {
  switch (target.type) {
    case 'Identifier':
      return [target.name];
    case 'ObjectPattern':
      return target.properties.flatMap((each) => namesIn(each.type === 'Property' ? each.value : each));
    case 'ArrayPattern':
      return target.elements.flatMap((each) => (each === null ? [] : namesIn(each)));
    case 'AssignmentPattern':
      return namesIn(target.left);
    case 'RestElement':
      return namesIn(target.argument);
    default:
      return [];
  }
}

function targetOf(node: AnyNode): AnyNode | null {
  if (node.type === 'UpdateExpression') return node.argument;
  return node.type === 'AssignmentExpression' ||
    node.type === 'ForOfStatement' ||
    node.type === 'ForInStatement'
    ? node.left
    : null;
}

/** Whether a function, or a block within it, has a variable of this name. */
function declares(scope: AnyNode, name: string): boolean {
  const statements =
    scope.type === 'BlockStatement'
      ? scope.body
      : scope.type === 'ForStatement'
        ? [scope.init]
        : 'left' in scope
          ? [scope.left]
          : [];
  const patterns = statements.flatMap((each) =>
    each?.type === 'VariableDeclaration' ? each.declarations.map(({ id }) => id) : [],
  );
  return [...patterns, ...('params' in scope ? scope.params : [])].flatMap(namesIn).includes(name);
}

/** By name, the variables of the chunk that are assigned to, and whether that can happen after it has loaded. */
function assignmentsIn(program: Program): Map<string, boolean> {
  const assigned = new Map<string, boolean>();
  fullAncestor(program, (node, _, ancestors) => {
    const target = targetOf(node);
    for (const name of target === null ? [] : namesIn(target)) {
      if (ancestors.some((each) => declares(each, name))) continue;
      assigned.set(name, assigned.get(name) === true || ancestors.some((each) => 'params' in each));
    }
  });
  return assigned;
}

/** The first value of an enum reads its own variable, which only a `var` allows. */
function readsAtOnce(value: AnyNode, name: string): boolean {
  let isRead = false;
  fullAncestor(value, (node, _, ancestors) => {
    isRead ||=
      node.type === 'Identifier' && node.name === name && !ancestors.some((each) => 'params' in each);
  });
  return isRead;
}

const nameOf = (node: Identifier | Literal): string =>
  node.type === 'Identifier' ? node.name : String(node.value);

/**
 * Gives the chunk with `require` and `module.exports` in place of its links to other chunks, which `isChunk`
 * knows by their paths. What it imports from them, and each variable that never changes, becomes a constant.
 * V8 compiles a constant into the code that uses it, whereas it reads and checks a `var`, or the getter that
 * esbuild would make, at every use. No option of esbuild's keeps `const` in a bundle.
 */
export function linkChunk(chunk: string, isChunk: (path: string) => boolean): string {
  const program = parse(chunk, { ecmaVersion: 'latest', sourceType: 'module' });
  const assigned = assignmentsIn(program);
  const output = new MagicString(chunk);
  for (const node of program.body) {
    if (node.type === 'ImportDeclaration' && isChunk(nameOf(node.source))) {
      const names = node.specifiers.flatMap((each) =>
        each.type === 'ImportSpecifier' ? `${nameOf(each.imported)}: ${each.local.name}` : [],
      );
      output.update(node.start, node.end, `const { ${names.join(', ')} } = require(${node.source.raw});`);
    } else if (node.type === 'ExportNamedDeclaration') {
      const names = node.specifiers.map(({ exported, local }) => {
        if (assigned.get(nameOf(local)))
          throw new Error(`${nameOf(local)} is exported, so it must not change once its module has loaded`);
        return `${nameOf(exported)}: ${nameOf(local)}`;
      });
      // Without a prototype, V8 makes a hash table at once, and no hidden class for each name.
      output.update(node.start, node.end, `module.exports = { __proto__: null, ${names.join(', ')} };`);
    } else if (node.type === 'VariableDeclaration' && node.kind === 'var') {
      const isConstant = node.declarations.every(
        ({ id, init }) => init && !namesIn(id).some((name) => assigned.has(name) || readsAtOnce(init, name)),
      );
      if (isConstant) output.update(node.start, node.start + 'var'.length, 'const');
    }
  }
  return output.toString();
}
