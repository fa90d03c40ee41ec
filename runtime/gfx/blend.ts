const { imul, round } = Math;

/** A source's share of 256. */
function weightOf(source: number): number {
  return (source >>> 24) + (source >>> 31);
}

/** A source's red and blue, times its weight and with the rounding added. They share one multiplication. */
export function weightedRedBlue(source: number): number {
  return (imul(source & 0xff00ff, weightOf(source)) + 0x800080) | 0;
}

/** The same for its green, shifted up to make room for the destination's weight in the low nine bits. */
export function weightedGreen(source: number): number {
  const weight = weightOf(source);
  return ((imul((source >> 8) & 0xff, weight) + 0x80) << 16) | (256 - weight);
}

/** A weighted source over an opaque destination. The top byte of the result means nothing. */
export function blendWeighted(redBlue: number, green: number, destination: number): number {
  const rest = green & 0x1ff;
  return (
    (((imul(destination & 0xff00ff, rest) + redBlue) >> 8) & 0xff00ff) |
    (((imul(destination & 0xff00, rest << 8) + green) >> 16) & 0xff00)
  );
}

/** Source over an opaque destination. */
export function blend(source: number, destination: number): number {
  return blendWeighted(weightedRedBlue(source), weightedGreen(source), destination) | 0xff000000;
}

/** Source over a destination that has an alpha of its own, as Nokia's mutable images do. */
export function compose(source: number, destination: number): number {
  const sourceAlpha = source >>> 24;
  if (sourceAlpha === 0) return destination;
  const alpha = sourceAlpha + ((destination >>> 24) * (255 - sourceAlpha)) / 255;
  const share = round((sourceAlpha * 255) / alpha);
  return (round(alpha) << 24) | (blend((share << 24) | (source & 0xffffff), destination) & 0xffffff);
}
