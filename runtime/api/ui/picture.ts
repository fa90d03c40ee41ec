import { Image } from '#api/javax/microedition/lcdui/Image';

/** An image on a high-level screen: the midlet gets back the one it gave, and the screen shows a snapshot. */
export interface Picture {
  readonly image: Image;
  readonly snapshot: Image;
}

export function pictureOf(image: Image | null | undefined): Picture | null {
  return image == null ? null : { image, snapshot: image.isMutable() ? Image.createImage(image) : image };
}
