import { SeededRandom } from '#kernel';
import { SUPPORT_CLASSES } from './random-support';

type Type = 'int' | 'long' | 'float' | 'double';

const TYPES: readonly Type[] = ['int', 'int', 'int', 'long', 'long', 'float', 'double'];
const LITERALS: Readonly<Record<Type, readonly string[]>> = {
  int: ['0', '1', '-1', '2', '7', '16', '31', '255', '-65536', '1000003', '0x7fffffff', '0x80000000'],
  long: [
    '0L',
    '1L',
    '-1L',
    '1000L',
    '65536L',
    '0x80000000L',
    '0xffffffffL',
    '0x5DEECE66DL',
    '(1L << 62)',
    'Long.MIN_VALUE',
  ],
  float: ['0f', '-0f', '1f', '0.1f', '-2.5f', '1e10f', '16777216f'],
  double: ['0d', '-0d', '1d', '0.1', '-7.25', '1e18', '4294967296.5'],
};
const EXCEPTIONS = [
  'ArithmeticException',
  'IndexOutOfBoundsException',
  'IllegalStateException',
  'NullPointerException',
  'ClassCastException',
  'RuntimeException',
];
const SMALL_METHODS = 8;
/** The first so many only compute, so that they can be WebAssembly. */
const PURE_METHODS = 4;
/** This many statements make a method of 50 to 60 KB. */
const HUGE_STATEMENTS = 520;
/** A compiler may copy a `finally` block for each way out, so a deeper one can take a method past Java's limit. */
const FINALLY_DEPTH = 1;

/** Writes a class whose `run()` gives a digest of arithmetic, control flow, objects, exceptions and threads. */
class ProgramWriter {
  readonly #random: SeededRandom;
  /** The results of the methods written so far, which later ones may call. */
  readonly #methods: Type[] = [];
  readonly #loops: string[] = [];
  #names = 0;

  constructor(seed: number) {
    this.#random = new SeededRandom(seed);
  }

  write(name: string, huge: boolean): string {
    const methods = Array.from({ length: SMALL_METHODS }, (_, index) => this.#method(index < 2 ? 0 : 4, 3));
    if (huge) methods.push(this.#method(HUGE_STATEMENTS, 1));
    const calls = this.#methods.map(
      (_, index) =>
        `try { mix(self.m${index}(round * 37 - 50, digest)); } catch (RuntimeException e) { mix(${index}L); }`,
    );
    return `class ${name} {
      static long digest;
      static int budget;
      ${[...new Set(TYPES)].map((type) => `static ${type} ${type}Static; ${type} ${type}Field; ${type}[] ${type}Array = new ${type}[7];`).join('\n')}
      byte[] bytes = new byte[8];
      char[] chars = new char[8];
      int[][] grid = new int[4][5];
      Object[] things = new Square[4];
      java.util.Vector list = new java.util.Vector();
      Shape shape = new Ring();
      Pair kept = new Pair(2, 0.5f);
      static void mix(long value) { digest = digest * 31 + (value ^ value >>> 23); }
      static void mix(double value) { mix(Double.doubleToLongBits(value)); }
      static int pause(int value) { Thread.yield(); return value; }
      ${methods.join('\n')}
      static long run() {
        ${name} self = new ${name}();
        for (int round = 0; round < 6; round++) { budget = 300; ${calls.join('\n')} }
        return digest + Worker.race((int) digest);
      }
    }\n`;
  }

  get #isPure(): boolean {
    return this.#methods.length < PURE_METHODS;
  }

  /** One of some choices, or of `impure` too in a method that may call the API, take locks and store objects in arrays. */
  #pickWith<T>(choices: readonly T[], ...impure: T[]): T {
    return this.#pick(this.#isPure ? choices : [...choices, ...impure]);
  }

  #below(bound: number): number {
    return (this.#random.nextInt() >>> 1) % bound;
  }

  #pick<T>(choices: readonly T[]): T {
    return choices[this.#below(choices.length)];
  }

  #method(statements: number, depth: number): string {
    const result = this.#pick(TYPES);
    const isHuge = statements === HUGE_STATEMENTS;
    const body = Array.from({ length: statements }, () => this.#statement(depth, isHuge ? null : result));
    const guarded = isHuge
      ? body.map((each) => `try { ${each} } catch (RuntimeException e) { int1++; }`)
      : body;
    const text = `${this.#pickWith(['', '', 'private'], 'synchronized')} ${result} m${this.#methods.length}(int int0, long long0) {
      int int1 = int0 * 7919; long long1 = int1; float float0 = int0, float1 = 0.3f; double double0 = long0, double1 = -1.5;
      Pair pair0 = new Pair(int0, 1f), pair1 = ${this.#pick(['pair0', 'kept', 'new Pair(7, float0)'])};
      ${guarded.join('\n')}
      mix(int0 + int1 + long0 + long1); ${['float0', 'float1', 'double0', 'double1'].map((each) => this.#mix(each)).join(' ')}
      mix(pair0.wide + pair1.whole + (pair0 == pair1 ? 1 : 0));
      return ${this.#expression(result, 3)};
    }`;
    this.#methods.push(result);
    return text;
  }

  #mix(value: string): string {
    return this.#isPure ? `mix((long) (${value} * 4099));` : `mix(${value});`;
  }

  /** `result` is the type that it may return, or null if it must not. */
  #statement(depth: number, result: Type | null): string {
    const block = (inner = depth - 1): string =>
      `{ ${Array.from({ length: 1 + this.#below(3) }, () => this.#statement(inner, result)).join('\n')} }`;
    const type = this.#pick(TYPES);
    switch (this.#below(depth > 0 ? 16 : 8)) {
      case 5:
        return this.#objectStatement();
      case 0:
        return this.#mix(`${type === 'int' ? '(long) ' : ''}${this.#expression(type, 3)}`);
      case 1:
        return this.#loops.length > 0
          ? `if (${this.#test(1)}) ${this.#pick(['break', 'continue'])} ${this.#pick(this.#loops)};`
          : this.#pickWith([';'], 'pause(0);');
      case 2:
        return `if ((${this.#expression('int', 1)} & 15) == 5) ${result && (this.#isPure || this.#below(2)) ? `return ${this.#expression(result, 2)}` : 'throw new IllegalStateException()'};`;
      case 3:
      case 4:
        return `${this.#place(type, 1)} ${this.#pick(['+=', '-=', '*='])} ${this.#expression(this.#pick(TYPES), 2)};`;
      case 8:
      case 9:
        return `if (${this.#test(2)}) ${block()} ${this.#below(2) ? `else ${block()}` : ''}`;
      case 10:
      case 11:
        return this.#loop(block);
      case 12: {
        const step = this.#pick([1, 1000]);
        const arms = [-1, 0, 2].map((key) => `case ${key * step}: ${block()} ${this.#pick(['break;', ''])}`);
        return `switch (${this.#expression('int', 2)} % 3 * ${step}) { ${arms.join('\n')} default: ${block()} }`;
      }
      case 13:
      case 14:
        return `try ${block()} catch (${this.#pick(EXCEPTIONS)} e${this.#names++}) ${block()} ${this.#below(2) ? `finally ${block(Math.min(depth - 1, FINALLY_DEPTH))}` : ''}`;
      case 15:
        return this.#isPure ? block() : `synchronized (bytes) ${block()}`;
      default:
        return `${this.#place(type, 2)} = ${this.#expression(type, 3)};`;
    }
  }

  #objectStatement(): string {
    const int = (): string => this.#expression('int', 1);
    const type = this.#pick(TYPES);
    return this.#pickWith(
      [
        () => `pair${this.#below(2)} = ${this.#pair(2)};`,
        () => `pair0 = pair0.plus(${this.#pair(1)});`,
        () => this.#countedLoop(),
        () => `kept = ${this.#pair(2)};`,
        () => `shape = Shape.of(${int()});`,
        () => `${type}Array = new ${type}[${int()} % 3 + ${this.#pick([1, 6, 6, 6])}];`,
        () => `System.arraycopy(${type}Array, ${int()} & 3, ${type}Array, ${int()} & 1, ${int()} & 3);`,
      ],
      () => `things[${int()} & 3] = Shape.of(${int()});`,
      () => `list.addElement(${this.#pick(['shape', 'new Ring()', 'pair1', '"text"'])});`,
      () => `grid[${int()} & 3] = ${this.#pick(['new int[6]', 'intArray', 'grid[0]'])};`,
    )();
  }

  /** A long loop over an array, with no call. */
  #countedLoop(): string {
    const name = `n${this.#names++}`;
    const [type, turns] = [this.#pick(TYPES), 40 + this.#below(60)];
    const range = this.#pick([
      `0; ${name} < ${turns}; ${name}++`,
      `${turns}; ${name} >= 0; ${name}--`,
      `0x7fffff00; ${name} <= 0x7ffffff0; ${name} += 3`,
    ]);
    const index = this.#pick([`${name} & 3`, `${name} / 11`]);
    return `for (int ${name} = ${range}) { ${type}Array[${index}] += ${type}0; if (${this.#test(0)}) ${type}0 -= ${name}; }`;
  }

  #pair(depth: number): string {
    if (depth === 0) return this.#pick(['pair0', 'pair0', 'pair1', 'kept']);
    return this.#pick([
      () => `new Pair(${this.#expression('int', 0)}, ${this.#expression('float', 0)})`,
      () => `${this.#pair(depth - 1)}.plus(${this.#pair(depth - 1)})`,
      () => `${this.#pair(depth - 1)}.clamp(${this.#expression('int', 0)})`,
      () => `${this.#pair(depth - 1)}.wrap().inner`,
    ])();
  }

  /** A number that comes from objects or from the API. */
  #objectExpression(operand: (type: Type) => string): string {
    return this.#pickWith(
      [
        () => `${this.#pair(2)}.${this.#pick(['whole', 'part', 'wide'])}`,
        () => `${this.#pair(this.#below(2))}.bump(${operand('int')})`,
        () => `((Sized) Shape.of(${operand('int')} & 5)).size(${operand('int')})`,
        () => `(shape.holds(${operand('int')}) ? 3 : shape instanceof Square ? 4 : 5)`,
        () => `(grid[${operand('int')} & 3][${operand('int')} & 5] ${this.#pick(['', '+= 3'])})`,
        () => `"text\\u4e2d".charAt(${operand('int')} & 4)`,
        () => {
          const type = this.#pick(TYPES);
          return `Math.${this.#pick(['min', 'max'])}(Math.abs(${operand(type)}), ${operand(type)})`;
        },
        () => `Math.${this.#pick(['floor', 'ceil', 'sqrt'])}(${operand(this.#pick(TYPES))})`,
      ],
      () => `shape.grow(${operand('long')})`,
      () => `(list.isEmpty() ? 0 : ((Shape) list.lastElement()).size(${operand('int')}))`,
      () => `("ab" + ${operand('int')}).charAt(${operand('int')} & 3)`,
    )();
  }

  #loop(block: () => string): string {
    const name = `n${this.#names++}`;
    this.#loops.push(name);
    const body = block();
    this.#loops.pop();
    if (this.#below(3) === 0) return `${name}: do ${body} while (budget-- > 0 && ${this.#test(1)});`;
    return `${name}: for (int ${name} = 0; ${name} < ${this.#pick([1, 2, 3, 4, 9])}; ${name}++) ${body}`;
  }

  #place(type: Type, depth: number): string {
    const choice = this.#below(depth > 0 ? 9 : 7);
    if (choice < 5) return `${type}${choice & 1}`;
    if (choice < 7) return type + this.#pick(['Static', 'Field']);
    return `${type}Array[${this.#expression('int', depth - 1)} & ${this.#pick([3, 3, 7])}]`;
  }

  #test(depth: number): string {
    if (depth > 1 && this.#below(3) === 0)
      return `!(${this.#test(1)} ${this.#pick(['&&', '||'])} ${this.#test(1)})`;
    const type = this.#pick(TYPES);
    return `${this.#place(type, 0)} ${this.#pick(['<', '<=', '==', '!=', '>=', '>'])} ${this.#expression(type, depth)}`;
  }

  #expression(type: Type, depth: number): string {
    if (depth === 0) return this.#below(3) === 0 ? `(${this.#pick(LITERALS[type])})` : this.#place(type, 0);
    const operand = (of = type): string => this.#expression(of, this.#below(depth));
    const isWhole = type === 'int' || type === 'long';
    switch (this.#below(16)) {
      case 14:
      case 15:
        return `((${type}) ${this.#objectExpression(operand)})`;
      case 0:
        return `((${type}) ${operand(this.#pick(TYPES))})`;
      case 1:
        return `(${this.#test(depth - 1)} ? ${operand()} : ${operand()})`;
      case 2:
        return `(${this.#place(type, depth)}${this.#pick(['++', '--', ` = ${operand()}`])})`;
      case 3: {
        const callee = this.#below(this.#methods.length + 1);
        if (callee === this.#methods.length && !this.#isPure) return `((${type}) pause(${operand('int')}))`;
        return `((${type}) (budget-- > 0 ? m${callee}(${operand('int')}, ${operand('long')}) : 1))`;
      }
      case 4:
        return `((${type}) (${this.#pick(['bytes', 'chars'])}[${operand('int')} & 7] += ${operand('int')}))`;
      case 5:
        return `((${type}) ((long) ${operand('int')} * ${operand('int')} ${this.#pick(['>>', '>>>', '/'])} ${this.#pick([1, 8, 16, 20, 32])}))`;
      case 6:
        return `((${type}) (((long) ${operand('int')} << ${this.#pick([8, 16, 24])}) ${this.#pick(['/', '%', '+'])} (${operand('int')} | 1)))`;
      case 7:
      case 8:
        return isWhole
          ? `(${operand()} ${this.#pick(['<<', '>>', '>>>'])} ${operand('int')})`
          : `(-${operand()})`;
      case 9:
        return `(${operand()} ${isWhole ? this.#pick(['/', '%']) : this.#pickWith(['/'], '%')} ${operand()})`;
      default:
        return `(${operand()} ${this.#pick(isWhole ? ['+', '-', '*', '&', '|', '^'] : ['+', '-', '*'])} ${operand()})`;
    }
  }
}

/** The source of a `Main` that prints one line for each of `count` programs. The first has a huge method. */
export function randomPrograms(firstSeed: number, count: number): string {
  const seeds = Array.from({ length: count }, (_, index) => firstSeed + index);
  const lines = seeds.map((seed) => `System.out.println("seed ${seed}: " + Program${seed}.run());`);
  const classes = seeds.map((seed) => new ProgramWriter(seed).write(`Program${seed}`, seed === firstSeed));
  return `public class Main { public static void main(String[] args) throws Exception {\n${lines.join('\n')}\n} }\n${classes.join('')}${SUPPORT_CLASSES}`;
}
