import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { holds } from '#tools/build/java/conditions';
import { asJava8, packagePathOf } from '#tools/build/java/dialect';
import { preprocess } from '#tools/build/java/preprocessor';

const symbols = (values = {}) => new Map(Object.entries(values));
const kept = (lines, values) =>
  preprocess(lines.join('\r\n'), symbols(values), 'A.java').split('\n').filter(Boolean);

test.each([
  ['nokia', true],
  ['!nokia', false],
  ['samsung', false],
  ['off', false],
  ['defined(off) && off:defined', true],
  ['width >= 176 && width < 1000', true],
  ['width == "240"', true],
  ['height > 0', false],
  ['height != 0', true],
  ['version == "1.0"', true],
  ['samsung && nokia || nokia', true],
  ['samsung && (nokia || nokia)', false],
  ['nokia ^ nokia', false],
  ['"midi,wav" @ sounds', true],
  ['"mp3" @ sounds', false],
])('the condition %s is %s', (condition, expected) => {
  const values = symbols({ nokia: '', off: 'false', width: '240', version: '1.0', sounds: 'wav amr midi' });
  expect(holds(condition, values)).toBe(expected);
});

test('one branch of each block is kept, and the lines that an IDE commented out come back', () => {
  const source = [
    '//#ifdef A',
    'a',
    '  //#if B == 2',
    '  //# a2',
    '  //#elifndef C',
    '  not c',
    '  //#else',
    '  c',
    '  //#endif',
    '//#elif B // a remark',
    '//# b',
    '//#else',
    'neither',
    '//#endif',
    '//# a plain comment',
  ];
  expect(kept(source, { A: '', B: '2' })).toEqual(['a', '  a2', '//# a plain comment']);
  expect(kept(source, { A: '' })).toEqual(['a', '  not c', '//# a plain comment']);
  expect(kept(source, { B: '1', C: '' })).toEqual(['b', '//# a plain comment']);
  expect(kept(source, {})).toEqual(['neither', '//# a plain comment']);
});

test('define, debug and condition act as in NetBeans', () => {
  const source = [
    '//#define N=3',
    '//#if N > 2',
    'many',
    '//#endif',
    '//#debug',
    'fine',
    '//#mdebug error',
    'grave',
    '//#enddebug',
  ];
  expect(kept(source, { DebugLevel: 'debug' })).toEqual(['many', 'fine', 'grave']);
  expect(kept(source, { DebugLevel: 'warn' })).toEqual(['many', 'grave']);
  expect(kept(source)).toEqual(['many']);
  expect(kept(['//#condition TOUCH', 'class A {}'])).toEqual([]);
  expect(kept(['//#condition TOUCH', 'class A {}'], { TOUCH: '' })).toEqual(['class A {}']);
});

test.each([
  [['a', '//#ifdef A', 'b'], 'A.java:2: this block has no //#endif'],
  [['a', '', '//#else'], 'A.java:3: //#else has no //#if before it'],
  [['//#if (A', '//#endif'], 'A.java:1: the condition "(A" cannot be read'],
  [[`//#if ${'('.repeat(100_000)}`], 'cannot be read'],
])('a slip in the directives is refused with its line', (source, message) => {
  expect(() => kept(source)).toThrow(message);
});

test('every line that is kept stays where it was', () => {
  const { block } = fc.letrec((tie) => ({
    block: fc
      .array(fc.oneof({ maxDepth: 3 }, fc.constant(['code']), tie('choice')), { maxLength: 4 })
      .map((parts) => parts.flat()),
    choice: fc
      .tuple(fc.constantFrom('A', 'B'), tie('block'), tie('block'))
      .map(([name, yes, no]) => [`//#ifdef ${name}`, ...yes, '//#else', ...no, '//#endif']),
  }));
  const property = fc.property(block, (shape) => {
    const lines = shape.map((line, at) => (line === 'code' ? `${at}` : line));
    const result = preprocess(lines.join('\n'), symbols({ A: '' }), 'A.java').split('\n');
    return (
      result.length === Math.max(1, lines.length) &&
      result.every((line, at) => line === '' || line === `${at}`)
    );
  });
  fc.assert(property, { seed: 1 });
});

test.each([
  ['class A {\n enum Colour { RED }\n}', 'A.java:2: a handset has no enums'],
  ['class A {\n\n Runnable r = () -> {};\n}', 'A.java:3: a handset has no lambdas'],
  ['class A { void f() { assert true; } }', 'A.java:1: a handset has no assert'],
  ['class A {\n String s = "\ufffd"; }', 'A.java:2: this line is not UTF-8'],
])('what no handset runs is refused by name', (text, message) => {
  expect(() => asJava8([{ path: 'A.java', text }])).toThrow(message);
});

test('Java 1.3 may name a variable enum and a method assert, and comments and strings are left alone', () => {
  const text =
    '/* \ufffd -> */ package a.b; class A { void assert(int enum) { while (enum-->0) assert("enum ->".length()); } }';
  expect(asJava8([{ path: 'A.java', text }])[0].text).toBe(
    '/* \ufffd -> */ package a.b; class A { void asser$(int enu$) { while (enu$-->0) asser$("enum ->".length()); } }',
  );
  expect(packagePathOf(text)).toBe('a/b/');
});
