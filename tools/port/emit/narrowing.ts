// After `if (this.state === 1)`, TypeScript holds the field to be 1 whatever is called, and refuses a test for 2.
// After a test for null it holds it to be nothing at all. This finds the places that need their type back.
import { STRING } from '#jvm/classfile/descriptors';
import { NULL } from '#jvm/ir/types';
import { isReference } from '../analysis/types';
import type { Program } from '../program';
import type { Expression, Statement } from '../tree';

/** The paths that are narrowed at a point, each with whether it is narrowed to nothing. Null where control cannot be. */
type Narrowed = ReadonlyMap<string, boolean> | null;

function joined(a: Narrowed, b: Narrowed): Narrowed {
  return a && b
    ? new Map(
        [...a].filter(([path]) => b.has(path)).map(([path, isNever]) => [path, isNever && b.get(path)!]),
      )
    : (a ?? b);
}

export function findNarrowed(program: Program, body: readonly Statement[]): Set<Expression> {
  const found = new Set<Expression>();
  const ids = new Map<unknown, number>();
  const breaks = new Map<Statement, Narrowed>();
  const idOf = (each: unknown): number => ids.get(each) ?? ids.set(each, ids.size).get(each)!;

  function pathOf(part: Expression): string | undefined {
    const [first, second] = part.operands;
    const isLength =
      part.kind === 'length' || (part.kind === 'call' && part.method.title === 'java/lang/String.length()I');
    if (part.kind === 'this' || part.kind === 'variable')
      return `${idOf(part.kind === 'variable' ? part.variable : null)} `;
    if (part.kind === 'assign') return pathOf(first);
    const holder =
      first && (part.kind === 'field' || part.kind === 'element' || isLength)
        ? pathOf(first)
        : part.kind === 'field'
          ? ''
          : undefined;
    const member =
      part.kind === 'field'
        ? idOf(part.field)
        : isLength
          ? 'length'
          : second?.kind === 'constant'
            ? `[${second.value}]`
            : second && pathOf(second);
    return holder === undefined || member === undefined ? undefined : `${holder}${member} `;
  }

  const isLiteral = (part: Expression): boolean =>
    part.kind === 'constant' || (part.kind === 'choice' && part.operands.slice(1).every(isLiteral));
  const isNarrowed = (part: Expression, narrowed: Narrowed): boolean =>
    narrowed?.has(pathOf(part) ?? '') === true;
  const narrow = (narrowed: Narrowed, part: Expression, isNever: boolean): Narrowed =>
    narrowed && pathOf(part) ? new Map(narrowed).set(pathOf(part)!, isNever) : narrowed;

  function evaluate(part: Expression, before: Narrowed, isTarget = false): Narrowed {
    if (part.kind === 'and' || part.kind === 'or' || part.kind === 'not' || part.kind === 'compare')
      return joined(...test(part, before));
    const [first, second, third] = part.operands;
    if (part.kind === 'choice') {
      const [yes, no] = test(first, before);
      return joined(evaluate(second, yes), evaluate(third, no));
    }
    const writes = part.kind === 'assign' || part.kind === 'postfix';
    const after = part.operands.reduce(
      (narrowed, operand, at) => evaluate(operand, narrowed, writes && at === 0),
      before,
    );
    if (!isTarget && !writes && after?.get(pathOf(part) ?? '')) found.add(part);
    if (part.kind === 'assign' && isNarrowed(second, after)) found.add(second);
    const changed = writes ? pathOf(first) : undefined;
    return changed === undefined || after === null
      ? after
      : new Map([...after].filter(([path]) => !path.startsWith(changed)));
  }

  /** What is narrowed if a condition holds, and if it does not. */
  function test(part: Expression, before: Narrowed): [Narrowed, Narrowed] {
    const [first, second] = part.operands;
    if (part.kind === 'not') return test(first, before).reverse() as [Narrowed, Narrowed];
    if (part.kind === 'and' || part.kind === 'or') {
      const [yes, no] = test(first, before);
      const [then, otherwise] = test(second, part.kind === 'and' ? yes : no);
      return part.kind === 'and' ? [then, joined(no, otherwise)] : [joined(yes, then), otherwise];
    }
    const isTextTest =
      part.kind === 'call' && part.method.title === 'java/lang/String.equals(Ljava/lang/Object;)Z';
    if (part.kind === 'compare' && first.type === 'Z' && second.kind === 'constant') {
      const outcomes = test(first, before);
      return (part.condition === 'ne') === (second.value === 0)
        ? outcomes
        : (outcomes.reverse() as [Narrowed, Narrowed]);
    }
    const after =
      part.kind === 'compare' ? evaluate(second, evaluate(first, before)) : evaluate(part, before);
    // A class that adds nothing to its parent is the same type.
    if (part.kind === 'instanceof')
      return [
        after,
        program.classOf(first.type)?.file || program.isAssignable(first.type, part.named)
          ? narrow(after, first, true)
          : after,
      ];
    if (!isTextTest && !(part.kind === 'compare' && /eq|ne/.test(part.condition))) return [after, after];
    const [subject, other] = isLiteral(first) ? [second, first] : [first, second];
    const isFixed = isLiteral(other) || isNarrowed(other, after);
    if (
      isFixed &&
      (!isReference(other.type) || other.type === STRING) &&
      (isLiteral(subject) || isNarrowed(subject, after))
    )
      found.add(subject);
    const equal = isFixed
      ? narrow(after, subject, other.type === NULL)
      : isNarrowed(subject, after)
        ? narrow(after, other, false)
        : after;
    return part.kind === 'compare' && part.condition === 'ne' ? [after, equal] : [equal, after];
  }

  function run(each: Statement, before: Narrowed): Narrowed {
    const { kind, expression, bodies } = each;
    if (kind === 'if')
      return joined(
        ...(test(expression!, before).map((narrowed, at) => runAll(bodies[at], narrowed)) as [
          Narrowed,
          Narrowed,
        ]),
      );
    if (kind === 'loop') {
      const [inside, outside] =
        expression === null
          ? [before, null]
          : test(expression, each.testsLast ? runAll(bodies[0], before) : before);
      if (!each.testsLast) runAll(bodies[0], inside);
      if (each.update) evaluate(each.update, inside);
      return joined(outside, breaks.get(each) ?? null);
    }
    const after = expression === null ? before : evaluate(expression, before);
    if (kind === 'break') breaks.set(each.target!, joined(after, breaks.get(each.target!) ?? null));
    if (bodies.length === 0) return kind === 'do' ? after : null;
    if (kind !== 'switch')
      return bodies.map((inner) => runAll(inner, after)).reduce(joined, breaks.get(each) ?? null);
    if (isLiteral(expression!) || isNarrowed(expression!, after)) found.add(expression!);
    const last = bodies.reduce<Narrowed>(
      (fallen, inner, at) =>
        runAll(
          inner,
          joined(fallen, each.keys![at].includes(null) ? after : narrow(after, expression!, false)),
        ),
      null,
    );
    return [last, breaks.get(each) ?? null, each.keys!.flat().includes(null) ? null : after].reduce(joined);
  }

  const runAll = (list: readonly Statement[], before: Narrowed): Narrowed =>
    list.reduce((narrowed, each) => run(each, narrowed), before);
  runAll(body, new Map());
  return found;
}
