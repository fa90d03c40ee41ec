import type { Bitmap } from './font-file';
import { RunList } from './run-list';
import { SpanMask } from './span-mask';

/** How a font file's bitmap becomes a glyph. */
export interface Styling {
  /** Rows from the top of the line to the baseline. */
  readonly baseline: number;
  readonly scale: number;
  /** Whether to thicken the strokes, for a font that has no bold of its own. */
  readonly smear: boolean;
  readonly italic: boolean;
}

const draft = new RunList();

/** A character, ready to draw. Its coordinates count from the pen position at the top of the line. */
export class Glyph {
  readonly advance: number = 0;
  readonly mask: SpanMask;

  constructor(bitmap: Bitmap, { baseline, scale, smear, italic }: Styling) {
    const extra = smear ? 1 : 0;
    this.advance = bitmap.advance === 0 ? 0 : bitmap.advance * scale + extra;
    draft.clear();
    for (let row = 0; row < bitmap.height * scale; row++) {
      const y = baseline - bitmap.top * scale + row;
      // The slant leaves the middle of the small letters in place.
      const shift = bitmap.left * scale + (italic ? (baseline - y - (baseline >> 3)) >> 2 : 0);
      for (let x = 0; x < bitmap.width; x++) {
        if (bitmap.at(x, (row / scale) | 0))
          draft.join(y, shift + x * scale, shift + (x + 1) * scale + extra);
      }
    }
    this.mask = new SpanMask(draft);
  }
}
