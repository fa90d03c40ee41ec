import { notNull } from '#api/java/lang/checks';
import { IllegalArgumentException } from '#api/java/lang/exceptions';
import { Layer as MidpLayer, placementOf } from '#api/javax/microedition/lcdui/game/Layer';
import { type Graphics, contextOf } from '#api/javax/microedition/lcdui/Graphics';
import type { Image } from '#api/javax/microedition/lcdui/Image';
import { traceWith } from '#kernel';

/** Gives a layer a new full size. */
export let resizeLayer: (layer: Layer, width: number, height: number) => void;

/** Moves the MIDP layer that does a layer's work to where that layer is. */
export function placed<Inner extends MidpLayer>(inner: Inner, layer: Layer): Inner {
  const { x, y, visible } = placementOf(layer);
  inner.setPosition(x, y);
  inner.setVisible(visible);
  return inner;
}

/** Paints a MIDP layer in a layer's place, and no further than that layer's width and height. */
export function paintInPlace(g: Graphics, inner: MidpLayer, layer: Layer): void {
  const context = contextOf(g);
  const { left, top, right, bottom } = context;
  const { x, y, width, height } = placementOf(layer);
  context.narrowClip(x, y, width, height);
  placed(inner, layer).paint(g);
  Object.assign(context, { left, top, right, bottom });
}

/** A visible part of a game. Unlike MIDP's, it can be extended, and cropped by `setWidth` and `setHeight`. */
export abstract class Layer extends MidpLayer {
  readonly #placement = placementOf(this);
  #fullSize = { width: 0, height: 0 };
  #image: Image | null = null;

  static {
    resizeLayer = (layer, width, height) =>
      Object.assign(layer.#placement, (layer.#fullSize = { width, height }));
    traceWith(Layer, (layer, visit) => (visit(layer.#image), 0));
  }

  protected constructor(widthOrImage: number | Image, height = 0) {
    super();
    if (typeof widthOrImage !== 'number') this.#image = notNull(widthOrImage);
    else if ((widthOrImage | height) < 0)
      throw new IllegalArgumentException(`A layer cannot be ${widthOrImage}x${height}`);
    resizeLayer(
      this,
      this.#image?.getWidth() ?? Number(widthOrImage) | 0,
      this.#image?.getHeight() ?? height | 0,
    );
  }

  setWidth(width: number): void {
    this.#crop('width', width | 0);
  }

  setHeight(height: number): void {
    this.#crop('height', height | 0);
  }

  protected getLayerImage(): Image | null {
    return this.#image;
  }

  protected setLayerImage(image: Image): void {
    this.#image = notNull(image);
  }

  /** Gives another layer this one's place, size, visibility and image. */
  protected copyAllLayerVariables(l: Layer): void {
    Object.assign(notNull(l).#placement, this.#placement);
    l.#fullSize = this.#fullSize;
    l.#image = this.#image;
  }

  #crop(side: 'width' | 'height', size: number): void {
    if (size < 0 || size > this.#fullSize[side])
      throw new IllegalArgumentException(`The ${side} cannot be ${size}`);
    this.#placement[side] = size;
  }
}
