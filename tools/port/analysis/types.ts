// Bytecode has no booleans, and no types for its local variables. This infers both.
import { OBJECT, descriptorOf } from '#jvm/classfile/descriptors';
import { NULL, mergeTypes, typeOf } from '#jvm/ir/types';
import type { Program } from '../program';
import {
  type Expression,
  type Routine,
  type Statement,
  type Variable,
  forEachExpression,
  forEachPart,
  forEachStatement,
} from '../tree';

export const isReference = (type: string): boolean => type.length > 1 || type === NULL;
const isBitwise = (part: Expression): boolean =>
  part.kind === 'operation' && /^(and|or|xor)$/.test(part.operator) && part.type !== 'J';

/** Whether an int expression can be read as a boolean, given which variables can. */
export function isTruthValue(
  part: Expression,
  isBoolean = (variable: Variable): boolean => variable.type === 'Z',
): boolean {
  if (part.kind === 'variable') return isBoolean(part.variable);
  if (part.kind === 'constant') return part.type === 'I' && (part.value === 0 || part.value === 1);
  const operands =
    part.kind === 'choice'
      ? part.operands.slice(1)
      : part.kind === 'assign'
        ? [part.operands[0]]
        : isBitwise(part)
          ? part.operands
          : undefined;
  return operands?.every((each) => isTruthValue(each, isBoolean)) ?? part.type === 'Z';
}

/** The type that an expression needs of one of its operands. Undefined if any will do. */
export function wantedOf(program: Program, part: Expression, at: number): string | undefined {
  switch (part.kind) {
    case 'call': {
      const { method, how } = part;
      const index = how === 'static' || how === 'new' ? at : at - 1;
      return index < 0
        ? descriptorOf(method.owner.name)
        : (program.routines.get(method)?.parameters[index].type ?? method.signature.parameters[index]);
    }
    case 'field':
      return part.field.isStatic ? undefined : descriptorOf(part.field.owner.name);
    case 'assign':
      return at === 1 ? part.operands[0].type : undefined;
    case 'array':
      return part.type.slice(1);
    case 'cast':
      return isReference(part.type) ? undefined : part.type;
    case 'element':
      return at === 1 ? 'I' : undefined;
    case 'newArray':
    case 'postfix':
      return 'I';
    case 'operation':
      return isBitwise(part) && part.type === 'Z' ? 'Z' : typeOf(part.operands[at].type);
    case 'not':
    case 'and':
    case 'or':
      return 'Z';
    case 'choice':
      return at === 0 ? 'Z' : undefined;
    default:
      return undefined;
  }
}

/** The type that a statement needs of its expression. */
export function wantedBy({ kind }: Statement, { result }: Routine): string | undefined {
  return kind === 'return'
    ? result.type
    : kind === 'throw'
      ? 'Ljava/lang/Throwable;'
      : kind === 'switch'
        ? 'I'
        : kind === 'if' || kind === 'loop'
          ? 'Z'
          : undefined;
}

interface Usage {
  readonly values: Expression[];
  readonly wanted: string[];
  /** Whether it is compared with anything but 0 and 1, or by size. */
  isOrdered: boolean;
}

function usagesIn(program: Program, routine: Routine): Map<Variable, Usage> {
  const usages = new Map<Variable, Usage>();
  const usageOf = (part: Expression): Usage | undefined => {
    if (part.kind === 'assign') return usageOf(part.operands[0]);
    if (part.kind !== 'variable' || part.variable.isTyped) return undefined;
    return (
      usages.get(part.variable) ??
      usages.set(part.variable, { values: [], wanted: [], isOrdered: false }).get(part.variable)
    );
  };
  const want = (part: Expression, type: string | undefined): void => {
    if (type !== undefined)
      for (const each of part.kind === 'choice' ? part.operands.slice(1) : [part])
        usageOf(each)?.wanted.push(type);
  };
  forEachStatement(routine.body, (each) => each.expression && want(each.expression, wantedBy(each, routine)));
  forEachExpression(routine.body, (part) => {
    if (part.kind === 'assign') usageOf(part.operands[0])?.values.push(part.operands[1]);
    for (const [at, operand] of part.operands.entries()) {
      const isOpen = isBitwise(part) || (part.kind === 'assign' && usageOf(part) !== undefined);
      want(operand, isOpen ? undefined : wantedOf(program, part, at));
      const usage = part.kind === 'compare' ? usageOf(operand) : undefined;
      if (usage && part.kind === 'compare')
        usage.isOrdered ||= !/eq|ne/.test(part.condition) || !isTruthValue(part.operands[1 - at], () => true);
    }
  });
  return usages;
}

function inferBooleans(usages: ReadonlyMap<Variable, Usage>): void {
  const booleans = new Set(
    [...usages]
      .filter(
        ([{ type }, { wanted, isOrdered }]) =>
          typeOf(type) === 'I' && !isOrdered && wanted.every((each) => each === 'Z'),
      )
      .map(([variable]) => variable),
  );
  const isBoolean = (variable: Variable): boolean =>
    usages.has(variable) ? booleans.has(variable) : variable.type === 'Z';
  for (let count = -1; count !== booleans.size;) {
    count = booleans.size;
    for (const variable of booleans)
      if (!usages.get(variable)!.values.every((value) => isTruthValue(value, isBoolean)))
        booleans.delete(variable);
  }
  for (const [variable, { values }] of usages) {
    if (typeOf(variable.type) === 'I')
      variable.type = booleans.has(variable) ? 'Z' : values.some(({ type }) => type === 'C') ? 'C' : 'I';
  }
}

class Inference {
  constructor(private readonly program: Program) {}

  merged(a: string, b: string): string {
    const { program } = this;
    return mergeTypes(a, b, (first, second) => {
      if (program.isAssignable(first, second) || program.isAssignable(second, first))
        return program.isAssignable(second, first) ? first : second;
      const common = [...program.classOf(first)!.ancestors].filter(
        (each) => each.parent !== null && program.isAssignable(second, descriptorOf(each.name)),
      );
      return common.length > 0 ? descriptorOf(common[0].name) : OBJECT;
    });
  }

  /** Brings a node's type into line with its operands' and its variable's. */
  retype(part: Expression): void {
    const [first, second, third] = part.operands;
    if (part.kind === 'variable') part.type = part.variable.type;
    else if (part.kind === 'assign') part.type = first.type;
    else if (part.kind === 'element' && first.type.startsWith('[')) part.type = first.type.slice(1);
    else if (part.kind === 'choice' && isReference(part.type))
      part.type = this.merged(second.type, third.type) || OBJECT;
    else if (part.kind === 'choice' ? typeOf(part.type) === 'I' : isBitwise(part)) {
      const values = part.operands.slice(-2);
      part.type =
        values.some(({ type }) => type === 'Z') && values.every((each) => isTruthValue(each)) ? 'Z' : 'I';
    }
  }

  /** Widens each variable to hold all that it is given. */
  widen({ body }: Routine): void {
    for (let changed = true, rounds = 0; changed && rounds < 20; rounds++) {
      changed = false;
      forEachExpression(body, (part) => {
        const [target, value] = part.operands;
        if (
          part.kind === 'assign' &&
          target.kind === 'variable' &&
          !target.variable.isTyped &&
          isReference(target.type)
        ) {
          const type = this.merged(target.variable.type, value.type) || OBJECT;
          changed ||= type !== target.variable.type;
          target.type = target.variable.type = type;
        }
        this.retype(part);
      });
    }
  }
}

export function inferTypes(program: Program, routine: Routine): void {
  const inference = new Inference(program);
  inference.widen(routine);
  const usages = usagesIn(program, routine);
  inferBooleans(usages);
  for (const [variable, { values, wanted }] of usages) {
    const fitsAll = (type: string): boolean => wanted.every((each) => program.isAssignable(type, each));
    if (!isReference(variable.type) || (variable.type !== NULL && fitsAll(variable.type))) continue;
    // Its values may share an interface that no superclass of theirs has.
    const candidates = wanted.filter(
      (type) => isReference(type) && values.every((value) => program.isAssignable(value.type, type)),
    );
    variable.type =
      candidates.find(fitsAll) ?? (variable.type === NULL ? (candidates[0] ?? OBJECT) : variable.type);
  }
  forEachStatement(routine.body, ({ expression, update }) =>
    [expression, update].forEach((each) => forEachPart(each, (part) => inference.retype(part))),
  );
}
