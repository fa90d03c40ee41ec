// The typed SSA form. An exception has edges to its handlers where one has been seen. Elsewhere it leaves the graph.
import type { Condition, Operator } from '../classfile/opcodes';
import { FlowAnalysis } from './flow-graph';
import type { MethodBody, Place } from './method-body';
import { NULL, type Type } from './types';

export type FrameStatus =
  /** It has its arguments, and has yet to pass the method's safepoint and take its lock. */
  | 'entering'
  /** It runs the instruction at its offset next. */
  | 'ready'
  /** The same, but the interpreter must run that instruction, because compiled code could not. */
  | 'deoptimised'
  /** The same, and that instruction's probe has fired. */
  | 'probed'
  /** The instruction at its offset has taken its operands, and waits for a result. */
  | 'calling';

/** The interpreter's frames at one place in the graph: a method's, and those of the methods that it is inlined in. */
export class FrameState {
  constructor(
    readonly body: MethodBody,
    readonly offset: number,
    readonly status: FrameStatus,
    /** As in a `StackFrame`. Null stands for a slot that nothing will read, and for the second of a wide value. */
    readonly slots: readonly (Node | null)[],
    readonly caller: FrameState | null,
  ) {}
}

/** `below` compares as unsigned ints. Of the others, only `ne` holds if a value is NaN. */
export type Comparison = Condition | 'below';

/** The comment on each says what its node's `data` and arguments are. */
export type Opcode =
  | Operator
  /** These lie in no block. A constant is a number, a bigint, null or an object. A literal is a `Constant` of the pool. */
  | 'constant'
  | 'literal'
  /** The class of the API that its constructor will make. */
  | 'placeholder'
  /** The class of an object that is made only if the graph is left. See `Node.objects`. */
  | 'virtual'
  /** Its slot in the frame. The receiver is the parameter `this`, which is never null. */
  | 'parameter'
  | 'receiver'
  | 'phi'
  /** Its argument, with the exact class that a branch has shown it to have. */
  | 'refine'
  | 'length'
  /** The `id` of an object's class. */
  | 'classOf'
  | 'instanceOf'
  | 'stringLength'
  | 'charAt'
  | 'abs'
  | 'min'
  | 'max'
  | 'sqrt'
  | 'floor'
  | 'ceil'
  /** 1 if the `Comparison` of its arguments holds, else 0. */
  | 'test'
  /** A `long` from its halves, and the halves of one. */
  | 'pair'
  | 'low'
  | 'high'
  /** The halves of the integer part of a double that fits a `long`. */
  | 'lowOfDouble'
  | 'highOfDouble'
  /** Each gives its first argument if that is sound, and otherwise leaves the graph. The second is the array, or the `instanceOf` of a cast. */
  | 'checkNull'
  | 'checkIndex'
  | 'checkDivisor'
  | 'checkCast'
  | 'checkStore'
  /** The same for an assumption, which is a `Comparison`. */
  | 'guard'
  /** A `JavaField`. The object, if it is not static, comes before the value. */
  | 'getField'
  | 'putField'
  /** The letter of the element's type. It takes the array, the index and the value. */
  | 'getElement'
  | 'putElement'
  /** A `Charge`. */
  | 'charge'
  /** These leave the graph if the interpreter must deal with the fuel, a class, the heap's bytes or a monitor. */
  | 'safepoint'
  | 'initialised'
  | 'claim'
  | 'lock'
  | 'unlock'
  /** The class. */
  | 'new'
  /** These cost a cycle themselves. The class and the lengths; a `Call`, the receiver and the arguments. */
  | 'newArray'
  | 'call'
  /** What the call before it threw, or null. See `Call.exception`. */
  | 'exception'
  /** The opcode of a check. It makes the exception that the check would throw for its argument. */
  | 'fault'
  /** A `TracedPlace`, which it adds to the stack trace of an exception. */
  | 'trace'
  /** These end a block. A branch has a `Comparison`, a switch the keys of each successor, an exit its `ExitReason`. */
  | 'jump'
  | 'branch'
  | 'switch'
  | 'return'
  | 'throw'
  | 'exit';

/** Why the interpreter takes over: an assumption has failed, only it can run an instruction, or a loop has ended. */
export type ExitReason = 'trap' | 'interpret' | 'leave';

export interface Charge {
  readonly body: MethodBody;
  readonly cycles: number;
  /** 1 at the start of a method. */
  readonly calls: number;
}

export interface TracedPlace extends Place {
  readonly isCaught: boolean;
}

/** For each virtual object, its fields in the order of its class's `instanceFields`, or the object if it has been made. */
export type VirtualObjects = ReadonlyMap<Node, Node | readonly Node[]>;

/** An instruction and the value that it gives. One that gives none has the type `V`. */
export class Node {
  block: Block | null = null;
  /** The offset of the bytecode that it was built from, or -1. */
  offset = -1;
  /** Where the interpreter goes on if this node leaves the graph. */
  state: FrameState | null = null;
  /** The frames for an exception that it throws, which hold only what a handler could need. */
  onThrow: FrameState | null = null;
  /** The virtual objects that those states may refer to. */
  objects: readonly VirtualObjects[] = [];
  #replacement: Node | null = null;

  constructor(
    readonly id: number,
    public op: Opcode,
    readonly type: Type,
    public args: Node[],
    public data: unknown,
  ) {}

  /** The node that stands for this one now. Users are updated lazily, by `Graph.tidy`. */
  get current(): Node {
    let node = this.#replacement ?? this;
    while (node.#replacement !== null) node = node.#replacement;
    return node;
  }

  replaceWith(other: Node): void {
    this.#replacement = other;
    this.block = null;
  }

  /** Takes a node out that nothing uses. */
  remove(): void {
    this.block = null;
  }

  updateArgs(): void {
    for (let index = 0; index < this.args.length; index++) this.args[index] = this.args[index].current;
  }
}

/** A block with several predecessors is entered only by jumps. A loop's header has its preheader first. */
export class Block {
  phis: Node[] = [];
  nodes: Node[] = [];
  end!: Node;
  predecessors: Block[] = [];
  /** After a branch, the block for a comparison that holds comes first. After a switch, the default does. */
  successors: Block[] = [];
  /** For a loop's header, the frames as they are at the end of the preheader, while those are known. */
  entryState: FrameState | null = null;

  /** `frequency` estimates how often it runs each time that the graph is entered. */
  constructor(public frequency: number) {}

  add(node: Node): Node {
    node.block = this;
    (node.op === 'phi' ? this.phis : this.nodes).push(node);
    return node;
  }

  finish(end: Node, ...successors: Block[]): void {
    end.block = this;
    this.end = end;
    this.successors = successors;
    for (const next of successors) next.predecessors.push(this);
  }

  /** Forgets an edge into this block. */
  dropPredecessor(block: Block): void {
    const index = this.predecessors.indexOf(block);
    this.predecessors.splice(index, 1);
    for (const phi of this.phis) phi.args.splice(index, 1);
  }

  /** Takes over the end of another block, and its edges. */
  takeEndOf(other: Block): void {
    this.end = other.end;
    this.end.block = this;
    this.successors = other.successors;
    for (const { predecessors } of this.successors) predecessors[predecessors.indexOf(other)] = this;
  }
}

/** A method, or one loop of a method, with the callees that have been inlined in it. */
export class Graph {
  readonly entry = new Block(1);
  /** The frame with which a whole method starts. */
  entryState: FrameState | null = null;
  /** The most words of stack that the methods in it take together. */
  words = 0;
  /** The bytes of bytecode that it was built from. */
  bytes = 0;
  #flow: FlowAnalysis<Block> | null = null;
  #nodeCount = 0;
  readonly #constants = new Map<Type, Map<unknown, Node>>();

  /** If it `speculates`, it leaves out what the interpreter has never seen, and may assume that the rest stays as seen. */
  constructor(
    readonly body: MethodBody,
    readonly speculates: boolean,
  ) {}

  /** Valid until the next change to the edges, which must be followed by `tidy`. */
  get flow(): FlowAnalysis<Block> {
    return (this.#flow ??= new FlowAnalysis(this.entry, (block) => block.successors));
  }

  get blocks(): readonly Block[] {
    return this.flow.order;
  }

  node(op: Opcode, type: Type, args: Node[] = [], data: unknown = null): Node {
    return new Node(this.#nodeCount++, op, type, args, data);
  }

  constant(type: Type, value: unknown): Node {
    const key = Object.is(value, -0) ? '-0' : value;
    let known = this.#constants.get(type);
    if (known === undefined) this.#constants.set(type, (known = new Map()));
    if (!known.has(key)) known.set(key, this.node('constant', type, [], value));
    return known.get(key)!;
  }

  int(value: number): Node {
    return this.constant('I', value | 0);
  }

  /** The value with which a field of this type starts. */
  zero(type: Type): Node {
    return type.length > 1 ? this.constant(NULL, null) : this.constant(type, type === 'J' ? 0n : 0);
  }

  jump(from: Block, to: Block): void {
    from.finish(this.node('jump', 'V'), to);
  }

  /** Moves what follows a node into a new block, and takes the node out. Its own block is left with no end. */
  splitAt(node: Node): Block {
    const block = node.block!;
    const rest = new Block(block.frequency);
    for (const each of block.nodes.splice(block.nodes.indexOf(node)).slice(1))
      if (each.block !== null) rest.add(each);
    rest.takeEndOf(block);
    return rest;
  }

  /** Drops what has been removed, replaced or cut off, and the phis that choose nothing. */
  tidy(edgesChanged = false): void {
    if (edgesChanged) this.#dropUnreachable();
    this.#dropTrivialPhis();
    if (edgesChanged) this.#joinBlocks();
    for (const block of this.blocks) {
      block.phis = block.phis.filter((phi) => phi.block === block);
      block.nodes = block.nodes.filter((node) => node.block === block);
      for (const phi of block.phis) phi.updateArgs();
      for (const node of block.nodes) node.updateArgs();
      block.end.updateArgs();
    }
  }

  #dropUnreachable(): void {
    this.#flow = null;
    for (const block of this.blocks) {
      for (const gone of block.predecessors.filter((each) => !this.flow.reaches(each)))
        block.dropPredecessor(gone);
    }
  }

  #dropTrivialPhis(): void {
    for (let changed = true; changed;) {
      changed = false;
      for (const block of this.blocks) {
        for (const phi of block.phis) {
          if (phi.block === null) continue;
          const first = phi.args[0].current;
          if (!phi.args.every(({ current }) => current === first || current === phi)) continue;
          phi.replaceWith(first);
          changed = true;
        }
      }
    }
  }

  #joinBlocks(): void {
    const joined = new Set<Block>();
    for (const block of this.blocks) {
      while (!joined.has(block) && block.end.op === 'jump' && block.successors[0].predecessors.length === 1) {
        const [next] = block.successors;
        for (const node of next.nodes) if (node.block === next) block.add(node);
        block.takeEndOf(next);
        joined.add(next);
      }
    }
    if (joined.size > 0) this.#flow = null;
  }
}
