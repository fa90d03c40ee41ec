import { originOf } from '../ir/effects';
import type { Block, Comparison, Graph, Node, Opcode } from '../ir/graph';
import type { Type } from '../ir/types';
import { type Long, LongArithmetic } from './long-arithmetic';

/**
 * Splits each `long` into two ints, for a back end that has no 64-bit integer. What is left of them is a
 * `pair` where one is stored, passed or compared, and `low` and `high` where one is loaded or returned.
 */
export function lowerLongs(graph: Graph): number {
  return new LongLowering(graph).run();
}

class LongLowering {
  readonly #longs = new Map<Node, Long>();
  readonly #arithmetic: LongArithmetic;
  #block!: Block;

  constructor(private readonly graph: Graph) {
    this.#arithmetic = new LongArithmetic(graph, (op, type, args, data) => this.#add(op, type, args, data));
  }

  run(): number {
    const { graph } = this;
    const phis: [Node, Long][] = [];
    for (const block of graph.blocks) {
      const { nodes } = block;
      this.#block = block;
      // A loop's safepoint stays first. It may refer to a pair that follows it, since a pair is only a name.
      block.nodes = nodes[0]?.op === 'safepoint' ? nodes.splice(0, 1) : [];
      for (const phi of block.phis.filter(isLong)) {
        const long = { low: this.#add('phi', 'I', []), high: this.#add('phi', 'I', []) };
        phis.push([phi, long]);
        this.#replace(phi, long);
      }
      for (const node of nodes) this.#lower(node);
      if (block.end.op === 'branch' && isLong(block.end.args[0])) this.#lowerComparison(block.end);
    }
    for (const [phi, { low, high }] of phis) {
      low.args = phi.args.map((arg) => this.#longOf(arg).low);
      high.args = phi.args.map((arg) => this.#longOf(arg).high);
    }
    graph.tidy();
    return this.#longs.size;
  }

  #add(op: Opcode, type: Type, args: Node[], data: unknown = null): Node {
    return this.#block.add(this.graph.node(op, type, args, data));
  }

  #longOf(value: Node): Long {
    const node = originOf(value);
    return node.op === 'constant' ? this.#arithmetic.constant(node.data as bigint) : this.#longs.get(node)!;
  }

  #replace(node: Node, long: Long): void {
    const pair = this.#add('pair', 'J', [long.low, long.high]);
    this.#longs.set(pair, long);
    node.replaceWith(pair);
  }

  #lower(node: Node): void {
    const { op, type, args } = node;
    const arithmetic = this.#arithmetic;
    const [first, second] = args.map((arg) => (isLong(arg) ? this.#longOf(arg) : null));
    if (op === 'compare' && first) {
      const holds = (comparison: Comparison): Node =>
        this.#lowerComparison(this.graph.node('test', 'I', args, comparison), true);
      return node.replaceWith(this.#add('sub', 'I', [holds('gt'), holds('lt')]));
    }
    if ((op === 'min' || op === 'max') && first) {
      const test = this.graph.node('test', 'I', args, op === 'min' ? 'lt' : 'gt');
      return this.#replace(node, arithmetic.select(this.#lowerComparison(test, true), first, second!));
    }
    if (op === 'convert' && first && type === 'I') return node.replaceWith(first.low);
    if (op === 'convert' && first?.exact && type === 'D') return node.replaceWith(arithmetic.toDouble(first));
    const long = type === 'J' ? arithmetic.compute(op, first, second, args) : null;
    if (long !== null) return this.#replace(node, long);
    this.#block.add(node);
    if (type === 'J' && originOf(node) === node)
      this.#longs.set(node, { low: this.#add('low', 'I', [node]), high: this.#add('high', 'I', [node]) });
  }

  /** Makes a branch or a test compare something narrower, if it can. */
  #lowerComparison(node: Node, isNew = false): Node {
    const [a, b] = node.args.map((arg) => this.#longOf(arg));
    node.args = this.#arithmetic.comparands(a, b, node.data as Comparison) ?? node.args;
    return isNew ? this.#block.add(node) : node;
  }
}

function isLong({ type }: Node): boolean {
  return type === 'J';
}
