import { isPure, originOf, visitStateValues } from '../ir/effects';
import type { Block, Graph, Node } from '../ir/graph';

/** A deeper expression could overflow the stack of V8's parser. */
const MAX_DEPTH = 16;

/**
 * The pure nodes that are used once and in their own block, and so need no variable. `repeatsArguments` says
 * whether the back end's code for a node may hold an argument more than once.
 */
export function findInlinedNodes(graph: Graph, repeatsArguments: (node: Node) => boolean): Set<Node> {
  const users = findOnlyUsers(graph, repeatsArguments);
  const depths = new Map<Node, number>();
  for (const block of graph.blocks) {
    for (const node of block.nodes) {
      if (!isPure(node) || users.get(node) !== block) continue;
      const depth = 1 + Math.max(0, ...node.args.map((arg) => depths.get(arg) ?? 0));
      if (depth <= MAX_DEPTH) depths.set(node, depth);
    }
  }
  return new Set(depths.keys());
}

/** For each value, the block of its only use, or null if it has several. */
function findOnlyUsers(graph: Graph, repeatsArguments: (node: Node) => boolean): Map<Node, Block | null> {
  const users = new Map<Node, Block | null>();
  const use = (value: Node, block: Block | null): void =>
    void users.set(value, users.has(value) ? null : block);
  const useOften = (value: Node): void => use(originOf(value), null);
  for (const block of graph.blocks) {
    for (const phi of block.phis) phi.args.forEach((arg, index) => use(arg, block.predecessors[index]));
    for (const node of [...block.nodes, block.end]) {
      for (const arg of node.args) use(arg, repeatsArguments(node) ? null : block);
      if (node.state !== null || node.onThrow !== null) visitStateValues(node, useOften);
    }
  }
  return users;
}
