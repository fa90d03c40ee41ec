// A `long` is a `bigint`, unless it holds a time. Times stay far below 2^53, so they are `number`s, as in the API.
import { statedValue } from '../decompile/instructions';
import type { Program } from '../program';
import { type Expression, TIME, type Variable, forEachExpression } from '../tree';
import { UnionFind } from '../union-find';
import { forEachFlow, signatureGroups, sourceOf } from './flows';

/** The largest constant that a time may hold, and by which it may be multiplied: a day in milliseconds. */
const LARGEST_TIME = 2n ** 44n;
const LARGEST_FACTOR = 86_400_000n;
const READS_CLOCK = /^java\.(lang\.System\.currentTimeMillis|util\.Date\.getTime)$/;

const isWithin = (part: Expression, bound: bigint): boolean =>
  part.kind === 'constant' && typeof part.value === 'bigint' && -bound <= part.value && part.value <= bound;

/** Gives the type TIME to every `long` that is connected to no arithmetic but what is done with times. */
export function findTimes(program: Program): void {
  const sets = new UnionFind<Expression | Variable>();
  const members = new Set<Expression | Variable>();
  const [wide, computed, clocks]: (Expression | Variable)[][] = [[], [], []];
  const join = (a: Expression | Variable, b: Expression | Variable | undefined): void => {
    if (a.type !== 'J' || b?.type !== 'J') return;
    members.add(a).add(b);
    sets.join(a, b);
  };

  function visit(part: Expression): void {
    const { operands } = part;
    if (part.kind === 'compare' || (part.kind === 'operation' && part.operator.startsWith('compare')))
      join(operands[0], operands[1]);
    if (sourceOf(program, part.kind === 'assign' ? operands[0] : part)?.type === TIME) part.type = TIME;
    if (part.type !== 'J') return;
    join(part, part);
    join(part, sourceOf(program, part));
    if (part.kind === 'constant' ? !isWithin(part, LARGEST_TIME) : part.kind === 'element') wide.push(part);
    if (part.kind === 'choice' || part.kind === 'assign' || part.kind === 'operation')
      for (const each of operands) join(part, each);
    if (part.kind === 'call' && part.method.isApi) {
      if (READS_CLOCK.test(part.method.qualifiedName)) clocks.push(part);
      else if (part.method.owner.name === 'java/lang/Math') for (const each of operands) join(part, each);
      else if (program.api.overloadOf(part.method)?.result.includes('bigint')) wide.push(part);
    }
    if (part.kind !== 'operation') return;
    const isScaled = part.operator === 'mul' && operands.some((each) => isWithin(each, LARGEST_FACTOR));
    if (isScaled || part.operator === 'add') computed.push(part);
    else if (
      !/^(sub|div|rem|neg)$/.test(part.operator) &&
      !(part.operator === 'convert' && operands[0].type !== 'F' && operands[0].type !== 'D')
    )
      wide.push(part);
    // A value that is scaled and stored over itself may grow without end.
    if (isScaled) scaled.push(part);
  }

  // What overrides a method of the API takes and gives a `long` as the API does.
  for (const { method, parameters, result } of program.routines.values()) {
    const { api } = program.familyOf(method);
    const declared = api && program.api.overloadOf(api);
    if (declared === undefined) continue;
    const written = [
      ...declared.parameters.slice(0, parameters.length).map(({ type }) => type),
      declared.result,
    ];
    for (const [at, each] of [...parameters, result].entries())
      if (each.type === 'J' && !written[at]?.includes('bigint')) each.type = TIME;
  }

  const scaled: Expression[] = [];
  const stored = new Set<Expression>();
  for (const routine of program.routines.values()) {
    for (const [first, own] of signatureGroups(program, routine)) join(first, own);
    forEachExpression(routine.body, visit);
    forEachFlow(program, routine, (into, value) => {
      join(into, value);
      const parts: Expression[] = [value];
      for (const part of parts) if (part.kind === 'operation') parts.push(...part.operands);
      if (into.type === 'J' && parts.some((part) => sourceOf(program, part) === into))
        parts.forEach((part) => stored.add(part));
    });
  }
  // Nothing reads the field of a constant, since its value stands in its place.
  for (const field of program.classes.flatMap(({ fields }) => [...fields.values()])) {
    const [variable, stated] = [program.variableOf(field), statedValue(field)];
    if (stated && isWithin(stated, LARGEST_TIME) && !members.has(variable)) variable.type = TIME;
  }
  const roots = (list: readonly (Expression | Variable)[]): Set<unknown> =>
    new Set(list.map((each) => sets.find(each)));
  const [isWide, isComputed, isClock] = [
    [...wide, ...scaled.filter((each) => stored.has(each))],
    computed,
    clocks,
  ].map(roots);
  for (const member of members) {
    const root = sets.find(member);
    if (!isWide.has(root) && (isClock.has(root) || !isComputed.has(root))) member.type = TIME;
  }
}
