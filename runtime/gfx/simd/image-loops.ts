// The template of the loops that draw one rectangle of pixels on another, four pixels at a time.
import {
  type Code,
  type Operand,
  I16X8,
  I32,
  I32X4,
  I8X16,
  V128,
  copyMemory,
  doWhile,
  lesser,
  select,
  when,
  whileDo,
} from './instructions';
import type { Locals, ModuleWriter, Template, Variable } from './module-writer';

/** What becomes of source pixels: all are copied, those with an alpha of 255 are, or they are blended. */
export const COPY = 0;
export const MASK = 1;
export const BLEND = 2;

/** From this many pixels on, the engine's own copy, which has wider vectors, repays its call. */
const LONG_ROW = 128;

/** A rectangle is drawn in bands of this many rows, which stay in the processor's first cache. */
const BAND_ROWS = 32;
/** In a translucent image this wide, it pays to look for stretches that are all clear or all solid. */
const WIDE_IMAGE = 96;

/** Gives four pixels from four of the source and four of an opaque destination. */
type Operation = (locals: Locals) => (source: Variable, destination: Code) => Code;

const copy: Operation = () => (source) => source;

const mask: Operation = () => (source, destination) =>
  V128.select(source, destination, I32X4.shr(I8X16.eq(source, V128.repeat(-1)), 31));

/** The same bits as `blend` gives. Each channel moves towards the source's by the weight's share of 256. */
const blend: Operation = (locals) => {
  const [under, weight] = [locals.vector(), locals.vector()];
  const lowBytes = (pixels: Code): Code => V128.and(pixels, V128.repeat(0x00ff00ff));
  const highBytes = (pixels: Code): Code => I16X8.shrUnsigned(pixels, 8);
  const alphaInBothHalves = V128.of(0x80038003, 0x80078007, 0x800b800b, 0x800f800f);
  return (source, destination) => {
    const change = (channels: typeof lowBytes): Code =>
      I16X8.add(I16X8.mul(I16X8.sub(channels(source), channels(under)), weight), V128.repeat(0x00800080));
    const changes = V128.or(highBytes(change(lowBytes)), V128.and(change(highBytes), V128.repeat(0xff00)));
    const topBytes = V128.andNot(V128.repeat(0xff000000), I8X16.eq(source, V128.repeat(0)));
    return [
      under.set(destination),
      weight.set(I8X16.swizzle(source, alphaInBothHalves)),
      weight.set(I16X8.add(weight, I16X8.shrUnsigned(weight, 7))),
      V128.or(I8X16.add(under, changes), topBytes),
    ];
  };
};

/** How the source lies along a row of the destination. */
interface Layout {
  /** How many vectors a turn of the inner loop draws. It is a power of two. */
  readonly batch: number;
  /** Loads four pixels that are `step` bytes apart, after `skipped` vectors. Only `count` of them need exist. */
  load(address: Code, skipped: number, step: Code, count: Operand): Code;
}

const FORWARDS: Layout = { batch: 4, load: (address, skipped) => V128.load(16 * skipped, address) };

const BACKWARDS: Layout = {
  batch: 2,
  load: (address, skipped) => I32X4.reverse(V128.load(0, I32.sub(address, 12 + 16 * skipped))),
};

const STRIDED: Layout = {
  batch: 1,
  load: (address, _, step, count) =>
    [1, 2, 3].reduce(
      (vector, lane) =>
        I32X4.loadLane(lane, I32.add(address, select(I32.mul(step, lane), 0, I32.gt(count, lane))), vector),
      I32X4.loadSplat(0, address),
    ),
};

/** Writes the code that draws some vectors side by side, from the code that loads them and their address. */
type Body = (locals: Locals) => (sources: readonly Code[], to: Code) => Code;

function bodyOf(operation: Operation): Body {
  return (locals) => {
    const source = locals.vector();
    const apply = operation(locals);
    return (sources, to) =>
      sources.map((load, i) => [
        source.set(load),
        V128.store(16 * i, to, apply(source, V128.load(16 * i, to))),
      ]);
  };
}

const blendUnlessPlain: Body = (locals) => {
  const [copyAll, blendAll] = [copy, blend].map((operation) => bodyOf(operation)(locals));
  const alphas = V128.repeat(0xff000000);
  return (sources, to) => {
    const someShow = V128.and(
      sources.reduce((a, b) => V128.or(a, b)),
      alphas,
    );
    const someAreNotSolid = V128.andNot(
      alphas,
      sources.reduce((a, b) => V128.and(a, b)),
    );
    return when(
      V128.anyTrue(someShow),
      when(V128.anyTrue(someAreNotSolid), blendAll(sources, to), copyAll(sources, to)),
    );
  };
};

/**
 * Draws each band in upright strips, so that the inner loops do not depend on the width. The last strip puts
 * back the pixels that lie beyond the right edge. Addresses and steps are in bytes.
 */
function rectangleLoop(
  operation: Operation,
  layout: Layout,
  batch: number,
  wholeBatch = bodyOf(operation),
): Template {
  return (locals, from, stepX, stepY, to, stride, columns, rows) => {
    const [column, height, read, write, left] = Array.from({ length: 5 }, () => locals.integer());
    const rest = I32.and(columns, 3);
    const partly: Operation = () => {
      const apply = operation(locals);
      const lanes = I32X4.lt(V128.of(0, 1, 2, 3), I32X4.splat(rest));
      return (source, destination) => V128.select(apply(source, destination), destination, lanes);
    };
    const strip = (vectors: number, body: Body, count: Operand = 4): Code => {
      const sources = Array.from({ length: vectors }, (_, i) => layout.load(read, i, stepX, count));
      return [
        read.set(I32.add(from, I32.mul(column, stepX))),
        write.set(I32.add(to, I32.shl(column, 2))),
        left.set(height),
        doWhile([body(locals)(sources, write), read.add(stepY), write.add(stride), left.add(-1)], left),
        column.add(4 * vectors),
      ];
    };
    const band = [
      height.set(lesser(rows, BAND_ROWS)),
      column.set(0),
      whileDo(I32.le(column, I32.sub(columns, 4 * batch)), strip(batch, wholeBatch)),
      [2, 1].filter((n) => n < batch).map((n) => when(I32.and(columns, 4 * n), strip(n, bodyOf(operation)))),
      when(rest, strip(1, bodyOf(partly), rest)),
    ];
    const next = [
      from.add(I32.mul(stepY, BAND_ROWS)),
      to.add(I32.mul(stride, BAND_ROWS)),
      rows.add(-BAND_ROWS),
    ];
    return doWhile([band, next], I32.gt(rows, 0));
  };
}

const copyLongRows: Template = (_, from, stepY, to, stride, bytes, rows) =>
  when(
    I32.and(I32.eq(bytes, stride), I32.eq(bytes, stepY)),
    copyMemory(to, from, I32.mul(bytes, rows)),
    doWhile([copyMemory(to, from, bytes), from.add(stepY), to.add(stride), rows.add(-1)], rows),
  );

export interface ImageLoops {
  /** Draws at least one pixel. The source's pixel (x, y) is at `from + x * stepX + y * stepY`. */
  transfer(
    operation: number,
    from: number,
    stepX: number,
    stepY: number,
    to: number,
    stride: number,
    columns: number,
    rows: number,
  ): void;
}

export function defineImageLoops(module: ModuleWriter): void {
  const copyLong = module.define(copyLongRows);
  const blendWide = module.define(rectangleLoop(blend, FORWARDS, FORWARDS.batch, blendUnlessPlain));
  const loops = [copy, mask, blend].map((operation) =>
    [FORWARDS, BACKWARDS, STRIDED].map((layout) =>
      // Blending has work enough in one vector to hide the cost of a turn.
      module.define(rectangleLoop(operation, layout, operation === blend ? 1 : layout.batch)),
    ),
  );
  module.define((_, operation, from, stepX, stepY, to, stride, columns, rows) => {
    const operands = [from, stepX, stepY, to, stride, columns, rows];
    const callFor = (kind: number, wideFrom = 0, wide: Code = []): Code => {
      const [forwards, backwards, strided] = loops[kind].map((call) => call(...operands));
      return when(
        I32.eq(stepX, 4),
        wideFrom === 0 ? forwards : when(I32.lt(columns, wideFrom), forwards, wide),
        when(I32.eq(stepX, -4), backwards, strided),
      );
    };
    return [
      [from, stepX, stepY, to, stride].map((pixels) => pixels.set(I32.shl(pixels, 2))),
      when(
        I32.eq(operation, COPY),
        callFor(COPY, LONG_ROW, copyLong(from, stepY, to, stride, I32.shl(columns, 2), rows)),
        when(I32.eq(operation, MASK), callFor(MASK), callFor(BLEND, WIDE_IMAGE, blendWide(...operands))),
      ),
    ];
  }, 'transfer');
}
