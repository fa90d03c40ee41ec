import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { launcherWith } from './assemble';
import { fixtureFiles, runJava } from './run-java';

const [NULL, ONE, LDC, ILOAD_1, ALOAD_0, IALOAD, AALOAD, POP, IADD, IFEQ, GOTO, RETURN] = [
  0x01, 0x04, 0x13, 0x1b, 0x2a, 0x2e, 0x32, 0x57, 0x60, 0x99, 0xa7, 0xb1,
];
const [GETSTATIC, PUTSTATIC, VIRTUAL, STATIC, NEW, THROW] = [0xb2, 0xb3, 0xb6, 0xb8, 0xbb, 0xbf];
const out = (pool) => [GETSTATIC, ...pool.field('java/lang/System', 'out', 'Ljava/io/PrintStream;')];
const println = (pool) => [
  VIRTUAL,
  ...pool.method('java/io/PrintStream', 'println', '(Ljava/lang/String;)V'),
];
const failureOf = (files) => runJava(files, { limit: 100 }).errors[0]?.message;

test.each([
  [
    'a string as an index',
    (pool) => [NULL, LDC, pool.string('constructor'), AALOAD],
    'an operand has the wrong type',
  ],
  ['an object as an array', () => [ALOAD_0, ONE, IALOAD], 'an array has the wrong type'],
  ['an object as a number', () => [ALOAD_0, ONE, IADD], 'an operand has the wrong type'],
  ['an empty stack', () => [POP], 'the stack is empty'],
  ['an unset variable', () => [ILOAD_1], 'local variable 1 is unset'],
  ['a jump into an instruction', () => [GOTO, 0, 1], 'no instruction starts'],
  ['code with no end', () => [ONE], 'no instruction starts'],
  ['a stack that grows in a loop', () => [ONE, GOTO, 255, 255], 'two heights'],
  ['an unknown instruction', () => [0xee], 'no instruction 238'],
  ['an object before its constructor', (pool) => [NEW, pool.type('java/util/Vector'), THROW], 'wrong type'],
  ['invokedynamic', () => [0xba, 0, 1, 0, 0, RETURN], 'invokedynamic'],
])('%s is refused, with the class and the method', (_name, code, cause) => {
  const message = failureOf(launcherWith(code));
  expect(message).toMatch(/^java.lang.VerifyError: Launcher.class is damaged: in startApp, /);
  expect(message).toContain(cause);
});

test.each([
  ['javax/microedition/khronos/egl/EGL', 'OpenGL ES'],
  ['javax/microedition/m2g/SVGImage', 'SVG'],
  ['game/Lost', 'not in the JAR'],
])('the missing class %s names itself and its API, once it is reached', (name, api) => {
  const { out: printed, errors } = runJava(
    launcherWith((pool) => [
      out(pool),
      LDC,
      pool.string('before'),
      println(pool),
      NEW,
      pool.type(name),
      RETURN,
    ]),
  );
  expect(printed).toBe('before\n');
  expect(errors[0].message).toContain(`java.lang.NoClassDefFoundError: ${name.replaceAll('/', '.')} (`);
  expect(errors[0].message).toContain(api);
});

test.each(['constructor', '__proto__', 'call', 'valueOf'])(
  "JavaScript's %s is no member of the API",
  (name) => {
    const code = (pool) => [STATIC, pool.method('java/util/Vector', name, '()Ljava/lang/Object;'), RETURN];
    expect(failureOf(launcherWith(code))).toBe(
      `java.lang.NoSuchMethodError: java.util.Vector.${name}()Ljava/lang/Object; (not in CLDC 1.1 as the Test handset has it)`,
    );
  },
);

test("the API's static fields cannot be written", () => {
  const code = (pool) => [
    NULL,
    PUTSTATIC,
    pool.field('java/lang/System', 'out', 'Ljava/io/PrintStream;'),
    RETURN,
  ];
  expect(failureOf(launcherWith(code))).toBe('java.lang.IllegalAccessError: java.lang.System.out is final');
});

test.each([
  '__proto__',
  'a=globalThis.reached=1',
  '"\'`*/\n});globalThis.reached=1//',
  '${globalThis.reached=1}',
])('the name and string %j stay data', (text) => {
  const field = ['Launcher', text, 'Ljava/lang/String;'];
  const code = (pool) => [
    [LDC, ...pool.string(text), PUTSTATIC, ...pool.field(...field)],
    [...out(pool), GETSTATIC, ...pool.field(...field), ...println(pool), NULL, THROW],
  ];
  const { out: printed, errors } = runJava(
    launcherWith(code, { fields: [field.slice(1)], sourceFile: text }),
  );
  expect(printed).toBe(`${text}\n`);
  expect(errors[0].stack).toBe(`java.lang.NullPointerException\n\tat Launcher.startApp(${text})`);
  expect(globalThis.reached).toBeUndefined();
});

test('an object that is smuggled into an int[][] never becomes an index', () => {
  const [ZERO, DUP, AASTORE, ANEWARRAY] = [0x03, 0x59, 0x53, 0xbd];
  const code = (pool) => [
    [...out(pool), ZERO, ANEWARRAY, ...pool.type('[I'), DUP],
    [
      ONE,
      ANEWARRAY,
      ...pool.type('java/lang/Object'),
      DUP,
      ZERO,
      LDC,
      ...pool.string('constructor'),
      AASTORE,
    ],
    [VIRTUAL, ...pool.method('java/util/Stack', 'push', '(Ljava/lang/Object;)Ljava/lang/Object;'), POP],
    [ZERO, AALOAD, ZERO, IALOAD, VIRTUAL, ...pool.method('java/io/PrintStream', 'println', '(I)V'), RETURN],
  ];
  expect(runJava(launcherWith(code), { limit: 100 }).out).toBe('0\n');
});

test('a method built to exhaust the compiler is refused', () => {
  const branches = Array.from({ length: 15_000 }, () => [ONE, IFEQ, 0, 3]);
  expect(failureOf(launcherWith(() => [...branches, RETURN], { locals: 65_535 }))).toContain('too complex');
});

test('a class file that is cut short says so', async () => {
  const files = await fixtureFiles('bytecode');
  for (const length of [5, 100, files['Odd.class'].length - 1]) {
    const message = failureOf({ ...files, 'Odd.class': files['Odd.class'].subarray(0, length) });
    expect(message).toBe('java.lang.ClassFormatError: Odd.class is damaged: it is cut short');
  }
});

test("damage to any byte ends in one of Java's errors, and never in the host's", async () => {
  const files = await fixtureFiles('bytecode');
  const original = files['Odd.class'];
  const damage = fc.tuple(fc.nat(original.length - 1), fc.nat(255));
  const check = (changes) => {
    const bytes = original.slice();
    for (const [offset, value] of changes) bytes[offset] = value;
    const { errors } = runJava({ ...files, 'Odd.class': bytes }, { step: 50, limit: 50 });
    for (const { message } of errors) expect(message).toMatch(/^java\.lang\./);
  };
  fc.assert(fc.property(fc.noBias(fc.array(damage, { minLength: 1, maxLength: 2 })), check), {
    seed: 3,
    numRuns: 150,
  });
});

test("a method of the API that is called on an object of another class is the JAR's fault", () => {
  const code = (pool) => [ALOAD_0, VIRTUAL, pool.method('java/util/Vector', 'size', '()I'), RETURN];
  expect(failureOf(launcherWith(code))).toBe(
    'java.lang.VerifyError: java.util.Vector.size was given an object of the wrong class',
  );
});
