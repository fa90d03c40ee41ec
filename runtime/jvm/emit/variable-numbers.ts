import type { Block, Graph, Node } from '../ir/graph';

/**
 * Numbers the nodes that need a variable. A value is used only where its block dominates, so blocks side by side
 * share numbers. That keeps the frame of a large `switch` small, which V8 clears at each call and copies as it optimises.
 */
export function numberVariables({ flow }: Graph, needsVariable: (node: Node) => boolean): Map<Node, number> {
  const owned = new Map(
    flow.order.map((block): [Block, Node[]] => [block, block.nodes.filter(needsVariable)]),
  );
  // A phi is assigned in its block's predecessors, while their own values are still needed.
  for (const block of flow.order) owned.get(flow.dominatorOf(block) ?? block)!.push(...block.phis);
  const numbers = new Map<Node, number>();
  const ends = new Map<Block | null, number>([[null, 0]]);
  for (const [block, nodes] of owned) {
    let next = ends.get(flow.dominatorOf(block))!;
    for (const node of nodes) numbers.set(node, next++);
    ends.set(block, next);
  }
  return numbers;
}
