import { expect, test } from '@jest/globals';
import { launch } from 'softkey/test';
import { scratch, softkey } from '#test/support/cli';
import { playToTheEnd } from './player';

const MENU = ['Start Game', 'Choose Level', 'Instructions', 'About'];
const START = [{ press: 'FIRE' }, { select: 'Start Game' }];

test('the splash gives way to the menu after 5 s', async () => {
  const phone = await launch('basketball', { device: 'se-w300i' });
  await phone.wait(4990 - phone.time);
  expect(phone.screen.kind).toBe('canvas');
  await phone.wait('60ms');
  expect(phone.screen).toMatchObject({ kind: 'list', text: MENU });
});

test('a key ends the splash, whose timer then leaves the game alone', async () => {
  const phone = await launch('basketball', { device: 'se-w300i' });
  await phone.steps([{ press: 'STAR' }, { select: 'Start Game' }, { wait: '6s' }]);
  expect(phone.screen).toMatchObject({ kind: 'canvas', commands: ['Pause'] });
});

test.each([
  ['Easy', 'nokia-6230', 1],
  ['Normal', 'nokia-6300', 1],
  ['Hard', 'motorola-v3', 0.1],
])('a game at %s lasts two minutes on %s at %d times its speed', async (level, device, cpu) => {
  const phone = await launch('basketball', { device });
  await phone.steps([
    { press: 'FIRE' },
    { select: 'Choose Level' },
    { select: level },
    { see: 'Start Game' },
    { down: 'FIRE' },
    { up: 'FIRE' },
    { see: '02:00' },
  ]);
  await phone.steps([{ wait: '1s' }, { cpu }, { wait: '118s' }, { cpu: 1 }, { wait: '850ms' }]);
  expect(phone.screen.text).toContain('00:01');
  await phone.wait('200ms');
  expect(phone.screen.text).toEqual(expect.arrayContaining(['00:00', 'Computer wins']));
});

test('a player wins a whole match, after which there is nothing to continue', async () => {
  const phone = await launch('basketball', { device: 'se-w300i' });
  await phone.steps(START);
  await playToTheEnd(phone);
  const [human, clock, computer, ...result] = phone.screen.text;
  expect([clock, ...result]).toEqual(['00:00', 'Game Over', 'You win!']);
  expect(Number(human)).toBeGreaterThan(Number(computer));
  await phone.command('Menu');
  expect(phone.screen.text).toEqual(MENU);
});

test('a call leads to the menu, and a new process continues with the same clock and score', () => {
  const folder = scratch();
  const screenAfter = (steps, ...options) => {
    const words = [
      '--headless',
      '--device',
      'nokia-6300',
      '--steps',
      JSON.stringify(steps),
      '--report',
      'r.json',
    ];
    expect(folder.softkey('run', 'basketball', ...words, ...options).status).toBe(0);
    return folder.json('r.json').screen;
  };
  const played = [...START, { wait: '20500ms' }];
  const { text } = screenAfter(played);
  expect(text).toEqual(['0', '01:40', expect.stringMatching(/^[1-9]/)]);
  expect(screenAfter([...played, { call: '30s' }], '--data', 'saves').text).toEqual(['Continue', ...MENU]);
  expect(
    JSON.parse(folder.softkey('saves', 'list', 'basketball', '--data', 'saves', '--json').stdout),
  ).toMatchObject([{ store: 'pocket', records: 1, bytes: 31 }]);
  expect(screenAfter([{ press: 'FIRE' }, { select: 'Continue' }], '--data', 'saves').text).toEqual(text);
});

test('a game that is paused and restarted at any moment ends as one that is not', async () => {
  const ending = async (interruption) => {
    const phone = await launch('basketball', { device: 'se-w300i' });
    await phone.steps(START);
    await phone.repeat({ times: 12, steps: [{ wait: '430ms' }, ...interruption] });
    await phone.see('Game Over', { within: '2m' });
    return phone.screen;
  };
  expect(await ending([{ command: 'Pause' }, 'restart', { press: 'FIRE' }, { select: 'Continue' }])).toEqual(
    await ending([]),
  );
});

test('the chosen level sets the period, and outlives a restart', async () => {
  const phone = await launch('basketball', { device: 'se-w300i' });
  const framesIn3s = async () => {
    await phone.steps([...START, { wait: '1s' }]);
    const before = phone.frames;
    await phone.wait('3s');
    return phone.frames - before;
  };
  expect(await framesIn3s()).toBe(60);
  await phone.steps([{ command: 'Pause' }, { select: 'Choose Level' }, { select: 'Hard' }, 'restart']);
  expect(await framesIn3s()).toBe(100);
});

test('the court fills the width of the default handset', async () => {
  const phone = await launch('basketball');
  await phone.steps(START);
  const { pixels, width } = phone.picture;
  const isWood = (pixel) => ((pixel >> 16) & 255) > 200 && (pixel & 255) < 150;
  expect([pixels[280 * width + 1], pixels[281 * width - 2]].map(isWood)).toEqual([true, true]);
});

test.each(['nokia-6230', 'pocket-pc'])('it survives the monkey on %s', (device) => {
  expect(softkey('monkey', 'basketball', '--device', device, '--for', '2m').status).toBe(0);
});
