import { isCheck, isLoad, isPure } from '../ir/effects';
import type { Loop } from '../ir/flow-graph';
import { Block, type Charge, type Comparison, FrameState, type Graph, type Node } from '../ir/graph';

const COPIES = 4;
const MAX_NODES = 48;
/** A loop must usually turn this often each time that it is entered. */
const MIN_TURNS = 24;

const NEGATIONS: Partial<Record<Comparison, Comparison>> = { lt: 'ge', ge: 'lt', gt: 'le', le: 'gt' };

/** A loop that goes on until `counter`, which moves by `step` at each turn, reaches or passes an invariant `bound`. */
interface Count {
  readonly counter: Node;
  readonly step: number;
  readonly bound: Node;
}

/**
 * Unrolls small counted loops. While the count and the fuel allow several more turns, they run one after
 * another with no test and no safepoint between them. The other turns run in the loop's own body.
 */
export function unrollLoops(graph: Graph): number {
  const counted = graph.flow.loops.flatMap((loop) => {
    const count = isSmallAndSimple(graph, loop) ? countOf(loop) : null;
    return count === null ? [] : [{ loop, count }];
  });
  for (const { loop, count } of counted) unroll(graph, loop, count);
  if (counted.length > 0) graph.tidy(true);
  return counted.length;
}

/** It must hold no other loop and no call, and be left only from its header. */
function isSmallAndSimple(graph: Graph, loop: Loop<Block>): boolean {
  const { header, blocks } = loop;
  const [preheader, ...latches] = header.predecessors;
  // Without feedback, any loop may be long.
  const isShort = graph.speculates && header.frequency < MIN_TURNS * preheader.frequency;
  if (latches.length > 1 || isShort || header.nodes[0]?.op !== 'safepoint') return false;
  const nodes = [...blocks]
    .flatMap((block) => block.nodes)
    .filter((node) => node.op !== 'charge' && node !== header.nodes[0]);
  const isSimple = (node: Node): boolean =>
    isPure(node) || isCheck(node) || isLoad(node) || node.op === 'putField' || node.op === 'putElement';
  const staysInside = (block: Block): boolean =>
    graph.flow.loopOf(block) === loop &&
    (block === header || block.successors.every((next) => blocks.has(next)));
  return (
    nodes.length <= MAX_NODES &&
    nodes.every(isSimple) &&
    [...blocks].every(staysInside) &&
    header.nodes[0].objects.length === 0
  );
}

function countOf({ header, blocks }: Loop<Block>): Count | null {
  const { end, successors } = header;
  const [counter, bound] = end.args;
  if (
    end.op !== 'branch' ||
    counter.block !== header ||
    counter.op !== 'phi' ||
    counter.type !== 'I' ||
    blocks.has(bound.block!)
  )
    return null;
  const { op, args } = counter.args[1];
  if (
    op !== 'add' ||
    args[0] !== counter ||
    args[1].op !== 'constant' ||
    blocks.has(successors[0]) === blocks.has(successors[1])
  )
    return null;
  const step = args[1].data as number;
  const comparison = blocks.has(successors[0]) ? (end.data as Comparison) : NEGATIONS[end.data as Comparison];
  const nears =
    step > 0 ? comparison === 'lt' || comparison === 'le' : comparison === 'gt' || comparison === 'ge';
  return nears && Math.abs(step) < 0x10000 ? { counter, step, bound } : null;
}

/**
 * A new header takes over the safepoint. The old header's phis, which the rest of the graph uses, head an
 * inner loop of the copies, and after that comes the body as it was.
 */
function unroll(graph: Graph, { header, blocks }: Loop<Block>, { counter, step, bound }: Count): void {
  const [preheader, latch] = header.predecessors;
  const [safepoint] = header.nodes;
  const { phis } = header;
  const next = phis.map(({ args }) => args[1]);
  const rest = graph.splitAt(safepoint);
  const body = [rest, ...[...blocks].slice(1)];

  const outer = new Block(header.frequency);
  const outerPhis = new Map(phis.map((phi) => [phi, outer.add(graph.node('phi', phi.type, phi.args))]));
  outer.add(safepoint).state = new Copier(graph, outerPhis).state(safepoint.state);
  header.predecessors = [];
  for (const from of [preheader, latch]) graph.jump(from, outer);
  graph.jump(outer, header);

  // The bound is first kept from the end of the ints, so that taking the reach from it cannot wrap round.
  const reach = graph.int((COPIES - 1) * step);
  const nearest = graph.int((step > 0 ? -(2 ** 31) : 2 ** 31 - 1) + (reach.data as number));
  const limit = preheader.add(
    graph.node('sub', 'I', [
      preheader.add(graph.node(step > 0 ? 'max' : 'min', 'I', [bound, nearest])),
      reach,
    ]),
  );
  const cycles = body
    .flatMap(({ nodes }) => nodes)
    .reduce((sum, { op, data }) => sum + (op === 'charge' ? (data as Charge).cycles : 0), 0);
  const test = (block: Block, holds: Comparison, args: Node[]): Block => {
    const [yes, no] = [new Block(block.frequency), new Block(preheader.frequency)];
    block.finish(graph.node('branch', 'V', args, holds), yes, no);
    graph.jump(no, rest);
    return yes;
  };
  let block = test(header, step > 0 ? 'lt' : 'gt', [counter, limit]);
  block = test(block, 'ge', [block.add(graph.node('fuel', 'I')), graph.int(COPIES * cycles)]);

  let values = phis;
  for (let copy = 0; copy < COPIES; copy++) {
    const copier = new Copier(graph, new Map(phis.map((phi, index) => [phi, values[index]])));
    block = copier.turn(block, body, latch);
    values = next.map((value) => copier.value(value));
  }
  graph.jump(block, header);
  phis.forEach((phi, index) => (phi.args = [outerPhis.get(phi)!, values[index]]));
}

class Copier {
  constructor(
    private readonly graph: Graph,
    private readonly copies: Map<Node, Node>,
  ) {}

  value({ current }: Node): Node {
    return this.copies.get(current) ?? current;
  }

  state(state: FrameState | null): FrameState | null {
    if (state === null) return null;
    const slots = state.slots.map((slot) => slot && this.value(slot));
    return new FrameState(state.body, state.offset, state.status, slots, this.state(state.caller));
  }

  /** Copies one turn after a block, without the test at the end of `body[0]`. Gives the copy of `last`, which has no end. */
  turn(from: Block, body: readonly Block[], last: Block): Block {
    const blocks = new Map(body.map((block) => [block, new Block(block.frequency)]));
    for (const [block, copy] of blocks) {
      for (const node of [...block.phis, ...block.nodes]) copy.add(this.#node(node));
      copy.predecessors = block === body[0] ? [] : block.predecessors.map((each) => blocks.get(each)!);
      copy.successors = block.successors.flatMap((each) => blocks.get(each) ?? []);
      copy.end = block === body[0] ? this.graph.node('jump', 'V') : this.#node(block.end);
      copy.end.block = copy;
    }
    this.graph.jump(from, blocks.get(body[0])!);
    return blocks.get(last)!;
  }

  #node(node: Node): Node {
    const copy = this.graph.node(
      node.op,
      node.type,
      node.args.map((arg) => this.value(arg)),
      node.data,
    );
    Object.assign(copy, {
      offset: node.offset,
      state: this.state(node.state),
      onThrow: this.state(node.onThrow),
    });
    this.copies.set(node, copy);
    return copy;
  }
}
