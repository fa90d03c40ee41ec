// Analyses that serve any control-flow graph: the verifier's blocks, and those of the SSA form.

/** The nodes that `roots` reach, ordered so that only an edge that closes a cycle leads backwards. */
export function reversePostorder<T>(roots: readonly T[], successorsOf: (node: T) => readonly T[]): T[] {
  const seen = new Set<T>();
  const finished: T[] = [];
  const path: { node: T | null; successors: readonly T[]; next: number }[] = [
    { node: null, successors: roots, next: 0 },
  ];
  while (path.length > 0) {
    const step = path[path.length - 1];
    if (step.next === step.successors.length) {
      path.pop();
      if (step.node !== null) finished.push(step.node);
      continue;
    }
    const node = step.successors[step.next++];
    if (seen.has(node)) continue;
    seen.add(node);
    path.push({ node, successors: successorsOf(node), next: 0 });
  }
  return finished.reverse();
}

/** A natural loop. Its blocks are in reverse postorder, and include those of the loops within it. */
export class Loop<T> {
  readonly blocks = new Set<T>();
  parent: Loop<T> | null = null;

  constructor(readonly header: T) {}
}

interface Vertex<T> {
  readonly node: T;
  readonly rank: number;
  readonly predecessors: Vertex<T>[];
  dominator: Vertex<T> | null;
  /** Its place in a preorder of the dominator tree, and how many places its subtree takes. */
  place: number;
  span: number;
  loop: Loop<T> | null;
}

/** The order, dominators and natural loops of a graph. It does not follow later changes to the graph. */
export class FlowAnalysis<T> {
  /** The reachable nodes in reverse postorder. */
  readonly order: readonly T[];
  /** Each loop comes before the loops within it. */
  readonly loops: Loop<T>[] = [];
  readonly #vertices = new Map<T, Vertex<T>>();

  constructor(entry: T, successorsOf: (node: T) => readonly T[]) {
    this.order = reversePostorder([entry], successorsOf);
    const vertices = this.order.map((node, rank): Vertex<T> => ({
      node,
      rank,
      predecessors: [],
      dominator: null,
      place: 0,
      span: 1,
      loop: null,
    }));
    for (const vertex of vertices) this.#vertices.set(vertex.node, vertex);
    for (const vertex of vertices) {
      for (const next of successorsOf(vertex.node)) this.#vertices.get(next)!.predecessors.push(vertex);
    }
    findDominators(vertices);
    placeInTree(vertices);
    for (const vertex of vertices) this.#findLoop(vertex);
  }

  reaches(node: T): boolean {
    return this.#vertices.has(node);
  }

  leadsBack(from: T, to: T): boolean {
    return this.#vertices.get(to)!.rank <= this.#vertices.get(from)!.rank;
  }

  /** The immediate dominator, or null for the entry. */
  dominatorOf(node: T): T | null {
    return this.#vertices.get(node)!.dominator?.node ?? null;
  }

  dominates(node: T, other: T): boolean {
    return dominates(this.#vertices.get(node)!, this.#vertices.get(other)!);
  }

  /** The innermost loop that holds a node. */
  loopOf(node: T): Loop<T> | null {
    return this.#vertices.get(node)!.loop;
  }

  loopHeadedBy(node: T): Loop<T> | null {
    const loop = this.loopOf(node);
    return loop?.header === node ? loop : null;
  }

  #findLoop(header: Vertex<T>): void {
    const latches = header.predecessors.filter((each) => dominates(header, each));
    if (latches.length === 0) return;
    const members = new Set([header, ...latches]);
    for (const member of members)
      if (member !== header) for (const each of member.predecessors) members.add(each);
    const loop = new Loop(header.node);
    loop.parent = header.loop;
    for (const member of [...members].sort((a, b) => a.rank - b.rank)) {
      member.loop = loop;
      loop.blocks.add(member.node);
    }
    this.loops.push(loop);
  }
}

function dominates<T>(vertex: Vertex<T>, other: Vertex<T>): boolean {
  return other.place >= vertex.place && other.place < vertex.place + vertex.span;
}

function placeInTree<T>(vertices: readonly Vertex<T>[]): void {
  for (const vertex of vertices.slice(1).reverse()) {
    vertex.place = vertex.dominator!.span;
    vertex.dominator!.span += vertex.span;
  }
  for (const vertex of vertices.slice(1)) vertex.place += vertex.dominator!.place;
}

/** The iterative algorithm of Cooper, Harvey and Kennedy. */
function findDominators<T>(vertices: readonly Vertex<T>[]): void {
  for (let changed = true; changed;) {
    changed = false;
    for (const vertex of vertices.slice(1)) {
      let common: Vertex<T> | null = null;
      for (let other of vertex.predecessors) {
        if (other.rank > 0 && other.dominator === null) continue;
        common ??= other;
        while (other !== common) {
          if (other.rank > common!.rank) other = other.dominator!;
          else common = common!.dominator;
        }
      }
      changed ||= vertex.dominator !== common;
      vertex.dominator = common;
    }
  }
}
