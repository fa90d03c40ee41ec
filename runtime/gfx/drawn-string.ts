import type { TextRun } from './text-run';
import type { Surface } from './surface';
import { transformedX, transformedY } from './transform';

/** A letter can be read if this share of its runs of ink is intact. */
const LEGIBLE_SHARE = 0.75;
/** A string in another colour than it was drawn in, as under a translucent overlay, needs this much proof. */
const RECOLOURED_SHARE = 0.9;
const RECOLOURED_RUNS = 16;
const NO_COLOUR = -1;
const CLIPPED = -2;
const NO_RUNS = new Int32Array(0);

/** One string on a surface. The objects are reused, so that drawing allocates nothing. */
export class DrawnString {
  textRun!: TextRun;
  colour = 0;
  /** The pixel that the top left corner of its line is on, and how the line is turned round it. */
  x = 0;
  y = 0;
  transform = 0;
  /** The part of the surface that it was drawn in. */
  left = 0;
  top = 0;
  right = 0;
  bottom = 0;
  /** How many frames its surface had shown when it was drawn. */
  frame = 0;

  get text(): string {
    return this.textRun.text;
  }

  get face(): TextRun['face'] {
    return this.textRun.face;
  }

  /** Whether it inks the very same pixels as another. */
  coincides(other: DrawnString): boolean {
    return (
      this.text === other.text &&
      this.face === other.face &&
      this.transform === other.transform &&
      this.x === other.x &&
      this.y === other.y &&
      this.left === other.left &&
      this.top === other.top &&
      this.right === other.right &&
      this.bottom === other.bottom
    );
  }

  /**
   * Whether most of its letters still stand out on the surface, in pixels that no later string inked. Letters
   * are judged one by one, because busy art matches half of a string's runs by chance, but hardly ever most
   * of a letter's. It marks its own ink in `inked`, for the strings before it.
   */
  shows(surface: Surface, inked: Uint8Array): boolean {
    let total = 0;
    let legible = 0;
    let other = 0;
    let otherColour = NO_COLOUR;
    for (let i = 0, at = 0; i < this.text.length; i++) {
      const { mask, advance } = this.face.glyph(this.text.charCodeAt(i));
      const runs = this.#isFarOutside(at, advance) ? NO_RUNS : mask.runs;
      let count = 0;
      let own = 0;
      for (let k = 0; k < runs.length; k += 3) {
        const colour = this.#runColour(surface, inked, runs[k], at + runs[k + 1], runs[k + 2] - runs[k + 1]);
        if (colour === CLIPPED) continue;
        count++;
        if (colour === NO_COLOUR) continue;
        if (otherColour === NO_COLOUR) otherColour = colour;
        if (colour === this.colour) own++;
        if (colour === otherColour) other++;
      }
      total += count;
      if (own >= count * LEGIBLE_SHARE) legible += count;
      at += advance;
    }
    return legible * 2 > total || (total >= RECOLOURED_RUNS && other >= total * RECOLOURED_SHARE);
  }

  /** Most of a scrolling line lies outside. A letter never reaches a line's height out of its box. */
  #isFarOutside(at: number, advance: number): boolean {
    const [x, reach] = [this.x + at, this.face.height];
    return this.transform === 0 && (x + advance + reach <= this.left || x - reach >= this.right);
  }

  /** The one colour of a run, if it has one that differs from a neighbour's. */
  #runColour(
    { pixels, width }: Surface,
    inked: Uint8Array,
    row: number,
    column: number,
    length: number,
  ): number {
    const { transform } = this;
    const stepX = transformedX(transform, 0, 0, 1, 0, 0, 0);
    const stepY = transformedY(transform, 0, 0, 1, 0, 0, 0);
    let x = this.x + transformedX(transform, 0, 0, column, row, 0, 0);
    let y = this.y + transformedY(transform, 0, 0, column, row, 0, 0);
    const before = this.#holds(x - stepX, y - stepY)
      ? pixels[(y - stepY) * width + x - stepX] & 0xffffff
      : CLIPPED;
    let colour = CLIPPED;
    for (let i = 0; i < length; i++, x += stepX, y += stepY) {
      if (!this.#holds(x, y)) continue;
      const index = y * width + x;
      const here = inked[index] === 0 ? pixels[index] & 0xffffff : NO_COLOUR;
      colour = colour === CLIPPED || colour === here ? here : NO_COLOUR;
      inked[index] = 1;
    }
    if (colour < 0 || (before !== CLIPPED && before !== colour)) return colour;
    return this.#holds(x, y) && (pixels[y * width + x] & 0xffffff) !== colour ? colour : NO_COLOUR;
  }

  #holds(x: number, y: number): boolean {
    return x >= this.left && x < this.right && y >= this.top && y < this.bottom;
  }
}
