import { readFileSync } from 'node:fs';
import { describe, expect, test } from '@jest/globals';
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

  test('takes the same phone time however the run is cut into steps', async () => {
    const files = await fixtureFiles(name, variant);
    const [whole, cut] = [600_000, 3].map((step) => {
      const { out, time, errors, phone } = runJava(files, { step, limit: 600_000, profile: CRAWLING });
      return { out, time, errors, state: phone.state, used: phone.heap.used };
    });
    expect(whole.state).toBe('destroyed');
    expect(cut).toEqual(whole);
  });
});
