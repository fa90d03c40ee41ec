import { onlyArrayOf } from '../ir/feedback';
import type { Graph, Node } from '../ir/graph';
import type { JavaField } from '../link/members';

/** How often an array must be indexed each time that the graph is entered. A guard that fails costs a compilation. */
const MIN_ACCESSES = 64;

/**
 * Value speculation: where a field has always held the same array, it assumes so behind a guard. The length
 * and the address of a constant array need not be read at each access.
 */
export function speculateOnArrays(graph: Graph): number {
  let assumed = 0;
  const accesses = accessesByField(graph);
  for (const block of graph.blocks) {
    const { nodes } = block;
    block.nodes = [];
    for (const node of nodes) {
      const { op, type, args, data, state } = node;
      if (
        op !== 'getField' ||
        state === null ||
        !graph.speculates ||
        (accesses.get(data) ?? 0) < MIN_ACCESSES ||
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

function accessesByField(graph: Graph): Map<unknown, number> {
  const accesses = new Map<unknown, number>();
  for (const { nodes, frequency } of graph.blocks) {
    for (const { op, args } of nodes) {
      if (op !== 'getElement' && op !== 'putElement') continue;
      let array: Node = args[0];
      while (array.op === 'checkNull') [array] = array.args;
      if (array.op === 'getField') accesses.set(array.data, (accesses.get(array.data) ?? 0) + frequency);
    }
  }
  return accesses;
}
