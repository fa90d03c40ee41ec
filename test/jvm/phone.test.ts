import { expect, test } from '@jest/globals';
import { Profiler } from '#kernel';
import { COMPILER_MODES } from '#tools/dev/java/compiler-modes';
import { fixtureFiles, runJava } from './run-java';

const files = await fixtureFiles('phone');
const run = (name, options = {}) => runJava(files, { attributes: { Case: name }, limit: 5000, ...options });

test('an uncaught exception has the lines of frames that were saved and resumed', () => {
  expect(run('trace').errors).toEqual([
    {
      message: 'java.lang.NullPointerException',
      stack: [
        'java.lang.NullPointerException',
        '\tat Launcher.inner(Launcher.java:48)',
        '\tat Launcher.outer(Launcher.java:43)',
        '\tat Launcher.run(Launcher.java:26)',
      ].join('\n'),
    },
  ]);
});

test("a deadlock is reported with each thread's stack", () => {
  const { errors, phone } = run('deadlock');
  expect(phone.state).toBe('failed');
  expect(errors[0].stack).toMatch(
    /"game" waits .* "other"\n\tat Launcher.lockBoth\(Launcher.java:54\)\n\tat Launcher.deadlock/,
  );
  expect(errors[0].stack).toMatch(
    /"other" waits .* "game"\n\tat Launcher.lockBoth\(Launcher.java:54\)\n\tat Launcher\$1.run/,
  );
});

test('the heap counts what local variables hold, and not garbage', () => {
  // The test handset's 2 MiB hold twenty arrays of 100,000 bytes.
  expect(run('heap').out).toBe('garbage fits\narrays: 20\nfree: 20\nobjects: full\ngrid: full\n');
});

test('a collection clears a weak reference unless a local variable holds its object', () => {
  expect(run('weak').out).toBe('before: true\nafter: false true\n');
});

test('an API is there only on a handset that has it', () => {
  expect(run('probe').out).toBe('class com.nokia.mid.ui.DirectUtils\n');
  expect(run('probe', { profile: { apis: [] } }).out).toBe(
    'java.lang.ClassNotFoundException: com.nokia.mid.ui.DirectUtils\n' +
      'com.nokia.mid.ui.DeviceControl (part of Nokia UI, which the Test handset does not have)\n',
  );
});

test('paint may block, and serviceRepaints waits for it', () => {
  expect(run('paint').out).toBe('painted 240\npainted 10\nserviced\n');
});

test("a resource's name is relative to its class's package", () => {
  expect(run('resources').out).toBe('n null\n4\n');
});

test('the profiler counts each bytecode once', () => {
  const profiler = new Profiler();
  run('count', { prepare: (phone) => (phone.cpu.profiler = profiler) });
  // By javap: 5 before the loop, 1001 tests of 3, 1000 bodies of 5, 500 increments, and 2 to return.
  expect(profiler.methods.get('Launcher.count')).toEqual({ calls: 1, cycles: 5 + 3003 + 5000 + 500 + 2 });
});

test('each launch starts with fresh static state', async () => {
  const objects = await fixtureFiles('objects');
  expect(runJava(objects).out).toBe(runJava(objects).out);
});

test('a trace has the frames of methods that were inlined', () => {
  expect(
    run('inlined', { mode: COMPILER_MODES['no assumptions'] }).errors[0].stack.split('\n').slice(1, 4),
  ).toEqual([
    '\tat Launcher.field(Launcher.java:167)',
    '\tat Launcher.twice(Launcher.java:171)',
    '\tat Launcher.others(Launcher.java:156)',
  ]);
});

test('a caught exception has the frames that it passed, once each, and those of the thread that prints it', () => {
  const { out, err } = run('caught');
  // In each six rounds, four exceptions reach `guard`, one gives -1, and one round reads a 0.
  expect(out).toBe(`${100 * (4 * 100 - 1)} 600\n`);
  expect(err.split(/^(?=java)/m).at(-1)).toBe(`java.lang.ArrayIndexOutOfBoundsException: 5
\tat Launcher.fail(Launcher.java:205)
\tat Launcher.failLocked(Launcher.java:209)
\tat Launcher.tidyUp(Launcher.java:214)
\tat Launcher.guard(Launcher.java:224)
\tat Launcher.catchOften(Launcher.java:233)
\tat Launcher.others(Launcher.java:157)
\tat Launcher.run(Launcher.java:33)
`);
});

test("a Graphics can be cast to Nokia's DirectGraphics", () => {
  expect(run('nokia').out).toBe('123456\n');
});

test('the stack overflows at the same depth before and after the engine optimises the code', () => {
  const depths = run('depth').out.trim().split('\n');
  expect(depths).toHaveLength(40);
  expect(new Set(depths).size).toBe(1);
  expect(Number(depths[0])).toBeGreaterThan(3500);
});

test.each(['trace', 'deadlock', 'heap', 'weak', 'depth', 'caught'])(
  'the case "%s" ends alike in every tier',
  (name) => {
    const [expected, ...others] = ['interpreted', 'no assumptions', 'profiled'].map((title) => {
      const { out, err, errors, time, phone } = run(name, { mode: COMPILER_MODES[title] });
      return { out, err, errors, time, used: phone.heap.used };
    });
    expect(others).toEqual([expected, expected]);
  },
);

test('the profiler counts the same in the interpreter and in compiled code', async () => {
  const exceptions = await fixtureFiles('exceptions');
  const [interpreted, compiled] = ['interpreted', 'no assumptions'].map((title) => {
    const { methods } = runJava(exceptions, { mode: { ...COMPILER_MODES[title], profiles: true } }).phone.cpu
      .profiler;
    return new Map([...methods].filter(([, { calls }]) => calls > 0));
  });
  expect(interpreted.size).toBeGreaterThan(5);
  expect(compiled).toEqual(interpreted);
});
