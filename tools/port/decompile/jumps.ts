// Removes the jumps and labels that the nesting of statements makes needless, and gives loops their usual forms.
import {
  type Expression,
  type Statement,
  copyOf,
  definitionIn,
  forEachExpression,
  forEachStatement,
  holds,
  isPure,
  isVariable,
  jump,
  negated,
  rewriteLists,
  statement,
} from '../tree';

/** Stands for a point in a method. Two jumps to the same place are interchangeable. */
type Place = object;

const END: Place = {};

export const isJump = ({ kind }: Statement): boolean => kind === 'break' || kind === 'continue';
const leaves = (each: Statement | undefined): boolean =>
  each !== undefined && (isJump(each) || each.kind === 'return' || each.kind === 'throw');

/** Drops each jump to where control would go anyway, and aims the rest at the nearest loop or `switch` that serves. */
export function shortenJumps(body: Statement[]): Statement[] {
  const after = new Map<Statement, Place>();
  const enclosing: Statement[] = [];
  // A loop's `bodies` stand for the start of its next turn.
  const placeOf = ({ kind, target }: Statement): Place =>
    kind === 'break' ? after.get(target!)! : kind === 'continue' ? target!.bodies : END;

  function nearest(each: Statement, place: Place): Statement {
    const candidates = enclosing
      .toReversed()
      .flatMap((outer) => [
        jump('break', outer),
        ...(outer.kind === 'loop' ? [jump('continue', outer)] : []),
      ]);
    const found = candidates.find((candidate) => placeOf(candidate) === place);
    if (place !== END) return found ?? each;
    return each.kind !== 'return' && found !== undefined && found === candidates[0]
      ? found
      : { ...statement('return'), line: each.line };
  }

  function visit(list: Statement[], end: Place): Statement[] {
    const kept: Statement[] = [];
    let next = end;
    for (const each of list.toReversed()) {
      if (isJump(each) || (each.kind === 'return' && each.expression === null)) {
        const place = placeOf(each);
        if (place !== next) kept.push(nearest(each, place));
        next = place;
        continue;
      }
      after.set(each, next);
      const isBreakable = each.kind === 'loop' || each.kind === 'switch';
      if (isBreakable) enclosing.push(each);
      for (const [at, inner] of each.bodies.entries()) {
        const fallsInto =
          each.kind === 'loop' ? each.bodies : each.kind === 'switch' ? each.bodies[at + 1] : undefined;
        each.bodies[at] = visit(inner, fallsInto ?? next);
      }
      if (isBreakable) enclosing.pop();
      kept.push((next = each) as Statement);
    }
    return kept.reverse();
  }

  return visit(body, END);
}

export function jumpsIn(body: readonly Statement[]): Map<Statement, Statement[]> {
  const jumps = new Map<Statement, Statement[]>();
  forEachStatement(body, (each) => {
    if (isJump(each) && !jumps.get(each.target!)?.push(each)) jumps.set(each.target!, [each]);
  });
  return jumps;
}

function jumpsTo(target: Statement, body: readonly Statement[], kind?: Statement['kind']): boolean {
  return body.some(
    (each) =>
      (each.target === target && (kind ?? each.kind) === each.kind) ||
      each.bodies.some((inner) => jumpsTo(target, inner, kind)),
  );
}

/** Opens up labelled blocks as far as nothing breaks out of them. */
function dropLabels(body: Statement[]): Statement[] {
  const jumps = jumpsIn(body);
  return rewriteLists(body, (list) =>
    list.flatMap((each) => {
      if (each.kind !== 'block') return each;
      const [inner] = each.bodies;
      if (!jumps.has(each)) return inner;
      return [
        ...inner.splice(
          0,
          inner.findIndex((part) => jumpsTo(each, [part])),
        ),
        each,
      ];
    }),
  );
}

/** Whether control can run off the end of some statements. */
export function completes(list: readonly Statement[]): boolean {
  const last = list.at(-1);
  if (last === undefined) return true;
  if (leaves(last)) return false;
  if (last.kind === 'loop' && last.expression !== null) return true;
  if (last.kind === 'switch' && !last.keys!.some((keys) => keys.includes(null))) return true;
  if (/^(block|loop|switch)$/.test(last.kind) && jumpsTo(last, last.bodies.flat(), 'break')) return true;
  if (last.kind === 'switch') return completes(last.bodies.at(-1)!);
  if (last.kind === 'try') return last.bodies.slice(0, last.clauses!.length + 1).some(completes);
  return last.kind === 'do' || (last.kind !== 'loop' && last.bodies.some(completes));
}

/** Moves the code after a labelled `switch` into it, where that code is a case into which the one before falls. */
function joinCases(list: Statement[]): Statement[] {
  const [label, ...rest] = list.slice(
    Math.max(
      0,
      list.findIndex(({ kind, bodies }) => kind === 'block' && bodies[0].at(-1)?.kind === 'switch'),
    ),
  );
  const inner = label?.kind === 'block' ? label.bodies[0] : [];
  const choice = inner.at(-1);
  if (choice?.kind !== 'switch' || jumpsTo(label, inner.slice(0, -1))) return list;
  const at = choice.bodies.findIndex((body) => body.length === 1 && body[0].target === label);
  const before = choice.bodies[at - 1];
  // What follows the whole `switch` may look like its default.
  if (at < 1 || (choice.keys![at][0] === null && rest.at(-1)?.kind !== 'break')) return list;
  if (choice.bodies.some((body, index) => index !== at && body !== before && jumpsTo(label, body)))
    return list;
  label.bodies = [before];
  choice.bodies.splice(at - 1, 2, [label], rest);
  return [...list.slice(0, list.indexOf(label)), ...inner];
}

/** Turns `if (a) return; else b` into a guard and `b`. */
function flattenBranches(list: Statement[]): Statement[] {
  return list.flatMap((each) => {
    if (each.kind === 'switch') return withoutEmptyDefault(each);
    if (each.kind !== 'if') return each;
    const isGuard = (body: readonly Statement[]): boolean => body.length === 1 && leaves(body[0]);
    if (each.bodies[0].length === 0 || (isGuard(each.bodies[1]) && !isGuard(each.bodies[0]))) {
      each.bodies.reverse();
      each.expression = negated(each.expression!);
    }
    const [then, otherwise] = each.bodies;
    if (then.length === 0) return isPure(each.expression!) ? [] : { ...each, kind: 'do', bodies: [] };
    const hoisted = otherwise.length > 0 && !completes(then) ? otherwise.splice(0) : [];
    if (
      otherwise.length === 0 &&
      then.length === 1 &&
      then[0].kind === 'if' &&
      then[0].bodies[1].length === 0
    ) {
      each.expression = { kind: 'and', type: 'Z', operands: [each.expression!, then[0].expression!] };
      each.bodies = then[0].bodies;
    }
    return [each, ...hoisted];
  });
}

/** Turns `if (!a) break; b; break;` at the end of a case into `if (a) b; break;`. */
function withoutGuard(choice: Statement, body: Statement[]): Statement[] {
  const isExit = (each: Statement | undefined): boolean => each?.kind === 'break' && each.target === choice;
  const end = isExit(body.at(-1)) ? body.length - 1 : body === choice.bodies.at(-1) ? body.length : 0;
  const at = body.slice(0, end).findLastIndex(({ kind }) => kind !== 'do');
  const guard = body[at];
  if (guard?.kind !== 'if' || at === end - 1 || guard.bodies[1].length > 0 || !isExit(guard.bodies[0][0]))
    return body;
  return [
    ...body.slice(0, at),
    { ...guard, expression: negated(guard.expression!), bodies: [body.slice(at + 1, end), []] },
    ...body.slice(end),
  ];
}

function withoutEmptyDefault(choice: Statement): Statement {
  if (choice.bodies.at(-1)?.length === 0 && choice.keys!.at(-1)!.includes(null)) {
    choice.bodies.pop();
    choice.keys!.pop();
  }
  return choice;
}

/** The condition on which a loop goes on, if a statement is a plain exit from it. */
function loopTest(loop: Statement, each: Statement | undefined): Expression | undefined {
  const [then, otherwise] = each?.kind === 'if' ? each.bodies : [];
  const isExit =
    then?.length === 1 && then[0].kind === 'break' && then[0].target === loop && otherwise.length === 0;
  return isExit ? negated(each!.expression!) : undefined;
}

function shapeLoop(loop: Statement): void {
  // A method with handlers is tidied twice, so the loop may have its shape already.
  if (loop.kind !== 'loop' || loop.testsLast) return;
  const [body] = loop.bodies;
  for (let test; (test = loopTest(loop, body[0]));) {
    loop.line ??= body[0].line;
    body.shift();
    loop.expression =
      loop.expression === null ? test : { kind: 'and', type: 'Z', operands: [loop.expression, test] };
  }
  if (loop.update !== undefined || jumpsTo(loop, body, 'continue')) return;
  const [counter, step] = definitionIn(body.at(-1)) ?? [];
  if (loop.expression === null) {
    loop.expression = loopTest(loop, body.at(-1)) ?? null;
    loop.testsLast = loop.expression !== null && body.pop() !== undefined;
  } else if (
    counter &&
    [loop.expression, step!].every((each) => holds(each, (part) => isVariable(part, counter)))
  ) {
    loop.update = body.pop()!.expression!;
  }
}

/** Whether a `finally` block within a statement may change a variable or a static field. */
function isChangedOnTheWay(value: Expression | null, outer: Statement): boolean {
  let isChanged = false;
  const changes = ({ kind, operands }: Expression): boolean =>
    value!.kind === 'variable'
      ? (kind === 'assign' || kind === 'postfix') && isVariable(operands[0], value!.variable)
      : value!.kind === 'field';
  forEachStatement(value === null ? [] : [outer], ({ clauses, bodies }) =>
    forEachExpression(
      bodies[(clauses?.length ?? Infinity) + 1] ?? [],
      (part) => (isChanged ||= changes(part)),
    ),
  );
  return isChanged;
}

/** Returns in place of breaking to a `return`. */
function repeatReturns(body: Statement[]): Statement[] {
  const jumps = jumpsIn(body);
  return rewriteLists(body, (list) =>
    list.filter((each, at) => {
      const label = list[at - 1];
      if (
        label?.kind !== 'block' ||
        each.kind !== 'return' ||
        (each.expression?.operands.length ?? 0) > 0 ||
        each.expression?.kind === 'call' ||
        isChangedOnTheWay(each.expression, label)
      )
        return true;
      for (const exit of jumps.get(label) ?? [])
        Object.assign(exit, {
          kind: 'return',
          target: undefined,
          expression: each.expression && copyOf(each.expression),
        });
      return completes(label.bodies[0]);
    }),
  );
}

export function tidyJumps(structured: Statement[]): Statement[] {
  let body = dropLabels(shortenJumps(rewriteLists(structured, joinCases)));
  body = rewriteLists(body, flattenBranches);
  forEachStatement(body, shapeLoop);
  body = dropLabels(repeatReturns(dropLabels(shortenJumps(body))));
  forEachStatement(body, (each) => {
    if (each.kind === 'switch') each.bodies = each.bodies.map((inner) => withoutGuard(each, inner));
  });
  return body;
}
