import { runInNewContext } from 'node:vm';
import { expect, test } from '@jest/globals';
import { buildSync } from 'esbuild';
import { scratch } from '#test/support/cli';
import { restoreConstants } from '#tools/dev/release/constants';

test('a deferred module’s fixed values become constants, and the rest stays as it was', async () => {
  const folder = scratch({
    'main.js': 'globalThis.result = import("./lazy.js").then(({ run }) => run());',
    'lazy.js': `const { max } = Math;
      const BITS = 4;
      const SIZE = 1 << BITS;
      const started = globalThis.clock++;
      let calls = 0;
      export const run = () => [max(SIZE, 3), started, ++calls];`,
  });
  const { outputFiles } = buildSync({
    entryPoints: [folder.path('main.js')],
    bundle: true,
    format: 'cjs',
    write: false,
  });
  const code = restoreConstants(outputFiles[0].text);
  expect(code.match(/^const .*/gm)).toEqual([
    'const { max } = Math;',
    'const BITS = 4;',
    'const SIZE = 1 << BITS;',
    'const run = () => [max(SIZE, 3), started, ++calls];',
  ]);
  const context = { clock: 7 };
  runInNewContext(code, context);
  expect([...(await context.result)]).toEqual([16, 7, 1]);
});
