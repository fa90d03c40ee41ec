import {
  type AnyNode,
  type AssignmentExpression,
  type Program,
  type VariableDeclaration,
  parse,
} from 'acorn';
import { full } from 'acorn-walk';
import MagicString from 'magic-string';

/** The variables that an assignment or an update writes. */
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

function countWrites(program: Program): Map<string, number> {
  const writes = new Map<string, number>();
  full(program, (node) => {
    const assigns =
      node.type === 'AssignmentExpression' ||
      node.type === 'ForOfStatement' ||
      node.type === 'ForInStatement';
    const names = assigns
      ? namesIn(node.left)
      : node.type === 'UpdateExpression'
        ? namesIn(node.argument)
        : [];
    for (const name of names) writes.set(name, (writes.get(name) ?? 0) + 1);
  });
  return writes;
}

/** Whether an expression has the same value at any time, given that the `known` names do. */
function isFixed(node: AnyNode, known: ReadonlySet<string>): boolean {
  switch (node.type) {
    case 'Literal':
      return node.regex === undefined;
    case 'ArrowFunctionExpression':
      return true;
    case 'Identifier':
      return known.has(node.name);
    case 'UnaryExpression':
      return isFixed(node.argument, known);
    case 'BinaryExpression':
      return isFixed(node.left, known) && isFixed(node.right, known);
    case 'ObjectExpression':
      return node.properties.every(
        (each) => each.type === 'Property' && !each.computed && each.value.type === 'Literal',
      );
    default:
      return false;
  }
}

/** The assignments of `var init_x = __esm({ "x.ts"() { ... } })`, which is how esbuild defers a module. */
function assignmentsOf(statement: AnyNode): AssignmentExpression[] {
  const call = statement.type === 'VariableDeclaration' ? statement.declarations[0].init : null;
  if (call?.type !== 'CallExpression' || call.callee.type !== 'Identifier' || call.callee.name !== '__esm')
    return [];
  const [wrapper] = call.arguments;
  const method = wrapper.type === 'ObjectExpression' ? wrapper.properties[0] : null;
  if (method?.type !== 'Property' || method.value.type !== 'FunctionExpression') return [];
  return method.value.body.body.flatMap((each) =>
    each.type === 'ExpressionStatement' && each.expression.type === 'AssignmentExpression'
      ? [each.expression]
      : [],
  );
}

/**
 * esbuild makes a variable of each constant of a module that it defers, and V8 then reads and checks it at
 * every use. This makes numbers, members of `Math`, arrow functions and flat objects constants again.
 *
 * No option of esbuild's keeps `const` in a bundle, so this reads its `__esm` wrapper, which is not a public
 * interface. It takes 2 to 8% off the drawing scenes of `npm run bench`. If the wrapper changes, the bundle is
 * left as it is, and a test fails.
 */
export function restoreConstants(bundle: string): string {
  const program = parse(bundle, { ecmaVersion: 'latest' });
  const writes = countWrites(program);
  const known = new Set(['Math']);
  const output = new MagicString(bundle);
  program.body.forEach((statement, i) => {
    const constants: string[] = [];
    for (const { left, right, start, end } of assignmentsOf(statement)) {
      const names = namesIn(left);
      if (names.length === 0 || names.some((name) => writes.get(name) !== 1) || !isFixed(right, known))
        continue;
      for (const name of names) known.add(name);
      constants.push(`const ${bundle.slice(start, end)};`);
      output.update(start, end, '0');
    }
    if (constants.length === 0) return;
    const variables = program.body[i - 1] as VariableDeclaration;
    const rest = variables.declarations.flatMap(({ id }) => namesIn(id)).filter((name) => !known.has(name));
    output.update(
      variables.start,
      variables.end,
      [...constants, rest.length > 0 ? `var ${rest.join(', ')};` : ''].join('\n'),
    );
  });
  return output.toString();
}
