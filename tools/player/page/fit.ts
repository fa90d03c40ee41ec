import type { Profile, Size } from '#kernel';
import type { Settings } from './settings';

/** Where the keys lie: under the screen in a column or a row, on both sides of it, or nowhere. */
export type Shape = 'upright' | 'stacked' | 'sideways' | 'bare';

export interface Fit {
  readonly shape: Shape;
  /** CSS pixels for each pixel of the handset. It is a whole number of the display's pixels. */
  readonly scale: number;
  /** The room for the keys, in CSS pixels: their height under the screen, or the width of each side. */
  readonly keys: number;
}

/** What a standing handset leaves free above and below it, before its keys grow. */
const MARGIN = 32;

interface Casing extends Size {
  readonly keys: readonly [least: number, most: number];
  readonly leastWidth: number;
}

/** What each shape needs around the screen, in CSS pixels. handset.css lays the same figures out. */
function casingOf(shape: Shape, { keypad }: Profile): Casing {
  switch (shape) {
    case 'upright':
      return { width: 44, height: 84, keys: keypad === 'pda' ? [128, 150] : [176, 290], leastWidth: 236 };
    case 'stacked':
      return { width: 0, height: 24, keys: [180, 260], leastWidth: 0 };
    case 'sideways':
      return { width: 20, height: 20, keys: [150, 200], leastWidth: 0 };
    case 'bare':
      return { width: 0, height: 0, keys: [0, 0], leastWidth: 0 };
  }
}

function fitShape(shape: Shape, profile: Profile, room: Size, pixelRatio: number): Fit & { fits: boolean } {
  const casing = casingOf(shape, profile);
  const [least, most] = casing.keys;
  const { width, height } = profile.screen;
  const beside = shape === 'sideways';
  const across = room.width - casing.width - (beside ? 2 * least : 0);
  const down = room.height - casing.height - (beside ? 0 : least);
  const whole = Math.floor(Math.min(across / width, down / height) * pixelRatio + 1e-6);
  const scale = Math.max(1, whole) / pixelRatio;
  const spare = beside ? (across - width * scale) / 2 : down - height * scale;
  const keys = Math.floor(Math.min(most, least + Math.max(0, spare - (shape === 'upright' ? MARGIN : 0))));
  return { shape, scale, keys, fits: whole >= 1 && room.width >= casing.leastWidth };
}

/** The shape that gives the largest crisp picture in `room`. Between equals, the one most like a handset. */
export function fit(profile: Profile, room: Size, pixelRatio: number, wanted: Settings['shape']): Fit {
  const under = room.width < 520 && room.height < 900 && pixelRatio > 1 ? 'stacked' : 'upright';
  const shapes: Shape[] = wanted === 'auto' ? [under, 'sideways'] : [wanted === 'upright' ? under : wanted];
  const fits = shapes.map((shape) => fitShape(shape, profile, room, pixelRatio));
  const [best] = fits.sort((a, b) => Number(b.fits) - Number(a.fits) || b.scale - a.scale);
  const { shape, scale, keys } = best!;
  return { shape, scale, keys };
}
