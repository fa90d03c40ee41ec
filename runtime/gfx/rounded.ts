import { max, min } from './integers';
import { drawRect } from './line';
import type { Pen } from './pen';
import { RunList, paintRuns } from './run-list';
import { ShapeCache } from './shape-cache';
import type { SpanMask } from './span-mask';
import { Wedge } from './wedge';

const { abs, ceil, sqrt } = Math;

/** A shape whose sizes fit this many bits is kept as a span mask, and its sizes are its key. */
const SIZE_BITS = 7;
/** A wedge's key also holds its two angles. */
const WEDGE_SIZE_BITS = 6;

/**
 * A rectangle with elliptic corners. An ellipse is one whose corners meet. Its outline is the rim of the
 * fill grown by a pixel rightwards and downwards, so the two neither leave a gap nor cross, as MIDP demands.
 */
class RoundedBox {
  constructor(
    readonly width: number,
    readonly height: number,
    readonly arcWidth: number,
    readonly arcHeight: number,
  ) {}

  /** The pixels that the fill leaves out at each end of a row. A row that it lacks has too many. */
  inset(row: number): number {
    const fromEdge = min(row, this.height - 1 - row);
    if (fromEdge < 0) return this.width + 1;
    const rise = 1 - (2 * fromEdge + 1) / this.arcHeight;
    if (rise <= 0) return 0;
    return min(ceil((this.arcWidth * (1 - sqrt(1 - rise * rise)) - 1) / 2) | 0, (this.width - 1) >> 1);
  }

  /** The rows from `first` to `end` of the fill. */
  fill(first: number, end: number, shape: RunList): RunList {
    for (let y = first; y < min(end, this.height); y++) {
      const inset = this.inset(y);
      shape.add(y, inset, this.width - inset);
    }
    return shape;
  }

  outline(first: number, end: number, shape: RunList): RunList {
    const { width } = this;
    let twoAbove = this.inset(first - 2);
    let above = this.inset(first - 1);
    let here = this.inset(first);
    for (let y = first; y < end; y++) {
      const below = this.inset(y + 1);
      const from = min(above, here);
      const to = width - min(above, here - 1);
      const holeFrom = min(to, max(from + 1, max(min(twoAbove, above), min(here, below))));
      const holeTo = min(to - 1, width - max(min(twoAbove, above - 1), min(here, below - 1)));
      shape.add(y, from, holeFrom);
      shape.join(y, max(holeFrom, holeTo), to);
      twoAbove = above;
      above = here;
      here = below;
    }
    return shape;
  }
}

/** The small whole shapes, and the wedges of small ellipses. */
const shapes = new ShapeCache();
const wedges = new ShapeCache();
const shapeDraft = new RunList();
const wedgeDraft = new RunList();

/** A small shape whole, or the rows of a large one that the clip leaves when its top is at `y`. */
function runsOf(pen: Pen, y: number, box: RoundedBox, filled: boolean): RunList {
  const { width, height } = box;
  const small = (width | height) >> SIZE_BITS === 0;
  const first = small ? 0 : max(0, pen.top - y);
  const end = small ? height + 1 : min(height + 1, pen.bottom - y);
  return filled ? box.fill(first, end, shapeDraft.clear()) : box.outline(first, end, shapeDraft.clear());
}

function paintBox(
  pen: Pen,
  x: number,
  y: number,
  width: number,
  height: number,
  arcWidth: number,
  arcHeight: number,
  filled: boolean,
): void {
  const small = (width | height) >> SIZE_BITS === 0;
  const sizes = (((((width << SIZE_BITS) | height) << SIZE_BITS) | arcWidth) << SIZE_BITS) | arcHeight;
  const key = filled ? sizes : ~sizes;
  const known = small ? shapes.find(key) : undefined;
  if (known !== undefined) return paintMask(pen, known, x, y, filled);
  const box = new RoundedBox(width, height, arcWidth, arcHeight);
  const list = runsOf(pen, y, box, filled);
  paintRuns(pen, list.runs, list.length, x, y, pen.dotted && !filled);
  if (small) shapes.offer(key, list);
}

/** `start` is from 0 to 359, and `sweep` from 1 to 359. */
function paintWedge(
  pen: Pen,
  x: number,
  y: number,
  width: number,
  height: number,
  start: number,
  sweep: number,
  filled: boolean,
): void {
  const small = (width | height) >> WEDGE_SIZE_BITS === 0;
  const sizes = (((start * 360 + sweep) << WEDGE_SIZE_BITS) | width) << WEDGE_SIZE_BITS;
  const key = filled ? sizes | height : ~(sizes | height);
  const known = small ? wedges.find(key) : undefined;
  if (known !== undefined) return paintMask(pen, known, x, y, filled);
  const grown = filled ? 0 : 1;
  const ellipse = runsOf(pen, y, new RoundedBox(width, height, width, height), filled);
  const list = new Wedge(width + grown, height + grown, start, sweep).cut(ellipse, wedgeDraft.clear());
  paintRuns(pen, list.runs, list.length, x, y, pen.dotted && !filled);
  if (small) wedges.offer(key, list);
}

/** About how many pixels a shape touches. It is zero if the shape's box lies outside the clip. */
function costOf(pen: Pen, x: number, y: number, width: number, height: number, filled: boolean): number {
  if (filled) return pen.area(x, y, width, height);
  const outline = 2 * (min(width, pen.stride) + min(height, pen.surface.height));
  return min(pen.area(x, y, width + 1, height + 1), outline);
}

function paintMask(pen: Pen, shape: SpanMask, x: number, y: number, filled: boolean): void {
  const dotted = pen.dotted && !filled;
  if (dotted || !shape.paintWhole(pen, x, y)) shape.paintClipped(pen, x, y, dotted);
}

/** Draws or fills a rectangle with rounded corners. An outline is a pixel wider and taller than a fill. */
export function roundRect(
  pen: Pen,
  x: number,
  y: number,
  width: number,
  height: number,
  arcWidth: number,
  arcHeight: number,
  filled: boolean,
): number {
  if (width < 0 || height < 0) return 0;
  const cornerWidth = min(abs(arcWidth), width);
  const cornerHeight = min(abs(arcHeight), height);
  const square =
    !filled &&
    (cornerWidth === 0 ||
      cornerHeight === 0 ||
      new RoundedBox(width, height, cornerWidth, cornerHeight).inset(0) === 0);
  if (square) return drawRect(pen, x, y, width, height);
  const cost = costOf(pen, x, y, width, height, filled);
  if (cost > 0) paintBox(pen, x, y, width, height, cornerWidth, cornerHeight, filled);
  return cost;
}

/** Draws an arc or fills a pie wedge. Angles are degrees, counter-clockwise from three o'clock. */
export function arc(
  pen: Pen,
  x: number,
  y: number,
  width: number,
  height: number,
  start: number,
  sweep: number,
  filled: boolean,
): number {
  if (sweep === 0) return 0;
  if (abs(sweep) >= 360 || width <= 0 || height <= 0) {
    return roundRect(pen, x, y, width, height, width, height, filled);
  }
  const first = (((min(start, start + sweep) % 360) + 360) % 360) | 0;
  const cost = costOf(pen, x, y, width, height, filled);
  if (cost > 0) paintWedge(pen, x, y, width, height, first, abs(sweep), filled);
  return cost;
}
