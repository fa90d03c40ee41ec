import { expect, test } from '@jest/globals';
import { keysOfPad } from '#tools/player/page/input/gamepad-keys';
import { HeldKeys } from '#tools/player/page/input/held-keys';
import { nameOf } from '#tools/player/page/input/key-map';

const pad = (axes, ...down) => ({
  axes,
  buttons: Array.from({ length: 17 }, (_, index) => ({ pressed: down.includes(index) })),
});

test.each([
  ['a stick at rest', pad([0.2, -0.3]), [], []],
  ['a stick that leans a little off right', pad([0.9, 0.2]), ['RIGHT'], ['6']],
  ['a stick up and left', pad([-0.6, -0.6]), ['UP', 'LEFT'], ['1']],
  ['the pad down and right, with A', pad([0, 0], 13, 15, 0), ['FIRE', 'DOWN', 'RIGHT'], ['5', '9']],
])('%s presses the keys of its direction', (_, state, arrows, digits) => {
  expect(keysOfPad(state, 'arrows')).toEqual(arrows);
  expect(keysOfPad(state, 'digits')).toEqual(digits);
});

test('a key stays down until the last of its sources lets go', () => {
  const sent = [];
  const held = new HeldKeys(({ key }, down) => sent.push(`${down ? '+' : '-'}${key}`));
  held.hold('keyboard', 0, ['UP']);
  held.hold('finger', 0, ['UP', 'LEFT']);
  held.release('keyboard');
  held.hold('finger', 0, ['LEFT']);
  held.releaseAll();
  expect(sent).toEqual(['+UP', '+LEFT', '-UP', '-LEFT']);
});

test('on a French keyboard, letters go by their print and digits by their place', () => {
  expect(nameOf({ key: 'q', code: 'KeyA' })).toBe('KeyQ');
  expect(nameOf({ key: '&', code: 'Digit1' })).toBe('Digit1');
});
