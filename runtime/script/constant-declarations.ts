import type { AnyNode, Program } from 'acorn';
import { full, make } from 'acorn-walk';

/** A walk of the code that runs in the order in which it stands. */
const OUTSIDE_FUNCTIONS = make({ Function() {} });

/**
 * The `var` statements that mean the same as a `let`. esbuild writes a module's constants and classes as `var`,
 * which V8 reads afresh at every use. A `let` that is never assigned is folded into the code.
 */
export function constantDeclarations(program: Program): AnyNode[] {
  const declared = new Map<string, number>();
  /** The names that have been met so far, outside any function. */
  const met = new Set<string>();
  const declare = (pattern: AnyNode): void =>
    full(pattern, (node) => {
      if (node.type === 'Identifier') declared.set(node.name, (declared.get(node.name) ?? 0) + 1);
    });
  const meet = (node: AnyNode): void => {
    if (node.type === 'Identifier') met.add(node.name);
    if (node.type === 'VariableDeclarator' || node.type === 'FunctionDeclaration') declare(node.id!);
  };

  const candidates = program.body.flatMap((statement) => {
    const isSingleVar =
      statement.type === 'VariableDeclaration' &&
      statement.kind === 'var' &&
      statement.declarations.length === 1;
    const { id, init } = isSingleVar ? statement.declarations[0] : { id: null, init: null };
    if (id?.type !== 'Identifier' || !init) {
      full(statement, meet, OUTSIDE_FUNCTIONS);
      return [];
    }
    full(init, meet, OUTSIDE_FUNCTIONS);
    declare(id);
    return met.has(id.name) ? [] : [{ name: id.name, statement }];
  });
  return candidates.filter(({ name }) => declared.get(name) === 1).map(({ statement }) => statement);
}
