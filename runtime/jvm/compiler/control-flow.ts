import type { Block } from './blocks';
import { Region } from './layout';

/** Deeper labels would overflow the stack of the engine's parser. */
const MAX_NESTING = 250;
/** A tight loop's body is repeated until that has added this many bytecodes, or made this many copies. */
const UNROLLED_CYCLES = 400;
const MAX_COPIES = 8;

/**
 * Puts blocks together. The variable `p` names a place to go to that no plain jump reaches: a handler,
 * a point at which a frame resumes, or the inside of a loop. It is 0 otherwise.
 */
export interface ControlFlow {
  /** Lets the method be entered at a block, or at a point in it, by setting `p` to `id`. */
  addEntry(block: Block, id: number): void;
  /** The statements that do `before` and go from one block to another. `last` allows falling through. */
  jump(from: Block, to: Block, before: string, last: boolean): string;
  /** The innermost loop round a block, if it calls nothing and so can keep the fuel in the variable `c`. */
  tightLoopOf(block: Block): Region | null;
  /** `parts` gives a block's check of the clock, and its statements cut at the points that are entries. */
  render(parts: (block: Block) => BlockText): string | null;
}

export interface BlockText {
  readonly check: string;
  readonly first: string;
  readonly resumed: readonly (readonly [id: number, text: string])[];
}

type Item = Block | Region;

function cases(resumed: BlockText['resumed']): string {
  return resumed.map(([id, text]) => `case ${id}:p=0;${text}`).join('');
}

/** Loops and labelled blocks, which the engine optimises as it would hand-written code. */
export class StructuredFlow implements ControlFlow {
  readonly #body: Region;
  readonly #places = new Map<Item, { region: Region; index: number }>();
  /** For each item that is jumped to, the index of the first item that does. */
  readonly #firstSource = new Map<Item, number>();
  /** For each item, the ids that lead into it. */
  readonly #entries = new Map<Item, Set<number>>();
  readonly #tight = new Set<Region>();
  readonly #exits = new Map<Region, string[]>();

  /** `spareCycles` is how many bytecodes the copies of loops may add. */
  constructor(
    body: Region,
    order: readonly Block[],
    private spareCycles: number,
  ) {
    this.#body = body;
    this.#index(body);
    for (const block of order) {
      for (const { target } of block.catches) this.#loosen(target);
      for (const next of block.successors) {
        const { region } = this.#places.get(next)!;
        if (next !== region.head && this.#itemIn(region, block) === null) this.#tight.delete(region);
      }
    }
  }

  addEntry(block: Block, id: number): void {
    this.#route(block, id, null);
  }

  jump(from: Block, to: Block, before: string, last: boolean): string {
    const loop = this.tightLoopOf(from);
    if (loop === null || loop === this.tightLoopOf(to)) return before + this.#transfer(from, to, last);
    // The copies of a loop share its exits: the engine throws its code away at each that is taken for the first time.
    if (!this.#exits.has(loop)) this.#exits.set(loop, []);
    const count = this.#exits.get(loop)!.push(`${before}$meter.fuel=c;${this.#transfer(from, to, false)}`);
    return `break X${count - 1};`;
  }

  #transfer(from: Block, to: Block, last: boolean): string {
    let target: Item = to;
    let place = this.#places.get(to)!;
    let source = this.#itemIn(place.region, from);
    if (source !== null && place.index === 0) {
      return this.#tight.has(place.region) ? `break N${to.id};` : `continue C${to.id};`;
    }
    for (; source === null; source = this.#itemIn(place.region, from))
      place = this.#places.get((target = place.region))!;
    const direct = headOf(target) === to;
    if (!direct) this.#route(to, to.id, place.region);
    const select = direct ? '' : `p=${to.id};`;
    const { index } = this.#places.get(source)!;
    if (last && source === from && index + 1 === place.index) return select;
    this.#label(target, index);
    return `${select}break B${headOf(target).id};`;
  }

  tightLoopOf(block: Block): Region | null {
    const { region } = this.#places.get(block)!;
    return this.#tight.has(region) ? region : null;
  }

  render(parts: (block: Block) => BlockText): string | null {
    return this.#render(this.#body, parts, 0);
  }

  #index(region: Region): void {
    region.items.forEach((item, index) => {
      this.#places.set(item, { region, index });
      if (item instanceof Region) this.#index(item);
    });
    if (region.parent && region.items.every((item) => !(item instanceof Region) && !item.callsOut))
      this.#tight.add(region);
  }

  #loosen(block: Block): void {
    this.#tight.delete(this.#places.get(block)!.region);
  }

  /** The item of `region` that is or contains a block. */
  #itemIn(region: Region, block: Block): Item | null {
    for (let item: Item = block; item !== this.#body; item = this.#places.get(item)!.region) {
      if (this.#places.get(item)!.region === region) return item;
    }
    return null;
  }

  #label(target: Item, source: number): void {
    this.#firstSource.set(target, Math.min(source, this.#firstSource.get(target) ?? source));
  }

  /** Makes each region between `outer` and the block pass control on towards it. */
  #route(block: Block, id: number, outer: Region | null): void {
    for (let item: Item = block; item !== this.#body; item = this.#places.get(item)!.region) {
      const { region, index } = this.#places.get(item)!;
      if (region === outer) return;
      this.#entries.set(item, (this.#entries.get(item) ?? new Set<number>()).add(id));
      if (index > 0) this.#label(item, 0);
    }
  }

  #render(region: Region, parts: (block: Block) => BlockText, outerDepth: number): string | null {
    const { items } = region;
    const opened = this.#openings(items);
    const dispatch = items.map((item, index) => {
      const ids = index === 0 ? undefined : this.#entries.get(item);
      return ids === undefined
        ? ''
        : `${[...ids].map((id) => `case ${id}:`).join('')}break B${headOf(item).id};`;
    });
    const isTight = this.#tight.has(region);
    let prelude = '';
    let text = '';
    let depth = outerDepth + (this.#exits.get(region)?.length ?? 0);
    for (const [index, item] of items.entries()) {
      const closes = this.#firstSource.has(item);
      depth += opened[index].length - Number(closes);
      if (depth > MAX_NESTING) return null;
      text += (closes ? '}' : '') + opened[index].join('');
      if (index === 0 && dispatch.some(Boolean)) text += `switch(p){${dispatch.join('')}}`;
      if (item instanceof Region) {
        const loop = this.#render(item, parts, depth + 2);
        if (loop === null) return null;
        text += loop;
        continue;
      }
      const { check, first, resumed } = parts(item);
      const start = (this.#entries.has(item) ? 'p=0;' : '') + check;
      if (isTight && index === 0) prelude = start;
      const own = isTight && index === 0 ? first : start + first;
      text += resumed.length === 0 ? own : `switch(p){default:${own}${cases(resumed)}}`;
    }
    if (region.parent === null) return text;
    const { id } = region.head;
    return isTight ? this.#renderTight(region, prelude, text) : `C${id}:for(;;){${text}}`;
  }

  /** The inner loop holds no call. Each of its turns costs the engine as much as a short body, so that is repeated. */
  #renderTight(loop: Region, prelude: string, body: string): string {
    const blocks = loop.items as Block[];
    const exits = this.#exits.get(loop) ?? [];
    const cycles = blocks.reduce((sum, block) => sum + block.cycles, 0);
    const hasOnePath = blocks.every(
      (block) => block.successors.filter((next) => this.tightLoopOf(next) === loop).length === 1,
    );
    const room = hasOnePath ? Math.min(UNROLLED_CYCLES, this.spareCycles) : 0;
    const copies = Math.min(MAX_COPIES, 1 + Math.floor(room / cycles));
    this.spareCycles -= (copies - 1) * cycles;
    const turn = `N${loop.head.id}:{${body}}`.repeat(copies);
    const text = `for(;;){${prelude}c=$meter.fuel;do{${turn}}while(c>=0);$meter.fuel=c}`;
    return exits.reduce((inner, exit, index) => `X${index}:{${inner}}${exit}`, text);
  }

  /** The labels that open before each item, the outermost first. A label's block ends where its item starts. */
  #openings(items: readonly Item[]): string[][] {
    const opened = items.map((): string[] => []);
    const spans: { start: number; end: number }[] = [];
    items.forEach((item, end) => {
      let start = this.#firstSource.get(item);
      if (start === undefined) return;
      while (spans.length > 0 && spans.at(-1)!.end > start) start = Math.min(start, spans.pop()!.start);
      spans.push({ start, end });
      opened[start].unshift(`B${headOf(item).id}:{`);
    });
    return opened;
  }
}

/** One switch in a loop, for methods that nest too deeply for labels. */
export class FlatFlow implements ControlFlow {
  readonly #next = new Map<Block, Block>();

  constructor(private readonly order: readonly Block[]) {
    order.forEach((block, index) => this.#next.set(block, order[index + 1]));
  }

  addEntry(): void {}

  jump(from: Block, to: Block, before: string, last: boolean): string {
    return last && this.#next.get(from) === to ? before : `${before}p=${to.id};continue F;`;
  }

  tightLoopOf(): null {
    return null;
  }

  render(parts: (block: Block) => BlockText): string {
    const texts = this.order.map((block, index) => {
      const { check, first, resumed } = parts(block);
      return `case ${index === 0 ? 0 : block.id}:${check}${first}${cases(resumed)}`;
    });
    return `F:for(;;)switch(p){${texts.join('')}}`;
  }
}

function headOf(item: Item): Block {
  return item instanceof Region ? item.head : item;
}
