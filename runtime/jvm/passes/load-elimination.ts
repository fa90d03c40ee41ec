import { type Location, Writes, isLoad, originOf } from '../ir/effects';
import type { Block, Graph, Node } from '../ir/graph';

/** The most values that are remembered at one place. */
const MAX_KNOWN = 48;
/** A store to an array of these cuts the value short. */
const NARROW_ELEMENTS = new Set<unknown>(['B', 'C', 'S']);

/** What a field or an element is known to hold. */
interface Known {
  readonly location: Location;
  readonly object: Node | undefined;
  readonly index: Node | undefined;
  readonly value: Node;
}

/**
 * Replaces a load by the value that was last loaded from or stored to the same place. Another thread cannot
 * write in between, because a thread that is pre-empted leaves the graph.
 */
export function eliminateLoads(graph: Graph): number {
  const atEnd = new Map<Block, readonly Known[]>();
  let eliminated = 0;
  for (const block of graph.blocks) {
    let known = knownAtStart(graph, block, atEnd);
    for (const node of block.nodes) {
      if (isLoad(node)) {
        const loaded = placeOf(node, node.args, node);
        const earlier = known.find((each) => isSamePlace(each, loaded));
        if (earlier === undefined) known = [...known.slice(1 - MAX_KNOWN), loaded];
        else node.replaceWith(earlier.value);
        eliminated += Number(earlier !== undefined);
      } else if (node.op === 'putField' || node.op === 'putElement') {
        const stored = placeOf(node, node.args.slice(0, -1), node.args.at(-1)!.current);
        known = known.filter((each) => !mayOverlap(each, stored));
        if (!NARROW_ELEMENTS.has(node.data)) known = [...known.slice(1 - MAX_KNOWN), stored];
      } else if (node.op === 'call') {
        const writes = new Writes().add(node);
        known = known.filter(({ location }) => !writes.has(location));
      }
    }
    atEnd.set(block, known);
  }
  graph.tidy();
  return eliminated;
}

function placeOf({ data }: Node, [object, index]: readonly Node[], value: Node): Known {
  return {
    location: data as Location,
    object: object && originOf(object),
    index: index && originOf(index),
    value,
  };
}

function isSamePlace(a: Known, b: Known): boolean {
  return a.location === b.location && a.object === b.object && a.index === b.index;
}

function mayOverlap(a: Known, b: Known): boolean {
  return a.location === b.location && !areDistinct(a.object, b.object) && !areDistinct(a.index, b.index);
}

/** Different constants differ, and a new object differs from any other new one and from all that was there before. */
function areDistinct(a: Node | undefined, b: Node | undefined): boolean {
  if (a === undefined || b === undefined || a === b) return false;
  if (a.op === 'constant' && b.op === 'constant') return a.data !== b.data;
  const isNew = ({ op }: Node): boolean => op === 'new' || op === 'newArray';
  const isOld = ({ op }: Node): boolean => op === 'constant' || op === 'parameter' || op === 'receiver';
  return isNew(a) ? isNew(b) || isOld(b) : isNew(b) && isOld(a);
}

function knownAtStart(
  graph: Graph,
  block: Block,
  atEnd: ReadonlyMap<Block, readonly Known[]>,
): readonly Known[] {
  const [first = [], ...others] = block.predecessors.map((each) => atEnd.get(each) ?? []);
  const loop = graph.flow.loopHeadedBy(block);
  if (loop !== null) {
    const writes = new Writes();
    for (const { nodes } of loop.blocks) for (const node of nodes) writes.add(node);
    return first.filter(({ location }) => !writes.has(location));
  }
  return first.flatMap((known) => {
    const values = [known, ...others.map((list) => list.find((each) => isSamePlace(each, known)))].map(
      (each) => each?.value,
    );
    if (values.includes(undefined)) return [];
    if (values.every((value) => value === known.value)) return known;
    return { ...known, value: block.add(graph.node('phi', known.value.type, values as Node[])) };
  });
}
