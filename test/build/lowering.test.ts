import { readFileSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { codeFaultsOf } from '#inspect/installs';
import { fixtureFiles, runJava } from '#test/jvm/run-java';
import { Hierarchy } from '#tools/build/java/hierarchy';
import { lowerClasses } from '#tools/build/java/lower';
import { compilerSignatures } from '#tools/build/java/stubs';
import { runVerified } from './hotspot';

test.each(['exceptions', 'objects', 'loops', 'random'])(
  'the program %s, preverified, passes HotSpot’s verifier and prints the same',
  async (name) => {
    const files = new Map(
      Object.entries(await fixtureFiles(name)).filter(([path]) => path.endsWith('.class')),
    );
    const lowered = lowerClasses(files, new Hierarchy(files, compilerSignatures()), { title: name });
    const expected = readFileSync(`test/fixtures/java/${name}/plain.txt`, 'utf8');
    expect(codeFaultsOf({ files })).toHaveProperty('stackMap');
    if (name === 'exceptions') expect(codeFaultsOf({ files })).toHaveProperty('subroutine');
    expect(codeFaultsOf({ files: lowered })).toEqual({});
    expect(runJava(Object.fromEntries(lowered), { limit: 600_000 }).out).toBe(expected);
    expect(runVerified(lowered)).toBe(expected);
  },
);
