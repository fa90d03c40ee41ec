// The templates of the loops that paint pixels in one opaque colour.
import {
  type Code,
  F64X2,
  I32,
  I32X4,
  V128,
  copyMemory,
  doWhile,
  greater,
  lesser,
  when,
  whileDo,
} from './instructions';
import type { Locals, ModuleWriter, Template, Variable } from './module-writer';

/** `dots` paints this many pixels at a time. */
export const DOT_BATCH = 8;
/** A line's position across its longer axis has this many bits of fraction. */
export const LINE_FRACTION = 21;

/** The engine's own copy has wider vectors, so a long fill stores this many bytes and then copies them. */
const FILLED_BYTES = 2048;
/** The most bytes to copy at once, so that their source stays in the processor's first cache. */
const LONGEST_COPY = 8192;

const toBytes = (...counts: Variable[]): Code => counts.map((count) => count.set(I32.shl(count, 2)));

/** Paints from one address up to another, at least one pixel. Stores overlap, which is cheaper than more branches. */
function span(locals: Locals, start: Code, end: Code, colour: Code): Code {
  const [at, bytes] = [locals.integer(), locals.integer()];
  const store = (address: Code, offsets: number[]): Code =>
    offsets.map((offset) => V128.store(offset, address, I32X4.splat(colour)));
  const middle = I32.add(start, I32.and(I32.shr(bytes, 1), -4));
  const underFour = [start, middle, I32.sub(end, 4)].map((address) => I32.store(0, address, colour));
  const upToSixteen = [
    at.set(I32.and(I32.shr(I32.sub(bytes, 1), 1), 16)),
    [start, I32.add(start, at), I32.sub(I32.sub(end, 16), at), I32.sub(end, 16)].map((to) => store(to, [0])),
  ];
  const longer = [
    at.set(start),
    doWhile([store(at, [0, 16, 32, 48]), at.add(64)], I32.lt(at, I32.sub(end, 64))),
    store(I32.sub(end, 64), [0, 16, 32, 48]),
  ];
  return [
    bytes.set(I32.sub(end, start)),
    when(I32.gt(bytes, 64), longer, when(I32.ge(bytes, 16), upToSixteen, underFour)),
  ];
}

const fill: Template = (locals, to, stride, width, rows, colour) => {
  const [done, more] = [locals.integer(), locals.integer()];
  const eachRow = (paint: Code): Code => doWhile([paint, to.add(stride), rows.add(-1)], rows);
  const longRow = [
    span(locals, to, I32.add(to, FILLED_BYTES), colour),
    done.set(FILLED_BYTES),
    doWhile(
      [
        more.set(lesser(lesser(done, LONGEST_COPY), I32.sub(width, done))),
        copyMemory(I32.add(to, done), to, more),
        done.add(more),
      ],
      I32.lt(done, width),
    ),
  ];
  return [
    toBytes(to, stride, width),
    when(I32.eq(width, stride), [width.set(I32.mul(width, rows)), rows.set(1)]),
    when(
      I32.eq(width, 4),
      eachRow(I32.store(0, to, colour)),
      when(
        I32.lt(width, 2 * FILLED_BYTES),
        eachRow(span(locals, to, I32.add(to, width), colour)),
        eachRow(longRow),
      ),
    ),
  ];
};

const runs: Template = (locals, next, end, origin, colour) => {
  const [from, to] = [locals.integer(), locals.integer()];
  return [
    toBytes(next, end, origin),
    whileDo(I32.lt(next, end), [
      [from, to].map((edge, i) => edge.set(I32.add(origin, I32.shl(I32.load(4 * i, next), 2)))),
      span(locals, from, to, colour),
      next.add(8),
    ]),
  ];
};

/** It works out the columns of both edges at once, as `Edge.start` and `Edge.end` do for one. */
const trapezoid: Template = (locals, edges, y, end, row, stride, colour) => {
  const fields = Array.from({ length: 5 }, () => locals.vector());
  const [starts, ends, slopes, lefts, rights] = fields;
  const [offsets, columns] = [locals.vector(), locals.vector()];
  const [from, to] = [locals.integer(), locals.integer()];
  const outermost = (address: Variable, bases: Code, choose: typeof lesser): Code => [
    columns.set(I32X4.truncateTwo(F64X2.min(F64X2.max(F64X2.add(bases, offsets), lefts), rights))),
    address.set(I32.add(row, I32.shl(choose(I32X4.lane(0, columns), I32X4.lane(1, columns)), 2))),
  ];
  return [
    toBytes(edges, row, stride),
    fields.map((field, i) => field.set(V128.load(16 * i, edges))),
    whileDo(I32.lt(y, end), [
      offsets.set(F64X2.mul(slopes, F64X2.convert(I32X4.splat(y)))),
      outermost(from, starts, lesser),
      outermost(to, ends, greater),
      when(I32.lt(from, to), span(locals, from, to, colour)),
      row.add(stride),
      y.add(1),
    ]),
  ];
};

const dots: Template = (_, next, singles, end, corner, colour) => {
  const paintUpTo = (last: Code, store: (address: Code) => Code): Code =>
    whileDo(I32.lt(next, last), [
      Array.from({ length: DOT_BATCH }, (__, i) =>
        store(I32.add(corner, I32.shl(I32.load16(2 * i, next), 2))),
      ),
      next.add(2 * DOT_BATCH),
    ]);
  return [
    toBytes(next, singles, end, corner),
    paintUpTo(singles, (address) => I32X4.storeTwo(address, I32X4.splat(colour))),
    paintUpTo(end, (address) => I32.store(0, address, colour)),
  ];
};

const line: Template = (_, at, along, across, position, slope, count, colour) => [
  toBytes(at, along, across),
  doWhile(
    [
      I32.store(0, I32.add(at, I32.mul(I32.shr(position, LINE_FRACTION), across)), colour),
      at.add(along),
      position.add(slope),
      count.add(-1),
    ],
    count,
  ),
];

export interface ColourLoops {
  /** Fills a rectangle of at least one pixel. */
  fill(to: number, stride: number, width: number, rows: number, colour: number): void;
  /** Paints a list of runs, none of them empty. Each is the distances of its start and its end from `origin`. */
  runs(first: number, end: number, origin: number, colour: number): void;
  /**
   * Paints the rows from `top` to `end` between two edges. `row` is the address of the first. At `edges` are five
   * pairs of doubles: the edges' starts and ends in row 0, their slopes, and their least and greatest columns.
   */
  trapezoid(edges: number, top: number, end: number, row: number, stride: number, colour: number): void;
  /** Paints a list of pairs of pixels and then one of single pixels. An entry is a distance from `corner` in 16 bits. */
  dots(pairs: number, singles: number, end: number, corner: number, colour: number): void;
  /** Paints at least one pixel. Each is a step `along` from the last, and `position` steps `across`. */
  line(
    at: number,
    along: number,
    across: number,
    position: number,
    slope: number,
    count: number,
    colour: number,
  ): void;
}

export function defineColourLoops(module: ModuleWriter): void {
  for (const [name, template] of Object.entries({ fill, runs, trapezoid, dots, line }))
    module.define(template, name);
}
