import { buildInlined } from '../ir/build-graph';
import { type Call, slotsOf } from '../ir/effects';
import type { FrameState, Graph, Node } from '../ir/graph';
import { MethodBody, bodyOf } from '../ir/method-body';

/** In bytes of bytecode that has run. A callee this small is no larger than the call. */
const TRIVIAL_BYTES = 24;
/** The largest callee for a call that runs once each time that the graph is entered. */
const USUAL_BYTES = 60;
const MAX_CALLEE_BYTES = 1500;
/** V8 takes long to optimise a larger function, and does not optimise a very large one at all. */
const MAX_GRAPH_BYTES = 3000;
/** If a callee runs through more bytes than this at each call, losing the call saves less than V8 spends on the copy. */
const MAX_BYTES_RUN = 300;
/** How often a method may lie within itself. */
const MAX_RECURSION = 1;

interface Candidate {
  readonly call: Node;
  readonly callee: MethodBody;
  readonly bytes: number;
  readonly frequency: number;
}

/** Builds callees in place of the graph's direct calls, the most rewarding first. Their own calls wait for the next run. */
export function inlineCalls(graph: Graph): number {
  const candidates = graph.blocks.flatMap(({ nodes }) =>
    nodes.flatMap((node) => candidateOf(graph, node) ?? []),
  );
  let inlined = 0;
  for (const { call, callee, bytes } of candidates.sort(
    (a, b) => b.frequency / b.bytes - a.frequency / a.bytes,
  )) {
    if (bytes > TRIVIAL_BYTES && graph.bytes + bytes > MAX_GRAPH_BYTES) continue;
    if (graph.bytes > 2 * MAX_GRAPH_BYTES) break;
    inline(graph, call, callee);
    inlined++;
  }
  if (inlined > 0) graph.tidy(true);
  return inlined;
}

function candidateOf(graph: Graph, call: Node): Candidate | null {
  const target = call.op === 'call' ? (call.data as Call).target : null;
  const callee = target?.body ? bodyOf(target) : null;
  if (!(callee instanceof MethodBody)) return null;
  const { counts, entries, gain } = callee.feedback;
  if ((graph.speculates && entries === 0) || gain > 0) return null;
  // An exception must release the callee's lock, which only an exit does.
  if (callee.method.isSynchronized && (call.data as Call).exception !== undefined) return null;
  const bytes = callee.blocks.reduce(
    (sum, { start, end }) => sum + (counts[start] > 0 || !graph.speculates ? end - start : 0),
    0,
  );
  const bytesRun = callee.blocks.reduce((sum, { start, end }) => sum + counts[start] * (end - start), 0);
  if (bytesRun > MAX_BYTES_RUN * entries) return null;
  const { frequency } = call.block!;
  let recursion = 0;
  for (let state: FrameState | null = call.state; state !== null; state = state.caller)
    if (state.body === callee) recursion++;
  const limit =
    recursion > 0 ? USUAL_BYTES : Math.min(MAX_CALLEE_BYTES, TRIVIAL_BYTES + USUAL_BYTES * frequency);
  return bytes <= limit && recursion <= MAX_RECURSION ? { call, callee, bytes, frequency } : null;
}

function inline(graph: Graph, call: Node, callee: MethodBody): void {
  const block = call.block!;
  const rest = graph.splitAt(call);
  block.add(graph.node('charge', 'V', [], { body: call.state!.body, cycles: 1, calls: 0 }));
  const returns = buildInlined(
    graph,
    callee,
    call,
    block,
    call.args.flatMap(({ current }) => slotsOf(current)),
  );
  for (const { from } of returns) graph.jump(from, rest);
  const join = (node: Node, values: (Node | null)[]): void =>
    node.replaceWith(
      rest.add(
        graph.node(
          'phi',
          node.type,
          values.map((value) => value ?? graph.zero(node.type)),
        ),
      ),
    );
  const { exception } = call.data as Call;
  if (call.type !== 'V')
    join(
      call,
      returns.map(({ value }) => value),
    );
  if (exception !== undefined)
    join(
      exception,
      returns.map((each) => each.exception),
    );
}
