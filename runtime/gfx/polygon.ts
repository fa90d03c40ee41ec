import { Edge, drawLine } from './line';
import type { Pen } from './pen';

const { max, min } = Math;

const sides = [new Edge(), new Edge(), new Edge()];

/** Fills a triangle, with the lines between its corners. */
export function fillTriangle(
  pen: Pen,
  x1: number,
  y1: number,
  x2: number,
  y2: number,
  x3: number,
  y3: number,
): number {
  const left = min(x1, x2, x3);
  const top = min(y1, y2, y3);
  const bottom = max(y1, y2, y3) + 1;
  const area = pen.area(left, top, max(x1, x2, x3) + 1 - left, bottom - top);
  if (area === 0) return 0;
  sides[0].set(x1, y1, x2, y2);
  sides[1].set(x2, y2, x3, y3);
  sides[2].set(x3, y3, x1, y1);
  for (let y = max(top, pen.top) | 0, end = min(bottom, pen.bottom) | 0; y < end; y++) {
    let from = pen.right;
    let to = pen.left;
    for (let i = 0; i < 3; i++) {
      const side = sides[i];
      if (y < side.top || y > side.bottom) continue;
      from = min(from, side.start(y));
      to = max(to, side.end(y));
    }
    pen.span(y, from, to);
  }
  return area >> 1;
}

/** Draws a closed polygon's sides and, if `filled`, its inside by the even-odd rule. No pixel is hit twice. */
export function drawPolygon(pen: Pen, xs: readonly number[], ys: readonly number[], filled: boolean): number {
  if (pen.dotted && !filled) {
    return xs.reduce((sum, x, i) => sum + drawLine(pen, xs.at(i - 1)!, ys.at(i - 1)!, x, ys[i]), 0);
  }
  const edges = xs.map((x, i) => new Edge().set(xs.at(i - 1)!, ys.at(i - 1)!, x, ys[i]));
  const top = edges.reduce((y, edge) => min(y, edge.top), pen.bottom);
  const bottom = edges.reduce((y, edge) => max(y, edge.bottom + 1), pen.top);
  let work = 0;
  for (let y = max(top, pen.top); y < min(bottom, pen.bottom); y++) {
    const met = edges.filter((edge) => y >= edge.top && y <= edge.bottom);
    met.sort((a, b) => a.start(y) - b.start(y));
    let painted = pen.left;
    let inside = false;
    for (const edge of met) {
      const from = inside ? painted : max(painted, edge.start(y));
      painted = max(painted, min(edge.end(y), pen.right));
      pen.span(y, from, painted);
      work += max(0, painted - from);
      if (filled && y < edge.bottom) inside = !inside;
    }
    work += edges.length;
  }
  return work;
}
