// The WebAssembly for pure nodes and for loads. None of it can trap, since a pure node may be moved above its checks.
import type { Code } from '#wasm/binary-format';
import { isAlias } from '../../ir/effects';
import type { Comparison, Node, Opcode } from '../../ir/graph';
import type { JavaClass } from '../../link/java-class';
import { Instruction, apply, constant, convert, int, load, valueTypeOf } from './instructions';
import { Header } from './memory';

const SHIFTS: Readonly<Record<string, number>> = { B: 0, C: 1, S: 1, I: 2, F: 2, L: 2, J: 3, D: 3 };

const REPEATING = new Set<Opcode>([
  'div',
  'rem',
  'abs',
  'min',
  'max',
  'compare',
  'compareHigh',
  'switch',
  'getField',
  'putField',
  'call',
  'newArray',
]);

/** Whether a node's code may hold an argument more than once. */
export function repeatsArguments(node: Node): boolean {
  return REPEATING.has(node.op) || isAlias(node);
}

/** The `x` of `(float) Math.sqrt(x)`, if it is a float. A root is the same whether it is rounded once or twice. */
export function floatUnderRoot({ op, type, args: [root] }: Node): Node | null {
  if (op !== 'convert' || type !== 'F' || root.op !== 'sqrt' || root.args[0].op !== 'convert') return null;
  const [radicand] = root.args[0].args;
  return radicand.type === 'F' ? radicand : null;
}

/** `a` and `b` are the code for the node's arguments, and `tests` the classes that `Header.TESTS` stands for. */
export function expressionOf(node: Node, a: Code, b: Code, tests: readonly JavaClass[]): Code {
  const { op, type, args, data } = node;
  const given = args[0].type;
  const isWhole = type === 'I' || type === 'J';
  const negated = (): Code => apply('sub', type, constant(type, 0), a);
  const compared = (comparison: Comparison): Code => apply(comparison, given, a, b);
  switch (op) {
    case 'div':
    case 'rem':
      return isWhole ? quotientOf(node, a, b) : apply(op, type, a, b);
    case 'shl':
    case 'shr':
    case 'ushr':
      return apply(op, type, a, convert('I', type, b));
    case 'neg':
      return isWhole ? negated() : apply(op, type, a);
    case 'abs':
      return isWhole
        ? [negated(), a, apply('lt', type, a, constant(type, 0)), Instruction.SELECT]
        : apply(op, type, a);
    case 'min':
    case 'max':
      return isWhole
        ? [a, b, compared(op === 'min' ? 'lt' : 'gt'), Instruction.SELECT]
        : apply(op, type, a, b);
    case 'convert':
      return convert(given, type, a);
    case 'toChar':
      return apply('and', 'I', a, int(0xffff));
    case 'compare':
      return apply('sub', 'I', compared('gt'), [compared('ge'), Instruction.IS_ZERO]);
    case 'compareHigh':
      return apply('sub', 'I', [compared('le'), Instruction.IS_ZERO], compared('lt'));
    case 'test':
      return compared(data as Comparison);
    case 'length':
    case 'stringLength':
      return load('I', Header.LENGTH, a);
    case 'charAt':
      return load('C', Header.BYTES, elementAt('C', a, b));
    case 'classOf':
      return load('I', Header.ID, a);
    case 'instanceOf': {
      const bits = apply('ushr', 'I', load('I', Header.TESTS, a), int(tests.indexOf(data as JavaClass)));
      return apply('and', 'I', bits, int(1));
    }
    default:
      return apply(op, type, a, b);
  }
}

/** An element's address less `Header.BYTES`, or with no array its distance from the first element. */
export function elementAt(letter: string, array: Code | null, index: Code): Code {
  const distance = apply('shl', 'I', index, int(SHIFTS[letter]));
  return array === null ? distance : apply('add', 'I', array, distance);
}

/** WebAssembly traps on a divisor of 0, and on -1 where Java wraps round. */
function quotientOf({ op, type, args }: Node, a: Code, b: Code): Code {
  const plain = apply(op, type, a, b);
  if (args[1].op === 'constant' && Number(args[1].data) > 0) return plain;
  const isSpecial = apply('below', type, apply('add', type, b, constant(type, 1)), constant(type, 2));
  const special = op === 'div' ? apply('sub', type, constant(type, 0), a) : constant(type, 0);
  return [isSpecial, Instruction.IF, valueTypeOf(type), special, Instruction.ELSE, plain, Instruction.END];
}
