import type { Pen } from './pen';
import type { Typeface } from './typeface';

const { max, min } = Math;

/** Draws a string with the top left corner of its line at (x, y), and notes it in the surface's record. */
export function drawText(
  pen: Pen,
  face: Typeface,
  text: string,
  x: number,
  y: number,
  underlined: boolean,
): number {
  const { colour, left, top, right, bottom } = pen;
  // Accents and slants reach out of a character's box, though never by a line's height.
  const reach = face.height;
  if (y - reach >= bottom || y + 2 * reach <= top) return 0;
  const { width, ink } = face.phrase(text);
  if (ink !== null && ink.fits(pen, x, y)) {
    ink.paint(pen, x, y);
  } else {
    for (let i = 0, at = x; i < text.length && at - reach < right; i++) {
      const glyph = face.glyph(text.charCodeAt(i));
      glyph.ink.paint(pen, at, y);
      at += glyph.advance;
    }
  }
  if (underlined) pen.fillRect(x, y + min(face.baseline + 1, reach - 1), width, 1);
  const area = pen.area(x, y, width, reach);
  if (area === 0 || !pen.recordsText) return area;
  pen.surface.strings.add(
    text,
    face,
    colour,
    x,
    y,
    max(x, left),
    max(y, top),
    min(x + width, right),
    min(y + reach, bottom),
  );
  return area;
}
