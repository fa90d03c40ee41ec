import { notNull } from '#api/java/lang/checks';
import { ALL_MEMBERS, declareFacts } from '#api/member-facts';
import type { Graphics } from '../Graphics';

/** Where a layer is, in the coordinates of whatever paints it. */
export interface Placement {
  x: number;
  y: number;
  width: number;
  height: number;
  visible: boolean;
}

export let placementOf: (layer: Layer) => Placement;

/** A visible part of a game: a Sprite or a TiledLayer. */
export abstract class Layer {
  readonly #placement: Placement = { x: 0, y: 0, width: 0, height: 0, visible: true };

  static {
    placementOf = (layer) => notNull(layer).#placement;
  }

  setPosition(x: number, y: number): void {
    this.#placement.x = x | 0;
    this.#placement.y = y | 0;
  }

  move(dx: number, dy: number): void {
    this.#placement.x = (this.#placement.x + (dx | 0)) | 0;
    this.#placement.y = (this.#placement.y + (dy | 0)) | 0;
  }

  getX(): number {
    return this.#placement.x;
  }

  getY(): number {
    return this.#placement.y;
  }

  getWidth(): number {
    return this.#placement.width;
  }

  getHeight(): number {
    return this.#placement.height;
  }

  setVisible(visible: boolean): void {
    this.#placement.visible = Boolean(visible);
  }

  isVisible(): boolean {
    return this.#placement.visible;
  }

  abstract paint(g: Graphics): void;
}

declareFacts(Layer, { neverBlocks: ALL_MEMBERS });
