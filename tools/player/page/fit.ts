import type { Profile, Size } from '#kernel';
import { proportionsOf } from './body';
import type { Settings } from './settings';

/**
 * An `upright` handset is drawn whole. The others are the screens alone, with one set of large keys under them,
 * on both sides of them, or nowhere.
 */
export type Shape = 'upright' | 'stacked' | 'sideways' | 'bare';

export interface Fit {
  readonly shape: Shape;
  /** CSS pixels for each pixel of each phone's screen. */
  readonly scales: readonly number[];
  /** The room for large keys, in CSS pixels: their height under the screens, or the width of each side. */
  readonly keys: number;
}

export interface Room extends Size {
  readonly pixelRatio: number;
  /** The width that the remote control takes beside upright handsets. */
  readonly aside: number;
}

// All in CSS pixels.
const MARGIN = 12;
export const GAP = 20;
const SCREEN_GAP = 6;
/** Over stacked screens, the button that opens the remote control has a row of its own. */
const WIRELESS_ROW = 48;
const KEYS = { stacked: { least: 196, most: 280 }, sideways: { least: 140, most: 210 } };
/** With less room for each, a whole handset would have too small a picture and keys. */
const LEAST_UPRIGHT = { width: 270, height: 520 };
/** A phone that is held in the hand is narrower than this. */
const HANDHELD_WIDTH = 560;
/** A scale this little above a whole number of the display's pixels is not worth its softer edges. */
const SNAP = 1.04;

function snapped(scale: number, { pixelRatio }: Room): number {
  const whole = Math.floor(scale * pixelRatio) / pixelRatio;
  return Math.max(0.1, scale < whole * SNAP ? whole : scale);
}

function shapeFor(phones: number, room: Room, wanted: Settings['shape']): Shape {
  if (wanted === 'bare' || wanted === 'sideways') return wanted;
  const each = (room.width - room.aside) / phones;
  const fitsWhole =
    room.width >= HANDHELD_WIDTH && each >= LEAST_UPRIGHT.width && room.height >= LEAST_UPRIGHT.height;
  if (fitsWhole) return 'upright';
  return wanted === 'auto' && room.width > 1.15 * room.height ? 'sideways' : 'stacked';
}

/** Where the screens and keys go in `room`, with each picture as large as its share allows. */
export function fit(profiles: readonly Profile[], room: Room, wanted: Settings['shape']): Fit {
  const phones = profiles.length;
  const shape = shapeFor(phones, room, wanted);
  if (shape === 'upright') {
    const across = (room.width - room.aside - 2 * MARGIN - GAP * (phones - 1)) / phones;
    const scales = profiles.map((profile) => {
      const { width, height } = proportionsOf(profile);
      return snapped(
        Math.min(across / width, (room.height - 2 * MARGIN) / height) / profile.screen.width,
        room,
      );
    });
    return { shape, scales, keys: 0 };
  }
  const { least, most } = shape === 'bare' ? { least: 0, most: 0 } : KEYS[shape];
  const across = room.width - (shape === 'sideways' ? 2 * least : 0) - SCREEN_GAP * (phones - 1);
  const down = room.height - (shape === 'stacked' ? least + (room.aside > 0 ? WIRELESS_ROW : 0) : 0);
  const scales = profiles.map(({ screen }) =>
    snapped(Math.min(across / phones / screen.width, down / screen.height), room),
  );
  const width = profiles.reduce((sum, { screen }, at) => sum + screen.width * scales[at], 0);
  const height = Math.max(...profiles.map(({ screen }, at) => screen.height * scales[at]));
  const spare = shape === 'sideways' ? (across - width) / 2 : down - height;
  return { shape, scales, keys: Math.floor(Math.min(most, least + Math.max(0, spare))) };
}
