import { isLoad, isPure, visitStateValues } from '../ir/effects';
import type { Graph, Node } from '../ir/graph';

function isRemovable(node: Node): boolean {
  return isPure(node) || isLoad(node) || node.op === 'phi' || node.op === 'refine' || node.op === 'new';
}

/** Removes the values that neither an effect nor an exit needs. */
export function eliminateDeadCode(graph: Graph): number {
  const live = new Set<Node>();
  const mark = (value: Node): void => void live.add(value.current);
  for (const block of graph.blocks) {
    for (const node of block.nodes) if (!isRemovable(node)) live.add(node);
    live.add(block.end);
  }
  for (const node of live) {
    node.args.forEach(mark);
    if (node.state !== null || node.onThrow !== null) visitStateValues(node, mark);
  }
  let removed = 0;
  for (const block of graph.blocks) {
    for (const node of [...block.phis, ...block.nodes]) {
      if (live.has(node)) continue;
      node.remove();
      removed++;
    }
  }
  graph.tidy();
  return removed;
}
