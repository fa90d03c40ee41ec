import { ImageError, imageSize } from '#gfx/decode';
import type { Size } from '#kernel';
import type { Suite } from '#suite/suite';

export interface Picture extends Size {
  readonly name: string;
}

/** The first bytes of PNG, JPEG, GIF and BMP. To learn by an exception that a file is no image is slow. */
const FIRST_BYTES = [0x89, 0xff, 0x47, 0x42];

/** The images among a suite's files, largest first. Only their headers are read. */
export function picturesOf({ files }: Suite): Picture[] {
  const pictures: Picture[] = [];
  for (const [name, bytes] of files) {
    try {
      if (FIRST_BYTES.includes(bytes[0])) pictures.push({ name, ...imageSize(bytes) });
    } catch (error) {
      if (!(error instanceof ImageError)) throw error;
    }
  }
  return pictures.sort((a, b) => b.width * b.height - a.width * a.height);
}
