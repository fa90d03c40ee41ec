import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import omggif from 'omggif';
import { BIN, scratch } from '#test/support/cli';
import { midletSource } from '#test/support/midlet';
import { game } from '#test/support/samples';

const STEPS = [
  '--headless',
  '--device',
  'se-w300i',
  '--seed',
  '3',
  '--steps',
  '[{select: Play}, {press: [1, 2, 3]}]',
  '--for',
  '2s',
];

test('one file with nothing beside it runs and packs, and gives the same report each time and when packed', () => {
  const folder = scratch({ 'my game.ts': game() });
  expect(folder.softkey('pack', 'my game.ts', '--out', 'out').status).toBe(0);
  const reports = ['my game.ts', 'my game.ts', 'out/my game.jad', 'out/my game.jar'].map((midlet) => {
    expect(folder.softkey('run', midlet, ...STEPS, '--report', 'report.json')).toMatchObject({
      status: 0,
      stdout: '',
    });
    return folder.json('report.json');
  });
  expect(reports[0]).toMatchObject({
    device: 'se-w300i',
    state: 'active',
    errors: [],
    screen: { kind: 'canvas', text: [expect.stringMatching(/^Place/)] },
  });
  for (const report of reports) expect(report).toEqual(reports[0]);
});

test("standard output is the midlet's alone, and the run ends when the midlet exits", () => {
  const folder = scratch({
    'a.ts': midletSource(
      `System.out.println('one'); await Thread.sleep(1500); console.log('two'); this.notifyDestroyed();`,
    ),
  });
  expect(folder.softkey('run', 'a.ts', '--headless', '--for', '5h', '--report', 'r.json')).toMatchObject({
    status: 0,
    stdout: 'one\ntwo\n',
  });
  expect(folder.json('r.json')).toMatchObject({ state: 'destroyed', time: 1500 });
});

test('a thread that throws and a step that fails both give status 1', () => {
  const folder = scratch({
    'a.ts': midletSource(`new Thread({ run() { throw new Error('oh'); } }).start();`),
    'game.ts': game(),
  });
  expect(folder.softkey('run', 'a.ts', '--headless', '--report', 'r.json')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('a.ts:2:'),
  });
  expect(folder.json('r.json')).toMatchObject({ state: 'active', time: 10_000 });
  expect(folder.softkey('run', 'game.ts', '--headless', '--steps', '[{see: Nope}]')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('Step 1 (see) failed'),
  });
});

test.each([
  [['missing.ts'], 'missing.ts: no such file or folder'],
  [['game.ts', '--device', 'nokia6300'], 'unknown device "nokia6300". Did you mean "nokia-6300"?'],
  [['broken.ts'], 'broken.ts:2:11: Unexpected ";"'],
  [['plain.ts'], 'its default export must be a class that extends MIDlet'],
  [['folder'], 'midlet.json:2: unknown key "nmae". Did you mean "name"?'],
  [['game.ts', '--for', '10'], 'Give a time with its unit'],
  [['game.ts', '--entry', 'Other'], 'has no midlet "Other"'],
  [['game.ts', '--steps', '[{wait: 1s'], '--steps:1:'],
])('bad input gives one message and status 2: %j', (words, message) => {
  const files = {
    'game.ts': game(),
    'broken.ts': '\nconst x = ;',
    'plain.ts': 'export default 1;',
    'folder/midlet.json': '{\n"nmae": "x"}',
  };
  const { status, stderr } = scratch(files).softkey('run', '--headless', '--device', 'se-w300i', ...words);
  expect(status).toBe(2);
  expect(stderr).toContain(message);
  expect(stderr).toMatch(/^softkey: .*\n$/);
});

test('--gif lasts as long as the run, and --profile names the dearest method', () => {
  const folder = scratch({ 'game.ts': game('slow') });
  const { stderr } = folder.softkey(
    'run',
    'game.ts',
    ...STEPS,
    '--gif',
    'run.gif',
    '--profile',
    '--report',
    'r.json',
  );
  const gif = new omggif.GifReader(readFileSync(folder.path('run.gif')));
  const frames = Array.from({ length: gif.numFrames() }, (_, index) => gif.frameInfo(index));
  expect(frames.length).toBeGreaterThanOrEqual(4);
  expect(
    Math.abs(frames.reduce((sum, { delay }) => sum + delay * 10, 0) - folder.json('r.json').time),
  ).toBeLessThan(30);
  expect(stderr).toMatch(/method \(its own code\)\n.*scatterSnow \(game\.ts:31\)/);
  expect(stderr).toMatch(/drawing call\n[^]*fillRect[^]*Frame times: median/);
});

test('Ctrl-C ends a run cleanly and still writes the report', async () => {
  const folder = scratch({ 'a.ts': midletSource(`console.log('running'); for (;;) await Thread.sleep(1);`) });
  const child = spawn(
    process.execPath,
    [BIN, 'run', 'a.ts', '--headless', '--for', '8000h', '--report', 'r.json'],
    { cwd: folder.path() },
  );
  await once(child.stdout, 'data');
  child.kill('SIGINT');
  expect(await once(child, 'exit')).toEqual([0, null]);
  expect(folder.json('r.json').state).toBe('active');
});

test('a midlet that prints without end is stopped', () => {
  const folder = scratch({
    'a.ts': midletSource(`for (const line = 'x'.repeat(99999); ; await 0) console.log(line);`),
  });
  expect(folder.softkey('run', 'a.ts', '--headless', '--for', '1h')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('printed more than 32 MB'),
  });
});
