import { resized } from '#api/drawing/scaling';
import { valuesOf, watchStep } from '#api/surroundings';
import { blend } from '#gfx/blend';
import { cut } from '#gfx/blit';
import { decodeImage } from '#gfx/decode';
import { Surface } from '#gfx/surface';
import type { Phone } from '#kernel';

const { max, min, round } = Math;

/** Until a step supplies a picture, the camera sees the bars of a test card. */
const BARS = [0xffffff, 0xffff00, 0x00ffff, 0x00ff00, 0xff00ff, 0xff0000, 0x0000ff, 0x000000];
const TEST_CARD = { width: 160, height: 120 };

/** What is in front of a handset's camera. */
export class Scene {
  /** Each is called when the picture changes. */
  readonly watchers = new Set<() => void>();
  #picture: Surface | null = null;

  constructor(private readonly phone: Phone) {
    watchStep(phone, 'camera', () => {
      this.#picture = null;
      for (const watcher of this.watchers) watcher();
    });
  }

  get picture(): Surface {
    return (this.#picture ??= this.#read());
  }

  /** As much of the middle of the picture as has the shape of this size, at this size. */
  view(width: number, height: number): Surface {
    const { picture } = this;
    const scale = min(picture.width / width, picture.height / height);
    const [columns, rows] = [width, height].map((side) => max(1, round(side * scale)));
    const middle = cut(
      picture,
      (picture.width - columns) >> 1,
      (picture.height - rows) >> 1,
      columns,
      rows,
      0,
    );
    return resized(middle, width, height);
  }

  #read(): Surface {
    const latest = valuesOf(this.phone, 'camera').at(-1);
    if (typeof latest !== 'object') {
      const bars = new Surface(BARS.length, 1, 24, Int32Array.from(BARS));
      return resized(bars, TEST_CARD.width, TEST_CARD.height);
    }
    const { width, height, pixels } = decodeImage(
      Uint8Array.from(atob(latest.base64), (byte) => byte.charCodeAt(0)),
    );
    return new Surface(
      width,
      height,
      24,
      pixels.map((pixel) => blend(pixel, -1)),
    );
  }
}
