import { expect, test } from '@jest/globals';
import { DeviceControl } from '#api/optional/vodafone/index';
import { screenRig } from './screen-rig';

test.each([
  [['RIGHT'], [14]],
  [['RIGHT', 'UP'], [20]],
  [
    ['RIGHT', 'UP', 'LEFT'],
    [20, 21],
  ],
  [
    ['RIGHT', 'UP', 'LEFT', 'DOWN'],
    [20, 21, 22, 23],
  ],
])('with eight directions, %j set bits %j of the key state', (keys, bits) => {
  const { run, act, window } = screenRig();
  const control = run(() => DeviceControl.getDefaultDeviceControl());
  run(() => control.setDeviceActive(DeviceControl.EIGHT_DIRECTIONS, true));
  for (const key of keys) act(() => window.keyDown(key));
  expect(run(() => control.getDeviceState(DeviceControl.KEY_STATE))).toBe(
    bits.reduce((state, bit) => state | (1 << bit), 0),
  );
});
