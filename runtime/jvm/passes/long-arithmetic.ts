import type { Comparison, Graph, Node, Opcode } from '../ir/graph';
import type { Type } from '../ir/types';

/** A double holds every integer whose magnitude has no more bits than this. */
const EXACT_BITS = 52;
/** What a double has left for a fraction, beside a 33-bit integer part. */
const MAX_FRACTION_BITS = 20;

/** A `long` as its halves, and in any cheaper forms. Dead code elimination takes away the forms that are not used. */
export interface Long {
  readonly low: Node;
  readonly high: Node;
  /** The same value as an int or a double, whose magnitude is at most 2 to the power of `bits`. */
  readonly exact?: { readonly value: Node; readonly bits: number };
  /** Two ints of which it is the product. */
  readonly factors?: readonly [Node, Node];
}

type Add = (op: Opcode, type: Type, args: Node[], data?: unknown) => Node;

/** Builds the operations on `long`s out of those on ints and doubles. Fixed-point code mostly needs no high half. */
export class LongArithmetic {
  constructor(
    private readonly graph: Graph,
    private readonly add: Add,
  ) {}

  constant(value: bigint): Long {
    const { graph } = this;
    const low = graph.int(Number(BigInt.asIntN(32, value)));
    const bits = (value < 0n ? -value : value).toString(2).length;
    const exact =
      bits > EXACT_BITS ? undefined : { value: bits <= 31 ? low : graph.constant('D', Number(value)), bits };
    return { low, high: graph.int(Number(value >> 32n)), exact };
  }

  /** Gives null for an operation that is left to a routine. */
  compute(op: Opcode, a: Long | null, b: Long | null, args: readonly Node[]): Long | null {
    if (op === 'convert') return args[0].type === 'I' ? this.#widen(args[0].current) : null;
    if (a === null) return null;
    switch (op) {
      case 'add':
      case 'sub':
        return this.#sum(op, a, b!);
      case 'neg':
        return this.#sum('sub', this.constant(0n), a);
      case 'abs': {
        const sign = this.#shiftBy('shr', a, 63);
        return this.#sum('sub', this.#bitwise('xor', a, sign), sign);
      }
      case 'mul':
        return this.#product(a, b!);
      case 'div':
      case 'rem':
        return a.exact && b!.exact ? this.#quotient(op, a, b!) : null;
      case 'and':
      case 'or':
      case 'xor':
        return this.#bitwise(op, a, b!);
      case 'shl':
      case 'shr':
      case 'ushr': {
        const count = args[1].current;
        return count.op === 'constant'
          ? this.#shiftBy(op, a, (count.data as number) & 63)
          : this.#shift(op, a, count);
      }
      default:
        return null;
    }
  }

  /** Gives `a` if `holds` is 1, and `b` if it is 0. */
  select(holds: Node, a: Long, b: Long): Long {
    const mask = this.#widen(this.#int('sub', this.graph.int(0), holds));
    return this.#bitwise('xor', b, this.#bitwise('and', this.#bitwise('xor', a, b), mask));
  }

  /** Two ints or doubles that compare as two `long`s do, if there are any. */
  comparands(a: Long, b: Long, comparison: Comparison): Node[] | null {
    if (isInt(a) && isInt(b)) return [a.low, b.low];
    if (comparison === 'eq' || comparison === 'ne')
      return [
        this.#int('or', this.#int('xor', a.low, b.low), this.#int('xor', a.high, b.high)),
        this.graph.int(0),
      ];
    if (b.exact?.value === this.graph.int(0) && (comparison === 'lt' || comparison === 'ge'))
      return [a.high, b.high];
    return a.exact && b.exact ? [this.#double(a), this.#double(b)] : null;
  }

  /** Adding zero turns the -0 that a product of doubles can give into 0. */
  toDouble(long: Long): Node {
    return this.add('add', 'D', [this.#double(long), this.graph.constant('D', 0)]);
  }

  #int(op: Opcode, a: Node, b: Node | number): Node {
    return this.add(op, 'I', [a, typeof b === 'number' ? this.graph.int(b) : b]);
  }

  #double({ exact }: Long): Node {
    return exact!.value.type === 'D' ? exact!.value : this.add('convert', 'D', [exact!.value]);
  }

  #widen(value: Node, bits = 31): Long {
    return { low: value, high: this.#int('shr', value, 31), exact: { value, bits } };
  }

  /** The exact form of a result, if both operands have one and the result fits a double. */
  #exactly(op: Opcode, a: Long, b: Long, bitsOf: (a: number, b: number) => number): Long['exact'] {
    const bits = a.exact && b.exact ? bitsOf(a.exact.bits, b.exact.bits) : Infinity;
    return bits > EXACT_BITS
      ? undefined
      : { value: this.add(op, 'D', [this.#double(a), this.#double(b)]), bits };
  }

  #sum(op: 'add' | 'sub', a: Long, b: Long): Long {
    const low = this.#int(op, a.low, b.low);
    const carry = this.add('test', 'I', op === 'add' ? [low, a.low] : [a.low, b.low], 'below');
    const exact = this.#exactly(op, a, b, (x, y) => Math.max(x, y) + 1);
    return { low, high: this.#int(op, this.#int(op, a.high, b.high), carry), exact };
  }

  #bitwise(op: Opcode, a: Long, b: Long): Long {
    const low = this.#int(op, a.low, b.low);
    const isMask = (long: Long): boolean => op === 'and' && isInt(long) && long.high === this.graph.int(0);
    if (isMask(a) || isMask(b))
      return { low, high: this.graph.int(0), exact: { value: low, bits: (isMask(a) ? a : b).exact!.bits } };
    return isInt(a) && isInt(b) ? this.#widen(low) : { low, high: this.#int(op, a.high, b.high) };
  }

  #product(a: Long, b: Long): Long {
    const low = this.#int('mul', a.low, b.low);
    const exact = this.#exactly('mul', a, b, (x, y) => x + y);
    if (isInt(a) && isInt(b))
      return { low, high: this.#productHigh('shr', a.low, b.low), exact, factors: [a.low, b.low] };
    const crosses = this.#int('add', this.#int('mul', a.low, b.high), this.#int('mul', a.high, b.low));
    return { low, high: this.#int('add', this.#productHigh('ushr', a.low, b.low), crosses), exact };
  }

  /** The high half of the product of two ints, which `shift` makes signed or unsigned. It multiplies 16 bits at a time. */
  #productHigh(shift: 'shr' | 'ushr', a: Node, b: Node): Node {
    const [aLow, bLow] = [a, b].map((each) => this.#int('and', each, 0xffff));
    const [aHigh, bHigh] = [a, b].map((each) => this.#int(shift, each, 16));
    const middle = this.#int(
      'add',
      this.#int('mul', aHigh, bLow),
      this.#int('ushr', this.#int('mul', aLow, bLow), 16),
    );
    const cross = this.#int('add', this.#int('mul', aLow, bHigh), this.#int('and', middle, 0xffff));
    return this.#int(
      'add',
      this.#int('add', this.#int('mul', aHigh, bHigh), this.#int(shift, middle, 16)),
      this.#int(shift, cross, 16),
    );
  }

  #quotient(op: 'div' | 'rem', a: Long, b: Long): Long {
    if (op === 'rem' && isInt(a) && isInt(b)) return this.#widen(this.#int('rem', a.low, b.low));
    const quotient = this.add('div', 'D', [this.#double(a), this.#double(b)]);
    const low = this.add('lowOfDouble', 'I', [quotient]);
    if (op === 'div') return { low, high: this.add('highOfDouble', 'I', [quotient]) };
    if (isInt(b)) return this.#widen(this.#int('sub', a.low, this.#int('mul', low, b.low)));
    return this.#sum('sub', a, this.#product({ low, high: this.add('highOfDouble', 'I', [quotient]) }, b));
  }

  #shiftBy(op: Opcode, long: Long, by: number): Long {
    const { low, high, factors } = long;
    const zero = this.graph.int(0);
    if (by === 0) return long;
    if (op === 'shl') {
      const exact = this.#exactly('mul', long, this.constant(1n << BigInt(by)), (bits) => bits + by);
      if (by >= 32) return { low: zero, high: this.#int('shl', low, by - 32), exact };
      return {
        low: this.#int('shl', low, by),
        high: this.#int('or', this.#int('shl', high, by), this.#int('ushr', low, 32 - by)),
        exact,
      };
    }
    if (op === 'shr' && isInt(long)) return this.#widen(this.#int('shr', low, Math.min(by, 31)));
    if (by >= 32) {
      const value = this.#int(op, high, by - 32);
      return op === 'shr'
        ? this.#widen(value)
        : { low: value, high: zero, exact: by > 32 ? { value, bits: 64 - by } : undefined };
    }
    const shifted =
      factors && by <= MAX_FRACTION_BITS
        ? this.#fixedPointProduct(...factors, by)
        : this.#int('or', this.#int('ushr', low, by), this.#int('shl', high, 32 - by));
    return { low: shifted, high: this.#int(op, high, by) };
  }

  /**
   * The low half of `a * b >> by`. A double holds the part from the fraction of `b` exactly, and 2^32 more
   * makes that positive, so that cutting it to an int rounds down.
   */
  #fixedPointProduct(a: Node, b: Node, by: number): Node {
    const double = (op: Opcode, left: Node, right: Node | number): Node =>
      this.add(op, 'D', [left, typeof right === 'number' ? this.graph.constant('D', right) : right]);
    const fraction = double('mul', this.add('convert', 'D', [this.#int('and', b, 2 ** by - 1)]), 2 ** -by);
    const part = double('add', double('mul', this.add('convert', 'D', [a]), fraction), 2 ** 32);
    return this.#int(
      'add',
      this.#int('mul', a, this.#int('shr', b, by)),
      this.add('lowOfDouble', 'I', [part]),
    );
  }

  /** A shift by any count. A mask chooses between the results for counts under 32 and from 32 on. */
  #shift(op: Opcode, { low, high }: Long, count: Node): Long {
    const isFar = this.#int('shr', this.#int('shl', count, 26), 31);
    const choose = (near: Node, far: Node): Node =>
      this.#int('xor', near, this.#int('and', this.#int('xor', near, far), isFar));
    const [from, to, back] = op === 'shl' ? [low, high, 'ushr' as const] : [high, low, 'shl' as const];
    const carried = this.#int(back, this.#int(back, from, 1), this.#int('xor', count, -1));
    const moved = this.#int(op, from, count);
    const filled = choose(
      this.#int('or', this.#int(op === 'shl' ? 'shl' : 'ushr', to, count), carried),
      moved,
    );
    const emptied = choose(moved, op === 'shr' ? this.#int('shr', high, 31) : this.graph.int(0));
    return op === 'shl' ? { low: emptied, high: filled } : { low: filled, high: emptied };
  }
}

function isInt({ exact }: Long): boolean {
  return exact?.value.type === 'I';
}
