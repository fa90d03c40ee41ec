// One WebAssembly memory for each thread, with the loops that work in it. It is a cache of fixed size: what is drawn
// on or drawn often moves in, and all of a region moves out when it is full. So it never grows and needs no freeing.
// An address counts 32-bit words.
import { copyViewsApart } from '#checkpoint/recipes';
import compiled from './loops/compiled.json' with { type: 'json' };
import type * as images from './loops/images';
import type * as shapes from './loops/shapes';

const { min } = Math;

/** The address of what is not in the memory. */
export const OUTSIDE = -1;

/** Each allocation starts a line of the processor's cache. One line is left at both ends, since a vector may overhang. */
const LINE = 16;
/** A place for what one call to a loop needs. */
export const SCRATCH = LINE;
export const SCRATCH_WORDS = 1 << 19;
const REGION_WORDS = 1 << 21;
export const MEMORY_WORDS = SCRATCH + SCRATCH_WORDS + 2 * REGION_WORDS + LINE;

/** Setting up the memory and its loops takes as long as drawing about this many pixels without them. */
const COST_TO_START = 1 << 18;
/** What a call counts for, beside its pixels. */
const CALL_COST = 128;

type Numbers<List> = List extends [infer First, ...infer Rest]
  ? First extends number
    ? [First, ...Numbers<Rest>]
    : Numbers<Rest>
  : [];
/** A compiled function takes no arrays. Its indexes count from the start of the memory. */
type Compiled<Module> = {
  [Name in keyof Module]: Module[Name] extends (...values: infer List) => undefined | void
    ? (...values: Numbers<List>) => void
    : never;
};

/** Both are filled in before a region gives out an address. */
export const loops = {} as Compiled<typeof images & typeof shapes>;
export const memory = {} as { words: Int32Array };
let workBeforeStart = 0;

function start(): void {
  const bytes = Uint8Array.from(atob(compiled), (letter) => letter.charCodeAt(0));
  const { exports } = new WebAssembly.Instance(new WebAssembly.Module(bytes));
  const { buffer } = exports.memory as WebAssembly.Memory;
  copyViewsApart(buffer);
  memory.words = new Int32Array(buffer);
  Object.assign(loops, exports);
}

/** Whether the memory is in use. It is set up once enough pixels, such as these, have been drawn without it. */
function hasStarted(pixels: number): boolean {
  if (workBeforeStart > COST_TO_START) return 'words' in memory;
  if ((workBeforeStart += pixels) <= COST_TO_START) return false;
  try {
    start();
  } catch (error) {
    // An engine reserves gigabytes of address space for a memory, which a host may refuse.
    if (!(error instanceof RangeError)) throw error;
  }
  return 'words' in memory;
}

/** Counts what has been drawn on or from some pixels outside the memory. */
export class Usage {
  #work = 0;

  /** Notes a call that draws `area` pixels. What is used only once or twice is not worth moving. */
  repaysMoving(area: number, size: number): boolean {
    this.#work = min(this.#work + area + CALL_COST, 2 * size);
    if (!hasStarted(area + CALL_COST) || this.#work < 2 * size) return false;
    this.#work = 0;
    return true;
  }
}

/** What has an address. It must give it up when it is evicted. */
export interface Resident {
  evict(): void;
}

class Region {
  readonly #start: number;
  #used = 0;
  readonly #residents: Resident[] = [];

  constructor(start: number) {
    this.#start = start;
  }

  /** The address of a copy of `values`, or OUTSIDE if they are too many. It may evict all the region's residents. */
  admit(resident: Resident, values: ArrayLike<number>): number {
    if (values.length > REGION_WORDS) return OUTSIDE;
    if (this.#used + values.length > REGION_WORDS) {
      for (const each of this.#residents.splice(0)) each.evict();
      this.#used = 0;
    }
    const address = this.#start + this.#used;
    this.#used += (values.length + LINE - 1) & -LINE;
    this.#residents.push(resident);
    memory.words.set(values, address);
    return address;
  }
}

/** For the pixels of surfaces that change, which are copied back on eviction. */
export const surfaceRegion = new Region(SCRATCH + SCRATCH_WORDS);
/** For copies of images and shapes, which are simply dropped. */
export const copyRegion = new Region(SCRATCH + SCRATCH_WORDS + REGION_WORDS);
