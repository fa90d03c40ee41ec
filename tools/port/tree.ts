// The syntax tree of a method, between its bytecode and its TypeScript. Types are Java descriptors.
import type { Condition, Operator } from '#jvm/classfile/opcodes';
import type { JavaField, JavaMethod } from '#jvm/link/members';

/** A `long` that holds a time, and is written as a `number`. Any other is a `bigint`. */
export const TIME = 'T';

/** Whatever holds a value: a local variable, a parameter, a field or a method's result. */
export class Variable {
  /** Its name in the source or the JAR, or else one that its use suggests. */
  name = '';
  assignments = 0;
  reads = 0;
  /** Whether the class file states its type. */
  isTyped: boolean;

  constructor(
    public type: string,
    readonly role: 'local' | 'temporary' | 'parameter' | 'member',
  ) {
    this.isTyped = role === 'parameter' || role === 'member';
  }
}

interface Node<Kind> {
  readonly kind: Kind;
  type: string;
  /** In the order in which they are evaluated. */
  operands: Expression[];
  /** That of its instruction. */
  offset?: number;
  /** Those of its other copies, if it lies in a `finally` block. */
  copies?: number[];
}

export type Call = Node<'call'> & {
  readonly method: JavaMethod;
  /** `constructor` is a call of `this(…)` or `super(…)`. All but `static` and `new` take the receiver first. */
  readonly how: 'static' | 'virtual' | 'super' | 'new' | 'constructor';
  /** The methods that it can run. */
  targets: readonly JavaMethod[];
};

export type Expression =
  | Call
  | (Node<'constant'> & { readonly value: number | bigint | string | null })
  | (Node<'variable'> & { variable: Variable })
  /** Its operand is the object. That of a static field, if it has one, initialises the class. */
  | (Node<'field'> & { readonly field: JavaField })
  | (Node<'operation'> & { readonly operator: Operator })
  | (Node<'compare'> & { readonly condition: Condition })
  | (Node<'postfix'> & { readonly step: number })
  | (Node<'instanceof' | 'class'> & { readonly named: string })
  /** What fails to link, and throws when it is reached. */
  | (Node<'missing'> & { readonly message: string })
  | Node<'this' | 'element' | 'length' | 'not' | 'and' | 'or' | 'choice' | 'assign' | 'cast' | 'concat'>
  | Node<'newArray' | 'array' | 'enter' | 'exit'>;

export interface Clause {
  /** The descriptor of what it catches. */
  readonly type: string;
  variable: Variable;
}

export interface Statement {
  kind:
    | 'do'
    | 'return'
    | 'throw'
    | 'if'
    | 'loop'
    | 'switch'
    | 'try'
    | 'synchronized'
    | 'block'
    | 'break'
    | 'continue';
  /** What it evaluates, tests, switches on or locks. */
  expression: Expression | null;
  /** An `if` has two, and a `try` one more than its clauses, and another if it has a `finally`. */
  bodies: Statement[][];
  /** What a `break` or a `continue` names. */
  target?: Statement;
  /** The keys of each body of a `switch`. Null is the default. */
  keys?: (number | null)[][];
  clauses?: Clause[];
  /** The last part of a `for` loop. */
  update?: Expression;
  /** Whether a loop tests at its end. */
  testsLast?: boolean;
  line?: number;
}

/** A method of the JAR. */
export interface Routine {
  readonly method: JavaMethod;
  readonly parameters: Variable[];
  readonly result: Variable;
  body: Statement[];
}

export function statement(
  kind: Statement['kind'],
  expression: Expression | null = null,
  ...bodies: Statement[][]
): Statement {
  return { kind, expression, bodies };
}

export function jump(kind: 'break' | 'continue', target: Statement): Statement {
  return { ...statement(kind), target };
}

export function constant(type: string, value: number | bigint | string | null): Expression {
  return { kind: 'constant', type, operands: [], value };
}

export function read(variable: Variable): Expression {
  return { kind: 'variable', type: variable.type, operands: [], variable };
}

export function assign(target: Expression, value: Expression): Expression {
  return { kind: 'assign', type: target.type, operands: [target, value] };
}

export function staticCall(method: JavaMethod): Call {
  return {
    kind: 'call',
    type: method.signature.result,
    operands: [],
    method,
    how: 'static',
    targets: [method],
  };
}

/** The variable that a statement assigns, with the value. */
export function definitionIn(each: Statement | undefined): [Variable, Expression] | undefined {
  const assignment = each?.kind === 'do' ? each.expression : null;
  if (assignment?.kind !== 'assign') return undefined;
  const [target, value] = assignment.operands;
  return target.kind === 'variable' ? [target.variable, value] : undefined;
}

export function isVariable(expression: Expression | null | undefined, variable: Variable): boolean {
  return expression?.kind === 'variable' && expression.variable === variable;
}

export function isConstant(expression: Expression, value: number | null): boolean {
  return (
    expression.kind === 'constant' &&
    (expression.value === value || (value !== null && expression.value === BigInt(value)))
  );
}

export function copyOf(expression: Expression): Expression {
  return { ...expression, operands: expression.operands.map(copyOf) };
}

/** Whether an expression, or any part of it, passes a test. */
export function holds(expression: Expression, test: (part: Expression) => boolean): boolean {
  return test(expression) || expression.operands.some((operand) => holds(operand, test));
}

const PURE = new Set(
  'constant this variable field element length operation compare not and or choice cast instanceof'.split(
    ' ',
  ),
);

/** Whether a node only reads and computes, whatever its operands do. */
export function onlyReads({ kind }: Expression): boolean {
  return PURE.has(kind);
}

export function isPure(expression: Expression): boolean {
  return onlyReads(expression) && expression.operands.every(isPure);
}

/** Whether a node that only reads and computes can throw in Java. */
export function mayThrow(part: Expression): boolean {
  if (part.kind === 'field') return !part.field.isStatic && part.operands[0].kind !== 'this';
  if (part.kind !== 'operation') return /^(element|cast|length)$/.test(part.kind);
  return (
    /^(div|rem)$/.test(part.operator) && !/^[FD]$/.test(part.type) && part.operands[1].kind !== 'constant'
  );
}

/** Whether two pure expressions are written alike. */
export function isSame(a: Expression, b: Expression): boolean {
  const same = (key: string): boolean =>
    key === 'operands' ||
    key === 'type' ||
    key === 'targets' ||
    key === 'offset' ||
    key === 'copies' ||
    Reflect.get(a, key) === Reflect.get(b, key);
  return (
    Object.keys(a).every(same) &&
    a.operands.length === b.operands.length &&
    a.operands.every((each, at) => isSame(each, b.operands[at]))
  );
}

/** Visits each statement before those within it. */
export function forEachStatement(list: readonly Statement[], visit: (each: Statement) => void): void {
  for (const each of list) {
    visit(each);
    for (const body of each.bodies) forEachStatement(body, visit);
  }
}

/** Visits each part of an expression after its operands. */
export function forEachPart(
  expression: Expression | null | undefined,
  visit: (part: Expression) => void,
): void {
  if (!expression) return;
  for (const operand of expression.operands) forEachPart(operand, visit);
  visit(expression);
}

export function forEachExpression(list: readonly Statement[], visit: (part: Expression) => void): void {
  forEachStatement(list, (each) => {
    forEachPart(each.expression, visit);
    forEachPart(each.update, visit);
  });
}

/** Replaces each part of an expression, after its operands. */
export function rewritten(expression: Expression, change: (part: Expression) => Expression): Expression {
  const { operands } = expression;
  for (let at = 0; at < operands.length; at++) operands[at] = rewritten(operands[at], change);
  return change(expression);
}

export function rewriteExpressions(
  list: readonly Statement[],
  change: (part: Expression) => Expression,
): void {
  forEachStatement(list, (each) => {
    each.expression &&= rewritten(each.expression, change);
    each.update &&= rewritten(each.update, change);
  });
}

/** Replaces each list of statements, after the lists within it. */
export function rewriteLists(list: Statement[], change: (list: Statement[]) => Statement[]): Statement[] {
  for (const each of list) each.bodies = each.bodies.map((body) => rewriteLists(body, change));
  return change(list);
}

/** Sets the counts of reads and assignments of every variable that some statements name. */
export function countUses(list: readonly Statement[]): void {
  forEachExpression(list, (part) => {
    if (part.kind === 'variable') part.variable.reads = part.variable.assignments = 0;
  });
  forEachExpression(list, (part) => {
    if (part.kind === 'variable') part.variable.reads++;
    const target = part.kind === 'assign' || part.kind === 'postfix' ? part.operands[0] : undefined;
    if (target?.kind !== 'variable') return;
    target.variable.assignments++;
    if (part.kind === 'assign') target.variable.reads--;
  });
}

const OPPOSITES = { eq: 'ne', ne: 'eq', lt: 'ge', ge: 'lt', gt: 'le', le: 'gt' } as const;

export function opposite(condition: Condition): Condition {
  return OPPOSITES[condition];
}

export function negated(test: Expression): Expression {
  const { kind, operands } = test;
  if (kind === 'not') return operands[0];
  if (kind === 'and' || kind === 'or')
    return { kind: kind === 'and' ? 'or' : 'and', type: 'Z', operands: operands.map(negated) };
  // NaN is neither less than a number, nor greater or equal.
  const isTotal =
    kind === 'compare' &&
    (test.condition === 'eq' || test.condition === 'ne' || !/^[FD]$/.test(operands[0].type));
  return isTotal
    ? { ...test, condition: opposite(test.condition) }
    : { kind: 'not', type: 'Z', operands: [test] };
}
