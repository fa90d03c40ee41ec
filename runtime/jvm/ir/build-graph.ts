import { OBJECT, THROWABLE, classNameIn } from '../classfile/descriptors';
import type { Instruction } from '../classfile/instructions';
import { CONDITIONS, Op, endsBlock, isStore } from '../classfile/opcodes';
import { JavaClass } from '../link/java-class';
import { buildInstruction, literalOf } from './build-instruction';
import type { Loop } from './flow-graph';
import { FrameBuilder, type Slots, isKept } from './frame-builder';
import { Block, FrameState, Graph, type Node, type TracedPlace } from './graph';
import { Liveness } from './liveness';
import { Mark, type MethodBody } from './method-body';
import { CATCH_CYCLES, frameWords, hasEntrySafepoint } from './timing';
import { NULL, SECOND_HALF, type Type, UNUSABLE, isReturnAddress } from './types';
import { type BasicBlock, parameterTypes } from './verifier';

/** A block that has yet to jump, and the frame with which it does. */
interface Edge {
  readonly from: Block;
  readonly slots: Slots;
}

/** A block of an inlined method that has yet to return. */
export interface Return {
  readonly from: Block;
  readonly value: Node | null;
  /** What it throws instead. */
  readonly exception: Node | null;
}

/**
 * The graph of a method from its start, or from a loop's header, with the frame's slots as parameters. One
 * that starts at a loop's header holds only that loop.
 */
export function buildGraph(body: MethodBody, speculates: boolean, start: BasicBlock | null = null): Graph {
  const graph = new Graph(body, speculates);
  const builder = new GraphBuilder(graph, body, null, start);
  const { locals, stack } = start ?? { locals: parameterTypes(body.method), stack: [] };
  const unset = Array.from({ length: body.hiddenSlot - locals.length }, () => UNUSABLE);
  const hidden =
    start !== null && (body.method.isSynchronized || body.method.makesObject) ? OBJECT : UNUSABLE;
  const keepsThis =
    !body.method.isStatic &&
    (start === null || !body.instructions.some((at) => at && isStore(at.opcode) && at.operand === 0));
  const slots = [...locals, ...unset, hidden, ...stack].map((type, slot) =>
    type === UNUSABLE || type === SECOND_HALF
      ? null
      : graph.entry.add(
          graph.node(slot === 0 && keepsThis ? 'receiver' : 'parameter', valueType(type), [], slot),
        ),
  );
  builder.build(graph.entry, slots);
  graph.tidy(true);
  return graph;
}

/** Builds a callee in place of a call, from the end of a block. */
export function buildInlined(graph: Graph, body: MethodBody, call: Node, from: Block, args: Slots): Return[] {
  const slots = Array.from({ length: body.hiddenSlot + 1 }, (_, slot) => args[slot] ?? null);
  return new GraphBuilder(graph, body, call, null).build(from, slots);
}

function valueType(type: Type): Type {
  return isReturnAddress(type) ? 'I' : type;
}

/** Two values that differ if an object is an instance of a class. */
function isInstance(frame: FrameBuilder, object: Node, type: JavaClass): Node[] {
  return [frame.add('instanceOf', 'I', [object], type), frame.graph.int(0)];
}

const livenesses = new WeakMap<MethodBody, Liveness>();

class GraphBuilder {
  readonly #liveness: Liveness;
  readonly #loop: Loop<BasicBlock> | null;
  readonly #edges = new Map<BasicBlock, Edge[]>();
  readonly #headers = new Map<BasicBlock, Edge>();
  readonly #returns: Return[] = [];
  /** What turns a count of the interpreter's into a frequency. */
  #scale = 1;

  constructor(
    private readonly graph: Graph,
    private readonly body: MethodBody,
    private readonly site: Node | null,
    private readonly start: BasicBlock | null,
  ) {
    if (!livenesses.has(body)) livenesses.set(body, new Liveness(body));
    this.#liveness = livenesses.get(body)!;
    this.#loop = start && body.flow.loopHeadedBy(start);
  }

  build(from: Block, slots: Slots): Return[] {
    const { graph, body, start } = this;
    const { feedback } = body;
    let words = frameWords(body);
    for (let state: FrameState | null = this.site?.state ?? null; state !== null; state = state.caller)
      words += frameWords(state.body);
    graph.words = Math.max(graph.words, words);
    feedback.isCompiled = true;
    this.#scale = from.frequency / ((start === null ? feedback.entries : feedback.counts[start.start]) + 1);
    if (start === null) this.#enter(this.#frame(body.blocks[0], from, slots));
    this.#edges.set(start ?? body.blocks[0], [{ from, slots }]);
    for (const source of this.#loop?.blocks ?? body.flow.order) {
      const edges = this.#edges.get(source);
      if (edges !== undefined) this.#buildBlock(this.#merge(source, edges));
    }
    return this.#returns;
  }

  #frame(source: BasicBlock, block: Block, slots: Slots): FrameBuilder {
    const throwFrom = (from: Block, exception: Node): void => this.#buildHandlers(frame, from, exception);
    const frame = new FrameBuilder(
      this.graph,
      this.body,
      this.#liveness,
      this.site,
      source,
      block,
      slots,
      throwFrom,
    );
    return frame;
  }

  /** Tests an exception against each handler of the instruction that threw it, as `throwIn` does. */
  #buildHandlers({ source, offset, slots }: FrameBuilder, from: Block, exception: Node): void {
    const { graph, body } = this;
    const frame = this.#frame(source, from, [...slots.slice(0, body.hiddenSlot + 1), exception]);
    const trace = (block: Block, isCaught: boolean): void =>
      void block.add(graph.node('trace', 'V', [exception], { body, offset, isCaught } satisfies TracedPlace));
    frame.offset = offset;
    from.frequency = Math.min(from.frequency, body.feedback.throwsAt(offset) * this.#scale);
    for (const { type: name, target } of source.catches) {
      const type = name === null ? null : body.method.owner.loader.tryLoad(name);
      if (type !== null && !(type instanceof JavaClass)) continue;
      const block = type === null ? frame.block : frame.branchOff('ne', isInstance(frame, exception, type));
      trace(block, true);
      block.add(graph.node('charge', 'V', [], { body, cycles: CATCH_CYCLES, calls: 0 }));
      this.#follow(frame, block, target);
      if (type === null) return;
    }
    if (!frame.isCaughtByCaller)
      return void (frame.finish('throw', [exception]).onThrow = frame.stateForThrow());
    trace(frame.block, false);
    this.#returns.push({ from: frame.block, value: null, exception });
  }

  #buildThrow(frame: FrameBuilder): void {
    const value = frame.pop();
    if (frame.hasExceptionEdge) {
      const throwable = this.body.method.owner.loader.load(classNameIn(THROWABLE));
      frame.throwFrom(frame.branchOff('ne', isInstance(frame, value, throwable)), value);
    }
    frame.finish('throw', [value]).onThrow = frame.stateForThrow();
  }

  #enter(frame: FrameBuilder): void {
    const { body, slots } = frame;
    const { method } = body;
    const state = new FrameState(body, 0, 'entering', slots.slice(), this.site?.state ?? null);
    const enter = (op: 'safepoint' | 'lock', args: Node[]): void =>
      void (frame.add(op, 'V', args).state = state);
    if (this.site === null) this.graph.entryState = state;
    if (hasEntrySafepoint(body)) enter('safepoint', []);
    if (method.makesObject) slots[body.hiddenSlot] = slots[0];
    if (method.isSynchronized) {
      const lock = method.isStatic ? literalOf(frame, { kind: 'class', text: method.owner.name }) : slots[0]!;
      enter('lock', [(slots[body.hiddenSlot] = lock)]);
    }
    frame.charge(1);
  }

  /** Joins the edges into a block, and gives the frame at its start. */
  #merge(source: BasicBlock, edges: readonly Edge[]): FrameBuilder {
    const { graph, body } = this;
    const types = [...source.locals, OBJECT, ...source.stack];
    const live = this.#liveness.atStartOf(source);
    const frequency = (body.feedback.counts[source.start] + 1) * this.#scale;
    let block = edges[0].from;
    if (edges.length > 1) {
      block = new Block(frequency);
      for (const { from } of edges) graph.jump(from, block);
    }
    const phiOf = (slot: number, args: Node[]): Node =>
      block.add(graph.node('phi', valueType(types[slot]), args, slot));
    let slots = edges[0].slots.map((first, slot) => {
      if (first === null || (slot < body.hiddenSlot && !isKept(types, live, slot))) return null;
      return edges.every((edge) => edge.slots[slot] === first)
        ? first
        : phiOf(
            slot,
            edges.map((edge) => edge.slots[slot]!),
          );
    });
    if (body.flow.loopHeadedBy(source) !== null) {
      const header = new Block(frequency);
      header.entryState = this.#frame(source, block, slots).state('deoptimised');
      graph.jump(block, header);
      block = header;
      slots = slots.map((first, slot) => first && phiOf(slot, [first]));
      this.#headers.set(source, { from: header, slots: slots.slice() });
    }
    return this.#frame(source, block, slots);
  }

  #buildBlock(frame: FrameBuilder): void {
    const { body, source } = frame;
    const live = this.#liveness.within(source);
    this.graph.bytes += source.end - source.start;
    if (body.marks[source.start] & Mark.SAFEPOINT) frame.guard('safepoint', [], null, 'ready');
    for (const [index, at] of body.instructionsOf(source).entries()) {
      frame.offset = at.offset;
      frame.live = live[index];
      if (body.marks[at.offset] & (Mark.PROBE | Mark.OBSERVED)) return frame.exit('trap');
      if (endsBlock(at.opcode)) return this.#buildEnd(frame, at);
      buildInstruction(frame, at);
      if (frame.ended) return;
      frame.types.step(at);
    }
    frame.charge();
    this.#follow(frame, frame.block, source.successors[0]);
  }

  #buildEnd(frame: FrameBuilder, at: Instruction): void {
    const { graph, source } = frame;
    const { opcode } = at;
    if (opcode === Op.ATHROW) return this.#buildThrow(frame);
    if (opcode >= Op.IRETURN && opcode <= Op.RETURN) return this.#buildReturn(frame, opcode);
    // The interpreter repeats a branch that goes to an untaken target, so the other targets pay for the instruction.
    const untaken = this.body.untaken?.get(at.offset);
    const repeats = source.successors.map(({ start }) =>
      untaken?.has(start) ? frame.state('deoptimised') : null,
    );
    if (!untaken?.size) frame.cycles++;
    if (opcode === Op.GOTO || opcode === Op.JSR || opcode === Op.RET) {
      if (opcode === Op.JSR) frame.push(graph.int(at.next));
      frame.charge();
      return this.#follow(frame, frame.block, source.successors[0]);
    }
    const blocks = source.successors.map(() => frame.newBlock());
    if (opcode === Op.LOOKUPSWITCH) {
      const keys = new Map(source.successors.map(({ start }): [number, number[]] => [start, []]));
      for (const [key, target] of at.cases!) keys.get(target)!.push(key);
      frame.finish('switch', [frame.pop()], [...keys.values()], blocks);
    } else if (opcode >= Op.IFNULL) {
      frame.finish(
        'branch',
        [frame.pop(), graph.constant(NULL, null)],
        CONDITIONS[opcode - Op.IFNULL],
        blocks,
      );
    } else {
      const args = opcode <= Op.IFLE ? [frame.pop(), graph.int(0)] : frame.popMany(2);
      frame.finish('branch', args, CONDITIONS[(opcode - Op.IFEQ) % CONDITIONS.length], blocks);
    }
    source.successors.forEach((target, index) => {
      if (untaken?.size) {
        const edge = this.#frame(source, blocks[index], frame.slots);
        if (repeats[index] !== null) return void (edge.finish('exit', [], 'trap').state = repeats[index]);
        edge.cycles++;
        edge.charge();
      }
      this.#follow(frame, blocks[index], target);
    });
  }

  #buildReturn(frame: FrameBuilder, opcode: Op): void {
    const { method, hiddenSlot } = this.body;
    if (method.isSynchronized) frame.guard('unlock', [frame.slots[hiddenSlot]!]);
    frame.cycles++;
    const value = method.makesObject ? frame.slots[hiddenSlot] : opcode === Op.RETURN ? null : frame.pop();
    if (this.site === null) return void frame.finish('return', value === null ? [] : [value]);
    frame.charge();
    this.#returns.push({ from: frame.block, value, exception: null });
  }

  /** Passes control from a block to one of the method's, or to the interpreter. */
  #follow(frame: FrameBuilder, from: Block, target: BasicBlock): void {
    const { flow, feedback } = this.body;
    const count = feedback.counts[target.start];
    const header = this.#headers.get(target);
    from.frequency = Math.min(from.frequency, (count + 1) * this.#scale);
    if (this.#loop?.blocks.has(target) === false) {
      this.#frame(target, from, frame.slots).exit('leave');
    } else if (header !== undefined && flow.dominates(target, frame.source)) {
      this.graph.jump(from, header.from);
      header.slots.forEach((phi, slot) => phi?.args.push(frame.slots[slot]!));
    } else if (flow.leadsBack(frame.source, target)) {
      // It is the second entry of an irreducible loop.
      this.#frame(target, from, frame.slots).exit('interpret');
    } else if (count === 0 && this.graph.speculates) {
      this.#frame(target, from, frame.slots).exit('trap');
    } else if (!this.#edges.get(target)?.push({ from, slots: frame.slots })) {
      this.#edges.set(target, [{ from, slots: frame.slots }]);
    }
  }
}
