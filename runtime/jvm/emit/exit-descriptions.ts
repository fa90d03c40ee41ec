// What both back ends tell the machine about the places where their code can be left.
import type { ObjectConstant } from '../classfile/constant-pool';
import { contentOf, originOf } from '../ir/effects';
import { type ExitReason, type FrameState, Node } from '../ir/graph';
import type { JavaClass } from '../link/java-class';
import { type Cause, type Exit, type ExitFrame, type Source, VirtualObject } from '../vm/exits';
import { divisionByZero, failedCast, failedStore, nullPointer, outOfBounds, thrown } from '../vm/faults';
import type { Constructor } from '../vm/JavaObject';
import { Placeholder, zeroesOf } from '../vm/layouts';
import type { Machine } from '../vm/machine';
import { raise } from '../vm/unwinding';

const CAUSES: Readonly<Record<string, Cause>> = {
  checkNull: () => raise(nullPointer()),
  checkDivisor: () => raise(divisionByZero()),
  checkIndex: ([index]) => raise(outOfBounds(index)),
  checkStore: ([value]) => raise(failedStore(value)),
  throw: ([value]) => raise(thrown(value)),
};

/** What raises the exception of a check or a `throw`. It takes the node's first argument. */
export function causeOf({ op, data }: Node): Cause {
  return CAUSES[op] ?? (([object]) => raise(failedCast(object, data as JavaClass)));
}

/** The value of a node that lies in no block. */
export function constantOf(node: Node, machine: Machine): unknown {
  if (node.op === 'literal') return machine.objectOf(node.data as ObjectConstant);
  return node.op === 'placeholder' ? machine.layouts.uninitialised(node.data as JavaClass) : node.data;
}

export function halvesOf(value: bigint): [low: number, high: number] {
  return [Number(BigInt.asIntN(32, value)), Number(BigInt.asIntN(32, value >> 32n))];
}

/** Describes the frames that one exit makes, and where it finds their values. */
export class ExitDescription {
  private readonly constants: unknown[] = [];
  readonly #sources = new Map<Node, Source[]>();

  constructor(
    private readonly node: Node,
    private readonly machine: Machine,
    /** Makes the code pass a value, and gives its place among those passed, or the two places of a `long`. */
    private readonly pass: (value: Node) => Source[],
  ) {}

  /** The exit for a state, whose virtual objects are those of the node. */
  exitAt(state: FrameState, reason: ExitReason, cause: Cause | null, owed: number): Exit {
    const { constants } = this;
    const frames: ExitFrame[] = [];
    for (let frame: FrameState | null = state; frame !== null; frame = frame.caller)
      frames.push(this.#frameOf(frame));
    const hasObjects = constants.some((each) => each instanceof VirtualObject);
    return { reason, owed, cause, frames, constants, hasObjects };
  }

  #frameOf({ body, offset, status, slots }: FrameState): ExitFrame {
    const filled: number[] = [];
    slots.forEach(
      (value, slot) =>
        value && this.#sourcesOf(value).forEach((source, half) => filled.push(slot + half, source)),
    );
    const code = this.machine.executableOf(body.method);
    return {
      code,
      place: { body, offset },
      mayCatch:
        body.method.isSynchronized ||
        body.code.handlers.some(({ start, end }) => start <= offset && offset < end),
      hadThrown: body.feedback.throwsAt(offset) > 0,
      status,
      top: Math.max(slots.length, body.hiddenSlot + 1),
      slots: filled,
    };
  }

  /** One source, or two for the halves of a `long`. */
  #sourcesOf(value: Node): Source[] {
    const node = originOf(value);
    let sources = this.#sources.get(node);
    if (sources !== undefined) return sources;
    if (node.op === 'virtual') return this.#virtualObject(node);
    if (node.op === 'pair') sources = node.args.flatMap((half) => this.#sourcesOf(half));
    // The heap counts placeholders, so each frame needs one of its own.
    else if (node.op === 'placeholder')
      sources = [this.#constant(new VirtualObject(Placeholder as Constructor, null))];
    else if (node.block !== null) sources = this.pass(node);
    else if (node.type === 'J') sources = halvesOf(node.data as bigint).map((half) => this.#constant(half));
    else sources = [this.#constant(constantOf(node, this.machine))];
    this.#sources.set(node, sources);
    return sources;
  }

  #constant(value: unknown): Source {
    return -this.constants.push(value);
  }

  #virtualObject(node: Node): Source[] {
    const content = contentOf(this.node, node);
    if (content instanceof Node) return this.#sourcesOf(content);
    const type = node.data as JavaClass;
    const object = new VirtualObject(this.machine.layouts.of(type).make, type.id);
    const sources = [this.#constant(object)];
    this.#sources.set(node, sources);
    content.forEach((value, index) => {
      const halves = this.#sourcesOf(value);
      zeroesOf(type.instanceFields[index]).forEach(([property], half) =>
        object.fields.push([property, halves[half]]),
      );
    });
    return sources;
  }
}
