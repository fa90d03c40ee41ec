// Finds the elements whose index is sure to be within its array, so that they need no check.
import type { JavaField } from '#jvm/link/members';
import type { Program } from '../program';
import {
  type Expression,
  type Statement,
  type Variable,
  definitionIn,
  forEachExpression,
  isConstant,
  isSame,
  isVariable,
  rewriteLists,
} from '../tree';
import { forEachFlow, sourceOf } from './flows';

const valueOf = (part: Expression): number => (part.kind === 'constant' ? Number(part.value) : NaN);

/** The length of the shortest array that each variable is given. NaN if one is not known. */
function shortestArrays(
  program: Program,
  firstValues: ReadonlyMap<JavaField, Expression>,
): Map<Variable | undefined, number> {
  const lengths = new Map<Variable | undefined, number>();
  const note = (into: Variable, value: Expression): void => {
    const length =
      value.kind === 'array'
        ? value.operands.length
        : value.kind === 'newArray'
          ? valueOf(value.operands[0])
          : NaN;
    if (into.role !== 'parameter' && !isConstant(value, null))
      lengths.set(into, Math.min(length, lengths.get(into) ?? Infinity));
  };
  for (const [field, value] of firstValues) note(program.variableOf(field), value);
  for (const routine of program.routines.values()) forEachFlow(program, routine, note);
  return lengths;
}

/** The counter and the limit of `for (i = 0; i < limit; i++)`, if nothing else in the loop changes the counter. */
function countedRange(before: Statement | undefined, loop: Statement): [Variable, Expression] | undefined {
  const [counter, start] = definitionIn(before) ?? [];
  const { expression: test, update } = loop;
  if (!counter || !update || !(valueOf(start!) >= 0) || test?.kind !== 'compare' || test.condition !== 'lt')
    return undefined;
  const [target, next] = update.operands;
  let counts =
    isVariable(test.operands[0], counter) &&
    isVariable(target, counter) &&
    next?.kind === 'operation' &&
    next.operator === 'add' &&
    isVariable(next.operands[0], counter) &&
    isConstant(next.operands[1], 1);
  forEachExpression(
    loop.bodies[0],
    ({ kind, operands }) => (counts &&= !(/assign|postfix/.test(kind) && isVariable(operands[0], counter))),
  );
  return counts ? [counter, test.operands[1]] : undefined;
}

/** An array is taken not to be replaced by a shorter one during a turn of a loop over it. */
export function findSafeElements(
  program: Program,
  firstValues: ReadonlyMap<JavaField, Expression>,
): Set<Expression> {
  const lengths = shortestArrays(program, firstValues);
  const safe = new Set<Expression>();
  const lengthOf = (array: Expression): number => lengths.get(sourceOf(program, array)) ?? NaN;
  const markAll = (
    body: readonly Statement[],
    test: (array: Expression, index: Expression) => boolean,
  ): void =>
    forEachExpression(
      body,
      (part) => part.kind === 'element' && test(part.operands[0], part.operands[1]) && safe.add(part),
    );
  for (const { body } of program.routines.values()) {
    markAll(body, (array, index) => valueOf(index) >= 0 && valueOf(index) < lengthOf(array));
    rewriteLists(body, (list) => {
      for (const [at, each] of list.entries()) {
        const [counter, limit] = countedRange(list[at - 1], each) ?? [];
        const isWithin = (array: Expression): boolean =>
          limit!.kind === 'length' ? isSame(limit!.operands[0], array) : valueOf(limit!) <= lengthOf(array);
        if (counter) markAll(each.bodies[0], (array, index) => isVariable(index, counter) && isWithin(array));
      }
      return list;
    });
  }
  return safe;
}
