/**
 * Doubles a picture by the Scale2x rule: where two neighbours of a pixel meet in one colour, the corner between
 * them takes it. That turns the stairs of pixel art into slopes, and brings in no new colour.
 */
export function scale2x(pixels: Int32Array, width: number): Int32Array<ArrayBuffer> {
  const doubled = new Int32Array(4 * pixels.length);
  for (let row = 0; row < pixels.length; row += width) {
    const above = row === 0 ? 0 : -width;
    const below = row + width === pixels.length ? 0 : width;
    for (let x = 0, at = row, to = 4 * row; x < width; x++, at++, to += 2) {
      const own = pixels[at];
      const up = pixels[at + above];
      const down = pixels[at + below];
      const left = x === 0 ? own : pixels[at - 1];
      const right = x === width - 1 ? own : pixels[at + 1];
      const isEdge = up !== down && left !== right;
      doubled[to] = isEdge && up === left ? up : own;
      doubled[to + 1] = isEdge && up === right ? up : own;
      doubled[to + 2 * width] = isEdge && down === left ? down : own;
      doubled[to + 2 * width + 1] = isEdge && down === right ? down : own;
    }
  }
  return doubled;
}
