import type { Edges, PixelOwner } from '#gfx3d/target';
import { IllegalArgumentException } from '#api/java/lang/exceptions';
import { Graphics, contextOf } from '#api/javax/microedition/lcdui/Graphics';
import { Image2D, type ImageData } from '../Image2D';
import { dataOf } from '../Object3D';
import { MAX_VIEWPORT } from '../limits';

/** A rendering target as it was when it was bound. */
export interface Binding {
  readonly target: Graphics | Image2D;
  /** The data of a target that is an Image2D. */
  readonly image: ImageData | null;
  readonly format: number;
  readonly owner: PixelOwner;
  readonly width: number;
  /** The pixel from which the viewport's place counts. */
  readonly x: number;
  readonly y: number;
  readonly clip: Edges;
}

export function bindingTo(target: unknown): Binding {
  if (target instanceof Graphics) {
    const { surface, x, y, left, top, right, bottom } = contextOf(target);
    const { width } = checkSize(surface);
    return {
      target,
      image: null,
      format: Image2D.RGB,
      owner: surface,
      width,
      x,
      y,
      clip: { left, top, right, bottom },
    };
  }
  if (!(target instanceof Image2D) || !dataOf(target).isMutable || !dataOf(target).isRgb)
    throw new IllegalArgumentException('The target must be a Graphics, or a mutable RGB or RGBA Image2D');
  const image = dataOf(target);
  const { texels, width, height } = checkSize(image.texture);
  const clip = { left: 0, top: 0, right: width, bottom: height };
  return { target, image, format: image.format, owner: { pixels: texels }, width, x: 0, y: 0, clip };
}

export function checkSize<T extends { readonly width: number; readonly height: number }>(size: T): T {
  const { width, height } = size;
  if (width > MAX_VIEWPORT || height > MAX_VIEWPORT)
    throw new IllegalArgumentException(
      `${width}x${height} is larger than the largest viewport, ${MAX_VIEWPORT}`,
    );
  return size;
}
