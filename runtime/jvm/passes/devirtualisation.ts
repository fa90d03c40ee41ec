import { OBJECT } from '../classfile/descriptors';
import { type Call, exactClassOf, stateBefore } from '../ir/effects';
import { Block, type Graph, type Node } from '../ir/graph';
import { possibleTargets, selectTarget } from '../link/dispatch';
import type { JavaMethod } from '../link/members';

/** The most classes that a call tests for, one after another. */
const MAX_CASES = 10;
/** A call that runs more seldom than this is not worth the tests. */
const MIN_FREQUENCY = 0.1;

/**
 * Gives each virtual call its target where only one is possible. Elsewhere it tests for the classes that
 * the interpreter saw, and makes a direct call for each.
 */
export function devirtualise(graph: Graph): number {
  let bound = 0;
  let split = 0;
  for (const node of graph.blocks.flatMap(({ nodes }) => nodes)) {
    if (node.op !== 'call') continue;
    const { link, target, isFallback } = node.data as Call;
    if (target !== null || isFallback) continue;
    const exact = exactClassOf(node.args[0]);
    const targets =
      exact === null ? possibleTargets(link.method, link.receiver!) : [selectTarget(link.method, exact)];
    if (targets.length === 1) {
      node.data = { ...(node.data as Call), target: targets[0] } satisfies Call;
      bound++;
    } else if (node.block!.frequency >= MIN_FREQUENCY && testClasses(graph, node)) {
      split++;
    }
  }
  if (split > 0) graph.tidy(true);
  return bound + split;
}

function testClasses(graph: Graph, call: Node): boolean {
  const { body, offset } = call.state!;
  const cases = body.feedback.receiversAt(offset).sorted;
  if (cases.length === 0) return false;
  const { link, exception } = call.data as Call;
  const [receiver, ...args] = call.args;
  let block = call.block!;
  const share = block.frequency / cases.reduce((sum, [, count]) => sum + count, 0);
  const rest = graph.splitAt(call);
  const results: Node[] = [];
  const exceptions: Node[] = [];
  const addCall = (arm: Block, object: Node, target: JavaMethod | null): void => {
    const thrown = exception && graph.node('exception', exception.type);
    const data: Call = { link, target, isFallback: true, exception: thrown };
    const copy = arm.add(graph.node('call', call.type, [object, ...args], data));
    if (thrown !== undefined) exceptions.push(arm.add(thrown));
    Object.assign(copy, { state: call.state, onThrow: call.onThrow, offset: call.offset });
    results.push(copy);
    graph.jump(arm, rest);
  };
  const actual = block.add(graph.node('classOf', OBJECT, [receiver]));
  for (const [type, count] of cases.slice(0, MAX_CASES)) {
    const [arm, other] = [new Block(count * share), new Block(block.frequency - count * share)];
    block.finish(
      graph.node('branch', 'V', [actual, graph.constant(OBJECT, type ?? undefined)], 'eq'),
      arm,
      other,
    );
    addCall(
      arm,
      arm.add(graph.node('refine', receiver.type, [receiver], type)),
      type === null ? link.method : selectTarget(link.method, type),
    );
    block = other;
  }
  if (graph.speculates && cases.length <= MAX_CASES && !body.feedback.hasFailedAt(offset)) {
    block.finish(graph.node('exit', 'V', [], 'trap'));
    block.end.state = stateBefore(call);
  } else {
    addCall(block, receiver, null);
  }
  if (call.type !== 'V') call.replaceWith(rest.add(graph.node('phi', call.type, results)));
  exception?.replaceWith(rest.add(graph.node('phi', exception.type, exceptions)));
  return true;
}
