import { loadJpeg } from './codecs.cjs';
import { type ImageFormat, argbFromRgba } from './image-format';

const FILL = 0xff;
const BASELINE_FRAME = 0xc0;
const PROGRESSIVE_FRAME = 0xc2;

export const JPEG: ImageFormat = {
  name: 'JPEG',
  magic: [0xff, 0xd8, 0xff],

  size(file) {
    for (let at = 2; ;) {
      const marker = file.getUint8(at + 1);
      if (marker >= BASELINE_FRAME && marker <= PROGRESSIVE_FRAME) {
        return { width: file.getUint16(at + 7), height: file.getUint16(at + 5) };
      }
      at += marker === FILL ? 1 : 2 + file.getUint16(at + 2);
    }
  },

  decode(bytes, { width, height }) {
    // A second frame header may not claim more than the one that was checked.
    const maxResolutionInMP = (width * height + 1) / 1e6;
    const image = loadJpeg().decode(bytes, { useTArray: true, maxResolutionInMP, maxMemoryUsageInMB: 128 });
    if (image.width !== width || image.height !== height) throw new Error('two sizes');
    return argbFromRgba(image.data);
  },
};
