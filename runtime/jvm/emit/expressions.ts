// The JavaScript for pure nodes. Each operation on ints ends in one that shows V8 that its result is an int.
import { toInt } from '#api/java/lang/casts';
import { isAlias } from '../ir/effects';
import type { Comparison, Node, Opcode } from '../ir/graph';
import type { JavaClass } from '../link/java-class';
import { highOf, longToFloat } from '../vm/numbers';
import type { Values } from './values';

const { abs, fround, imul, sqrt } = Math;

/** An interface of the JAR that no more classes than this implement is tested for by way of them. */
const MAX_IMPLEMENTERS = 3;

const SYMBOLS: Partial<Record<Opcode, string>> = {
  add: '+',
  sub: '-',
  mul: '*',
  div: '/',
  rem: '%',
  shl: '<<',
  shr: '>>',
  ushr: '>>>',
  and: '&',
  or: '|',
  xor: '^',
};
const RELATIONS: Readonly<Record<Comparison, string>> = {
  eq: '===',
  ne: '!==',
  lt: '<',
  ge: '>=',
  gt: '>',
  le: '<=',
  below: '<',
};
const REPEATING = new Set<Opcode>([
  'instanceOf',
  'compare',
  'compareHigh',
  'abs',
  'min',
  'max',
  'charAt',
  'pair',
  'call',
  'putElement',
]);

/** Whether a node's text may hold an argument more than once. */
export function repeatsArguments(node: Node): boolean {
  return REPEATING.has(node.op) || isAlias(node);
}

/** An expression in brackets. */
export function expressionOf(node: Node, values: Values): string {
  const { op, type, args, data } = node;
  if (args[0].type === 'J') return fromLong(node, values);
  const [a, b] = args.map((arg) => values.of(arg));
  const rounded = (text: string): string => (type === 'F' ? `${values.name(fround)}(${text})` : `(${text})`);
  const symbol = SYMBOLS[op];
  if (symbol !== undefined && type !== 'I') return rounded(`${a}${symbol}${b}`);
  switch (op) {
    case 'mul':
      return `${values.name(imul)}(${a},${b})`;
    case 'add':
    case 'sub':
    case 'div':
    case 'rem':
    case 'ushr':
      return `(${a}${symbol}${b}|0)`;
    case 'neg':
      return type === 'I' ? `(0-${a}|0)` : `(-${a})`;
    case 'convert':
      return type === 'I' ? `${values.name(toInt)}(${a})` : rounded(a);
    case 'toByte':
      return `(${a}<<24>>24)`;
    case 'toChar':
      return `(${a}&65535)`;
    case 'toShort':
      return `(${a}<<16>>16)`;
    case 'compare':
      return `(${a}>${b}?1:${a}===${b}?0:-1)`;
    case 'compareHigh':
      return `(${a}<${b}?-1:${a}===${b}?0:1)`;
    case 'test':
      return `(${comparisonOf(node, values)}|0)`;
    case 'abs':
      return type === 'I' ? `((${a}^${a}>>31)-(${a}>>31)|0)` : `${values.name(abs)}(${a})`;
    case 'min':
      return `(${a}<${b}?${a}:${b})`;
    case 'max':
      return `(${a}>${b}?${a}:${b})`;
    case 'sqrt':
      return `${values.name(sqrt)}(${a})`;
    case 'lowOfDouble':
      return `(${a}|0)`;
    case 'highOfDouble':
      return `${values.name(highOf)}(${a})`;
    case 'length':
      return `(${a}.length${data === 'J' ? '>>1' : '|0'})`;
    case 'stringLength':
      return `(${a}.count|0)`;
    case 'charAt':
      return `(${a}.units[${a}.start+${b}|0]|0)`;
    case 'classOf':
      return `(${a}.$class)`;
    case 'instanceOf':
      return `(${instanceTest(a, data as JavaClass, values)}|0)`;
    default:
      return `(${a}${symbol!}${b})`;
  }
}

/** What is left on `long`s once they have been lowered to pairs of ints. */
function fromLong(node: Node, values: Values): string {
  const [low, high] = values.partsOf(node.args[0]);
  if (node.op === 'low' || node.op === 'high') return node.op === 'low' ? low : high;
  if (node.op === 'test') return `(${comparisonOf(node, values)}|0)`;
  return node.type === 'F'
    ? `${values.name(longToFloat)}(${low},${high})`
    : `(${high}*4294967296+(${low}>>>0))`;
}

/** The test of a branch, a guard or a `test`, in brackets. */
export function comparisonOf({ args: [left, right], data }: Node, values: Values): string {
  const relation = RELATIONS[data as Comparison];
  const [[a, aHigh], [b, bHigh]] = [values.partsOf(left), values.partsOf(right)];
  if (left.type === 'J')
    return `(${aHigh}===${bHigh}?${a}>>>0${relation}${b}>>>0:${aHigh}${relation}${bHigh})`;
  return data === 'below' ? `(${a}>>>0<${b}>>>0)` : `(${a}${relation}${b})`;
}

/** An expression in brackets that says whether a value is an instance of a class. It is false for null. */
export function instanceTest(value: string, type: JavaClass, values: Values): string {
  const { layouts, classes } = values.machine;
  if (type.parent === null) return `(${value}!==null)`;
  const implementers = type.isInterface && type.file !== null ? type.loader.concreteSubtypes(type) : [];
  if (implementers.length > 0 && implementers.length <= MAX_IMPLEMENTERS)
    return `(${implementers.map((each) => instanceTest(value, each, values)).join('||')})`;
  const make = type.isInterface ? undefined : layouts.constructorOf(type);
  return typeof make === 'function'
    ? `(${value} instanceof ${values.name(make)})`
    : `(${values.name(classes)}.isInstance(${value},${values.name(type)}))`;
}
