import { expect, test } from '@jest/globals';
import { launch } from 'softkey/test';
import { scratch, softkey } from '#test/support/cli';
import { playToTheEnd } from './player';

const toggle = (setting) => [
  { command: 'Menu' },
  { select: 'Settings' },
  { select: setting },
  { command: 'Back' },
  { select: 'Resume' },
];

async function framesIn(phone, time) {
  const before = phone.frames;
  await phone.wait(time);
  return phone.frames - before;
}

/** The phone time from a serve to the miss that follows. */
async function rallyTime(phone) {
  await phone.see('Press fire');
  const start = phone.time;
  await phone.steps([{ down: ['FIRE', 'LEFT'] }, { see: { text: 'Lives 2', within: '2m' } }]);
  return phone.time - start;
}

test('it opens on the court, where nothing moves until fire serves', async () => {
  const phone = await launch('pong', { device: 'se-w300i', seed: 7 });
  const { hash } = phone.screen;
  await phone.hold('LEFT', '1s');
  expect(phone.screen).toMatchObject({ kind: 'canvas', commands: ['Menu'], hash });
  await phone.press('FIRE');
  await phone.wait('2s');
  expect(phone.screen.text).toEqual(['Score 0', 'Lives 3']);
  expect(phone.screen.hash).not.toBe(hash);
});

test('it draws 30 frames a second, and fewer on a handset that cannot keep up', async () => {
  const phone = await launch('pong', { device: 'motorola-v360' });
  await phone.wait('1s');
  expect(await framesIn(phone, '10s')).toBe(300);
  await phone.cpu(0.02);
  expect(await framesIn(phone, '10s')).toBeLessThan(100);
});

test('a weak handset slows the game, unless it skips frames', async () => {
  const rally = async (cpu, setting) => {
    const phone = await launch('pong', { device: 'motorola-v360' });
    await phone.steps([...toggle(setting), { wait: '1s' }, { cpu }, { wait: '1s' }]);
    return rallyTime(phone);
  };
  const normal = await rally(1, 'Sound');
  expect(await rally(0.04, 'Sound')).toBeGreaterThan(normal * 2);
  // A key waits for the present frame, and the miss shows at the end of another.
  expect(Math.abs((await rally(0.04, 'Frame skipping')) - normal)).toBeLessThan(600);
});

test('a call pauses the game until fire', async () => {
  const phone = await launch('pong', { device: 'nokia-6300' });
  await phone.steps([
    { press: 'FIRE' },
    { down: 'LEFT' },
    { call: '20s' },
    { up: 'LEFT' },
    { see: 'Paused' },
  ]);
  expect(await framesIn(phone, '10s')).toBe(300);
  expect(phone.screen.text).toContain('Lives 3');
  await phone.steps([{ press: 'FIRE' }, { notSee: 'Paused' }, { see: 'Lives 2' }]);
});

test('a pen serves and steers', async () => {
  const phone = await launch('pong', { device: 'pocket-pc' });
  await phone.steps([{ touch: [250, 150] }, { wait: '1s' }]);
  const { pixels, width } = phone.picture;
  const isGreen = (pixel) => ((pixel >> 8) & 255) > 200 && ((pixel >> 16) & 255) < 80 && (pixel & 255) < 100;
  expect(pixels.findLastIndex(isGreen) % width).toBeGreaterThan(250);
});

test('a player clears every arcade level, and the high score outlives a restart', async () => {
  const phone = await launch('pong', { device: 'nokia-6230' });
  await phone.steps([{ command: 'Menu' }, { select: 'Arcade' }, { see: 'Level 1' }]);
  expect(await playToTheEnd(phone)).toEqual([1, 2, 3, 4, 5, 6].map((level) => `Level ${level}`));
  expect(phone.screen.text.slice(2, 4)).toEqual(['You Win!', 'All levels cleared!']);
  const score = phone.screen.text[0].replace('Score ', '');
  await phone.steps(['restart', { command: 'Menu' }, { select: 'High scores' }, { see: `Arcade ${score}` }]);
});

test('a spark does not outlive its wall', async () => {
  const phone = await launch('pong', { device: 'nokia-6230' });
  const newGame = [{ command: 'Menu' }, { select: 'Arcade' }, { see: 'Level 1' }];
  await phone.steps(newGame);
  const fresh = phone.screen.hash;
  await phone.steps([{ press: 'FIRE' }, { notSee: 'Score 0' }, ...newGame]);
  expect(phone.screen.hash).toBe(fresh);
});

test('it needs only CLDC 1.0 and MIDP 1.0', () => {
  const { stdout } = softkey('inspect', 'pong', '--json');
  const needed = JSON.parse(stdout).apis.filter(({ optional }) => !optional);
  expect(needed.map(({ id }) => id)).toEqual(['cldc-1.0', 'midp-1.0']);
});

test.each([
  ['motorola-v360', [], true],
  ['motorola-v360', toggle('Sound'), false],
  ['nokia-7210', [], false],
])('on %s after %j, being heard is %s', (device, steps, heard) => {
  const folder = scratch();
  const script = JSON.stringify([...steps, { press: 'FIRE' }, { wait: '3s' }]);
  expect(
    folder.softkey('run', 'pong', '--headless', '--device', device, '--steps', script, '--wav', 'out.wav')
      .status,
  ).toBe(0);
  expect(/[^\0]/.test(folder.read('out.wav').slice(100))).toBe(heard);
});

test.each(['nokia-7210', 'pocket-pc'])('it survives the monkey on %s', (device) => {
  expect(softkey('monkey', 'pong', '--device', device, '--for', '2m').status).toBe(0);
});
