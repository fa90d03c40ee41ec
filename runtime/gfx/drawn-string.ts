import type { Surface } from './surface';
import { turnedX, turnedY } from './transform';
import type { Typeface } from './typeface';

/** A string in another colour than it was drawn in, as under a translucent veil, needs this much proof. */
const RECOLOURED_SHARE = 0.9;
const RECOLOURED_RUNS = 16;
const NO_COLOUR = -1;

/** One string on a surface. The objects are reused, so that drawing allocates nothing. */
export class DrawnString {
  text = '';
  face!: Typeface;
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

  /**
   * Whether most of its runs of ink still stand out on the surface, in pixels that no later string inked.
   * Marks its own ink in `inked`, for the strings before it.
   */
  shows(surface: Surface, inked: Uint8Array): boolean {
    const colours: number[] = [];
    for (let i = 0, at = 0; i < this.text.length; i++) {
      const { ink, advance } = this.face.glyph(this.text.charCodeAt(i));
      const { runs } = ink;
      for (let k = 0; k < runs.length; k += 3) {
        const colour = this.#runColour(surface, inked, runs[k], at + runs[k + 1], at + runs[k + 2]);
        if (colour !== null) colours.push(colour);
      }
      at += advance;
    }
    const share = (wanted: number): number =>
      colours.filter((colour) => colour === wanted).length / colours.length;
    if (share(this.colour & 0xffffff) > 0.5) return true;
    const middle = colours.toSorted((a, b) => a - b)[colours.length >> 1];
    return colours.length >= RECOLOURED_RUNS && middle !== NO_COLOUR && share(middle) >= RECOLOURED_SHARE;
  }

  /** The one colour of a run, if it has one that differs from a neighbour's. Null if the run was clipped away. */
  #runColour(
    { pixels, width }: Surface,
    inked: Uint8Array,
    row: number,
    from: number,
    to: number,
  ): number | null {
    let colour: number | null = null;
    for (let column = from; column < to; column++) {
      const index = this.#index(width, column, row);
      if (index < 0) continue;
      const own = inked[index] === 0 ? pixels[index] & 0xffffff : NO_COLOUR;
      colour = colour === null || colour === own ? own : NO_COLOUR;
      inked[index] = 1;
    }
    if (colour === null) return null;
    const differs = (index: number): boolean => index >= 0 && (pixels[index] & 0xffffff) !== colour;
    return differs(this.#index(width, from - 1, row)) || differs(this.#index(width, to, row))
      ? colour
      : NO_COLOUR;
  }

  /** Where a pixel of the line is on the surface, or -1 if it was clipped away. */
  #index(stride: number, column: number, row: number): number {
    const x = this.x + turnedX(this.transform, 0, 0, column, row, 0, 0);
    const y = this.y + turnedY(this.transform, 0, 0, column, row, 0, 0);
    return x >= this.left && x < this.right && y >= this.top && y < this.bottom ? y * stride + x : -1;
  }
}
