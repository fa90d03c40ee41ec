// Finds the `catch` variables, `finally` blocks and `synchronized` blocks in plain `try` statements.
import { THROWABLE } from '#jvm/classfile/descriptors';
import {
  type Expression,
  type Statement,
  Variable,
  assign,
  forEachExpression,
  countUses,
  definitionIn,
  forEachStatement,
  holds,
  isPure,
  isVariable,
  rewriteExpressions,
  rewriteLists,
  read,
  statement,
} from '../tree';
import { completes, isJump, jumpsIn } from './jumps';

/** Lets each clause bind the variable to which it first copies its exception. */
export function bindExceptions(body: Statement[]): void {
  countUses(body);
  const replaced = new Map<Variable, Variable>();
  forEachStatement(body, ({ clauses, bodies }) =>
    clauses?.forEach((clause, at) => {
      const handler = bodies[at + 1];
      for (
        let copy, source = clause.variable;
        (copy = definitionIn(handler[0])) &&
        isVariable(copy[1], source) &&
        copy[0].assignments === 1 &&
        copy[0].role !== 'parameter';
        [source] = copy
      ) {
        replaced.set(copy[0], clause.variable);
        clause.variable.name = copy[0].name;
        handler.shift();
      }
    }),
  );
  rewriteExpressions(body, (part) =>
    part.kind === 'variable' && replaced.has(part.variable) ? read(replaced.get(part.variable)!) : part,
  );
}

/** What a `try` does on any exception before it throws it again, if that is its only clause. */
export function cleanUpOf({ kind, clauses, bodies }: Statement): Statement[] | undefined {
  if (kind !== 'try' || bodies.length !== 2 || clauses![0]?.type !== THROWABLE) return undefined;
  const last = bodies[1].at(-1);
  return last?.kind === 'throw' &&
    isVariable(last.expression, clauses![0].variable) &&
    clauses![0].variable.reads === 1
    ? bodies[1].slice(0, -1)
    : undefined;
}

const isExit = (each: Statement | undefined): boolean =>
  each?.kind === 'do' && each.expression!.kind === 'exit';

/** Whether nothing outside some statements names a variable. */
function isOnlyIn(list: readonly Statement[], variable: Variable): boolean {
  let [reads, assignments] = [0, 0];
  forEachExpression(list, (part) => {
    reads += Number(isVariable(part, variable));
    assignments += Number(part.kind === 'assign' && isVariable(part.operands[0], variable));
  });
  return (
    reads - assignments >= variable.reads &&
    assignments >= variable.assignments &&
    variable.role !== 'parameter'
  );
}

/**
 * Whether two lists are copies of the same source. `pairs` learns which variables and labels correspond, and each
 * part of the first learns the offsets of its copies.
 */
function areCopies(
  a: readonly Statement[],
  b: readonly Statement[],
  pairs = new Map<unknown, unknown>(),
  wholes = [a, b],
): boolean {
  const correspond = (x: unknown, y: unknown): boolean => x === y || pairs.get(x) === y;
  const sameExpression = (x?: Expression | null, y?: Expression | null): boolean => {
    if (!x || !y) return !x && !y;
    const [first, second] = [x, y].map((each) =>
      each.kind === 'assign' && each.operands[0].kind === 'variable' ? each.operands[0].variable : undefined,
    );
    if (first && second && !pairs.has(first) && isOnlyIn(wholes[0], first) && isOnlyIn(wholes[1], second))
      pairs.set(first, second);
    if (y.offset !== undefined) x.copies = [...(x.copies ?? []), y.offset, ...(y.copies ?? [])];
    const keys = Object.keys(x).filter((key) => !/^(operands|type|targets|offset|copies)$/.test(key));
    return (
      keys.every((key) => correspond(Reflect.get(x, key), Reflect.get(y, key))) &&
      x.operands.length === y.operands.length &&
      x.operands.every((each, at) => sameExpression(each, y.operands[at]))
    );
  };
  const sameStatement = (x: Statement, y: Statement): boolean => {
    const outline = ({ kind, bodies, keys, clauses, testsLast }: Statement): string =>
      JSON.stringify([kind, bodies.length, keys, clauses?.map(({ type }) => type), testsLast]);
    pairs.set(x, y);
    x.clauses?.forEach(({ variable }, at) => pairs.set(variable, y.clauses?.[at]?.variable));
    return (
      outline(x) === outline(y) &&
      correspond(x.target, y.target) &&
      sameExpression(x.expression, y.expression) &&
      sameExpression(x.update, y.update) &&
      x.bodies.every((each, at) => areCopies(each, y.bodies[at], pairs, wholes))
    );
  };
  return a.length === b.length && a.every((each, at) => sameStatement(each, b[at]));
}

interface Position {
  readonly list: Statement[];
  readonly parent: Statement | undefined;
}

/** The lists in which a copy of the clean-up must come next, with the statement that it follows, for each way out of a `try`. */
function waysOut(
  attempt: Statement,
  positions: ReadonlyMap<Statement, Position>,
  jumps: ReadonlyMap<Statement, Statement[]>,
): Statement[] | undefined {
  const inside = new Set<Statement>();
  forEachStatement(attempt.bodies[0], (each) => inside.add(each));
  const labels = new Set<Statement>();
  for (const each of inside) {
    if (each.kind === 'return' || (each.kind === 'continue' && !inside.has(each.target!))) return undefined;
    if (isJump(each) && !inside.has(each.target!)) labels.add(each.target!);
  }
  const isPrivate = (label: Statement): boolean =>
    label.kind === 'block' &&
    jumps.get(label)!.every((each) => inside.has(each)) &&
    (!completes(label.bodies[0]) || label.bodies[0].at(-1) === attempt);
  if (![...labels].every(isPrivate)) return undefined;
  const { list, parent } = positions.get(attempt)!;
  const fallsIntoLabel = list.at(-1) === attempt && labels.has(parent!);
  return completes(attempt.bodies[0]) && !fallsIntoLabel ? [attempt, ...labels] : [...labels];
}

/** A compiler copies a `finally` block to each way out of its `try`. Where all the copies are there, they become one. */
export function findFinallyBlocks(body: Statement[]): boolean {
  countUses(body);
  const positions = new Map<Statement, Position>(
    body.map((each) => [each, { list: body, parent: undefined }]),
  );
  forEachStatement(body, (parent) =>
    parent.bodies.forEach((list) => list.forEach((each) => positions.set(each, { list, parent }))),
  );
  const jumps = jumpsIn(body);
  let isFound = false;
  for (const attempt of [...positions.keys()].reverse()) {
    const cleanUp = cleanUpOf(attempt);
    const places =
      cleanUp &&
      waysOut(attempt, positions, jumps)?.map((each) => ({
        ...positions.get(each)!,
        at: positions.get(each)!.list.indexOf(each) + 1,
      }));
    if (!places?.every(({ list, at }) => at > 0 && areCopies(cleanUp!, list.slice(at, at + cleanUp!.length))))
      continue;
    for (const { list, at } of places) list.splice(at, cleanUp!.length);
    const [inner] = attempt.bodies[0];
    const isWhole =
      attempt.bodies[0].length === 1 &&
      inner.kind === 'try' &&
      inner.bodies.length === inner.clauses!.length + 1;
    attempt.clauses = isWhole ? inner.clauses : [];
    attempt.bodies = [...(isWhole ? inner.bodies : [attempt.bodies[0]]), cleanUp!];
    isFound = true;
  }
  return isFound;
}

/** Turns `enter`, and a `try` whose clean-up is the matching `exit`, into a `synchronized` block. */
export function findSynchronizedBlocks(body: Statement[]): Statement[] {
  countUses(body);
  const exitsOf = (list: readonly Statement[], lock: Variable): number => {
    let count = 0;
    forEachStatement(
      list,
      (each) => (count += Number(isExit(each) && isVariable(each.expression!.operands[0], lock))),
    );
    return count;
  };
  return rewriteLists(body, (list) => {
    for (let at = 0; at < list.length; at++) {
      const entry = list[at].expression;
      if (entry?.kind !== 'enter') continue;
      // The `try` may stand in labelled blocks that its code breaks out of.
      let [holder, index] = [list, at + 1];
      while (holder[index]?.kind === 'block') [holder, index] = [holder[index].bodies[0], 0];
      const attempt = holder[index] as Statement | undefined;
      const cleanUp =
        attempt && (cleanUpOf(attempt) ?? (attempt.clauses?.length === 0 ? attempt.bodies[1] : undefined));
      const held =
        cleanUp?.length === 1 && isExit(cleanUp[0]) ? cleanUp[0].expression!.operands[0] : undefined;
      if (held?.kind !== 'variable' || exitsOf([attempt!], held.variable) !== exitsOf(body, held.variable))
        continue;
      let [lock] = entry.operands;
      const [copy, value] = definitionIn(list[at - 1]) ?? [];
      const isUsedElsewhere =
        held.variable.reads >
        exitsOf(body, held.variable) +
          Number(holds(lock, (part) => isVariable(part, held.variable)) && lock.kind !== 'assign');
      if (!isUsedElsewhere && lock.kind === 'assign' && isVariable(lock.operands[0], held.variable))
        lock = lock.operands[1];
      else if (!isUsedElsewhere && copy === held.variable && (isVariable(lock, copy) || isPure(value!))) {
        lock = isVariable(lock, copy) ? value! : lock;
        list.splice(--at, 1);
      }
      const inner = rewriteLists(attempt!.bodies[0], (each) =>
        each.filter((part) => !(isExit(part) && isVariable(part.expression!.operands[0], held.variable))),
      );
      Object.assign(attempt!, statement('synchronized', lock, inner), {
        clauses: undefined,
        line: list[at].line,
      });
      list.splice(at, 1);
    }
    return list;
  });
}

/** A `catch` clause's variable ends with the clause, so an exception that is used after it needs a copy. */
export function copyEscapingExceptions(body: readonly Statement[]): void {
  countUses(body);
  forEachStatement(body, ({ clauses = [], bodies }) => {
    for (const [at, clause] of clauses.entries()) {
      const { variable } = clause;
      let uses = 0;
      forEachExpression(bodies[at + 1], (part) => isVariable(part, variable) && uses++);
      if (uses >= variable.reads + variable.assignments) continue;
      clause.variable = Object.assign(new Variable(clause.type, 'local'), { isTyped: true });
      bodies[at + 1].unshift(statement('do', assign(read(variable), read(clause.variable))));
    }
  });
}
