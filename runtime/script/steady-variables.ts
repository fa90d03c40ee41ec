import type { AnyNode, Program } from 'acorn';
import { childrenOf, isFunction } from './cost';

/**
 * esbuild writes a module's constants and classes as `var`, which engines read afresh at every use. A `let`
 * that is never assigned is folded into the code. The two words are as long, so no offset moves.
 */
export function withSteadyVariables(source: string, program: Program): string {
  const declared = new Map<string, number>();
  /** The names that have been met outside any function, where the code runs in the order in which it stands. */
  const met = new Set<string>();
  const declare = (node: AnyNode): void => {
    if (node.type === 'Identifier') declared.set(node.name, (declared.get(node.name) ?? 0) + 1);
    else childrenOf(node).forEach(declare);
  };
  const meet = (node: AnyNode): void => {
    if (node.type === 'Identifier') met.add(node.name);
    if (node.type === 'VariableDeclarator' || node.type === 'FunctionDeclaration') declare(node.id!);
    if (!isFunction(node)) childrenOf(node).forEach(meet);
  };

  const candidates = program.body.flatMap((statement) => {
    const only =
      statement.type === 'VariableDeclaration' &&
      statement.kind === 'var' &&
      statement.declarations.length === 1;
    const { id, init } = only ? statement.declarations[0] : { id: null, init: null };
    if (id?.type !== 'Identifier' || !init) {
      meet(statement);
      return [];
    }
    meet(init);
    declare(id);
    return met.has(id.name) ? [] : [{ name: id.name, at: statement.start }];
  });

  let text = '';
  for (const { name, at } of candidates)
    if (declared.get(name) === 1) text += `${source.slice(text.length, at)}let`;
  return text + source.slice(text.length);
}
