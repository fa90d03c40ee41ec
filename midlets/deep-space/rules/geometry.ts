export interface Point {
  x: number;
  y: number;
}

export interface Size {
  readonly width: number;
  readonly height: number;
}

/** A box round a centre. */
export interface Body extends Point {
  readonly halfWidth: number;
  readonly halfHeight: number;
}

/** Gives numbers from 0 up to 1. The rules get their luck from outside, so that a test can fix it. */
export type Dice = () => number;

export function clamp(value: number, low: number, high: number): number {
  return value < low ? low : value > high ? high : value;
}

export function touches(a: Body, b: Body): boolean {
  return Math.abs(a.y - b.y) < a.halfHeight + b.halfHeight && Math.abs(a.x - b.x) < a.halfWidth + b.halfWidth;
}

/** Moves a point at most `distance` towards a target. Returns the distance that was left over. */
export function moveTowards(point: Point, target: Point, distance: number): number {
  const dx = target.x - point.x;
  const dy = target.y - point.y;
  const gap = Math.sqrt(dx * dx + dy * dy);
  point.x = gap <= distance ? target.x : point.x + (dx * distance) / gap;
  point.y = gap <= distance ? target.y : point.y + (dy * distance) / gap;
  return Math.max(0, distance - gap);
}
