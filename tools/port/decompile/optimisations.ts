// Undoes what an optimiser leaves behind: assignments within expressions, and needless copies of variables.
import {
  type Expression,
  type Statement,
  type Variable,
  assign,
  copyOf,
  countUses,
  definitionIn,
  forEachStatement,
  holds,
  isVariable,
  rewriteExpressions,
  rewriteLists,
  statement,
} from '../tree';

/** The assignment to a variable that an expression makes before it does anything else, which it gives up. */
function takeFirstAssignment(root: Statement): Expression | undefined {
  const read: Variable[] = [];
  let taken: Expression | undefined;
  /** Says whether what follows a part may still be moved before it. */
  function visit(list: Expression[], at: number): boolean {
    const part = list[at];
    const [target, value] = part.operands;
    if (part.kind === 'variable') read.push(part.variable);
    if (part.kind !== 'assign') {
      const isConditional = part.kind === 'and' || part.kind === 'or' || part.kind === 'choice';
      const passes =
        part.kind !== 'postfix' &&
        part.operands.every((_, index) => (index === 0 || !isConditional) && visit(part.operands, index));
      return passes && /^(variable|constant|this)$/.test(part.kind);
    }
    if (target.kind !== 'variable') return false;
    if (root.kind === 'do' && part === root.expression) return visit(part.operands, 1);
    if (read.some((each) => holds(part, (inner) => isVariable(inner, each)))) return false;
    taken = assign(target, value);
    list[at] = copyOf(target);
    return false;
  }
  const holder = [root.expression!];
  visit(holder, 0);
  [root.expression] = holder;
  return taken;
}

function withAssignmentsApart(each: Statement): Statement[] {
  const taken = each.expression !== null && each.kind !== 'loop' ? takeFirstAssignment(each) : undefined;
  if (taken === undefined) return [each];
  return [
    ...withAssignmentsApart({ ...statement('do', taken), line: each.line }),
    ...withAssignmentsApart(each),
  ];
}

/** A variable with no name, that is only ever a copy of something that never changes, gives way to that. */
function withoutAliases(body: Statement[]): Statement[] {
  countUses(body);
  const originals = new Map<Variable, Expression>();
  forEachStatement(body, (each) => {
    const [copy, value] = definitionIn(each) ?? [];
    if (copy?.name !== '' || copy.role === 'parameter' || copy.assignments !== 1) return;
    const isFixed =
      value!.kind === 'variable' && value!.variable.role !== 'parameter'
        ? value!.variable.assignments === 1
        : value!.kind === 'this' || (value!.kind === 'variable' && value!.variable.assignments === 0);
    if (isFixed)
      originals.set(copy, (value!.kind === 'variable' && originals.get(value!.variable)) || value!);
  });
  const kept = rewriteLists(body, (list) =>
    list.filter((each) => {
      const [variable, value] = definitionIn(each) ?? [];
      return variable === undefined || !(originals.has(variable) || isVariable(value, variable));
    }),
  );
  rewriteExpressions(kept, (part) =>
    part.kind === 'variable' && originals.has(part.variable) ? copyOf(originals.get(part.variable)!) : part,
  );
  return kept;
}

export function undoOptimisations(body: Statement[]): Statement[] {
  countUses(body);
  rewriteExpressions(body, (part) => {
    const [target, value] = part.operands;
    const isDead =
      part.kind === 'assign' &&
      target.kind === 'variable' &&
      target.variable.reads === 0 &&
      target.variable.name === '';
    return isDead ? value : part;
  });
  return withoutAliases(rewriteLists(body, (list) => list.flatMap(withAssignmentsApart)));
}
