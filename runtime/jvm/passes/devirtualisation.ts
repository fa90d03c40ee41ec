import { type Call, exactClassOf, stateBefore } from '../ir/effects';
import { Block, type Graph, type Node } from '../ir/graph';
import { possibleTargets, selectTarget } from '../link/dispatch';
import type { JavaClass } from '../link/java-class';
import type { JavaMethod } from '../link/members';
import { classesShapedLike } from '../link/shapes';

/** The most direct calls that one virtual call becomes. */
const MAX_CASES = 12;
/** A call that runs more seldom than this is not worth the tests. */
const MIN_FREQUENCY = 0.1;

/**
 * Gives each virtual call its target where only one is possible. Elsewhere it tests for the classes that
 * the interpreter saw, and makes a direct call for each method that they run.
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

/** Classes that have the same shape and run the same method. Null stands for the API's classes and for arrays. */
interface Case {
  readonly types: (JavaClass | null)[];
  readonly target: JavaMethod;
  count: number;
}

/** The commonest first. */
function casesOf({ state, data }: Node): Case[] {
  const { method, receiver } = (data as Call).link;
  const cases: Case[] = [];
  for (const [type, count] of state!.body.feedback.receiversAt(state!.offset).sorted) {
    const known = cases.find(({ types }) => types.includes(type));
    const target = type === null ? method : selectTarget(method, type);
    const isAlike = (other: JavaClass): boolean =>
      other === type || (other.isSubtypeOf(receiver!) && selectTarget(method, other) === target);
    if (known !== undefined) known.count += count;
    else
      cases.push({ types: type === null ? [null] : classesShapedLike(type).filter(isAlike), target, count });
  }
  return cases.sort((a, b) => b.count - a.count);
}

function testClasses(graph: Graph, call: Node): boolean {
  const { body, offset } = call.state!;
  const cases = casesOf(call);
  if (cases.length === 0) return false;
  const { link, exception } = call.data as Call;
  const [receiver, ...args] = call.args;
  const block = call.block!;
  const share = block.frequency / cases.reduce((sum, { count }) => sum + count, 0);
  const rest = graph.splitAt(call);
  const results: Node[] = [];
  const exceptions: Node[] = [];
  const addCall = (arm: Block, object: Node, target: JavaMethod | null): Block => {
    const thrown = exception && graph.node('exception', exception.type);
    const data: Call = { link, target, isFallback: true, exception: thrown };
    const copy = arm.add(graph.node('call', call.type, [object, ...args], data));
    if (thrown !== undefined) exceptions.push(arm.add(thrown));
    Object.assign(copy, { state: call.state, onThrow: call.onThrow, offset: call.offset });
    results.push(copy);
    graph.jump(arm, rest);
    return arm;
  };
  const tested = cases.slice(0, MAX_CASES);
  const arms = tested.map(({ types, target, count }) => {
    const arm = new Block(count * share);
    const exact = types.length === 1 ? types[0] : null;
    return addCall(arm, arm.add(graph.node('refine', receiver.type, [receiver], exact)), target);
  });
  const other = new Block(cases.slice(MAX_CASES).reduce((sum, { count }) => sum + count * share, 0));
  if (graph.speculates && cases.length <= MAX_CASES && !body.feedback.hasFailedAt(offset)) {
    other.finish(graph.node('exit', 'V', [], 'trap'));
    other.end.state = stateBefore(call);
  } else {
    addCall(other, receiver, null);
  }
  const keys = [[], ...tested.map(({ types }) => types.map((type) => type?.id ?? 0))];
  block.finish(
    graph.node('switch', 'V', [block.add(graph.node('classOf', 'I', [receiver]))], keys),
    other,
    ...arms,
  );
  if (call.type !== 'V') call.replaceWith(rest.add(graph.node('phi', call.type, results)));
  exception?.replaceWith(rest.add(graph.node('phi', exception.type, exceptions)));
  return true;
}
