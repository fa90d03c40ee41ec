// Bounds the size of every int, so that `| 0` and `Math.imul` stand only where a result can overflow.
import { typeOf } from '#jvm/ir/types';
import type { JavaField } from '#jvm/link/members';
import type { Program } from '../program';
import { type Expression, type Variable, forEachExpression, forEachPart } from '../tree';
import { forEachFlow, sourceOf } from './flows';

const { abs, max, min } = Math;

/** Any int. */
export const ANY = 2 ** 31;
/** Any int, and perhaps one next to the limits, because it comes from a constant such as `MAX_VALUE`. */
const EXTREME = 2 ** 32;
const NEAR_LIMIT = 2 ** 31 - 2 ** 20;
/**
 * A value that only moves by small steps is taken to stay below this, and no other value to be within a step
 * of the limits by chance. These are the only guesses: it takes millions of steps to prove them wrong.
 */
const COUNTER = 2 ** 24;
const SMALL_STEP = 256;
const RAISES_BEFORE_WIDENING = 3;

const BY_TYPE: Readonly<Record<string, number>> = { Z: 1, B: 2 ** 7, S: 2 ** 15, C: 2 ** 16 };
const API_RESULTS: readonly (readonly [RegExp, number])[] = [
  [
    /\.(get(Width|Height|BaselinePosition|GameAction|KeyStates|Clip\w+)|(sub)?[sS]tringWidth|chars?Width|read(Unsigned\w+)|get(Red|Green|Blue)Component)$/,
    2 ** 16,
  ],
  [
    /\.(length|size|(last)?[iI]ndexOf|read|available|getSelectedIndex|getNumRecords|getColor|getFrame\w*|getRows|getColumns|compareTo)$|Calendar\.get$/,
    COUNTER,
  ],
];

export class Magnitudes {
  readonly #bounds = new Map<Variable | undefined, number>();
  readonly #raises = new Map<Variable | undefined, number>();

  /** `firstValues` are those of the static fields that no statement assigns. */
  constructor(
    private readonly program: Program,
    firstValues: ReadonlyMap<JavaField, Expression>,
  ) {
    // Undefined stands for the elements of every int array, which the API may also fill.
    const flows: [Variable | undefined, Expression][] = [];
    this.#bounds.set(undefined, ANY);
    const noteElements = ({ kind, type, operands }: Expression): void => {
      const elements =
        kind === 'array' && type === '[I'
          ? operands
          : kind === 'assign' && type === 'I' && operands[0].kind === 'element'
            ? [operands[1]]
            : [];
      for (const value of elements) flows.push([undefined, value]);
    };
    for (const [field, value] of firstValues) {
      if (typeOf(value.type) === 'I') flows.push([program.variableOf(field), value]);
      forEachPart(value, noteElements);
    }
    for (const routine of program.routines.values()) {
      if (program.familyOf(routine.method).api)
        for (const parameter of routine.parameters) this.#bounds.set(parameter, 2 ** 16);
      forEachFlow(program, routine, (into, value) => typeOf(into.type) === 'I' && flows.push([into, value]));
      forEachExpression(routine.body, noteElements);
    }
    for (const type of program.classes) {
      for (const field of type.fields.values())
        if (field.isStatic && field.info.body !== null) this.#bounds.set(program.variableOf(field), EXTREME);
    }
    for (let changed = true; changed;) {
      changed = false;
      for (const [into, value] of flows) changed = this.#raise(into, this.of(value)) || changed;
    }
  }

  /** A bound on the size of an int expression's value in Java. */
  of(part: Expression): number {
    const { operands } = part;
    if (part.kind === 'operation') {
      const exact = this.exactOf(
        part,
        operands.map((each) => this.of(each)),
      );
      if (exact < ANY) return exact;
      // `1 << n` may well be the least int.
      const isExtreme =
        part.operator === 'shl'
          ? operands[0].kind === 'constant' || this.of(operands[0]) === EXTREME
          : /^(add|sub|neg)$/.test(part.operator) && operands.some((each) => this.of(each) === EXTREME);
      return isExtreme ? EXTREME : ANY;
    }
    if (part.kind === 'constant')
      return abs(Number(part.value)) < NEAR_LIMIT ? abs(Number(part.value)) : EXTREME;
    if (part.type in BY_TYPE) return BY_TYPE[part.type];
    if (part.kind === 'choice' || part.kind === 'cast')
      return max(...operands.slice(-2).map((each) => this.of(each)));
    if (part.kind === 'assign') return this.of(operands[1]);
    if (part.kind === 'postfix' || part.kind === 'length')
      return max(COUNTER, part.kind === 'length' ? 0 : this.of(operands[0]));
    if (part.kind === 'call' && part.method.isApi) {
      const { qualifiedName } = part.method;
      if (
        /^java\.lang\.Math\.|Random\.nextInt$/.test(qualifiedName) &&
        part.method.signature.parameters.length > 0
      )
        return max(...operands.filter(({ type }) => type.length === 1).map((each) => this.of(each)));
      return (
        API_RESULTS.find(([pattern]) => pattern.test(qualifiedName))?.[1] ??
        (/\.(parseInt|intValue|readInt)$/.test(qualifiedName) ? EXTREME : ANY)
      );
    }
    const source = sourceOf(this.program, part);
    return source !== undefined || part.kind === 'element' ? (this.#bounds.get(source) ?? 0) : ANY;
  }

  /** A bound on an operation's result before it wraps, given bounds on its operands. Below ANY, it cannot wrap. */
  exactOf(part: Expression & { kind: 'operation' }, [a, b]: readonly number[]): number {
    const [left, right] = part.operands.map((each) => (each.kind === 'constant' ? Number(each.value) : NaN));
    switch (part.operator) {
      case 'add':
      case 'sub':
        return min(abs(left) || Infinity, abs(right) || Infinity) <= SMALL_STEP
          ? stepped(max(a, b), min(a, b))
          : a + b;
      case 'neg':
        return stepped(a, 0);
      case 'mul':
        return a * b;
      case 'div':
        return right === -1 || Number.isNaN(right)
          ? stepped(a, 0)
          : Math.ceil(min(a, ANY) / (abs(right) || 1));
      case 'rem':
        return min(a, b, ANY - 1);
      case 'shl':
        return a * 2 ** (Number.isNaN(right) ? 31 : right & 31);
      case 'shr':
        return Math.ceil(min(a, ANY) / 2 ** (right & 31));
      case 'ushr':
        return 2 ** (32 - (right & 31)) - 1;
      case 'and':
        return left >= 0 ? left : right >= 0 ? right : 2 * max(a, b);
      case 'or':
      case 'xor':
        return 2 * max(a, b);
      case 'toByte':
        return BY_TYPE.B;
      case 'toShort':
      case 'toChar':
        return BY_TYPE.C;
      default:
        return part.operator === 'convert' ? ANY : 1;
    }
  }

  #raise(variable: Variable | undefined, bound: number): boolean {
    if (bound <= (this.#bounds.get(variable) ?? 0)) return false;
    const raises = (this.#raises.get(variable) ?? 0) + 1;
    this.#raises.set(variable, raises);
    const widened =
      raises <= RAISES_BEFORE_WIDENING || bound >= ANY
        ? bound
        : bound <= COUNTER
          ? COUNTER
          : raises <= 3 * RAISES_BEFORE_WIDENING
            ? bound
            : ANY;
    this.#bounds.set(variable, widened);
    return true;
  }
}

/** A step overflows only a value that is next to the limits. Any other is bounded by ANY - 1 from here on. */
function stepped(bound: number, step: number): number {
  return bound >= EXTREME ? bound : bound >= COUNTER ? min(bound, ANY - 1) : min(bound + step, COUNTER);
}
