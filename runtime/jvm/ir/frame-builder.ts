import { THROWABLE } from '../classfile/descriptors';
import type { Call } from './effects';
import {
  Block,
  type Comparison,
  type ExitReason,
  FrameState,
  type FrameStatus,
  type Graph,
  type Node,
  type Opcode,
} from './graph';
import { type Liveness, type Locals, includes } from './liveness';
import type { MethodBody } from './method-body';
import type { TypeState } from './type-state';
import { type Type, holdsReference, isWide } from './types';
import type { BasicBlock } from './verifier';

export type Slots = (Node | null)[];

/** A method's frame while its graph is built: each slot holds the node that gives its value. */
export class FrameBuilder {
  /** The offset of the present instruction. */
  offset = 0;
  /** The local variables that are live before it. */
  live: Locals = 0n;
  /** Whether the block has ended. */
  ended = false;
  /** The cycles of the instructions since the last charge. */
  cycles = 0;
  /** The types before the present instruction. */
  readonly types: TypeState;

  constructor(
    readonly graph: Graph,
    readonly body: MethodBody,
    readonly liveness: Liveness,
    /** The call in whose place the method is built. */
    readonly site: Node | null,
    readonly source: BasicBlock,
    public block: Block,
    readonly slots: Slots,
    /** Passes an exception of the present instruction from a block to the handlers. */
    readonly throwFrom: (block: Block, exception: Node) => void,
  ) {
    this.types = body.typesAtStartOf(source);
    this.offset = source.start;
    this.live = liveness.atStartOf(source);
  }

  add(op: Opcode, type: Type, args: Node[] = [], data: unknown = null): Node {
    return this.block.add(this.#node(op, type, args, data));
  }

  push(value: Node): void {
    this.slots.push(value);
    if (isWide(value.type)) this.slots.push(null);
  }

  pop(): Node {
    return this.slots.pop() ?? this.slots.pop()!;
  }

  popMany(count: number): Node[] {
    return Array.from({ length: count }, () => this.pop()).reverse();
  }

  /** Whether the present instruction has been seen to throw, and the graph may hold a handler for that. */
  get hasExceptionEdge(): boolean {
    const mayBeCaught = this.source.catches.length > 0 || this.isCaughtByCaller;
    return mayBeCaught && this.body.feedback.throwsAt(this.offset) > 0;
  }

  /** Whether an exception that leaves this method stays in the graph. */
  get isCaughtByCaller(): boolean {
    return (this.site?.data as Call | undefined)?.exception !== undefined;
  }

  /** Gives a block that runs if a comparison holds. The present one goes on where it does not. */
  branchOff(comparison: Comparison, args: Node[]): Block {
    const [taken, other] = [this.newBlock(), this.newBlock()];
    this.charge();
    this.block.finish(this.#node('branch', 'V', args, comparison), taken, other);
    this.block = other;
    return taken;
  }

  /** Adds a node that throws unless its first argument is sound. */
  check(op: Opcode, args: Node[], data: unknown = null, type = args[0].type): Node {
    this.charge();
    if ((op === 'checkNull' || op === 'checkIndex') && this.hasExceptionEdge) this.#addFault(op, args, data);
    const node = this.add(op, type, args, data);
    node.onThrow = this.stateForThrow();
    return node;
  }

  /** Adds a node that may leave the present instruction to the interpreter. Its operands must still be on the stack. */
  guard(op: Opcode, args: Node[] = [], data: unknown = null, status: FrameStatus = 'deoptimised'): void {
    this.charge();
    this.add(op, 'V', args, data).state = this.state(status);
  }

  charge(calls = 0): void {
    if (this.cycles + calls > 0) this.add('charge', 'V', [], { body: this.body, cycles: this.cycles, calls });
    this.cycles = 0;
  }

  finish(op: Opcode, args: Node[], data: unknown = null, successors: Block[] = []): Node {
    this.charge();
    this.block.finish(this.#node(op, 'V', args, data), ...successors);
    this.ended = true;
    return this.block.end;
  }

  exit(reason: ExitReason): void {
    this.finish('exit', [], reason).state = this.state(reason === 'leave' ? 'ready' : 'deoptimised');
  }

  /** A reference stays while it is dead, because it counts in the heap. */
  state(status: FrameStatus): FrameState {
    const { hiddenSlot } = this.body;
    const slots = this.slots.map((value, slot) =>
      slot >= hiddenSlot || isKept(this.types.locals, this.live, slot) ? value : null,
    );
    return new FrameState(this.body, this.offset, status, slots, this.site?.state ?? null);
  }

  stateForThrow(): FrameState {
    const { body, site, liveness } = this;
    const { catches } = this.source;
    const isNeeded = (slot: number): boolean =>
      slot === body.hiddenSlot ||
      catches.some(({ target }) => isKept(target.locals, liveness.atStartOf(target), slot));
    const needsSlots = catches.length > 0 || body.method.isSynchronized;
    const slots = needsSlots
      ? this.slots.slice(0, body.hiddenSlot + 1).map((value, slot) => (isNeeded(slot) ? value : null))
      : [];
    const caller = catches.length > 0 ? site?.state : site?.onThrow;
    return new FrameState(body, this.offset, 'ready', slots, caller ?? null);
  }

  /** A block that the present one may pass control to. */
  newBlock(): Block {
    return new Block(this.block.frequency);
  }

  /** The check still follows the branch, because loads depend on it. */
  #addFault(op: 'checkNull' | 'checkIndex', [value, array]: Node[], element: unknown): void {
    const { graph } = this;
    const length = (): Node => this.add('length', 'I', [array], element === 'J' ? 'J' : null);
    const block =
      op === 'checkNull'
        ? this.branchOff('eq', [value, graph.zero(THROWABLE)])
        : this.branchOff('eq', [this.add('test', 'I', [value, length()], 'below'), graph.int(0)]);
    this.throwFrom(block, block.add(this.#node('fault', THROWABLE, [value], op)));
  }

  #node(op: Opcode, type: Type, args: Node[], data: unknown): Node {
    const node = this.graph.node(op, type, args, data);
    node.offset = this.offset;
    return node;
  }
}

export function isKept(types: readonly Type[], live: Locals, slot: number): boolean {
  return holdsReference(types[slot]) || includes(live, slot);
}
