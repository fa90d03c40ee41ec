import { readFileSync, readdirSync, statSync } from 'node:fs';
import { runInNewContext } from 'node:vm';
import { expect, test } from '@jest/globals';
import { linkChunk } from '#tools/dev/release/chunks';

const isChunk = (path) => path.startsWith('./');

test('what a chunk imports, and each variable that never changes, becomes a constant', () => {
  const code = linkChunk(
    `import { a as base } from "./other.cjs";
    var { max } = Math;
    var SIZE = base << 2;
    var calls = 0;
    var late;
    var Kind = ((kind) => kind)(Kind || {});
    var Box = class { static { late = 5; } };
    var run = (SIZE2) => { let max2 = 0; max2++; return [max(SIZE, 3), late, ++calls]; };
    function shadow(SIZE) { SIZE = 1; }
    export { run, late as five };`,
    isChunk,
  );
  expect(code.match(/\b(const|var) [^=;]*/g).map((each) => each.trim())).toEqual([
    'const { a: base }',
    'const { max }',
    'const SIZE',
    'var calls',
    'var late',
    'var Kind',
    'const Box',
    'const run',
  ]);
  const module = { exports: null };
  runInNewContext(code, { module, require: () => ({ a: 4 }) });
  expect([...module.exports.run(), module.exports.five]).toEqual([16, 5, 1, 5]);
});

test('an exported variable that a function changes is refused, since other chunks would not see it', () => {
  expect(() => linkChunk('var n = 0; function f() { n++; } export { n, f };', isChunk)).toThrow(
    'n is exported',
  );
});

test("the file that every run loads has no optional API's classes, and a test file loads no emulator", () => {
  const chunks = readdirSync('dist/code').filter((name) => name.endsWith('.cjs'));
  const texts = chunks.map((name) => readFileSync(`dist/code/${name}`, 'latin1'));
  const core = texts.filter((text) => /\bGameCanvas=class\b/.test(text));
  const others = texts.filter((text) => /\b(Graphics3D|LocalDevice|SAXParser)\d*=class\b/.test(text));
  expect(core).toHaveLength(1);
  expect(others.length).toBeGreaterThanOrEqual(3);
  expect(others).not.toContain(core[0]);
  for (const name of ['test', 'jest']) expect(statSync(`dist/${name}.cjs`).size).toBeLessThan(50_000);
});
