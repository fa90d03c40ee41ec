import type { FlowAnalysis, Loop } from './flow-graph';

/**
 * Nests the nodes of a reducible graph so that it can be written with loops, `if`, `break` and `continue`,
 * after Ramsey's "Beyond Relooper". A node with one way in is written where that edge is. Any other follows
 * its dominator, or the outermost loop that control leaves on the way from there.
 */
export class Structure<T> {
  readonly #followers = new Map<T | Loop<T>, T[]>();
  readonly #placed = new Set<T>();
  readonly #sizes = new Map<T, number>();

  constructor(flow: FlowAnalysis<T>, successorsOf: (node: T) => readonly T[]) {
    const entries = new Map<T, number>();
    for (const node of flow.order) {
      for (const next of successorsOf(node))
        if (!flow.leadsBack(node, next)) entries.set(next, (entries.get(next) ?? 0) + 1);
    }
    for (const node of flow.order.slice(1)) {
      const dominator = flow.dominatorOf(node)!;
      let left: Loop<T> | null = null;
      for (let loop = flow.loopOf(dominator); loop !== null && !loop.blocks.has(node); loop = loop.parent)
        left = loop;
      if (entries.get(node) === 1 && (left === null || successorsOf(node).length === 0)) continue;
      this.#placed.add(node);
      if (!this.#followers.get(left ?? dominator)?.push(node)) this.#followers.set(left ?? dominator, [node]);
    }
    for (const node of flow.order.toReversed()) {
      const dominator = flow.dominatorOf(node);
      if (dominator !== null) this.#sizes.set(dominator, this.sizeOf(dominator) + this.sizeOf(node));
    }
  }

  /** The nodes that are written after a node's own code, or after a loop, in their order. */
  followersOf(leader: T | Loop<T>): readonly T[] {
    return this.#followers.get(leader) ?? [];
  }

  /** Whether a node is reached by `break`, and not written at the edge that leads to it. */
  isFollower(node: T): boolean {
    return this.#placed.has(node);
  }

  /** How many nodes a node dominates. */
  sizeOf(node: T): number {
    return this.#sizes.get(node) ?? 1;
  }
}
