import type { Pen } from './pen';
import { RunList } from './run-list';
import { SpanMask } from './span-mask';
import type { Typeface } from './typeface';

const LONGEST_MASK = 48;
/** Making a span mask costs about as much as it saves in this many uses. */
const USES_FOR_MASK = 64;

/** A string in a typeface. One that keeps being drawn gets a span mask of its own. */
export class TextRun {
  readonly width: number = 0;
  /** @transient */
  #uses = 0;
  /** @transient */
  #mask: SpanMask | null = null;

  constructor(
    readonly face: Typeface,
    readonly text: string,
    width: number,
  ) {
    this.width = width;
  }

  /** (x, y) is the top left corner of its line. */
  paint(pen: Pen, x: number, y: number): void {
    const mask = this.#mask;
    if (mask === null || !mask.paintWhole(pen, x, y)) this.#paintLetters(pen, x, y);
  }

  #paintLetters(pen: Pen, x: number, y: number): void {
    const { face, text } = this;
    // Accents and slants reach out of a character's box, though never by a line's height.
    const reach = face.height;
    if (y - reach >= pen.bottom || y + 2 * reach <= pen.top) return;
    for (let i = 0, at = x; i < text.length && at - reach < pen.right; i++) {
      const { mask, advance } = face.glyph(text.charCodeAt(i));
      if (!mask.paintWhole(pen, at, y)) mask.paintClipped(pen, at, y, false);
      at += advance;
    }
    if (this.#mask === null && ++this.#uses === USES_FOR_MASK && text.length <= LONGEST_MASK) this.#join();
  }

  #join(): void {
    const word = new RunList();
    for (let i = 0, at = 0; i < this.text.length; i++) {
      const { mask, advance } = this.face.glyph(this.text.charCodeAt(i));
      const { runs } = mask;
      for (let k = 0; k < runs.length; k += 3) word.add(runs[k], at + runs[k + 1], at + runs[k + 2]);
      at += advance;
    }
    this.#mask = new SpanMask(word);
  }
}
