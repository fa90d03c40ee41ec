import { readFileSync } from 'node:fs';
import { describe, expect, test } from '@jest/globals';
import { PASSES } from '#jvm/passes/pipeline';
import { COMPILER_MODES } from '#tools/dev/java/compiler-modes';
import { fixtureFiles, runJava } from './run-java';

const PROGRAMS = ['arithmetic', 'bridge', 'bytecode', 'copies', 'exceptions', 'loops', 'objects', 'threads'];
const JARS = [
  ...PROGRAMS.flatMap((name) => [
    [name, 'plain'],
    [name, 'obfuscated'],
  ]),
  ['random', 'plain'],
];
/** So slow that a time slice is 500 bytecodes, and threads are pre-empted at nearly every place that allows it. */
const CRAWLING = { cpu: { bytecodesPerSecond: 50_000, cyclesPerDrawCall: 40, pixelsPerCycle: 8 } };

describe.each(JARS)('%s, %s', (name, variant) => {
  test('prints what real Java prints', async () => {
    const { out, err, errors } = runJava(await fixtureFiles(name, variant));
    expect({ errors, err }).toEqual({ errors: [], err: '' });
    expect(out).toBe(readFileSync(`test/fixtures/java/${name}/${variant}.txt`, 'utf8'));
  });

  test('runs alike in every tier, however the run is cut into steps', async () => {
    const files = await fixtureFiles(name, variant);
    const run = (mode, step) => {
      const { out, time, errors, phone } = runJava(files, { step, limit: 600_000, profile: CRAWLING, mode });
      return { out, time, errors, state: phone.state, used: phone.heap.used };
    };
    const { interpreted, impatient, ...others } = COMPILER_MODES;
    const expected = run(interpreted, 600_000);
    expect(expected.state).toBe('destroyed');
    const modes = variant === 'plain' && name !== 'random' ? { impatient, ...others } : { impatient };
    for (const [title, mode] of Object.entries(modes))
      expect([title, run(mode, 3)]).toEqual([title, expected]);
  });
});

test('the random programs trigger every pass, and still print what real Java prints', async () => {
  const fired = new Set();
  const mode = {
    ...COMPILER_MODES['no assumptions'],
    onPass: (name, places) => places > 0 && fired.add(name),
  };
  expect(runJava(await fixtureFiles('random'), { mode }).out).toBe(
    readFileSync('test/fixtures/java/random/plain.txt', 'utf8'),
  );
  // That one makes an assumption.
  expect(Object.keys(PASSES).filter((name) => !fired.has(name))).toEqual(['array-speculation']);
});

test('a step that is WebAssembly finds its objects again in each frame', async () => {
  let units = 0;
  const onPass = (name, places) => (units += name === 'webassembly' ? places : 0);
  const { out } = runJava(await fixtureFiles('copies'), { mode: { ...COMPILER_MODES.webassembly, onPass } });
  expect(out).toBe(readFileSync('test/fixtures/java/copies/plain.txt', 'utf8'));
  expect(units).toBeGreaterThan(0);
});

test('by default, a short program gets baseline code before any is optimised', async () => {
  const steps = [];
  runJava(await fixtureFiles('random'), { mode: { onPass: (name) => steps.push(name) } });
  expect(steps[0]).toBe('baseline');
});
