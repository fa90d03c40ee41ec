import { type Block, type Graph, Node, type VirtualObjects } from '../ir/graph';
import { typeOf } from '../ir/types';
import type { JavaClass } from '../link/java-class';
import type { JavaField } from '../link/members';
import { EscapeAnalysis, valueOnEdge } from './escape-analysis';

/**
 * Scalar replacement. An object's fields become values, and the object is made only where it escapes, or by an
 * exit. The heap is still charged where the bytecode makes it.
 */
export function replaceScalars(graph: Graph): number {
  const analysis = new EscapeAnalysis(graph);
  if (analysis.objects.size === 0) return 0;
  new ScalarReplacement(graph, analysis).run();
  return analysis.objects.size;
}

class ScalarReplacement {
  readonly #atStart = new Map<Block, VirtualObjects>();
  readonly #atEnd = new Map<Block, VirtualObjects>();
  /** Nodes keep these as they were, so they are copied at each change. */
  #objects: VirtualObjects = new Map();

  constructor(
    private readonly graph: Graph,
    private readonly analysis: EscapeAnalysis,
  ) {}

  run(): void {
    const { graph, analysis } = this;
    for (const block of graph.blocks) {
      const { nodes } = block;
      this.#atStart.set(block, (this.#objects = this.#objectsAtStart(block)));
      // That state would not know the fields of the objects in it.
      if (this.#objects.size > 0) block.entryState = null;
      block.nodes = [];
      for (const node of nodes) if (!this.#replace(node)) block.add(this.#rewrite(node, block));
      this.#rewrite(block.end, block);
      this.#atEnd.set(block, this.#objects);
    }
    for (const block of graph.blocks) if (block.predecessors.length > 1) this.#fillPhis(block);
    for (const [object, type] of analysis.objects) {
      object.remove();
      Object.assign(object, { op: 'virtual', data: type, args: [] });
    }
    graph.tidy();
  }

  /** Where edges meet, each field or real object gets a phi. */
  #objectsAtStart(block: Block): VirtualObjects {
    const { graph, analysis } = this;
    const phi = (type: string): Node => block.add(graph.node('phi', type));
    const objects = new Map<Node, Node | readonly Node[]>();
    for (const object of analysis.objectsAt(block)) {
      if (block.predecessors.length === 1)
        objects.set(object, this.#atEnd.get(block.predecessors[0])!.get(object)!);
      else if (!analysis.isVirtualAt(block, object)) objects.set(object, phi(object.type));
      else
        objects.set(
          object,
          this.#fieldsOf(object).map(({ info }) => phi(typeOf(info.descriptor))),
        );
    }
    return objects;
  }

  #fillPhis(block: Block): void {
    const others = block.phis.filter((phi) => phi.args.length > 0 && !this.analysis.objects.has(phi));
    block.predecessors.forEach((from, index) => {
      this.#objects = this.#atEnd.get(from)!;
      for (const phi of others) phi.args[index] = this.#real(phi.args[index], from);
      for (const [object, phis] of this.#atStart.get(block)!) {
        const value = valueOnEdge(object, block, index);
        if (phis instanceof Node) phis.args.push(this.#real(value, from));
        else phis.forEach((phi, field) => phi.args.push((this.#objects.get(value) as Node[])[field]));
      }
    });
  }

  #fieldsOf(object: Node): readonly JavaField[] {
    return this.analysis.objects.get(object)!.instanceFields;
  }

  #set(object: Node, value: Node | readonly Node[]): void {
    this.#objects = new Map(this.#objects).set(object, value);
  }

  /** Takes out a virtual object's `new`, or an access to one of its fields. Says whether it did. */
  #replace(node: Node): boolean {
    const { op, args, data, block } = node;
    if (this.analysis.objects.has(node)) {
      this.#set(
        node,
        this.#fieldsOf(node).map((field) => this.#zeroOf(field)),
      );
      return true;
    }
    if (args.length === 0 || !this.#objects.has(args[0]) || this.analysis.escapes(node, 0)) return false;
    const stored = op === 'putField' ? this.#real(args[1], block!) : null;
    const fields = this.#objects.get(args[0])!;
    if (fields instanceof Node) return false;
    const index = this.#fieldsOf(args[0]).indexOf(data as JavaField);
    if (stored === null) node.replaceWith(fields[index]);
    else this.#set(args[0], fields.with(index, stored));
    return true;
  }

  #zeroOf({ info }: JavaField): Node {
    return this.graph.zero(typeOf(info.descriptor));
  }

  #rewrite(node: Node, block: Block): Node {
    node.args = node.args.map((arg) => this.#real(arg, block));
    if (this.#objects.size > 0 && (node.state !== null || node.onThrow !== null))
      node.objects = [...node.objects, this.#objects];
    return node;
  }

  /** A value that can be passed on. If it is a virtual object, the object is made at the end of the block so far. */
  #real(value: Node, block: Block): Node {
    const fields = this.#objects.get(value) ?? value;
    if (fields instanceof Node) return fields;
    const type: JavaClass = this.analysis.objects.get(value)!;
    const object = block.add(this.graph.node('new', value.type, [], type));
    type.instanceFields.forEach((field, index) => {
      if (fields[index] !== this.#zeroOf(field))
        block.add(this.graph.node('putField', 'V', [object, fields[index]], field));
    });
    this.#set(value, object);
    return object;
  }
}
