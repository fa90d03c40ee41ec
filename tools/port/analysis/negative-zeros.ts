// JavaScript's `0 * -1` and `-4 % 2` are -0, which an int cannot be. That shows only once it becomes a `float`.
import { typeOf } from '#jvm/ir/types';
import type { Program } from '../program';
import type { Expression, Variable } from '../tree';
import { forEachFlow, sourceOf } from './flows';

const isPositive = (part: Expression): boolean => part.kind === 'constant' && Number(part.value) > 0;
const isWhole = ({ type }: { type: string }): boolean => type !== 'Z' && /^[IT]$/.test(typeOf(type));

/** Gives a test of whether a whole number may be -0 in the port. */
export function findNegativeZeros(program: Program): (part: Expression) => boolean {
  const holders = new Set<Variable | undefined>();
  function mayBe(part: Expression): boolean {
    const { operands } = part;
    if (part.kind === 'choice') return operands.slice(1).some(mayBe);
    if (part.kind === 'assign' || part.kind === 'postfix') return mayBe(operands.at(-1)!);
    if (part.kind === 'call' && part.method.isApi)
      return /^java\.lang\.Math\.m(in|ax)$/.test(part.method.qualifiedName) && operands.some(mayBe);
    if (part.kind !== 'operation') return holders.has(sourceOf(program, part));
    switch (part.operator) {
      case 'neg':
      case 'rem':
        return true;
      case 'mul':
        return !operands.some(isPositive) || operands.some(mayBe);
      case 'add':
        return operands.every(mayBe);
      case 'sub':
      case 'convert':
        return isWhole(operands[0]) && mayBe(operands[0]);
      default:
        return part.operator === 'div' && part.type !== 'I';
    }
  }

  const flows: [Variable, Expression][] = [];
  for (const routine of program.routines.values())
    forEachFlow(program, routine, (into, value) => isWhole(into) && flows.push([into, value]));
  for (let known = -1; known < holders.size;) {
    known = holders.size;
    for (const [into, value] of flows) if (!holders.has(into) && mayBe(value)) holders.add(into);
  }
  return mayBe;
}
