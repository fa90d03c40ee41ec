import { expect, test } from '@jest/globals';
import { launch } from 'softkey/test';
import { COLUMNS } from '../../../midlets/iceblox/rules/field';
import { LEVELS, layoutOf } from '../../../midlets/iceblox/rules/levels';
import { penguinIn, playUntil, readField } from './player';

const { start } = layoutOf(LEVELS[0]);
const penguin = (phone) => penguinIn(readField(phone.picture));

async function begin() {
  const phone = await launch('iceblox');
  await phone.press(['FIRE', 'FIRE']);
  await phone.see(LEVELS[0].name);
  await phone.notSee(LEVELS[0].name);
  return phone;
}

test('a player who only looks and presses keys finishes every level, and the records are stored', async () => {
  const phone = await begin();
  const seen = await playUntil(phone, 'You win!');
  expect([...seen]).toEqual(expect.arrayContaining([...LEVELS.slice(1).map(({ name }) => name), 'You win!']));
  const score = Number(phone.view.text.find((text) => text.startsWith('Score ')).slice(6));
  await phone.restart();
  await phone.press(['FIRE', 'LEFT']);
  await phone.see(`Play level ${LEVELS.length}`);
  expect(Number(phone.view.text.find((text) => text.startsWith('Best ')).slice(5))).toBeGreaterThanOrEqual(
    score,
  );
  expect(phone.errors).toEqual([]);
}, 120_000);

test('a tap is one step towards the pen, and a pen that stays down leads the penguin to it', async () => {
  const phone = await begin();
  await phone.tap(4, 72);
  await phone.wait('500ms');
  expect(penguin(phone)).toBe(start - 1);
  await phone.steps([{ touch: [8, 136] }, { wait: '1500ms' }, { lift: [8, 136] }]);
  expect(penguin(phone)).toBe(8 * COLUMNS);
});

test('a held button walks on, and the penguin stops when it is let go', async () => {
  const phone = await begin();
  await phone.press('UP');
  await phone.hold('RIGHT', '1100ms');
  await phone.wait('300ms');
  const stop = penguin(phone);
  expect(stop - (start - COLUMNS)).toBeGreaterThanOrEqual(3);
  await phone.wait('500ms');
  expect(penguin(phone)).toBe(stop);
});

test('a call during a pause needs only one key to resume', async () => {
  const phone = await begin();
  await phone.steps([
    { press: 'FIRE' },
    { see: 'Paused' },
    { call: '2s' },
    { see: 'Paused' },
    { press: 'FIRE' },
    { wait: '1s' },
  ]);
  expect(phone.view.text).not.toContain('Paused');
});

test("the launcher's arrows and track scroll it", async () => {
  const phone = await launch('iceblox');
  await phone.tap(156, 148);
  expect(phone.view.text).toContain('Weather');
  expect(phone.view.text).not.toContain('Address');
  await phone.tap(156, 18);
  await phone.tap(156, 18);
  expect(phone.view.text).toContain('Address');
  expect(phone.view.text).not.toContain('Weather');
});
