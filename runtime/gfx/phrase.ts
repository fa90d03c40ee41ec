import type { Pen } from './pen';
import { Stencil } from './stencil';
import type { Typeface } from './typeface';

const LONGEST_STENCIL = 48;
/** Making a stencil costs about as much as it saves in this many uses. */
const USES_FOR_STENCIL = 64;

/** A string in a typeface. One that keeps being drawn gets a stencil of its own. */
export class Phrase {
  readonly width: number = 0;
  #uses = 0;
  #ink: Stencil | null = null;

  constructor(
    readonly face: Typeface,
    readonly text: string,
    width: number,
  ) {
    this.width = width;
  }

  /** (x, y) is the top left corner of its line. */
  paint(pen: Pen, x: number, y: number): void {
    if (this.#ink === null || !this.#ink.paintWhole(pen, x, y)) this.#paintLetters(pen, x, y);
  }

  #paintLetters(pen: Pen, x: number, y: number): void {
    const { face, text } = this;
    // Accents and slants reach out of a character's box, though never by a line's height.
    const reach = face.height;
    if (y - reach >= pen.bottom || y + 2 * reach <= pen.top) return;
    for (let i = 0, at = x; i < text.length && at - reach < pen.right; i++) {
      const { ink, advance } = face.glyph(text.charCodeAt(i));
      if (!ink.paintWhole(pen, at, y)) ink.paintRuns(pen, at, y, false);
      at += advance;
    }
    if (this.#ink === null && ++this.#uses === USES_FOR_STENCIL && text.length <= LONGEST_STENCIL)
      this.#join();
  }

  #join(): void {
    this.#ink = new Stencil();
    for (let i = 0, at = 0; i < this.text.length; i++) {
      const { ink, advance } = this.face.glyph(this.text.charCodeAt(i));
      this.#ink.include(ink, at);
      at += advance;
    }
  }
}
