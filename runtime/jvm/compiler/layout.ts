import type { Block } from './blocks';

/** Loops that nest deeper than this are left flat. */
const MAX_LOOP_DEPTH = 50;

/** A sequence of blocks and loops. In a loop, the first is the head, to which alone control goes back. */
export class Region {
  readonly items: (Block | Region)[] = [];

  constructor(readonly parent: Region | null) {}

  get head(): Block {
    return this.items[0] as Block;
  }
}

export interface Layout {
  /** Null if the loops nest too deeply. */
  readonly body: Region | null;
  /** The blocks as they lie in the code. Every jump but one to the head of a loop goes forward. */
  readonly order: readonly Block[];
  /** The blocks that look at the clock, because every cycle passes through one: heads and handlers. */
  readonly checked: ReadonlySet<Block>;
}

/** Orders blocks so that each loop is contiguous. An irreducible loop has further entries past its head. */
export function layOut(entry: Block, blocks: readonly Block[]): Layout {
  const handlers = new Set(blocks.flatMap((block) => block.catches.map(({ target }) => target)));
  const sorted = [entry, ...reversePostorder([...entry.successors, ...handlers])];
  const rank = new Map(sorted.map((block, index) => [block, index]));
  const sources = new Map<Block, Block[]>(sorted.map((block) => [block, []]));
  const heads = new Set<Block>();
  for (const block of sorted) {
    for (const next of block.successors) {
      sources.get(next)!.push(block);
      if (rank.get(next)! <= rank.get(block)!) heads.add(next);
    }
  }

  const membersOf = (head: Block): Set<Block> => {
    const members = new Set([head]);
    for (const member of members) {
      for (const source of sources.get(member)!) if (rank.get(source)! > rank.get(head)!) members.add(source);
    }
    return members;
  };

  const order: Block[] = [];
  const placed = new Set<Block>();
  const fill = (region: Region, members: readonly Block[], depth: number): boolean => {
    for (const block of members) {
      if (placed.has(block)) continue;
      if (heads.has(block) && (block !== members[0] || region.parent === null)) {
        const loop = new Region(region);
        const inner = [...membersOf(block)].sort((a, b) => rank.get(a)! - rank.get(b)!);
        region.items.push(loop);
        if (depth === MAX_LOOP_DEPTH || !fill(loop, inner, depth + 1)) return false;
      } else {
        region.items.push(block);
        order.push(block);
        placed.add(block);
      }
    }
    return true;
  };
  const body = new Region(null);
  const checked = new Set([...heads, ...handlers]);
  return fill(body, sorted, 0) ? { body, order, checked } : { body: null, order: sorted, checked };
}

function reversePostorder(roots: readonly Block[]): Block[] {
  const seen = new Set<Block>();
  const finished: Block[] = [];
  const path: { block: Block | null; next: Iterator<Block> }[] = [{ block: null, next: roots.values() }];
  while (path.length > 0) {
    const { block, next } = path.at(-1)!;
    const { value, done } = next.next();
    if (done) {
      path.pop();
      if (block !== null) finished.push(block);
    } else if (!seen.has(value)) {
      seen.add(value);
      path.push({ block: value, next: value.successors.values() });
    }
  }
  return finished.reverse();
}
