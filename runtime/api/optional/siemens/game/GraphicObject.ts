import type { Image } from '#api/javax/microedition/lcdui/Image';
import { surfaceOf } from '#api/javax/microedition/lcdui/image-surface';
import type { Pen } from '#gfx/pen';
import type { Surface } from '#gfx/surface';
import { ExtendedImage } from './ExtendedImage';

/** The method by which a manager draws an object, with the origin at (x, y). It gives the number of pixels. */
export const DRAW = Symbol('draw');

export function surfaceOfEither(image: Image | ExtendedImage): Surface {
  return surfaceOf(image instanceof ExtendedImage ? image.getImage() : image);
}

/** Something that a `GraphicObjectManager` draws. */
export class GraphicObject {
  #visible = true;

  setVisible(visible: boolean): void {
    this.#visible = Boolean(visible);
  }

  getVisible(): boolean {
    return this.#visible;
  }

  [DRAW](_pen: Pen, _x: number, _y: number): number {
    return 0;
  }
}
