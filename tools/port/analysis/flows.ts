import type { Program } from '../program';
import { type Expression, type Routine, type Variable, forEachExpression, forEachStatement } from '../tree';

/** The variable, field or result from which an expression takes its value as it is. Those of the API have none. */
export function sourceOf(program: Program, part: Expression): Variable | undefined {
  if (part.kind === 'variable') return part.variable;
  if (part.kind === 'field')
    return part.field.owner.file === null ? undefined : program.variableOf(part.field);
  return part.kind === 'call' && part.how !== 'new'
    ? resultOf(program, program.routines.get(part.method))
    : undefined;
}

/** One routine stands for its family, since a call may reach any of them. */
function eldest(program: Program, routine: Routine): Routine {
  return program.familyOf(routine.method).members[0];
}

function resultOf(program: Program, routine: Routine | undefined): Variable | undefined {
  return routine && eldest(program, routine).result;
}

/** Visits each value that a routine assigns, passes to the JAR's own methods or returns, with where it goes. */
export function forEachFlow(
  program: Program,
  routine: Routine,
  visit: (into: Variable, value: Expression) => void,
): void {
  forEachStatement(
    routine.body,
    ({ kind, expression }) =>
      kind === 'return' && expression && visit(resultOf(program, routine)!, expression),
  );
  forEachExpression(routine.body, (part) => {
    const [target, value] = part.operands;
    const into = part.kind === 'assign' || part.kind === 'postfix' ? sourceOf(program, target) : undefined;
    if (into !== undefined) visit(into, value ?? part);
    if (part.kind !== 'call' || part.method.isApi) return;
    const values = part.operands.slice(part.operands.length - part.method.signature.parameters.length);
    for (const { parameters } of program.familyOf(part.method).members)
      parameters.forEach((parameter, at) => visit(parameter, values[at]));
  });
}

/** The variables of a family's signature, each list of which must have one type. */
export function signatureGroups(program: Program, routine: Routine): Variable[][] {
  const first = eldest(program, routine);
  return [
    [first.result, routine.result],
    ...routine.parameters.map((parameter, at) => [first.parameters[at], parameter]),
  ];
}
