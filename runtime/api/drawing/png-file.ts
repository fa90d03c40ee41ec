import { checksumOf } from '#deflate/inflate';
import { zlibSync } from 'fflate';
import type { Surface } from '#gfx/surface';

const SIGNATURE = [0x89, 0x50, 0x4e, 0x47, 0x0d, 0x0a, 0x1a, 0x0a];
/** Eight bits for each of red, green and blue, with no interlacing. */
const TRUE_COLOUR = [8, 2, 0, 0, 0];

const bigEndian = (value: number): number[] => [24, 16, 8, 0].map((shift) => (value >> shift) & 255);

/** An opaque surface as a PNG file. The writer of pngjs needs Node's zlib, which a browser lacks. */
export function encodePng({ width, height, pixels }: Surface): Uint8Array {
  // Each row begins with its filter type, which is 0.
  const rows = new Uint8Array(height * (1 + 3 * width));
  pixels.forEach((pixel, at) =>
    rows.set([pixel >> 16, pixel >> 8, pixel], 3 * at + 1 + Math.floor(at / width)),
  );
  const chunks = Object.entries({
    IHDR: Uint8Array.of(...bigEndian(width), ...bigEndian(height), ...TRUE_COLOUR),
    IDAT: zlibSync(rows),
    IEND: new Uint8Array(0),
  });
  const file = new Uint8Array(chunks.reduce((size, [, data]) => size + 12 + data.length, SIGNATURE.length));
  file.set(SIGNATURE);
  let at = SIGNATURE.length;
  for (const [name, data] of chunks) {
    const end = at + 8 + data.length;
    file.set([...bigEndian(data.length), ...new TextEncoder().encode(name)], at);
    file.set(data, at + 8);
    file.set(bigEndian(checksumOf(file.subarray(at + 4, end))), end);
    at = end + 4;
  }
  return file;
}
