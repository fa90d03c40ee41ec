import { loadGif } from './codecs.cjs';
import type { ImageFormat } from './image-format';

/** An animation gives its first frame. What that frame does not cover is transparent. */
export const GIF: ImageFormat = {
  name: 'GIF',
  magic: [0x47, 0x49, 0x46, 0x38],

  size: (file) => ({ width: file.getUint16(6, true), height: file.getUint16(8, true) }),

  decode(bytes, { width, height }) {
    const { parseGIF, decompressFrame } = loadGif();
    const gif = parseGIF(new Uint8Array(bytes).buffer);
    const first = gif.frames.find((frame) => 'image' in frame)!;
    const box = first.image.descriptor;
    if (box.left + box.width > width || box.top + box.height > height)
      throw new Error('the frame is too large');
    const frame = decompressFrame(first, gif.gct, false);
    const palette = new Int32Array(256).fill(0xff000000);
    frame.colorTable.forEach(([red, green, blue], i) => (palette[i] |= (red << 16) | (green << 8) | blue));
    if (frame.transparentIndex !== undefined) palette[frame.transparentIndex] = 0;
    const pixels = new Int32Array(width * height);
    for (let y = 0, from = 0; y < box.height; y++) {
      for (let x = 0; x < box.width; x++)
        pixels[(box.top + y) * width + box.left + x] = palette[frame.pixels[from++]];
    }
    return pixels;
  },
};
