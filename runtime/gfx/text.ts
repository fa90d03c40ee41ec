import { max, min } from './integers';
import type { Pen } from './pen';
import type { TextRun } from './text-run';

/** Draws a string with the top left corner of its line at (x, y), and notes it in the surface's record. */
export function drawText(pen: Pen, textRun: TextRun, x: number, y: number, underlined: boolean): number {
  const { width, face } = textRun;
  textRun.paint(pen, x, y);
  if (underlined) pen.fillRect(x, y + min(face.baseline + 1, face.height - 1), width, 1);
  const left = max(x, pen.left);
  const top = max(y, pen.top);
  const right = min(x + width, pen.right);
  const bottom = min(y + face.height, pen.bottom);
  if (left >= right || top >= bottom) return 0;
  if (pen.recordsText) pen.surface.strings.add(textRun, pen.colour, x, y, left, top, right, bottom);
  return (right - left) * (bottom - top);
}
