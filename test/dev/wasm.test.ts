import { readFileSync } from 'node:fs';
import { runInThisContext } from 'node:vm';
import { expect, test } from '@jest/globals';
import { transformSync } from 'esbuild';
import fc from 'fast-check';
import { compile } from '#tools/dev/wasm/compile';
import { COMPILED_LOOPS, compiledLoops } from '#tools/dev/wasm/pixel-loops';

const WORDS = 16384;

/** The memory after a call of `f`, once as JavaScript and once compiled. Its first parameter is the memory. */
function runBoth(source, ...numbers) {
  const start = new Int32Array(WORDS).map((_, i) => Math.imul(i + 1, 0x9e3779b1));
  const plain = start.slice();
  const { code } = transformSync(source, { loader: 'ts' });
  runInThisContext(`(imul) => { ${code}; return f; }`)(Math.imul)(plain, ...numbers);
  const bytes = compile(new Map([['f.ts', source]]), ['f'], 4 * WORDS);
  const { exports } = new WebAssembly.Instance(new WebAssembly.Module(bytes));
  const compiled = new Int32Array(exports.memory.buffer);
  compiled.set(start);
  exports.f(...numbers);
  return [plain, compiled].map(({ buffer }) => Buffer.from(buffer));
}

test('the committed module is what the loops compile to; if not, run tools/dev/wasm/generate.ts', () => {
  expect(readFileSync(COMPILED_LOOPS, 'utf8') === compiledLoops()).toBe(true);
});

test('a vectorised loop computes what its source does, for any size and step', () => {
  const forms = [
    '(@ + @) | 0',
    '(@ - @) | 0',
    'imul(@, @)',
    '@ & @',
    '@ | @',
    '@ << 3',
    '@ >> 9',
    '@ >>> 30',
    '@ < @ ? @ : @',
    '(@ & 3) === 1 ? @ : @',
    'twice(@)',
  ];
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 3 },
      fc.constantFrom('a', 'b', 'step', '-7', 'LARGE'),
      fc
        .tuple(fc.constantFrom(...forms), fc.array(tie('value'), { minLength: 4, maxLength: 4 }))
        .map(
          ([form, parts]) => `(${form.split('@').reduce((text, piece, i) => text + parts[i - 1] + piece)})`,
        ),
    ),
  }));
  const size = fc.integer({ min: -1, max: 40 });
  const property = fc.property(value, size, size, fc.constantFrom(1, -1, 0, 5, -50), (result, ...numbers) => {
    const [plain, compiled] = runBoth(
      `const LARGE = 0x7fff0001;
      function twice(n: number): number { const same = n; return (n + same) | 0; }
      function f(m: Int32Array, columns: number, rows: number, step: number): void {
        for (let y = 0; y < rows; y++) for (let x = 0; x < columns; x++) {
          const a = m[8000 + y * 45 + x * step];
          const b = m[3 + y * 41 + x];
          m[3 + y * 41 + x] = ${result};
        }
      }`,
      ...numbers,
    );
    expect(compiled.equals(plain)).toBe(true);
  });
  fc.assert(property, { seed: 3, numRuns: 40 });
});

test('fill and copyWithin do what the methods do, for every short length', () => {
  const [plain, compiled] = runBoth(
    `function f(m: Int32Array, most: number): void {
      for (let n = -1; n < most; n++) m.fill(n, 100 + n * 70, 100 + n * 71);
      m.fill(5, most, most + 2);
      m.copyWithin(9000, 8990, 9100);
    }`,
    68,
  );
  expect(compiled.equals(plain)).toBe(true);
});

test('doubles are passed and divided as in JavaScript', () => {
  const [plain, compiled] = runBoth(
    `function put(m: Int32Array, at: number, value: Double): void { m[at] = (value * 100) | 0; }
    function f(m: Int32Array, large: Double, n: number): void {
      put(m, 0, large / (large - n) + 0.25);
      put(m, 1, n);
    }`,
    2 ** 33,
    7,
  );
  expect(compiled.equals(plain)).toBe(true);
  expect([compiled.readInt32LE(0), compiled.readInt32LE(4)]).toEqual([125, 700]);
});

test('what is outside the subset is refused with its line', () => {
  const source = 'function f(m: Int32Array, n: number): void {\n  m[0] = n / 2;\n}';
  expect(() => compile(new Map([['f.ts', source]]), ['f'], 1)).toThrow(
    'f.ts:2: there is no / for the type int',
  );
});
