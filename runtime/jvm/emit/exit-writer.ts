import { contentOf, originOf } from '../ir/effects';
import { type ExitReason, type FrameState, Node } from '../ir/graph';
import type { JavaClass } from '../link/java-class';
import { type Cause, type ExitFrame, type Exits, type Source, VirtualObject } from '../vm/exits';
import type { Constructor } from '../vm/JavaObject';
import { Placeholder, zeroesOf } from '../vm/layouts';
import { type Values, halvesOf } from './values';

export interface ExitOptions {
  readonly reason?: ExitReason;
  readonly cause?: Cause;
  /** What the cause takes. */
  readonly operands?: readonly string[];
  /** The expression for the fuel, where it is not in its variable. */
  readonly fuel?: string;
  /**
   * Set if ordinary runs take it. V8 throws its own optimised code away when a call is first reached,
   * so all such exits share one call, at the function's end.
   */
  readonly isExpected?: boolean;
}

/** Writes the statements that leave compiled code, and describes for each the frames that it must make. */
export class ExitWriter {
  /** The cycles that have been run, but not taken from the fuel, at the place that is being written. */
  owed = 0;
  #mostShared = 0;

  constructor(
    private readonly exits: Exits,
    private readonly values: Values,
  ) {}

  /** The statement after the block `X`, which holds the function's body. */
  get sharedExit(): string {
    const passed = Array.from({ length: this.#mostShared }, (_, index) => `e${index}`);
    for (const name of passed) this.values.variables.add(name);
    return `return ${this.values.scope.name(this.exits.take)}(${['s', 'f', 'd', ...passed].join()})`;
  }

  /** A statement that leaves with the frames of a state, whose virtual objects are those of `node`. */
  write(node: Node, state: FrameState, options: ExitOptions): string {
    const { reason = 'interpret', cause = null, operands = [], fuel = 'f' } = options;
    const description = new Description(node, this.values, [...operands]);
    const frames: ExitFrame[] = [];
    for (let frame: FrameState | null = state; frame !== null; frame = frame.caller)
      frames.push(description.frameOf(frame));
    const { passed, constants } = description;
    const index =
      this.exits.all.push({
        reason,
        owed: this.owed,
        cause,
        frames,
        constants,
        hasObjects: constants.some((each) => each instanceof VirtualObject),
      }) - 1;
    if (!options.isExpected)
      return `return ${this.values.scope.name(this.exits.take)}(${[index, fuel, 'd', ...passed].join()});`;
    this.#mostShared = Math.max(this.#mostShared, passed.length);
    const moves = passed.map((value, at) => `e${at}=${value};`).join('');
    return `{s=${index};${fuel === 'f' ? '' : `f=${fuel};`}${moves}break X}`;
  }
}

class Description {
  readonly constants: unknown[] = [];
  readonly #sources = new Map<Node, Source[]>();

  constructor(
    private readonly node: Node,
    private readonly values: Values,
    readonly passed: string[],
  ) {}

  frameOf({ body, offset, status, slots }: FrameState): ExitFrame {
    const filled: number[] = [];
    slots.forEach(
      (value, slot) =>
        value && this.#sourcesOf(value).forEach((source, half) => filled.push(slot + half, source)),
    );
    const code = this.values.machine.executableOf(body.method);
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
    else if (node.block !== null)
      sources = this.values.partsOf(node).map((part) => this.passed.push(part) - 1);
    else if (node.type === 'J') sources = halvesOf(node.data as bigint).map((half) => this.#constant(half));
    else sources = [this.#constant(this.values.constantOf(node))];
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
    const object = new VirtualObject(this.values.machine.layouts.of(type).make, type.id);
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
