import type { Glyph } from './glyph';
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
  const { pixels, stride, colour, left, top, right, bottom } = pen;
  // Accents and slants reach out of a character's box, though never by a line's height.
  const reach = face.height;
  if (y - reach >= bottom || y + 2 * reach <= top) return 0;
  let at = x;
  for (let i = 0; i < text.length && at - reach < right; i++) {
    const glyph = face.glyph(text.charCodeAt(i));
    const whole =
      at + glyph.left >= left &&
      at + glyph.right <= right &&
      y + glyph.top >= top &&
      y + glyph.bottom <= bottom;
    if (whole && pen.replaces) {
      const offsets = glyph.offsets(stride);
      const corner = (y * stride + at) | 0;
      for (let k = 0; k < offsets.length; k += 4) {
        pixels[(corner + offsets[k]) | 0] = colour;
        pixels[(corner + offsets[k + 1]) | 0] = colour;
        pixels[(corner + offsets[k + 2]) | 0] = colour;
        pixels[(corner + offsets[k + 3]) | 0] = colour;
      }
    } else if (at + glyph.right > left) {
      drawClipped(pen, glyph, at, y);
    }
    at += glyph.advance;
  }
  if (underlined) pen.fillRect(x, y + min(face.baseline + 1, reach - 1), at - x, 1);
  const area = pen.area(x, y, at - x, reach);
  if (area === 0 || !pen.recordsText) return area;
  pen.surface.strings.add(
    text,
    face,
    colour,
    x,
    y,
    max(x, left),
    max(y, top),
    min(at, right),
    min(y + reach, bottom),
  );
  return area;
}

function drawClipped(pen: Pen, { runs }: Glyph, x: number, y: number): void {
  for (let i = 0; i < runs.length; i += 3) {
    const row = y + runs[i];
    if (row >= pen.top && row < pen.bottom) pen.span(row, x + runs[i + 1], x + runs[i + 2]);
  }
}
