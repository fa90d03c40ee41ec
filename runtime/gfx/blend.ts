const { imul, round } = Math;

/** Moves the channels that a mask selects towards the source's, by a weight's share of 256. `half` rounds them. */
function towards(source: number, destination: number, weight: number, mask: number, half: number): number {
  const old = destination & mask;
  return (old + ((imul((source & mask) - old, weight) + half) >> 8)) & mask;
}

/** Source over an opaque destination. Red and blue share one multiplication. It is also compiled to WebAssembly. */
export function blend(source: number, destination: number): number {
  const weight = (source >>> 24) + (source >>> 31);
  const redBlue = towards(source, destination, weight, 0xff00ff, 0x800080);
  return redBlue | towards(source, destination, weight, 0xff00, 0x8000) | 0xff000000;
}

/** Source over a destination that has an alpha of its own, as Nokia's mutable images do. */
export function compose(source: number, destination: number): number {
  const sourceAlpha = source >>> 24;
  if (sourceAlpha === 0) return destination;
  if (sourceAlpha === 255) return source;
  const alpha = sourceAlpha + ((destination >>> 24) * (255 - sourceAlpha)) / 255;
  const share = round((sourceAlpha * 255) / alpha);
  return (round(alpha) << 24) | (blend((share << 24) | (source & 0xffffff), destination) & 0xffffff);
}
