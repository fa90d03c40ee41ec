import { expect, test } from '@jest/globals';
import { launch } from 'softkey/test';
import { flyUntil } from './pilot';

const numberAfter = (label, phone) =>
  Number(phone.view.text.find((text) => text.startsWith(label)).slice(label.length));

async function start(device, keys = []) {
  const phone = await launch('deep-space', { device });
  await phone.see('Press fire');
  await phone.press(['FIRE', ...keys, 'FIRE']);
  await phone.see('Level 1');
  return phone;
}

test('a pilot who only looks and presses keys kills the mothership, and the score is stored', async () => {
  const phone = await start('nokia-6300', ['RIGHT', 'RIGHT']);
  await flyUntil(phone, /Victory!|Game Over/);
  expect(phone.view.text).toContain('Victory!');
  const score = numberAfter('Score ', phone);
  await phone.wait('1s');
  expect([phone.view.text.includes('Victory!'), numberAfter('Score ', phone)]).toEqual([true, score]);
  await phone.see('Press fire');
  await phone.restart();
  await phone.see(`Hi ${score}`);
  expect(phone.errors).toEqual([]);
});

test.each([
  ['nokia-6300', 50, 50],
  ['pocket-pc', 50, 50],
  ['motorola-v3', 20, 35],
])('the busy second level runs on %s at %i to %i frames a second', async (device, least, most) => {
  const phone = await start(device);
  await phone.press('13799090'.split(''));
  await phone.down('FIRE');
  await phone.wait('15s');
  const before = phone.frames;
  await phone.wait('20s');
  const rate = Math.round((phone.frames - before) / 20);
  expect(rate).toBeGreaterThanOrEqual(least);
  expect(rate).toBeLessThanOrEqual(most);
});

test('a call freezes the game under the menu, from which it can be quit', async () => {
  const phone = await start('se-w300i');
  await phone.down(['FIRE', 'LEFT']);
  await phone.wait('6s');
  await phone.call('3s');
  await phone.see('Continue');
  const { hash } = phone.screen;
  await phone.wait('30s');
  expect(phone.screen.hash).toBe(hash);
  await phone.up(['FIRE', 'LEFT']);
  await phone.press(['UP', 'FIRE']);
  await phone.wait('1s');
  expect(phone.state).toBe('destroyed');
});
