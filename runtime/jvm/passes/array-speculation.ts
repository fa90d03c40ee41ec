import { onlyArrayOf } from '../ir/feedback';
import type { Graph } from '../ir/graph';
import type { JavaField } from '../link/members';

/**
 * Value speculation: where a field has always held the same array, it assumes so behind a guard. The length
 * and the address of a constant array need not be read at each access.
 */
export function speculateOnArrays(graph: Graph): number {
  let assumed = 0;
  for (const block of graph.blocks) {
    const { nodes } = block;
    block.nodes = [];
    for (const node of nodes) {
      const { op, type, args, data, state } = node;
      if (
        op !== 'getField' ||
        state === null ||
        !graph.speculates ||
        state.body.feedback.hasFailedAt(state.offset)
      ) {
        if (op === 'getField') node.state = null;
        block.add(node);
        continue;
      }
      const array = graph.constant(type, onlyArrayOf(data as JavaField));
      const load = block.add(graph.node(op, type, args, data));
      block.add(graph.node('guard', type, [load, array], 'eq')).state = state;
      node.replaceWith(array);
      assumed++;
    }
  }
  graph.tidy();
  return assumed;
}
