import { visitStateValues } from '../ir/effects';
import { Block, type Graph, type Node } from '../ir/graph';
import { outcomeOf } from './constant-folding';

/**
 * Where a block only tests which constant its predecessors gave a phi, as after an inlined method that
 * returns a boolean, each of those predecessors goes straight to the side that it would take.
 */
export function threadJumps(graph: Graph): number {
  const candidates = graph.blocks.filter(
    (block) => onlyTestsPhi(block) && graph.flow.loopHeadedBy(block) === null,
  );
  if (candidates.length === 0) return 0;
  const uses = countUses(graph);
  let threaded = 0;
  for (const block of candidates) if (uses.get(block.phis[0]) === 1 && thread(graph, block)) threaded++;
  if (threaded > 0) graph.tidy(true);
  return threaded;
}

function onlyTestsPhi({ phis, nodes, end }: Block): boolean {
  return (
    end.op === 'branch' &&
    phis.length === 1 &&
    end.args[0] === phis[0] &&
    nodes.every(({ op }) => op === 'charge')
  );
}

function countUses(graph: Graph): Map<Node, number> {
  const uses = new Map<Node, number>();
  const count = (value: Node): void => {
    if (value.op === 'phi') uses.set(value, (uses.get(value) ?? 0) + 1);
  };
  for (const block of graph.blocks) {
    for (const node of [...block.phis, ...block.nodes, block.end]) {
      node.args.forEach(count);
      visitStateValues(node, count);
    }
  }
  return uses;
}

function thread(graph: Graph, block: Block): boolean {
  const { end, successors, nodes } = block;
  const [phi] = block.phis;
  const outcomes = phi.args.map((arg) => outcomeOf({ args: [arg, end.args[1]], data: end.data }));
  if (outcomes.every((outcome) => outcome === null)) return false;
  // The successors get several predecessors, so the branch needs blocks of its own on the way to them.
  const arms = successors.map((next) => {
    const arm = new Block(next.frequency);
    next.dropPredecessor(block);
    graph.jump(arm, next);
    return arm;
  });
  block.finish(end, ...arms);
  block.predecessors.slice().forEach((from, index) => {
    if (outcomes[index] === null) return;
    block.dropPredecessor(from);
    for (const { data } of nodes) from.add(graph.node('charge', 'V', [], data));
    graph.jump(from, successors[outcomes[index] ? 0 : 1]);
  });
  return true;
}
