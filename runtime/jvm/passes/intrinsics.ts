import { THROWABLE } from '../classfile/descriptors';
import { type Call, stateBefore } from '../ir/effects';
import type { Graph, Node, Opcode } from '../ir/graph';

/** The API's methods that charge nothing and are one operation. */
const OPERATIONS: Readonly<Record<string, Opcode>> = {
  ...Object.fromEntries(
    ['I', 'J', 'F', 'D'].flatMap((type) => [
      [`java/lang/Math.abs(${type})${type}`, 'abs'],
      [`java/lang/Math.max(${type}${type})${type}`, 'max'],
      [`java/lang/Math.min(${type}${type})${type}`, 'min'],
    ]),
  ),
  'java/lang/Math.ceil(D)D': 'ceil',
  'java/lang/Math.floor(D)D': 'floor',
  'java/lang/Math.sqrt(D)D': 'sqrt',
  'java/lang/String.charAt(I)C': 'charAt',
  'java/lang/String.length()I': 'stringLength',
};

/** Replaces calls of a few small methods of the API by what they compute, so that other passes can see through them. */
export function replaceIntrinsics(graph: Graph): number {
  let replaced = 0;
  for (const block of graph.blocks) {
    const { nodes } = block;
    const add = (op: Opcode, type: string, args: Node[], data: unknown = null): Node =>
      block.add(graph.node(op, type, args, data));
    block.nodes = [];
    for (const node of nodes) {
      const op = operationOf(node);
      if (op === undefined) {
        if (node.block === block) block.add(node);
        continue;
      }
      const args = [...node.args];
      if (op === 'charAt') {
        args[1] = add('guard', 'I', [args[1], add('stringLength', 'I', [args[0]])], 'below');
        args[1].state = stateBefore(node);
      }
      add('charge', 'V', [], { body: node.state!.body, cycles: 1, calls: 0 });
      node.replaceWith(add(op, node.type, args));
      (node.data as Call).exception?.replaceWith(graph.zero(THROWABLE));
      replaced++;
    }
  }
  graph.tidy();
  return replaced;
}

function operationOf({ op, data, state }: Node): Opcode | undefined {
  const target = op === 'call' ? (data as Call).target : null;
  return target?.isApi && !state!.body.feedback.hasFailedAt(state!.offset)
    ? OPERATIONS[target.title]
    : undefined;
}
