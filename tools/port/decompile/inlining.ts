// Folds temporary variables into the expressions that use them, where that keeps the order of evaluation.
import { NULL } from '#jvm/ir/types';
import {
  type Expression,
  type Statement,
  type Variable,
  assign,
  constant,
  copyOf,
  definitionIn,
  forEachPart,
  holds,
  isConstant,
  isPure,
  isSame,
  isVariable,
  mayThrow,
  onlyReads,
  rewritten,
} from '../tree';

/** An array is written as a literal unless most of it would be zeros. */
const SPARSEST = 4;

type Slot = [list: Expression[], at: number];

const assigns = (expression: Expression, variable: Variable): boolean =>
  holds(
    expression,
    ({ kind, operands }) => (kind === 'assign' || kind === 'postfix') && isVariable(operands[0], variable),
  );

/** The uses of a temporary to which its value can move: those that are sure to be reached before anything else happens. */
function reachableUses(root: Expression[], temporary: Variable, value: Expression): Slot[] {
  const slots: Slot[] = [];
  function visit(list: Expression[], at: number, isTarget = false): boolean {
    const part = list[at];
    if (part.kind === 'variable') {
      if (part.variable === temporary && !isTarget) slots.push([list, at]);
      return isTarget || part.variable.role === 'temporary' || !assigns(value, part.variable);
    }
    const isConditional = part.kind === 'and' || part.kind === 'or' || part.kind === 'choice';
    // The inner lengths of an array of arrays are evaluated again for each row.
    const onlyFirst = isConditional || (part.kind === 'newArray' && !isPure(value));
    const writes = part.kind === 'assign' || part.kind === 'postfix';
    const passes = part.operands.every(
      (_, index) => (index === 0 || !onlyFirst) && visit(part.operands, index, writes && index === 0),
    );
    return (
      passes &&
      (isTarget || part.kind === 'constant' || part.kind === 'this' || (onlyReads(part) && isPure(value)))
    );
  }
  visit(root, 0);
  return slots;
}

function inline(current: Statement, temporary: Variable, value: Expression): boolean {
  // Two uses are the two sides of `a[i] += x`.
  const isCompound =
    temporary.reads === 2 &&
    current.expression!.kind === 'assign' &&
    isPure(value) &&
    holds(current.expression!.operands[0], (part) => isVariable(part, temporary));
  if (temporary.reads !== 1 && !isCompound) return false;
  const root = [current.expression!];
  const slots = reachableUses(root, temporary, value);
  if (slots.length !== temporary.reads) return false;
  for (const [index, [list, at]] of slots.entries())
    list[at] = index === 0 ? value : counted(copyOf(value), 1);
  [current.expression] = root;
  return true;
}

function counted(expression: Expression, change: number): Expression {
  forEachPart(expression, (part) => part.kind === 'variable' && (part.variable.reads += change));
  return expression;
}

/** The value that a temporary gets if the assignment after it is made part of that value, as in `i++` or `x = f()`. */
function withAssignment(
  { operands: [target, assigned] }: Expression,
  temporary: Variable,
  value: Expression,
): Expression | undefined {
  if (
    assigned.kind === 'operation' &&
    /^(add|sub)$/.test(assigned.operator) &&
    assigned.type === 'I' &&
    isConstant(assigned.operands[1], 1)
  ) {
    const [old] = assigned.operands;
    if (
      !isPure(value) ||
      !isSame(value, target) ||
      !(isSame(old, target) || (isVariable(old, temporary) && temporary.reads > 1))
    )
      return undefined;
    counted(old, -1);
    for (const operand of target.operands) counted(operand, -1);
    return { kind: 'postfix', type: 'I', operands: [value], step: assigned.operator === 'add' ? 1 : -1 };
  }
  const isFixed = (part: Expression): boolean =>
    part.kind === 'constant' ||
    part.kind === 'this' ||
    (part.kind === 'variable' && part.variable.role === 'temporary' && part.variable !== temporary);
  const isJoin = target.kind === 'variable' && target.variable.role === 'temporary';
  if (isVariable(assigned, temporary) && temporary.reads > 1 && target.operands.every(isFixed) && !isJoin) {
    temporary.reads--;
    return assign(target, value);
  }
  return withElement(target, assigned, temporary, value);
}

/** The array literal that a new array becomes when the statement after it stores an element. */
function withElement(
  target: Expression,
  element: Expression,
  temporary: Variable,
  value: Expression,
): Expression | undefined {
  const [array, index] = target.operands;
  if (
    target.kind !== 'element' ||
    !isVariable(array, temporary) ||
    index.kind !== 'constant' ||
    temporary.reads < 2
  )
    return undefined;
  if (holds(element, (part) => isVariable(part, temporary))) return undefined;
  let literal = value;
  if (value.kind === 'newArray') {
    const [length] = value.operands;
    if (
      value.operands.length > 1 ||
      length.kind !== 'constant' ||
      Number(length.value) > temporary.reads * SPARSEST
    )
      return undefined;
    const blank =
      value.type.length > 2
        ? constant(NULL, null)
        : value.type === '[J'
          ? constant('J', 0n)
          : constant(value.type === '[F' || value.type === '[D' ? value.type[1] : 'I', 0);
    literal = {
      kind: 'array',
      type: value.type,
      operands: Array.from({ length: Number(length.value) }, () => blank),
    };
    filled.set(literal, -1);
  }
  const at = Number(index.value);
  if (!filled.has(literal) || at <= filled.get(literal)! || at >= literal.operands.length) return undefined;
  filled.set(literal, at);
  literal.operands[at] = element;
  temporary.reads--;
  return literal;
}

/** The last index that each array literal has been given. */
const filled = new WeakMap<Expression, number>();

/** Adds a statement to a list, and folds into it the temporaries that end the list. */
export function append(list: Statement[], given: Statement): void {
  let current = given;
  for (let definition; current.expression !== null && (definition = definitionIn(list.at(-1)));) {
    const [temporary, value] = definition;
    if (temporary.role !== 'temporary' || temporary.assignments !== 1) break;
    if (inline(current, temporary, value)) {
      current.line = list.pop()!.line;
      continue;
    }
    const joined =
      current.kind === 'do' && current.expression.kind === 'assign'
        ? withAssignment(current.expression, temporary, value)
        : undefined;
    if (joined === undefined) break;
    current = list.pop()!;
    current.expression!.operands[1] = joined;
  }
  const [unused, value] = definitionIn(current) ?? [];
  if (unused?.role === 'temporary' && unused.reads === 0) current.expression = value!;
  if (current.kind !== 'do' || !isUseless(current.expression!)) list.push(current);
}

/** A lone element, field, cast or division may be there for the exception that it throws. */
function isUseless(expression: Expression): boolean {
  return isPure(expression) && !holds(expression, mayThrow);
}

/** Reads a variable, or `this`, in place of its copies, where all their uses are in the list and nothing changes it first. */
export function withoutCopies(list: readonly Statement[]): Statement[] {
  const copies = new Map<Variable, { value: Expression; uses: number; isStale: boolean }>();
  const watched = new Map<Variable, Variable[]>();
  for (const each of list) {
    const [temporary, value] = definitionIn(each) ?? [];
    const note = (part: Expression): void => {
      const copy =
        part.kind === 'variable' && part.variable !== temporary ? copies.get(part.variable) : undefined;
      if (copy !== undefined && !copy.isStale) copy.uses++;
      const [target] = part.kind === 'assign' || part.kind === 'postfix' ? part.operands : [];
      if (target?.kind !== 'variable') return;
      for (const stale of watched.get(target.variable)?.splice(0) ?? []) copies.get(stale)!.isStale = true;
    };
    forEachPart(each.expression, note);
    if (
      temporary?.role !== 'temporary' ||
      temporary.assignments !== 1 ||
      value?.kind !== 'variable' ||
      value.variable.role === 'temporary'
    )
      continue;
    copies.set(temporary, { value, uses: 0, isStale: false });
    if (!watched.get(value.variable)?.push(temporary)) watched.set(value.variable, [temporary]);
  }
  const replacement = (variable: Variable | undefined): Expression | undefined => {
    const copy = variable && copies.get(variable);
    return copy?.uses === variable?.reads ? copy?.value : undefined;
  };
  const kept = list.filter((each) => replacement(definitionIn(each)?.[0]) === undefined);
  for (const each of kept)
    each.expression &&= rewritten(each.expression, (part) =>
      part.kind === 'variable' && replacement(part.variable) ? copyOf(replacement(part.variable)!) : part,
    );
  return kept;
}
