import { expect, test } from '@jest/globals';
import { fixtureFiles, runJava } from '#test/jvm/run-java';
import { COMPILER_MODES } from '#tools/dev/java/compiler-modes';

test.each(['exceptions', 'loops'])(
  'compiled code of %s reaches the places that the interpreter does',
  async (name) => {
    const files = await fixtureFiles(name);
    const placesIn = (mode) => {
      const reached = new Set();
      runJava(files, { mode: { ...mode, covers: true }, coverage: reached });
      return [...reached];
    };
    const expected = placesIn(COMPILER_MODES.interpreted);
    expect(expected.filter((place) => /@\d+>/.test(place)).length).toBeGreaterThan(20);
    expect(placesIn(COMPILER_MODES['no assumptions'])).toEqual(expected);
  },
);
