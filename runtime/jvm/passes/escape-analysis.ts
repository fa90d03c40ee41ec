import { visitStateValues } from '../ir/effects';
import type { Block, Graph, Node } from '../ir/graph';
import type { JavaClass } from '../link/java-class';
import type { JavaField } from '../link/members';

/** An object with more fields would make every exit long. */
const MAX_FIELDS = 16;
/** Where more than this share of the objects is made after all, the longer code costs more than the rest saves. */
const MAX_ESCAPING = 0.5;

/**
 * Partial escape analysis: finds where objects can stay virtual. An object is a `new`, or a phi of objects
 * that are not used after it. It escapes where it is used other than for its fields, and stays real from there.
 */
export class EscapeAnalysis {
  /** The objects, with their classes. */
  readonly objects = new Map<Node, JavaClass>();
  /** The objects that are still used after the start of each block, without its own phis. */
  readonly #liveIn = new Map<Block, Set<Node>>();
  readonly #virtualIn = new Map<Block, Set<Node>>();
  readonly #virtualOut = new Map<Block, Set<Node>>();

  constructor(private readonly graph: Graph) {
    this.#findAllocations();
    if (this.objects.size === 0) return;
    this.#findPhis();
    this.#findLiveness();
    this.#dropImpurePhis();
    this.#findVirtual();
    this.#dropEscaping();
  }

  /** The objects that a block takes over: its phis, and the others that are live. */
  objectsAt(block: Block): Node[] {
    return [...block.phis, ...(this.#liveIn.get(block) ?? [])].filter((node) => this.objects.has(node));
  }

  isVirtualAt(block: Block, object: Node): boolean {
    return this.#virtualIn.get(block)!.has(object);
  }

  /** Whether a node's argument is an object that it uses for more than a field. */
  escapes({ op, args, data }: Node, index: number): boolean {
    const type = this.objects.get(args[index]);
    if (type === undefined) return false;
    return (
      index > 0 ||
      (op !== 'getField' && op !== 'putField') ||
      !type.instanceFields.includes(data as JavaField)
    );
  }

  /** Nothing is gained for an object that escapes in the block that makes it. */
  #findAllocations(): void {
    for (const block of this.graph.blocks) {
      for (const node of [...block.nodes, block.end]) {
        const type = node.op === 'new' ? (node.data as JavaClass) : null;
        if (type?.isPlain && type.file !== null && type.instanceFields.length <= MAX_FIELDS)
          this.objects.set(node, type);
        node.args.forEach(
          (arg, index) => arg.block === block && this.escapes(node, index) && this.objects.delete(arg),
        );
      }
    }
  }

  #findPhis(): void {
    for (const block of this.graph.blocks) {
      for (const phi of block.phis)
        if (this.objects.has(phi.args[0])) this.objects.set(phi, this.objects.get(phi.args[0])!);
    }
  }

  #findLiveness(): void {
    const use = (object: Node, place: Block): void => {
      if (!this.objects.has(object)) return;
      const pending = [place];
      for (const block of pending) {
        const live = this.#liveIn.get(block) ?? new Set();
        if (block === object.block || live.has(object)) continue;
        this.#liveIn.set(block, live.add(object));
        pending.push(...block.predecessors);
      }
    };
    for (const block of this.graph.blocks) {
      for (const phi of block.phis) phi.args.forEach((arg, index) => use(arg, block.predecessors[index]));
      for (const node of [...block.nodes, block.end]) {
        for (const arg of node.args) use(arg, block);
        visitStateValues(node, (value) => use(value, block));
      }
    }
  }

  /** A phi must be the only way to each of its arguments, or the object would become two. */
  #dropImpurePhis(): void {
    for (let count = 0; count !== this.objects.size;) {
      count = this.objects.size;
      for (const [phi, type] of this.objects) {
        const block = phi.block!;
        const isTaken = (arg: Node, index: number): boolean =>
          this.objects.get(arg) === type &&
          !this.#liveIn.get(block)?.has(arg) &&
          block.phis.every((other) => other === phi || other.args[index] !== arg);
        if (phi.op === 'phi' && !phi.args.every(isTaken)) this.objects.delete(phi);
      }
    }
  }

  /** An object is virtual at the start of a block if it is at the end of each predecessor. Loops are assumed to keep it so. */
  #findVirtual(): void {
    const virtualOut = this.#virtualOut;
    for (let changed = true; changed;) {
      changed = false;
      for (const block of this.graph.blocks) {
        const arrivesVirtual = (object: Node): boolean =>
          block.predecessors.every(
            (from, index) => virtualOut.get(from)?.has(valueOnEdge(object, block, index)) ?? true,
          );
        const virtual = new Set(this.objectsAt(block).filter(arrivesVirtual));
        this.#virtualIn.set(block, new Set(virtual));
        for (const node of [...block.nodes, block.end]) {
          if (this.objects.has(node)) virtual.add(node);
          node.args.forEach((arg, index) => this.escapes(node, index) && virtual.delete(arg));
        }
        for (const { phis, predecessors } of block.successors) {
          for (const phi of phis)
            if (!this.objects.has(phi)) virtual.delete(phi.args[predecessors.indexOf(block)]);
        }
        changed ||= virtual.size !== virtualOut.get(block)?.size;
        virtualOut.set(block, virtual);
      }
    }
  }

  /** Leaves alone the objects that mostly escape. Those that meet in phis are judged together. */
  #dropEscaping(): void {
    const escapes = this.#escapeFrequencies();
    const families = new Map([...this.objects.keys()].map((object) => [object, new Set([object])]));
    for (const phi of this.objects.keys()) {
      if (phi.op !== 'phi') continue;
      const family = new Set([phi, ...phi.args].flatMap((each) => [...families.get(each)!]));
      for (const member of family) families.set(member, family);
    }
    for (const family of new Set(families.values())) {
      let balance = 0;
      for (const member of family)
        balance +=
          (member.op === 'new' ? MAX_ESCAPING * member.block!.frequency : 0) - (escapes.get(member) ?? 0);
      if (balance < 0) for (const member of family) this.objects.delete(member);
    }
  }

  /** How often each object would become real, within a block or on an edge. */
  #escapeFrequencies(): Map<Node, number> {
    const frequencies = new Map<Node, number>();
    const note = (object: Node, { frequency }: Block): unknown =>
      frequencies.set(object, (frequencies.get(object) ?? 0) + frequency);
    for (const block of this.graph.blocks) {
      const made = block.nodes.filter((node) => node.op === 'new' && this.objects.has(node));
      for (const object of [...this.#virtualIn.get(block)!, ...made])
        if (!this.#virtualOut.get(block)!.has(object)) note(object, block);
      for (const object of this.objectsAt(block).filter((each) => !this.isVirtualAt(block, each))) {
        for (const [index, from] of block.predecessors.entries())
          if (this.#virtualOut.get(from)!.has(valueOnEdge(object, block, index))) note(object, from);
      }
    }
    return frequencies;
  }
}

/** What an object is at the end of a block's predecessor. */
export function valueOnEdge(object: Node, block: Block, index: number): Node {
  return object.op === 'phi' && object.block === block ? object.args[index] : object;
}
