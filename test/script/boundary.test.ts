import { spawnSync } from 'node:child_process';
import { expect, test } from '@jest/globals';
import { buildSync } from 'esbuild';
import { launch } from 'softkey/test';
import { scratch } from '#test/support/cli';
import { command } from '#test/support/in-process';
import { launchSource, midletSource, runBody } from '#test/support/midlet';
import { readFlow } from '#tools/flows/flow';
import { Planner } from '#tools/flows/plan';
import { CaseWorker } from '#tools/flows/pool';

/** Buffers by another name, which the heap account cannot see. */
const HOG = 'const [kept, Bytes] = [[], Uint8Array]; for (;;) kept.push(new Bytes(2e7).fill(1));';

/** V8 ends the process at once for this, and cannot be made to end only a thread. */
const BOMB = 'Array.prototype.sort.call({ length: 2e8 });';
/** Each text is a rope of a few bytes, until `sort` makes all of them flat in one call. */
const ROPES =
  'const text = "x".repeat(3e7); Array.from({ length: 300 }, (_, at) => text + text + at).sort();';
const CRASH = 'Out of memory: the midlet asked for more';

test('a script that fills the memory fails its test, and the next one runs', async () => {
  await expect(launchSource(midletSource(HOG))).rejects.toThrow(
    'Out of memory: the midlet holds over 256 MB',
  );
  const [earlier, game] = [await launchSource(midletSource('')), await launch('pong')];
  await expect(launchSource(midletSource(BOMB))).rejects.toThrow(CRASH);
  await expect(earlier.wait('1s')).rejects.toThrow('a script ended the process');
  await game.wait('1s');
  expect((await runBody('console.log("fine");')).lines).toEqual(['fine']);
});

test('corpus says so, and goes on to the next JAR', async () => {
  const folder = scratch({ 'a.ts': midletSource(HOG), 'b.ts': midletSource(BOMB), 'c.ts': midletSource('') });
  for (const name of ['a', 'b', 'c'])
    await command('pack', folder.path(`${name}.ts`), '--out', folder.path('jars'));
  expect(folder.softkey('corpus', 'jars', '--for', '1s', '--workers', '1').stdout).toMatch(
    /a\.jad .* failed .*Out of memory.*\nb\.jad .* failed .*Out of memory.*\nc\.jad .* blank/,
  );
});

test.each([
  [['run', '--headless'], ROPES],
  [['monkey'], BOMB],
])('%j says that a script asked for gigabytes in one call', (words, body) => {
  const { status, stderr } = scratch({ 'a.ts': midletSource(body) }).softkey(...words, 'a.ts');
  expect(stderr).toContain(`The midlet failed: ${CRASH}`);
  expect(status).toBe(1);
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
  require('#script/confine').confinedGlobals().then(() => {
  const typed = [Int8Array, Uint8Array, Uint8ClampedArray, Int16Array, Uint16Array, Int32Array, Uint32Array, Float32Array, Float64Array, BigInt64Array, BigUint64Array];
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
  console.log(gaps.length > 500, gaps.filter(Boolean).length, Object.freeze === freeze);
  });`;

function runBundled(contents, ...flags) {
  const outfile = scratch().path('check.cjs');
  buildSync({
    stdin: { contents, resolveDir: 'test' },
    bundle: true,
    platform: 'node',
    conditions: ['softkey-source'],
    outfile,
    banner: { js: '"use strict";' },
    logLevel: 'error',
  });
  return spawnSync(process.execPath, [...flags, outfile], { encoding: 'utf8' });
}

test('the locked realm has every prototype under arrays frozen, and the real Object.freeze back', () => {
  expect(runBundled(FREEZE_CHECK)).toMatchObject({ stdout: 'true 0 true\n', stderr: '' });
});

test("locking the realm leaves V8's fast map, slice and spread in use", () => {
  const lock = "require('#script/confine').confinedGlobals().then(() => console.log('locked'));";
  const { stdout } = runBundled(lock, '--trace-protector-invalidation');
  expect(stdout).toContain('locked');
  // V8 does report the one that is lost, so its names are still of this form.
  expect(stdout).toContain('cell PromiseSpecies');
  expect(stdout).not.toMatch(/cell Array(Species|Iterator)/);
});

const SLOW_DISK_CHECK = `
  const { SHARED, watchScriptProcess, watchdog, whileWaiting } = require('#tools/node/scripts/watchdog');
  watchScriptProcess();
  const shared = watchdog();
  const sleep = (ms) => Atomics.wait(shared, SHARED.strides, 1, ms);
  shared[SHARED.limitMs] = 100;
  whileWaiting(() => {
    shared[SHARED.strides] = 1;
    sleep(600);
    console.log('written');
  });
  sleep(60_000);`;

test('a script that waits for a slow disk is not stuck, and one that takes as long by itself is', () => {
  expect(runBundled(SLOW_DISK_CHECK)).toMatchObject({ stdout: 'written\n', signal: 'SIGINT' });
});

test('a flow whose script is stuck or ends its process fails with the reason and its step, and the next runs', async () => {
  const { path, write } = scratch();
  const worker = new CaseWorker();
  async function failureOf(name, body) {
    write(`${name}.ts`, midletSource(`await Thread.sleep(1500);\n${body}`));
    write(
      `${name}.flow.yaml`,
      `midlet: ${name}.ts\ndevices: [se-w300i]\nsteps: [wait: 1s, repeat: { times: 2, steps: [wait: 1s] }]`,
    );
    const planner = new Planner({ results: path('results') });
    const [testCase] = await planner.casesOf(readFlow(path(`${name}.flow.yaml`)));
    return (await worker.run(testCase, 0, body === BOMB || body === '' ? undefined : 500)).failure;
  }
  const failed = (message) => ({
    message: expect.stringMatching(message),
    path: ['steps', 1, 'repeat', 'steps', 0],
  });
  expect(await failureOf('a', "/(a+)+$/.test('a'.repeat(60) + '!');")).toMatchObject(
    failed(/The midlet failed: Endless loop.* at a\.ts:3:1/),
  );
  // No thread can interrupt this call.
  expect(await failureOf('b', '[].indexOf.call({ length: 2 ** 53 }, 1);')).toMatchObject(
    failed(/The midlet failed: Endless loop/),
  );
  expect(await failureOf('c', BOMB)).toMatchObject(failed(CRASH));
  expect(await failureOf('d', '')).toBeUndefined();
  await worker.close();
});
