import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { DEVICES, deviceById } from '#devices/index';
import { fit } from '#tools/player/page/fit';

test("the picture is a whole number of the display's pixels, and lies within the room", () => {
  const side = fc.integer({ min: 600, max: 3000 });
  const pixelRatio = fc.constantFrom(1, 1.25, 1.5, 2, 2.625, 3);
  const property = fc.property(
    fc.constantFrom(...DEVICES),
    side,
    side,
    pixelRatio,
    (profile, width, height, ratio) => {
      const { scale } = fit(profile, { width, height }, ratio, 'auto');
      expect(scale * ratio).toBeCloseTo(Math.round(scale * ratio), 9);
      expect(profile.screen.width * scale).toBeLessThanOrEqual(width);
      expect(profile.screen.height * scale).toBeLessThanOrEqual(height);
    },
  );
  fc.assert(property, { seed: 7 });
});

test('the keys move beside the screen only where that makes it larger', () => {
  const profile = deviceById('nokia-6300');
  expect(fit(profile, { width: 900, height: 664 }, 1, 'auto')).toMatchObject({ shape: 'sideways', scale: 2 });
  expect(fit(profile, { width: 900, height: 960 }, 1, 'auto')).toMatchObject({ shape: 'upright', scale: 2 });
});
