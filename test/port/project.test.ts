import { existsSync, readdirSync } from 'node:fs';
import { resolve } from 'node:path';
import { beforeAll, describe, expect, test } from '@jest/globals';
import { launcherWith } from '#test/jvm/assemble';
import { scratch } from '#test/support/cli';
import { jarOf, midletAttributes } from '#tools/dev/java/toolchain';

const ORIGINAL = resolve('test/fixtures/java/Scramble/plain.jar');

describe('a ported game', () => {
  const folder = scratch();
  let board;
  beforeAll(() => {
    expect(folder.softkey('port', ORIGINAL, '--out', 'port').status).toBe(0);
    board = folder.read('port/src/board.ts');
  }, 60_000);

  test('keeps the name and the vendor that its saves belong to', () => {
    const { name, vendor } = JSON.parse(folder.softkey('inspect', ORIGINAL, '--json').stdout);
    expect(name).toBe('Scramble');
    expect(folder.json('port/midlet.json')).toMatchObject({ name, vendor });
  });

  test('names constants, and awaits only what blocks', () => {
    expect(board).toContain('Graphics.TOP | Graphics.HCENTER');
    expect(board.match(/(?<=async )\w+(?=\()/g)).toEqual(['keyPressed', 'takeRequest', 'run']);
  });

  test('is never written over', () => {
    expect(folder.softkey('port', ORIGINAL, '--out', 'port')).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('port'),
    });
    expect(folder.read('port/src/board.ts')).toBe(board);
  });

  test('passes its flow and a comparison, until it is changed', () => {
    const compare = () =>
      folder.softkey('compare', ORIGINAL, 'port', '--for', '10s', '--out', 'found.flow.yaml');
    expect(folder.softkey('test', 'port').stdout).toContain('1 passed, 0 failed');
    expect(compare()).toMatchObject({ status: 0, stdout: expect.stringContaining('The two are the same') });
    expect(existsSync(folder.path('found.flow.yaml'))).toBe(false);

    // Only a key leads to the shuffle.
    folder.write('port/src/board.ts', board.replace('2007n', '2008n'));
    expect(folder.softkey('test', 'port').status).toBe(1);
    expect(compare()).toMatchObject({ status: 1, stdout: expect.stringContaining('The two differ') });
    expect(folder.read('found.flow.yaml').match(/\b(press|down|hold):/g)).toHaveLength(1);
    expect(existsSync(folder.path('found-second.png'))).toBe(true);
    expect(folder.softkey('test', 'found.flow.yaml').status).toBe(1);
    folder.write('port/src/board.ts', board);
    expect(folder.softkey('test', 'found.flow.yaml').status).toBe(0);
  }, 60_000);
});

test('a difference in output becomes a flow that waits for the line', () => {
  const printing = (word) => `import { MIDlet, System } from 'softkey/midp';
    export default class extends MIDlet { startApp() { System.out.println('score ${word}'); } }`;
  const folder = scratch({ 'a.ts': printing('ten'), 'b.ts': printing('nine') });
  const { status, stdout } = folder.softkey(
    'compare',
    'a.ts',
    'b.ts',
    '--for',
    '3s',
    '--out',
    'found.flow.yaml',
  );
  expect([status, stdout]).toEqual([
    1,
    expect.stringMatching(/a\.ts prints "score ten".*\n.*b\.ts prints "score nine"/),
  ]);
  expect(folder.softkey('test', 'found.flow.yaml').stdout).toMatch(/for "score ten" to be printed/);
}, 60_000);

test('two builds that only throw are not called the same', () => {
  const folder = scratch({
    'a.ts': `import { MIDlet } from 'softkey/midp'; export default class extends MIDlet { startApp() { throw new Error('broken'); } }`,
  });
  expect(folder.softkey('compare', 'a.ts', 'a.ts')).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/only throws.*broken/),
  });
});

test('a folder of Java keeps its comments and the names of its variables and constants', () => {
  const folder = scratch({
    'game/src/Game.java': `/** Counts sheep. */
      public class Game extends javax.microedition.midlet.MIDlet {
        static final int FLOCK = 2, DOGS = 2;
        protected void startApp() {
          // One for each lamb.
          for (int lamb = 0; lamb < FLOCK; lamb++) System.out.println(lamb);
        }
        protected void pauseApp() {}
        protected void destroyApp(boolean unconditional) {}
      }`,
  });
  expect(folder.softkey('port', 'game', '--out', 'port').status).toBe(0);
  expect(folder.read('port/src/game.ts')).toMatch(
    /\/\*\* Counts sheep\. \*\/\nexport class Game[^]*\/\/ One for each lamb\.\n +for \(let lamb = 0; lamb < Game\.FLOCK;/,
  );
}, 60_000);

test("a JAR's names stay text, in code and in paths", async () => {
  const field = 'x = process.exit(3), y';
  const GETSTATIC = 0xb2;
  const files = launcherWith(
    (pool) => [
      [GETSTATIC, ...pool.field('java/lang/System', 'out', 'Ljava/io/PrintStream;')],
      [GETSTATIC, ...pool.field('Launcher', field, 'I')],
      [0xb6, ...pool.method('java/io/PrintStream', 'println', '(I)V')],
      [0xb1],
    ],
    {
      fields: [
        [field.replace('.', ''), 'I'],
        [field, 'I'],
      ],
      sourceFile: '../../escape.java',
    },
  );
  const resources = [
    ['aux.png', new Uint8Array(1)],
    ['data/a:b', new Uint8Array(1)],
    ['data/kept', new Uint8Array(1)],
  ];
  const folder = scratch({
    'odd.jar': await jarOf(
      new Map([...Object.entries(files), ...resources]),
      midletAttributes('Odd', 'Launcher'),
    ),
  });
  const { stdout } = folder.softkey('port', 'odd.jar', '--out', 'port');
  expect(stdout.match(/^\S+(?=: This resource is left out)/gm).sort()).toEqual(['aux.png', 'data/a:b']);
  expect(readdirSync(folder.path('port/res'), { recursive: true })).toEqual(['data', 'data/kept']);
  expect(folder.softkey('run', 'port', '--headless', '--for', '1s')).toMatchObject({
    status: 0,
    stdout: '0\n',
  });
}, 60_000);
