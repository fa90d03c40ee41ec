import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { DEVICES, deviceById } from '#devices/index';
import { proportionsOf } from '#tools/player/page/body';
import { areaScaler } from '#tools/player/page/filters/area-scale';
import { scale2x } from '#tools/player/page/filters/scale2x';
import { fit } from '#tools/player/page/fit';

test('one or two handsets lie within the room, with their keys', () => {
  const side = fc.integer({ min: 320, max: 3000 });
  const profiles = fc.array(fc.constantFrom(...DEVICES), { minLength: 1, maxLength: 2 });
  const wanted = fc.constantFrom('auto', 'upright', 'sideways', 'bare');
  const property = fc.property(
    profiles,
    side,
    side,
    fc.constantFrom(1, 1.25, 2, 2.625),
    wanted,
    (phones, width, height, pixelRatio, wish) => {
      fc.pre(wish !== 'sideways' || width > 500);
      const { shape, scales, keys } = fit(phones, { width, height, pixelRatio, aside: 0 }, wish);
      const sizes = phones.map((profile, at) => {
        const { screen } = profile;
        const body =
          shape === 'upright' ? proportionsOf(profile) : { width: 1, height: screen.height / screen.width };
        return [body.width, body.height].map((measure) => measure * screen.width * scales[at]);
      });
      expect(sizes.reduce((sum, [across]) => sum + across, shape === 'sideways' ? 2 * keys : 0)).toBeLessThan(
        width + 0.01,
      );
      for (const [, down] of sizes)
        expect(down + (shape === 'stacked' ? keys : 0)).toBeLessThan(height + 0.01);
    },
  );
  fc.assert(property, { seed: 7 });
});

test.each([
  [932, 752, 'upright'],
  [360, 512, 'stacked'],
  [586, 280, 'sideways'],
])('in a room of %i by %i a handset is %s', (width, height, shape) => {
  expect(fit([deviceById('nokia-6300')], { width, height, pixelRatio: 2, aside: 0 }, 'auto').shape).toBe(
    shape,
  );
});

test('smoothing joins the steps of a diagonal', () => {
  const doubled = scale2x(Int32Array.of(1, 0, 0, 0, 1, 0, 0, 0, 1), 3);
  const rows = [0, 1, 2, 3, 4, 5].map((row) => doubled.slice(6 * row, 6 * row + 6).join(''));
  expect(rows).toEqual(['110000', '101000', '011100', '001110', '000101', '000011']);
});

test('at one and a half times, the middle pixel is half of each neighbour', () => {
  const enlarge = areaScaler({ width: 2, height: 1 }, { width: 3, height: 2 });
  const pixels = [...enlarge(Int32Array.of(0xff000000, 0xfffe8040))].map((pixel) =>
    (pixel >>> 0).toString(16),
  );
  expect(pixels).toEqual(['ff000000', 'ff7f4020', 'fffe8040', 'ff000000', 'ff7f4020', 'fffe8040']);
});
