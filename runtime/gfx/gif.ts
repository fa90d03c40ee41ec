import { loadGif } from './codecs.cjs';
import { type ImageFormat, argbFromRgba } from './image-format';

/** An animation gives its first frame. */
export const GIF: ImageFormat = {
  name: 'GIF',
  magic: [0x47, 0x49, 0x46, 0x38],

  size: (file) => ({ width: file.getUint16(6, true), height: file.getUint16(8, true) }),

  decode(bytes, { width, height }) {
    const reader = new (loadGif().GifReader)(bytes);
    const frame = reader.frameInfo(0);
    if (frame.x + frame.width > width || frame.y + frame.height > height)
      throw new Error('the frame is too large');
    const rgba = new Uint8Array(width * height * 4);
    reader.decodeAndBlitFrameRGBA(0, rgba);
    return argbFromRgba(rgba);
  },
};
