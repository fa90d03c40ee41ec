import { Edge } from './edge';
import { max, min } from './integers';
import { drawLine } from './line';
import type { Pen } from './pen';

const long = new Edge();
const upper = new Edge();
const lower = new Edge();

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
  if (y1 > y2) return fillTriangle(pen, x2, y2, x1, y1, x3, y3);
  if (y2 > y3) return fillTriangle(pen, x1, y1, x3, y3, x2, y2);
  const left = min(x1, min(x2, x3));
  const area = pen.area(left, y1, max(x1, max(x2, x3)) + 1 - left, y3 + 1 - y1);
  if (area === 0) return 0;
  long.set(pen, x1, y1, x3, y3);
  upper.set(pen, x1, y1, x2, y2);
  lower.set(pen, x2, y2, x3, y3);
  const top = max(y1, pen.top) | 0;
  const end = min(y3 + 1, pen.bottom) | 0;
  const middle = max(top, min(y2, end)) | 0;
  long.fillTo(pen, upper, top, middle);
  if (middle === y2 && middle < end) {
    const from = min(long.start(middle), min(upper.start(middle), lower.start(middle)));
    pen.span(middle, from, max(long.end(middle), max(upper.end(middle), lower.end(middle))), false);
  }
  long.fillTo(pen, lower, middle === y2 ? middle + 1 : middle, end);
  return area >> 1;
}

/** Draws a closed polygon's sides and, if `filled`, its inside by the even-odd rule. No pixel is hit twice. */
export function drawPolygon(pen: Pen, xs: readonly number[], ys: readonly number[], filled: boolean): number {
  if (pen.dotted && !filled) {
    return xs.reduce((sum, x, i) => sum + drawLine(pen, xs.at(i - 1)!, ys.at(i - 1)!, x, ys[i]), 0);
  }
  const edges = xs.map((x, i) => new Edge().set(pen, xs.at(i - 1)!, ys.at(i - 1)!, x, ys[i]));
  const top = edges.reduce((y, edge) => min(y, edge.top), pen.bottom);
  const bottom = edges.reduce((y, edge) => max(y, edge.bottom + 1), pen.top);
  let work = 0;
  for (let y = max(top, pen.top); y < min(bottom, pen.bottom); y++) {
    const met = edges.filter((edge) => y >= edge.top && y <= edge.bottom);
    // Most rows meet two edges, and `sort` is slow to start.
    if (met.length !== 2) met.sort((a, b) => a.start(y) - b.start(y));
    else if (met[0].start(y) > met[1].start(y)) met.push(met.shift()!);
    let painted = pen.left;
    let inside = false;
    for (const edge of met) {
      const from = inside ? painted : max(painted, edge.start(y));
      painted = max(painted, edge.end(y));
      pen.span(y, from, painted, false);
      work += max(0, painted - from);
      if (filled && y < edge.bottom) inside = !inside;
    }
    work += edges.length;
  }
  return work;
}
