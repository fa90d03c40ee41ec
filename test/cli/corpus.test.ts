import { spawn } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { cpSync, existsSync, readFileSync, readdirSync } from 'node:fs';
import { beforeAll, expect, test } from '@jest/globals';
import { PNG } from 'pngjs';
import { BIN, scratch } from '#test/support/cli';
import { command } from '#test/support/in-process';
import { midletSource } from '#test/support/midlet';
import { game } from '#test/support/samples';

/** A red splash that blinks, which FIRE takes to a green field if it `opens`. A soft key then asks in blue. */
const staged = (opens) =>
  midletSource(
    `const canvas = new Stages(); Display.getDisplay(this).setCurrent(canvas);
    for (;;) { canvas.tick++; canvas.repaint(); await Thread.sleep(200); }`,
    `class Stages extends Canvas {
      tick = 0; stage = 0;
      paint(g) {
        g.setColor([0xc00000, 0x00c000, 0x0000c0][this.stage]); g.fillRect(0, 0, 240, 320);
        g.setColor(0xffffff); g.fillRect([this.tick % 2, this.tick % 199, 0][this.stage], 60, 9, 9);
      }
      keyPressed(key) {
        if (${opens} && this.getGameAction(key) === Canvas.FIRE) this.stage = 1;
        else if (this.stage === 1 && key < -5) this.stage = 2;
      }
    }`,
  );

const folder = scratch({
  'a.ts': staged(true),
  'b.ts': game('crash').replace("this.keys === '739'", 'key === 53'),
  'c.ts': midletSource(''),
  'e.ts': staged(false),
  'jars/d<b>.JAR': 'not a zip',
});
const gamesIn = (out) => JSON.parse(folder.read(`${out}/games.json`)).games;
const corpus = (out, ...more) => [
  'corpus',
  'jars',
  '--out',
  out,
  '--for',
  '20s',
  '--device',
  'nokia-6300',
  ...more,
];
const lasting = (entry) => ({ ...entry, firstScreenMs: 0, timesRealTime: 0 });
let whole;

beforeAll(async () => {
  for (const name of ['a', 'b', 'c', 'e'])
    await command('pack', folder.path(`${name}.ts`), '--out', folder.path('jars'));
  cpSync(folder.path('jars/a.jar'), folder.path('jars/f.jar'));
  whole = folder.softkey(...corpus('out'));
}, 120_000);

test('each JAR gets a row that says how far it got, whatever becomes of it', () => {
  expect(whole.status).toBe(1);
  expect(whole.stdout).toMatch(
    /a\.jad +nokia-6300 +ok +play .*\nb\.jad +nokia-6300 +threw .*the cheat is broken.*\nc\.jad +nokia-6300 +blank +nothing .*\nd<b>\.JAR +- +refused .*\ne\.jad +nokia-6300 +stuck +splash /,
  );
  expect(whole.stdout).toContain(folder.read('out/table.txt'));
  expect(existsSync(folder.path('out/progress.txt'))).toBe(false);
});

test('games.json describes each game, and names its duplicates', () => {
  const games = gamesIn('out');
  expect(games[0]).toMatchObject({
    file: 'a.jad',
    name: 'a',
    hash: createHash('sha256')
      .update(readFileSync(folder.path('jars/a.jar')))
      .digest('hex'),
    handset: 'nokia-6300',
    apis: expect.arrayContaining([expect.stringMatching(/^MIDP/)]),
    result: 'ok',
  });
  expect(games.map(({ duplicates }) => duplicates)).toEqual([['f.jar'], [], [], [], [], ['a.jad']]);
});

test('the pictures show the opening and play, on the page and on the sheet', () => {
  const colourAt = (path, x, y) => {
    const { data, width } = PNG.sync.read(readFileSync(folder.path(`out/${path}`)));
    return data.readUIntBE((y * width + x) * 4, 3);
  };
  const { opening, play } = gamesIn('out')[0].pictures;
  expect([colourAt(opening, 200, 200), colourAt(play, 200, 200)]).toEqual([0xc00000, 0x00c000]);
  expect([400, 1800].map((x) => colourAt('sheet-1.png', x, 200))).toEqual([0x00c000, 0x801818]);
  const page = folder.read('out/index.html');
  expect(page).toContain(`<img src="${play}"`);
  expect(page).not.toContain('d<b>');
});

test('a shard that is killed goes on where it was, to the results of the whole run', async () => {
  const words = corpus('part', '--shard', '1/2', '--workers', '1');
  const child = spawn(process.execPath, [BIN, ...words], { cwd: folder.path() });
  await once(child.stderr, 'data');
  child.kill('SIGKILL');
  await once(child, 'close');
  expect(readdirSync(folder.path('part'))).toContain('progress.txt');

  const { stderr } = folder.softkey(...words);
  expect(stderr).toContain('Going on with an interrupted run');
  expect(stderr).not.toContain('a.jad');
  const ours = gamesIn('out').filter((_, index) => index % 2 === 0);
  expect(gamesIn('part').map(lasting)).toEqual(ours.map(lasting));
});

test('a game that takes too long fails, and the next one is played', () => {
  const { stdout } = folder.softkey(
    ...corpus('late', '--shard', '1/4', '--workers', '1', '--timeout', '1ms'),
  );
  expect(stdout).toMatch(/a\.jad +- +failed .*more than 1ms of real time.*\ne\.jad /);
});
