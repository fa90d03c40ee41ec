import { max, min } from '#gfx/integers';
import { Pen } from '#gfx/pen';
import type { Surface } from '#gfx/surface';
import type { Cpu, Phone } from '#kernel';
import { checkArrayRange } from './arguments';

export interface Rectangle {
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
}

/**
 * What a Graphics draws on. MIDP forbids `copyArea` on the display. The chrome is the title and the soft-key
 * labels, whose strings do not count as the midlet's.
 */
export type Role = 'image' | 'display' | 'chrome';

/** The state behind a Graphics: a pen with a movable origin, within the part of a surface that a midlet owns. */
export class Context extends Pen {
  /** Is told of each drawing call once it has drawn. A maker's drawing mode may stand in until the next reset. */
  cpu: Pick<Cpu, 'draw'>;
  /** The translated origin on the surface. */
  x = 0;
  y = 0;
  #minX = 0;
  #minY = 0;
  #maxX = 0;
  #maxY = 0;
  #originX = 0;
  #originY = 0;

  constructor(
    surface: Surface,
    readonly phone: Phone,
    readonly role: Role,
  ) {
    super(surface);
    this.cpu = phone.cpu;
    this.recordsText = role !== 'chrome';
    this.#maxX = surface.width;
    this.#maxY = surface.height;
  }

  reset(x: number, y: number, width: number, height: number, clip?: Rectangle): void {
    const { surface } = this;
    this.x = this.#originX = x;
    this.y = this.#originY = y;
    this.#minX = clamp(x, 0, surface.width);
    this.#minY = clamp(y, 0, surface.height);
    this.#maxX = clamp(x + width, this.#minX, surface.width);
    this.#maxY = clamp(y + height, this.#minY, surface.height);
    if (clip === undefined) this.setClip(0, 0, width, height);
    else this.setClip(clip.x, clip.y, clip.width, clip.height);
    this.setColour(0xff000000 | 0);
    this.dotted = false;
    this.cpu = this.phone.cpu;
  }

  /** The part of the surface that the midlet owns. */
  get bounds(): Rectangle {
    const [x, y] = [this.#originX, this.#originY];
    return { x, y, width: this.#maxX - x, height: this.#maxY - y };
  }

  get translateX(): number {
    return (this.x - this.#originX) | 0;
  }

  get translateY(): number {
    return (this.y - this.#originY) | 0;
  }

  translate(x: number, y: number): void {
    this.x = (this.x + x) | 0;
    this.y = (this.y + y) | 0;
  }

  /** Where a midlet's coordinate is on the surface. */
  atX(x: number): number {
    return (x | 0) + this.x;
  }

  atY(y: number): number {
    return (y | 0) + this.y;
  }

  /** Where a midlet's points are on the surface, as the x and the y of each. */
  pointsAt(
    xs: ArrayLike<number>,
    xOffset: number,
    ys: ArrayLike<number>,
    yOffset: number,
    count: number,
  ): number[] {
    checkArrayRange(xs, xOffset, count);
    checkArrayRange(ys, yOffset, count);
    const points: number[] = [];
    for (let i = 0; i < count; i++) points.push(this.atX(xs[xOffset + i]), this.atY(ys[yOffset + i]));
    return points;
  }

  setClip(x: number, y: number, width: number, height: number): void {
    this.left = clamp(this.x + x, this.#minX, this.#maxX);
    this.top = clamp(this.y + y, this.#minY, this.#maxY);
    this.right = clamp(this.x + x + width, this.left, this.#maxX);
    this.bottom = clamp(this.y + y + height, this.top, this.#maxY);
  }

  narrowClip(x: number, y: number, width: number, height: number): void {
    this.left = clamp(this.x + x, this.left, this.right);
    this.top = clamp(this.y + y, this.top, this.bottom);
    this.right = clamp(this.x + x + width, this.left, this.right);
    this.bottom = clamp(this.y + y + height, this.top, this.bottom);
  }
}

function clamp(value: number, least: number, most: number): number {
  return max(least, min(value, most)) | 0;
}
