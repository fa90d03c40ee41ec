import type { Profile, Size } from '#kernel';
import { isSameSize, sizeIn } from '../sizes';
import type { Clue } from './clue';

/** Screens for which games were built and that no profile has. */
const OTHER_SCREENS =
  '208x320 220x176 240x432 320x480 400x240 416x352 480x320 480x640 480x800 640x360 800x480'
    .split(' ')
    .map((text) => sizeIn(text)!);

/** How much less than an exact fit each looser one is worth. */
const FITS = { near: 0.55, canvas: 0.5, width: 0.45 };
/** Studios drew one backdrop for screens that differ by this many pixels in all, such as 128x128 and 130x130. */
const NEAR = 6;

/** From 0 to 1, how well an area fills a handset's screen. */
export function fitOf(area: Size, { screen, fullScreen, canvas, midp, apis }: Profile): number {
  const largest = midp === '1.0' && !apis.includes('nokia-ui') ? canvas : fullScreen;
  if (isSameSize(area, screen) || isSameSize(area, largest)) return 1;
  if (Math.abs(area.width - largest.width) + Math.abs(area.height - largest.height) <= NEAR) return FITS.near;
  if (isSameSize(area, canvas)) return FITS.canvas;
  const leavesBars = area.height <= screen.height && area.height >= 0.8 * largest.height;
  return area.width === screen.width && leavesBars ? FITS.width : 0;
}

/** The sizes that mean something, so that most images and numbers are dismissed at once. */
export class Screens {
  readonly #widths: Set<number>;

  constructor(private readonly devices: readonly Profile[]) {
    const screens = [...devices.map(({ screen }) => screen), ...OTHER_SCREENS];
    this.#widths = new Set(screens.map(({ width }) => width));
  }

  /** Whether some handset had exactly this screen, or this full-screen Canvas. */
  has(area: Size): boolean {
    if (!this.#widths.has(area.width)) return false;
    return (
      OTHER_SCREENS.some((size) => isSameSize(size, area)) ||
      this.devices.some((each) => fitOf(area, each) === 1)
    );
  }

  /** Whether some handset had exactly this screen. */
  #isPanel(area: Size): boolean {
    return [...OTHER_SCREENS, ...this.devices.map(({ screen }) => screen)].some((size) =>
      isSameSize(size, area),
    );
  }

  /** Whether the area fills some handset's screen, however loosely. */
  fits(area: Size): boolean {
    return (
      area.width >= 90 &&
      area.height >= 54 &&
      (this.has(area) || this.devices.some((each) => fitOf(area, each) > 0))
    );
  }

  /** A clue that the midlet fills this area. */
  clue(source: string, area: Size, weight: number, why?: string): Clue {
    return {
      source,
      why,
      area,
      isScreen: this.#isPanel(area),
      points: (handset) => weight * fitOf(area, handset),
    };
  }
}
