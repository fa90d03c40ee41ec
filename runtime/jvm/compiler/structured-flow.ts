import type { Block } from './blocks';
import { type BlockText, type ControlFlow, cases, chargeOf } from './control-flow';
import { Region } from './layout';
import type { Pins } from './pins';
import { TightLoop } from './tight-loop';
import type { Translation } from './translate';

/** Deeper labels would overflow the stack of the engine's parser. */
const MAX_NESTING = 250;

type Item = Block | Region;

/** Loops and labelled blocks, which the engine optimises as it would hand-written code. */
export class StructuredFlow implements ControlFlow {
  readonly #body: Region;
  readonly #places = new Map<Item, { region: Region; index: number }>();
  /** For each item that is jumped to, the index of the first item that does. */
  readonly #firstSource = new Map<Item, number>();
  /** For each item, the ids that lead into it. */
  readonly #entries = new Map<Item, Set<number>>();
  readonly #tight = new Map<Region, TightLoop>();

  /** `spareCycles` is how many bytecodes the copies of loops may add. */
  constructor(
    body: Region,
    spareCycles: number,
    translation: Translation,
    private readonly pins: Pins,
  ) {
    this.#body = body;
    const quiet = new Set<Region>();
    this.#index(body, quiet);
    for (const block of translation.layout.order) {
      for (const { target } of block.catches) quiet.delete(this.#places.get(target)!.region);
      for (const next of block.successors) {
        const { region } = this.#places.get(next)!;
        if (next !== region.head && this.#itemIn(region, block) === null) quiet.delete(region);
      }
    }
    for (const region of quiet) {
      const loop = new TightLoop(new Set(region.items as Block[]), spareCycles, translation);
      this.#tight.set(region, loop);
      spareCycles -= loop.addedCycles;
    }
  }

  addEntry(block: Block, id: number): void {
    this.#route(block, id, null);
  }

  jump(from: Block, to: Block, cycles: number, before: string, last: boolean): string {
    const { region } = this.#places.get(from)!;
    const loop = this.#tight.get(region);
    if (loop === undefined) return chargeOf(cycles) + before + this.#transfer(from, to, last);
    return loop.edge(
      to,
      cycles,
      before + this.#transfer(from, to, last && region === this.#places.get(to)!.region),
    );
  }

  #transfer(from: Block, to: Block, last: boolean): string {
    let target: Item = to;
    let place = this.#places.get(to)!;
    let source = this.#itemIn(place.region, from);
    if (source !== null && place.index === 0) {
      return this.#tight.has(place.region) ? 'break N;' : `continue C${to.id};`;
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

  render(parts: (block: Block) => BlockText): string | null {
    return this.#render(this.#body, parts, 0);
  }

  /** Notes where each item lies, and collects the innermost loops that call nothing. */
  #index(region: Region, quiet: Set<Region>): void {
    region.items.forEach((item, index) => {
      this.#places.set(item, { region, index });
      if (item instanceof Region) this.#index(item, quiet);
    });
    if (region.parent && region.items.every((item) => !(item instanceof Region) && !item.callsOut))
      quiet.add(region);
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
    const tight = this.#tight.get(region);
    let prelude = '';
    let text = '';
    let depth = outerDepth + (tight?.nesting ?? 0);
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
      if (tight && index === 0) prelude = start;
      const own = tight && index === 0 ? first : start + first;
      text += resumed.length === 0 ? own : `switch(p){default:${own}${cases(resumed)}}`;
    }
    if (region.parent === null) return text;
    return tight?.render(prelude, text, this.pins) ?? `C${region.head.id}:for(;;){${text}}`;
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

function headOf(item: Item): Block {
  return item instanceof Region ? item.head : item;
}
