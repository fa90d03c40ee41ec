import { readFileSync, readdirSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { transformSync } from 'esbuild';
import { deserialise } from '#checkpoint/deserialise';
import * as registry from '#checkpoint/registry';
import * as routine from '#checkpoint/routine';
import { serialise } from '#checkpoint/serialise';
import { lowerGenerators } from '#tools/dev/instrument/generators';
import { instrument } from '#tools/dev/instrument/instrument';

let modules = 0;

/** Runs the text of a module in this realm, and gives its exports. */
function load(text, minify = false) {
  const module = {};
  const { code } = transformSync(text, { loader: 'ts', format: 'cjs', minify });
  // oxlint-disable-next-line typescript/no-implied-eval -- the test's own text
  Function('module', 'require', code)(module, (name) => (name.endsWith('routine') ? routine : registry));
  return module.exports;
}

const built = (source, minify) => load(instrument(source, `test${modules++}`), minify);
const copyOf = (root) => deserialise(serialise(root, { names: new Map(), recipeOf() {} }), new Map());

test.each([false, true])(
  'closures share their variables in a copy, and not with the original (minified: %s)',
  (minify) => {
    const { counter } = built(
      `export function counter({ step } = { step: 1 }) {
      let count = 0;
      const again = ({ times }: { times: number }): number => (times > 0 ? (add(), again({ times: times - 1 })) : count);
      function add() { count += step; } // A comment.
      return { again, get all() { return { count, text: \`a
b\` }; }, later: () => () => count++ };
    }`,
      minify,
    );
    const original = counter({ step: 2 });
    original.again({ times: 2 });
    const copy = copyOf(original);
    const second = copyOf({ copy, bump: copy.later() });
    second.bump();
    copy.again({ times: 3 });
    expect([original.all.count, copy.all, second.copy.all.count]).toEqual([
      4,
      { count: 10, text: 'a\nb' },
      5,
    ]);
  },
);

test('closures that refer to each other are copied, and one that is only called gets no factory', () => {
  const source = `
    const twice = (step) => (n) => step(step(n));
    export function make(limit) {
      const isEven = (n) => n === 0 || isOdd(n - 1);
      const isOdd = (n) => n !== 0 && isEven(n - 1);
      const climb = twice(step);
      function step(n) { return n > limit ? n : climb(n + 1); }
      const local = (n) => n * 4242;
      return { isEven, climb, size: [1].map(local)[0] + local(1) };
    }`;
  const copy = copyOf(copyOf(built(source).make(3)));
  expect([copy.isEven(7), copy.isEven(8), copy.climb(0), copy.size]).toEqual([false, true, 4, 8484]);
  expect(instrument(source, 'local').match(/4242/g)).toHaveLength(1);
});

test('a copy has private fields, constants by identity, weak entries and shared buffers, and runs no constructor', () => {
  const { Dog, TAILS, made } = built(`
    export const TAILS = { long: {} };
    export const made = { count: 0 };
    class Animal { #legs; constructor({ legs }) { made.count++; this.#legs = legs; } legs() { return this.#legs; } }
    export class Dog extends Animal {
      /** @transient */ #cache = new Map();
      #tail = TAILS.long;
      constructor(readonly name = String(made.count++)) { super({ legs: 4 }); this.#cache.set(1, 2); }
      describe = () => [super.legs(), this.#tail, this.#cache.size];
    }`);
  const [dog, bytes] = [new Dog('Rex'), new Int8Array(16)];
  const numbers = [-0, NaN, 2 ** 31, 5n, '\ud800'];
  const copy = copyOf({
    dog,
    weak: new WeakMap([[dog, bytes]]),
    view: new Int32Array(bytes.buffer, 8, 1),
    numbers,
  });
  expect([copy.dog.name, copy.dog.describe(), made.count, copy.numbers]).toEqual([
    'Rex',
    [4, {}, 0],
    1,
    numbers,
  ]);
  expect(copy.dog.describe()[1]).toBe(TAILS.long);
  copy.view[0] = -1;
  expect([copy.weak.get(copy.dog)[8], bytes[8]]).toEqual([-1, 0]);
});

test('a graph whose arrays lie at odd offsets is restored, and can be captured again', () => {
  const graph = serialise([new Uint8Array(4096).fill(7)], { names: new Map(), recipeOf() {} });
  const large = graph.large.map((bytes) => Uint8Array.of(0, ...bytes).subarray(1));
  expect(copyOf(deserialise({ ...graph, large }, new Map()))[0][4095]).toBe(7);
});

test('what cannot be copied is named with its path, and no function is run to find out', () => {
  let runs = 0;
  expect(() => copyOf({ list: [new Set([new TextDecoder()])] })).toThrow(
    'cannot hold TextDecoder < Set < Array < Object',
  );
  expect(() => copyOf([() => runs++])).toThrow('cannot hold function');
  expect(runs).toBe(0);
});

const GENERATORS = `
  function* ask(value) { return value % 3 ? yield value : value; }
  export function* main(log: unknown[], set = new Set([1, 2, 3])) {
    const { length } = log;
    let sum = 0;
    for (let at = 1; at < 5; at++) {
      log.push('turn');
      if (at % 2 === 0 && (yield* ask(at)) > 5) continue;
      else sum += yield* ask(at);
      for (const each of set) {
        set.delete(2);
        try {
          const answer: number = (log.length > 99 || (yield* ask(each + at))) as number;
          log.push([answer, length, each]);
        } catch (error) {
          log.push(error);
          break;
        } finally {
          log.push('finally');
        }
      }
    }
    while ((yield* ask(sum)) < 40) sum += 5;
    do yield* ask(--sum); while (sum % 4);
    return sum;
  }`;

test('a lowered generator does what the engine does with it, also when it is copied at every yield', () => {
  const drive = ({ main }, hop) => {
    let run = { log: [] };
    run.generator = main(run.log);
    for (let [step, turn] = [run.generator.next(), 1]; ; turn++) {
      run.log.push(step);
      if (step.done) return run.log;
      run = hop(run);
      step = turn === 2 ? run.generator.throw('thrown') : run.generator.next(step.value * 2);
    }
  };
  const expected = drive(load(GENERATORS), (run) => run);
  expect(expected).toContain('thrown');
  expect(drive(built(GENERATORS), copyOf)).toEqual(expected);
});

test('every generator of the API can be lowered, but for the XML parser', () => {
  const native = [];
  for (const name of readdirSync('runtime/api', { recursive: true }).filter((each) => each.endsWith('.ts'))) {
    const source = readFileSync(`runtime/api/${name}`, 'utf8');
    if (source.includes('Coroutine<')) lowerGenerators(source, () => native.push(name.replaceAll('\\', '/')));
  }
  expect(native).toEqual(['optional/xml/parsers/document.ts']);
});
