import type { Context } from '#api/drawing/context';
import { charge3d } from '#api/drawing/cost-3d';
import { claimMemory } from '#api/java/lang/memory';
import { Rasteriser } from '#gfx3d/rasteriser';
import type { Visitor } from '#kernel';
import { Camera } from './camera';
import { paint } from './painter';
import { Queue } from './queue';
import { Shading } from './shading';
import { sortVisible } from './sorting';

const { max, min } = Math;

/** The state behind a `Graphics3D`. */
export class Engine {
  readonly camera = new Camera();
  readonly shading = new Shading();
  readonly queue = new Queue();
  readonly #rasteriser = new Rasteriser();
  #context!: Context;
  #claimed = 0;
  /** The target's corner, and its clip when it was bound. Both are on its surface. */
  #x = 0;
  #y = 0;
  #boundClip = { left: 0, top: 0, right: 0, bottom: 0 };

  bind(context: Context): void {
    const { left, top, right, bottom, bounds } = context;
    this.#context = context;
    this.#x = bounds.x;
    this.#y = bounds.y;
    this.#boundClip = { left, top, right, bottom };
    this.camera.width = bounds.width;
    this.camera.height = bounds.height;
    this.#rasteriser.target.setPixels(context.surface, context.surface.width);
    this.clip(0, 0, bounds.width, bounds.height);
  }

  /** Limits the flushes that follow to a part of the bound clip. */
  clip(left: number, top: number, right: number, bottom: number): void {
    const bound = this.#boundClip;
    this.#rasteriser.target.setViewport(this.#x, this.#y, this.camera.width, this.camera.height, {
      left: max(bound.left, this.#x + left),
      top: max(bound.top, this.#y + top),
      right: min(bound.right, this.#x + right),
      bottom: min(bound.bottom, this.#y + bottom),
    });
  }

  /** Charges the CPU for transforming and lighting vertices, and the heap for the queue's growth. */
  charge(call: string, vertices: number): void {
    const growth = this.queue.heapBytes - this.#claimed;
    charge3d(this.#context.phone, call, vertices, 0, 0);
    this.#claimed += growth;
    if (growth > 0) claimMemory(growth);
  }

  trace(visit: Visitor): number {
    for (const { texture, style } of this.queue.batches) {
      visit(texture);
      visit(style.sphereMap);
    }
    return this.#claimed;
  }

  flush(): void {
    const rasteriser = this.#rasteriser;
    const { queue } = this;
    rasteriser.covered = 0;
    const triangles = paint(rasteriser, queue, sortVisible(rasteriser, queue));
    queue.clear();
    charge3d(this.#context.phone, 'Graphics3D.flush', 0, triangles, rasteriser.covered);
  }
}
