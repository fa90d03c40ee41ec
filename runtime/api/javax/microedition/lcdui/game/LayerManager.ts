import { charge, traceWith } from '#kernel';
import type { Rectangle } from '#api/drawing/context';
import { notNull } from '#api/java/lang/checks';
import { IllegalArgumentException, IndexOutOfBoundsException } from '#api/java/lang/exceptions';
import { type Graphics, contextOf } from '../Graphics';
import { type Layer, placementOf } from './Layer';

const UNBOUNDED = 0x7fffffff;

/** Clips and translates `g` for painting the layers. `before` is what to assign to its context afterwards. */
export let enterView: (
  manager: LayerManager,
  g: Graphics,
  x: number,
  y: number,
) => { layers: readonly Layer[]; before: object };

/** Paints layers through a view window. The layer at index 0 is nearest to the user. */
export class LayerManager {
  readonly #layers: Layer[] = [];
  #view: Rectangle = { x: 0, y: 0, width: UNBOUNDED, height: UNBOUNDED };

  static {
    enterView = (manager, g, x, y) => ({ layers: manager.#layers, before: manager.#enterView(g, x, y) });
    traceWith(LayerManager, (manager, visit) => (visit(manager.#layers), 0));
  }

  /** Puts a layer behind all others. One that is already here moves. */
  append(l: Layer): void {
    this.#remove(l);
    this.#layers.push(l);
  }

  insert(l: Layer, index: number): void {
    notNull(l);
    this.#checkIndex(index | 0, this.#layers.length);
    this.#remove(l);
    this.#layers.splice(index | 0, 0, l);
  }

  remove(l: Layer): void {
    this.#remove(l);
  }

  #remove(layer: Layer): void {
    const index = this.#layers.indexOf(notNull(layer));
    charge(this.#layers.length);
    if (index >= 0) this.#layers.splice(index, 1);
  }

  getLayerAt(index: number): Layer {
    this.#checkIndex(index | 0, this.#layers.length - 1);
    return this.#layers[index | 0];
  }

  #checkIndex(index: number, most: number): void {
    if (index < 0 || index > most)
      throw new IndexOutOfBoundsException(`No index ${index} among ${this.#layers.length} layers`);
  }

  getSize(): number {
    return this.#layers.length;
  }

  /** The part of the layers' coordinate system that `paint` shows. */
  setViewWindow(x: number, y: number, width: number, height: number): void {
    if ((width | height) < 0)
      throw new IllegalArgumentException(`A view window cannot be ${width}x${height}`);
    this.#view = { x: x | 0, y: y | 0, width: width | 0, height: height | 0 };
  }

  /** Paints the view window with its corner at (x, y). */
  paint(g: Graphics, x: number, y: number): void {
    const before = this.#enterView(g, x, y);
    try {
      for (let i = this.#layers.length - 1; i >= 0; i--) {
        if (placementOf(this.#layers[i]).visible) this.#layers[i].paint(g);
      }
    } finally {
      Object.assign(contextOf(g), before);
    }
  }

  #enterView(g: Graphics, x: number, y: number): object {
    const c = contextOf(g);
    const view = this.#view;
    const before = { x: c.x, y: c.y, left: c.left, top: c.top, right: c.right, bottom: c.bottom };
    c.narrowClip(x | 0, y | 0, view.width, view.height);
    c.translate((x | 0) - view.x, (y | 0) - view.y);
    charge(this.#layers.length);
    return before;
  }
}
