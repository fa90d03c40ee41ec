import { readFileSync } from 'node:fs';
import { describe, expect, test } from '@jest/globals';
import { Profiler } from '#kernel';
import { COMPILER_MODES, applyMode } from '#tools/dev/java/compiler-modes';
import { fixtureFiles, runJava } from './run-java';

const PROGRAMS = ['arithmetic', 'bridge', 'bytecode', 'exceptions', 'loops', 'objects', 'threads'];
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
      const prepare = (phone) => {
        applyMode(phone.kernel, mode);
        if (mode.profiles) phone.cpu.profiler = new Profiler();
      };
      const { out, time, errors, phone } = runJava(files, {
        step,
        limit: 600_000,
        profile: CRAWLING,
        prepare,
      });
      return { out, time, errors, state: phone.state, used: phone.heap.used };
    };
    const { interpreted, ...others } = COMPILER_MODES;
    const expected = run(interpreted, 600_000);
    expect(expected.state).toBe('destroyed');
    for (const [title, mode] of Object.entries(others))
      expect([title, run(mode, 3)]).toEqual([title, expected]);
  });
});
