import { type Location, Writes, isCheck, isLoad, isPure } from '../ir/effects';
import type { Loop } from '../ir/flow-graph';
import type { Block, Graph, Node } from '../ir/graph';

/**
 * Loop-invariant code motion. A check that is moved out of a loop no longer throws: if it fails, the
 * interpreter runs the loop, and the check stays within it when the code is next compiled.
 */
export function hoistInvariants(graph: Graph): number {
  let hoisted = 0;
  for (const loop of graph.flow.loops.toReversed()) hoisted += hoistFrom(graph, loop);
  graph.tidy();
  return hoisted;
}

function hoistFrom(graph: Graph, { header, blocks }: Loop<Block>): number {
  const [preheader, ...latches] = header.predecessors;
  const state = header.entryState;
  const mayAssume = graph.speculates && state !== null && !state.body.feedback.hasFailedAt(state.offset);
  const writes = new Writes();
  for (const { nodes } of blocks) for (const node of nodes) writes.add(node);
  const isInvariant = ({ current }: Node): boolean => !blocks.has(current.block!);
  let hoisted = 0;
  for (const block of blocks) {
    if (block.frequency < preheader.frequency) continue;
    const runsEveryTurn = latches.every((latch) => graph.flow.dominates(block, latch));
    for (const node of block.nodes) {
      if (node.block !== block || !node.args.every(isInvariant)) continue;
      if (isCheck(node)) {
        if (
          !mayAssume ||
          node.op === 'initialised' ||
          !(runsEveryTurn || node.op === 'checkNull' || node.data === 'eq')
        )
          continue;
        node.state = state;
        node.onThrow = null;
      } else if (isLoad(node) ? writes.has(node.data as Location) : !isPure(node)) {
        continue;
      } else {
        node.state = null;
      }
      preheader.add(node);
      hoisted++;
    }
  }
  return hoisted;
}
