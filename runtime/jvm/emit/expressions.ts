// The JavaScript for pure nodes.
import type { Condition } from '../classfile/opcodes';
import { isAlias } from '../ir/effects';
import type { Node, Opcode } from '../ir/graph';
import type { JavaClass } from '../link/java-class';
import { classesShapedLike } from '../link/shapes';
import { highOf, longToFloat } from '../vm/numbers';
import { RELATIONS, arithmeticOf } from './arithmetic';
import type { Values } from './values';

const { abs, ceil, floor, max, min, sqrt } = Math;

const ON_DOUBLES = { ceil, floor, max, min, sqrt };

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
  switch (op) {
    case 'compare':
      return `(${a}>${b}?1:${a}===${b}?0:-1)`;
    case 'compareHigh':
      return `(${a}<${b}?-1:${a}===${b}?0:1)`;
    case 'test':
      return `(${comparisonOf(node, values)}|0)`;
    case 'abs':
      return type === 'I' ? `((${a}^${a}>>31)-(${a}>>31)|0)` : `${values.name(abs)}(${a})`;
    case 'min':
    case 'max':
      return type === 'I'
        ? `(${a}${op === 'min' ? '<' : '>'}${b}?${a}:${b})`
        : `${values.name(ON_DOUBLES[op])}(${a},${b})`;
    case 'sqrt':
    case 'floor':
    case 'ceil':
      return `${values.name(ON_DOUBLES[op])}(${a})`;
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
      return arithmeticOf(op, type, a, b, values);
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
  const relation = RELATIONS[data === 'below' ? 'lt' : (data as Condition)];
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
