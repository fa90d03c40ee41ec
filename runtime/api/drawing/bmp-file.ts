import type { Surface } from '#gfx/surface';

const HEADER_BYTES = 54;

/** A surface as a Windows bitmap of 24 bits a pixel. */
export function encodeBmp(surface: Surface): Uint8Array {
  const { width, height } = surface;
  const stride = (width * 3 + 3) & ~3;
  const file = new Uint8Array(HEADER_BYTES + stride * height);
  const view = new DataView(file.buffer);
  const words = { 0: 0x4d42, 2: file.length, 10: HEADER_BYTES, 14: 40, 18: width, 22: height, 26: 1, 28: 24 };
  for (const [at, value] of Object.entries(words)) view.setUint32(Number(at), value, true);
  for (let y = 0; y < height; y++) {
    for (let x = 0, at = HEADER_BYTES + (height - 1 - y) * stride; x < width; x++, at += 3) {
      const colour = surface.colourAt(x, y);
      view.setUint16(at, colour, true);
      file[at + 2] = colour >> 16;
    }
  }
  return file;
}
