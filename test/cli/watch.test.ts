import { spawn } from 'node:child_process';
import { rmSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { expect, test } from '@jest/globals';
import { BIN, scratch } from '#test/support/cli';
import { game } from '#test/support/samples';

test('softkey test --watch runs again when the midlet or the flow is saved, in a new folder too', async () => {
  const folder = scratch({
    'src/game.ts': game(),
    'a.flow.yaml': 'midlet: src/game.ts\nsteps: [{see: Play}]',
  });
  const child = spawn(process.execPath, [BIN, 'test', '--watch'], { cwd: folder.path() });
  const lines = (stream) => createInterface(stream)[Symbol.asyncIterator]();
  const [out, err] = [lines(child.stdout), lines(child.stderr)];
  async function next(from, pattern) {
    for (let line = await from.next(); !line.done; line = await from.next())
      if (pattern.test(line.value)) return line.value;
  }
  async function summary() {
    await next(err, /^Waiting/);
    return next(out, /^\d+ passed/);
  }
  try {
    expect(await summary()).toBe('1 passed, 0 failed');
    folder.write('src/game.ts', game().replace("'Play'", "'Begin'"));
    expect(await summary()).toBe('0 passed, 1 failed');
    folder.write('a.flow.yaml', 'midlet: src/game.ts\nsteps: [{see: Begin}]');
    expect(await summary()).toBe('1 passed, 0 failed');
    rmSync(folder.path('src'), { recursive: true });
    folder.write('src/game.ts', `import './new/part';\n${game().replace("'Play'", "'Begin'")}`);
    folder.write('src/new/part.ts', 'const = 1;');
    await next(err, /part\.ts:1/);
    await next(err, /^Waiting/);
    folder.write('src/new/part.ts', 'export {};');
    expect(await next(out, /^1 passed/)).toBe('1 passed, 0 failed');
  } finally {
    child.kill();
  }
});
