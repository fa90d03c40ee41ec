import { spawnSync } from 'node:child_process';
import { expect, test } from '@jest/globals';
import { buildSync } from 'esbuild';
import { scratch } from '#test/support/cli';
import { command } from '#test/support/in-process';
import { launchSource, midletSource, runBody } from '#test/support/midlet';
import { readFlow } from '#tools/flows/flow';
import { Planner } from '#tools/flows/plan';
import { CaseWorker } from '#tools/flows/pool';

/** Buffers by another name, which the heap account cannot see. */
const HOG = 'const [kept, Bytes] = [[], Uint8Array]; for (;;) kept.push(new Bytes(2e7).fill(1));';

test('a script that fills the memory fails its test, and the next one runs', async () => {
  await expect(launchSource(midletSource(HOG))).rejects.toThrow(
    'Out of memory: the midlet holds over 256 MB',
  );
  expect((await runBody('console.log("fine");')).lines).toEqual(['fine']);
});

test('corpus says so, and goes on to the next JAR', async () => {
  const folder = scratch({ 'a.ts': midletSource(HOG), 'b.ts': midletSource('') });
  for (const name of ['a.ts', 'b.ts']) await command('pack', folder.path(name), '--out', folder.path('jars'));
  expect(folder.softkey('corpus', 'jars', '--for', '1s').stdout).toMatch(
    /a\.jad .* failed .*Out of memory.*\nb\.jad /,
  );
});

test.each([
  'Array.from({ length: 1e9 })',
  '[...Array(1e9)]',
  '[...Object.assign([], { length: 1e9 })]',
  '[...Array(28).fill(0).reduce((text) => text + text, "x")]',
  'Object.assign([], { length: 1e9 }).fill(0)',
  '"x".repeat(5e8).split("")',
])('%s is an OutOfMemoryError, not the end of the process', async (code) => {
  const { lines } = await runBody(`try { console.log(${code}.length); } catch (e) { console.log(e.name); }`);
  expect(lines).toEqual(['java.lang.OutOfMemoryError']);
});

test("a script's stacks hold its own frames alone", async () => {
  const { lines } = await runBody(`console.log(new Error('x').stack);
    try { new Vector().elementAt(3); } catch (e) { console.log(e.stack); }`);
  const frames = lines.filter((line) => line.startsWith('    at '));
  expect(frames.length).toBeGreaterThan(2);
  for (const frame of frames) expect(frame).toMatch(/^ {4}at [\w. ]*\(?softkey-midlet\.js:\d+:\d+\)?$/);
});

test('an async method is traced under its own name', async () => {
  const game = "class Game { async run() { await Thread.sleep(5);\nthrow new Error('late'); } }";
  const { errors } = await runBody('new Thread(new Game()).start();', game);
  expect(errors[0].stack).toBe('Error: late\n    at Game.run (main.ts:5:7)');
});

test('a plain object as a TimerTask is told what it must be', async () => {
  const { errors } = await runBody('new Timer().schedule({ run() {} }, 5);');
  expect(errors[0].message).toContain('write a class that extends it');
});

/** The prototypes under arrays are frozen in a way of our own, which must be as tight as `Object.freeze`. */
const FREEZE_CHECK = `
  const freeze = Object.freeze;
  require('#script/confine').confinedGlobals();
  const typed = [Int8Array, Uint8Array, Uint8ClampedArray, Int16Array, Uint16Array, Int32Array, Uint32Array, Float32Array, Float64Array];
  const prototypes = [Object, Array, Object.getPrototypeOf(Int8Array), ...typed].map((type) => type.prototype);
  const gaps = prototypes.flatMap((prototype) => [
    !Object.isFrozen(prototype),
    Reflect.set(prototype, 0, 1),
    Reflect.defineProperty(prototype, 'added', { value: 1 }),
    Reflect.setPrototypeOf(prototype, {}),
    ...Reflect.ownKeys(prototype).flatMap((key) => {
      const { value, get, writable, configurable } = Object.getOwnPropertyDescriptor(prototype, key);
      return [writable, configurable, Reflect.deleteProperty(prototype, key), !Object.isFrozen(value), !Object.isFrozen(get)];
    }),
  ]);
  console.log(gaps.length > 500, gaps.filter(Boolean).length, Object.freeze === freeze);`;

test('the locked realm has every prototype under arrays frozen, and the real Object.freeze back', () => {
  const outfile = scratch().path('check.cjs');
  const stdin = { contents: FREEZE_CHECK, resolveDir: 'test' };
  buildSync({
    stdin,
    bundle: true,
    platform: 'node',
    conditions: ['softkey-source'],
    outfile,
    banner: { js: '"use strict";' },
    logLevel: 'error',
  });
  expect(spawnSync(process.execPath, [outfile], { encoding: 'utf8' })).toMatchObject({
    stdout: 'true 0 true\n',
    stderr: '',
  });
});

test('a flow whose script is stuck fails with the reason and its step, and the next case runs', async () => {
  const flow = (name) =>
    `midlet: ${name}.ts\ndevices: [se-w300i]\nsteps: [wait: 1s, repeat: { times: 2, steps: [wait: 1s] }]`;
  const stuck = midletSource("await Thread.sleep(1500); /(a+)+$/.test('a'.repeat(60) + '!');");
  const { path } = scratch({
    'a.ts': stuck,
    'b.ts': midletSource(''),
    'a.flow.yaml': flow('a'),
    'b.flow.yaml': flow('b'),
  });
  const caseOf = async (name) =>
    (await new Planner({ results: path('results') }).casesOf(readFlow(path(`${name}.flow.yaml`))))[0];
  const worker = new CaseWorker();
  expect((await worker.run(await caseOf('a'), 0, 300)).failure).toMatchObject({
    message: expect.stringContaining('The midlet failed: Endless loop'),
    path: ['steps', 1, 'repeat', 'steps', 0],
  });
  expect((await worker.run(await caseOf('b'), 0)).failure).toBeUndefined();
  await worker.close();
});
