// The JavaScript for pure nodes. Each operation on ints ends in one that shows V8 that its result is an int.
import { toInt } from '#api/java/lang/casts';
import { SYMBOLS } from '../classfile/opcodes';
import { isAlias } from '../ir/effects';
import type { Comparison, Node, Opcode } from '../ir/graph';
import type { JavaClass } from '../link/java-class';
import { classesShapedLike } from '../link/shapes';
import { highOf, longToFloat } from '../vm/numbers';
import type { Values } from './values';

const { abs, fround, imul, sqrt } = Math;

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
      return `(${a}.$id|0)`;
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
function instanceTest(value: string, type: JavaClass, values: Values): string {
  const { layouts, classes } = values.machine;
  if (type.parent === null) return `(${value}!==null)`;
  const isMadeBy = (make: unknown): string => `(${value} instanceof ${values.name(make)})`;
  if (type.file !== null && (type.isPlain || type.isInterface)) {
    const subtypes = type.loader.concreteSubtypes(type);
    if (subtypes.length === 0) return '(false)';
    const shaped = classesShapedLike(subtypes[0]);
    if (
      subtypes[0].isPlain &&
      shaped.length === subtypes.length &&
      shaped.every((each) => subtypes.includes(each))
    )
      return isMadeBy(layouts.of(subtypes[0]).make);
    if (subtypes.length === 1) return `(${value}!==null&&${value}.$id===${subtypes[0].id})`;
    return `(${value}!==null&&${values.name(idTableOf(type))}[${value}.$id|0]===1)`;
  }
  const make = type.isInterface ? undefined : layouts.constructorOf(type);
  return typeof make === 'function'
    ? isMadeBy(make)
    : `(${values.name(classes)}.isInstance(${value},${values.name(type)}))`;
}

const idTables = new WeakMap<JavaClass, Uint8Array>();

/** By their ids, 1 for the classes whose instances are instances of a class of the JAR. */
function idTableOf(type: JavaClass): Uint8Array {
  if (!idTables.has(type)) {
    const table = new Uint8Array(type.loader.suite.files.size + 1);
    for (const { id } of type.loader.concreteSubtypes(type)) table[id] = 1;
    idTables.set(type, table);
  }
  return idTables.get(type)!;
}
