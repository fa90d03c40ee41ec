/** Turns ARGB words into the words of a canvas's RGBA bytes, on a little-endian machine, and back. */
export function swapRedAndBlue(pixels: Int32Array): Int32Array<ArrayBuffer> {
  const swapped = new Int32Array(pixels.length);
  for (let at = 0; at < pixels.length; at++) {
    const word = pixels[at];
    swapped[at] = (word & 0xff00ff00) | ((word >> 16) & 0xff) | ((word & 0xff) << 16);
  }
  return swapped;
}
