import { isCheck, isPure } from '../ir/effects';
import type { Graph, Node } from '../ir/graph';

/** Global value numbering: a value or a check is replaced by an equal one that dominates it. */
export function numberValues(graph: Graph): number {
  const { flow } = graph;
  const known = new Map<number, Node[]>();
  let replaced = 0;
  for (const block of graph.blocks) {
    for (const node of block.nodes) {
      if (!isPure(node) && !isCheck(node)) continue;
      node.updateArgs();
      const hash = node.args.reduce((sum, { id }) => (Math.imul(sum, 8191) + id) & 0x3fffffff, 0);
      const candidates = known.get(hash);
      const equal = candidates?.findLast(
        (other) => areEqual(node, other) && flow.dominates(other.block!, block),
      );
      if (equal !== undefined) {
        node.replaceWith(equal);
        replaced++;
      } else if (!candidates?.push(node)) {
        known.set(hash, [node]);
      }
    }
  }
  graph.tidy();
  return replaced;
}

function areEqual(a: Node, b: Node): boolean {
  return (
    a.op === b.op &&
    a.type === b.type &&
    a.data === b.data &&
    a.args.every((arg, index) => arg === b.args[index])
  );
}
