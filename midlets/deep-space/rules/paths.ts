import { type Dice, type Point, type Size, moveTowards } from './geometry';

/** The points that a thing flies through, from where it appears. It may never end. */
export type Path = Iterable<Point>;

export function straight(from: Point, to: Point): Path {
  return [from, to];
}

/** Points anywhere between two corners, until the flier is killed. */
export function* randomPoints(from: Point, topLeft: Point, bottomRight: Point, dice: Dice): Path {
  yield from;
  for (;;) {
    yield {
      x: topLeft.x + dice() * (bottomRight.x - topLeft.x),
      y: topLeft.y + dice() * (bottomRight.y - topLeft.y),
    };
  }
}

/** From `a` to `b` and back, a number of times or for ever. */
export function* oscillating(a: Point, b: Point, times = Infinity): Path {
  yield a;
  for (let n = 0; n < times; n++) yield* [b, a];
}

/** A line in equal segments, whose inner points are moved sideways by `+offset` and `-offset` in turn. */
export function zigzag(from: Point, to: Point, segments: number, offset: number): Path {
  const dx = to.x - from.x;
  const dy = to.y - from.y;
  const length = Math.sqrt(dx * dx + dy * dy) || 1;
  const points = [from];
  for (let n = 1; n < segments; n++) {
    const sideways = (n % 2 === 1 ? offset : -offset) / length;
    points.push({
      x: from.x + (dx * n) / segments + dy * sideways,
      y: from.y + (dy * n) / segments - dx * sideways,
    });
  }
  return [...points, to];
}

/** Through a target and on to the screen edge that it meets first. With no direction, it goes down. */
export function aimed(from: Point, through: Point, screen: Size): Path {
  const dx = through.x - from.x;
  const dy = dx === 0 && through.y === from.y ? 1 : through.y - from.y;
  const stretchTo = (start: number, change: number, far: number): number =>
    change === 0 ? Infinity : ((change > 0 ? far : 0) - start) / change;
  const stretch = Math.max(
    0,
    Math.min(stretchTo(from.x, dx, screen.width), stretchTo(from.y, dy, screen.height)),
  );
  return [from, { x: from.x + dx * stretch, y: from.y + dy * stretch }];
}

export function* joined(...paths: Path[]): Path {
  for (const path of paths) yield* path;
}

/** A place that moves along a path at a steady speed. */
export class Flier implements Point {
  x = 0;
  y = 0;
  #points!: Iterator<Point>;
  #target: Point | undefined;
  #speed = 0;

  launch(path: Path, speed: number): void {
    this.#points = path[Symbol.iterator]();
    this.#speed = speed;
    ({ x: this.x, y: this.y } = this.#points.next().value as Point);
    this.#target = this.#points.next().value;
  }

  /** Moves one frame on. Returns false at the end of the path. */
  fly(): boolean {
    let distance = this.#speed;
    while (this.#target && (distance = moveTowards(this, this.#target, distance)) > 0) {
      this.#target = this.#points.next().value;
    }
    return this.#target !== undefined;
  }
}
