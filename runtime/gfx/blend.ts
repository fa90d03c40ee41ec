const { imul, round } = Math;

/** Source over an opaque destination. Red and blue share one multiplication. */
export function blend(source: number, destination: number): number {
  const weight = (source >>> 24) + (source >>> 31);
  const redBlue = destination & 0xff00ff;
  const green = destination & 0xff00;
  return (
    (((imul((source & 0xff00ff) - redBlue, weight) + (redBlue << 8) + 0x800080) >>> 8) & 0xff00ff) |
    (((imul((source & 0xff00) - green, weight) + (green << 8) + 0x8000) >>> 8) & 0xff00) |
    0xff000000
  );
}

/** Source over a destination that has an alpha of its own, as Nokia's mutable images do. */
export function compose(source: number, destination: number): number {
  const sourceAlpha = source >>> 24;
  if (sourceAlpha === 0) return destination;
  const alpha = sourceAlpha + ((destination >>> 24) * (255 - sourceAlpha)) / 255;
  const share = round((sourceAlpha * 255) / alpha);
  return (round(alpha) << 24) | (blend((share << 24) | (source & 0xffffff), destination) & 0xffffff);
}
