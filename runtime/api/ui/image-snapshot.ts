import { Image } from '#api/javax/microedition/lcdui/Image';

/** An image on a high-level screen: the midlet gets back the one it gave, and the screen shows a snapshot. */
export interface ImageSnapshot {
  readonly original: Image;
  readonly copy: Image;
}

export function snapshotOf(image: Image | null | undefined): ImageSnapshot | null {
  return image == null
    ? null
    : { original: image, copy: image.isMutable() ? Image.createImage(image) : image };
}
