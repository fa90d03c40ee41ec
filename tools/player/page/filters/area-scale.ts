import type { Size } from '#kernel';

/** For each pixel of an enlarged row or column: the first pixel under it, and the next one's share in 256ths. */
function coverageOf(from: number, to: number): { first: Int32Array; share: Int32Array } {
  const step = from / to;
  const first = Int32Array.from({ length: to }, (_, at) => Math.floor(at * step));
  const share = first.map((source, at) =>
    source + 1 < from ? Math.round((256 * Math.max(0, (at + 1) * step - source - 1)) / step) : 0,
  );
  return { first, share };
}

/** Mixes two pixels, two of their four bytes at a time. */
function mix(a: number, b: number, share: number): number {
  if (share === 0 || a === b) return a;
  const even = ((a & 0xff00ff) * (256 - share) + (b & 0xff00ff) * share) >>> 8;
  const odd = ((a >>> 8) & 0xff00ff) * (256 - share) + ((b >>> 8) & 0xff00ff) * share;
  return (even & 0xff00ff) | (odd & 0xff00ff00);
}

/** Gives a function that enlarges a picture. Each new pixel is the mean of what lies under it, so lines keep one weight. */
export function areaScaler(from: Size, to: Size): (pixels: Int32Array) => Int32Array<ArrayBuffer> {
  const [columns, rows] = [coverageOf(from.width, to.width), coverageOf(from.height, to.height)];
  const { width } = to;
  const widened = new Int32Array(width * (from.height + 1));
  const enlarged = new Int32Array(width * to.height);
  return (pixels) => {
    for (let y = 0, out = 0; y < from.height; y++) {
      for (let x = 0; x < width; x++) {
        const at = y * from.width + columns.first[x];
        const share = columns.share[x];
        widened[out++] = share === 0 ? pixels[at] : mix(pixels[at], pixels[at + 1], share);
      }
    }
    for (let y = 0, out = 0; y < to.height; y++) {
      const share = rows.share[y];
      for (let at = rows.first[y] * width, end = at + width; at < end; at++)
        enlarged[out++] = mix(widened[at], widened[at + width], share);
    }
    return enlarged;
  };
}
