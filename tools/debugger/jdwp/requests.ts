// A debugger's requests for events, each with the filters that narrow it.
import { dotted } from '#jvm/classfile/descriptors';
import { MethodBody, bodyOf } from '#jvm/ir/method-body';
import type { JavaField } from '#jvm/link/members';
import type { StackFrame } from '#jvm/vm/stack-frame';
import type { PhoneThread } from '#kernel';
import { receiverOf } from './call-stacks';
import type { Mirrors } from './mirrors';
import { ErrorCode, JdwpError, type PacketReader, type PacketWriter, demand } from './packets';

export enum EventKind {
  SINGLE_STEP = 1,
  BREAKPOINT = 2,
  EXCEPTION = 4,
  THREAD_START = 6,
  THREAD_DEATH = 7,
  FIELD_ACCESS = 20,
  FIELD_MODIFICATION = 21,
  METHOD_ENTRY = 40,
  METHOD_EXIT = 41,
  METHOD_EXIT_WITH_RETURN_VALUE = 42,
  VM_START = 90,
  VM_DEATH = 99,
}

export enum SuspendPolicy {
  NONE,
  EVENT_THREAD,
  ALL,
}

enum Modifier {
  COUNT = 1,
  THREAD_ONLY = 3,
  CLASS_ONLY,
  CLASS_MATCH,
  CLASS_EXCLUDE,
  LOCATION_ONLY,
  EXCEPTION_ONLY,
  FIELD_ONLY,
  STEP,
  INSTANCE_ONLY,
  SOURCE_NAME_MATCH,
}

enum StepDepth {
  INTO,
  OVER,
  OUT,
}

const STEP_BY_LINE = 1;

/** Something that has happened in the midlet, for which a debugger may have asked. */
export interface JavaEvent {
  readonly kind: EventKind;
  readonly thread: PhoneThread | null;
  readonly frame?: StackFrame;
  readonly field?: JavaField;
  /** The object whose field is used, or the exception. */
  readonly object?: object | null;
  readonly isCaught?: boolean;
  /** Writes what follows the thread and the location. */
  readonly writeDetails?: (out: PacketWriter) => void;
}

type Filter = (event: JavaEvent) => boolean;
/** Gives a thread's frames, the outermost first. */
type FramesOf = (thread: PhoneThread) => readonly StackFrame[];

/** A pattern may begin or end with `*`. */
function matches(pattern: string, name: string): boolean {
  if (pattern.startsWith('*')) return name.endsWith(pattern.slice(1));
  return pattern.endsWith('*') ? name.startsWith(pattern.slice(0, -1)) : name === pattern;
}

export class EventRequest {
  readonly kind: EventKind;
  readonly policy: SuspendPolicy;
  /** The ID of a breakpoint's method, and its offset. */
  location: { readonly method: number; readonly offset: number } | null = null;
  /** The ID of a watched field. */
  field = 0;
  /** Whether its count has run out. */
  isSpent = false;
  readonly #filters: Filter[];

  constructor(
    readonly id: number,
    input: PacketReader,
    private readonly mirrors: Mirrors,
    private readonly framesOf: FramesOf,
  ) {
    this.kind = input.byte();
    this.policy = input.byte();
    this.#filters = input.list(() => this.#readFilter(input));
  }

  /** Filters apply in their order, so a count sees only what those before it let through. */
  accepts(event: JavaEvent): boolean {
    return !this.isSpent && this.#filters.every((filter) => filter(event));
  }

  #readFilter(input: PacketReader): Filter {
    const { mirrors } = this;
    const modifier: Modifier = input.byte();
    switch (modifier) {
      case Modifier.COUNT: {
        let left = input.int();
        return () => (this.isSpent = --left <= 0);
      }
      case Modifier.THREAD_ONLY: {
        const wanted = mirrors.thread(input.id());
        return ({ thread }) => thread === wanted;
      }
      case Modifier.CLASS_ONLY: {
        const id = input.id();
        mirrors.type(id);
        return ({ frame }) => frame?.body.method.owner.isSubtypeOf(mirrors.type(id)) === true;
      }
      case Modifier.CLASS_MATCH:
      case Modifier.CLASS_EXCLUDE: {
        const pattern = input.string();
        const isWanted = modifier === Modifier.CLASS_MATCH;
        return ({ frame }) => matches(pattern, dotted(frame?.body.method.owner.name ?? '')) === isWanted;
      }
      case Modifier.LOCATION_ONLY:
        return this.#readLocation(input);
      case Modifier.EXCEPTION_ONLY: {
        const [id, caught, uncaught] = [input.id(), input.byte(), input.byte()];
        if (id !== 0) mirrors.type(id);
        return ({ object = null, isCaught }) =>
          (isCaught ? caught : uncaught) !== 0 &&
          (id === 0 || mirrors.machine.classes.isInstance(object, mirrors.type(id)));
      }
      case Modifier.FIELD_ONLY:
        input.id();
        mirrors.field((this.field = input.id()));
        return ({ field = null }) => mirrors.idOf(field) === this.field;
      case Modifier.STEP:
        return this.#stepOf(mirrors.thread(input.id()), input.int() === STEP_BY_LINE, input.int());
      case Modifier.INSTANCE_ONLY: {
        const wanted = mirrors.objectOrNull(input.id());
        return ({ field, object, frame }) => (field ? object : frame && receiverOf(frame)) === wanted;
      }
      case Modifier.SOURCE_NAME_MATCH:
        // It narrows only the events for prepared classes, and every class is prepared before the start.
        input.string();
        return () => false;
      default:
        throw new JdwpError(ErrorCode.NOT_IMPLEMENTED);
    }
  }

  #readLocation(input: PacketReader): Filter {
    const [, , method, offset] = [input.byte(), input.id(), input.id(), input.id()];
    const found = this.mirrors.method(method);
    const body = found.body && bodyOf(found);
    demand(body instanceof MethodBody && body.instructions[offset], ErrorCode.INVALID_LOCATION);
    this.location = { method, offset };
    return ({ frame }) => frame?.offset === offset && this.mirrors.idOf(frame.body.method) === method;
  }

  /** Passes when a thread has taken one step from where it was when this last passed. */
  #stepOf(stepping: PhoneThread, byLine: boolean, depth: StepDepth): Filter {
    const here = (): { level: number; from: StackFrame | undefined; line: number } => {
      const frames = this.framesOf(stepping);
      const from = frames.at(-1);
      return { level: frames.length - 1, from, line: from?.body.lineAt(from.offset) ?? 0 };
    };
    let start = here();
    return ({ thread, frame }) => {
      if (thread !== stepping || frame === undefined) return false;
      const { level, from, line } = start;
      const now = frame.body.lineAt(frame.offset);
      const hasReturned = from === undefined || this.framesOf(stepping)[level] !== from;
      const hasMoved =
        frame === from
          ? depth !== StepDepth.OUT && (!byLine || now === 0 || now !== line)
          : hasReturned || depth === StepDepth.INTO;
      // A step from a line passes through methods that have none, such as those that the build adds.
      if (!hasMoved || (byLine && line !== 0 && now === 0)) return false;
      start = here();
      return true;
    };
  }
}
