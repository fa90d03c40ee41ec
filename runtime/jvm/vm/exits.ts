// How compiled code hands over to the interpreter: it makes the frames that the interpreter would have had.
import { meter } from '#kernel';
import type { ExitReason, FrameStatus } from '../ir/graph';
import type { Place } from '../ir/method-body';
import type { CompiledUnit } from './contracts';
import { type Executable, INTERPRETER_WORDS } from './executable';
import { unwindThrough } from './handlers';
import { interpret } from './interpreter';
import type { Constructor } from './JavaObject';
import { StackFrame } from './stack-frame';
import { passThrough } from './traces';
import type { Tier } from './tier';
import { exceptionInFlight, save, thread } from './unwinding';

/** Where an exit finds a value: among those that the code passes, from 0 up, or among its constants, from -1 down. */
export type Source = number;

export interface ExitFrame {
  readonly code: Executable;
  readonly place: Place;
  /** Whether an exception needs the frame, for a handler or for its lock. */
  readonly mayCatch: boolean;
  /** Whether an exception had come to this place by the time that the code was compiled. */
  readonly hadThrown: boolean;
  readonly status: FrameStatus;
  readonly top: number;
  /** Each slot that has a value, followed by its source. */
  readonly slots: readonly number[];
}

/** An object that compiled code did not make. It is a constant of its exit, and is made anew each time. */
export class VirtualObject {
  readonly fields: [property: string, source: Source][] = [];

  constructor(
    readonly make: Constructor,
    readonly id: number | null,
  ) {}
}

/** Starts to unwind for an exception or for a call that has blocked. It takes the first values that the code passes. */
export type Cause = (values: never[]) => unknown;

export interface Exit {
  readonly reason: ExitReason;
  /** Cycles that have been run, and not yet taken from the fuel. */
  readonly owed: number;
  readonly cause: Cause | null;
  /** The innermost first. */
  readonly frames: readonly ExitFrame[];
  readonly constants: readonly unknown[];
  readonly hasObjects: boolean;
}

/** The exits of one piece of compiled code. */
export class Exits {
  readonly all: Exit[] = [];
  unit: CompiledUnit | null = null;

  constructor(
    private readonly code: Executable,
    private readonly tier: Tier,
    private readonly isLoop: boolean,
  ) {}

  /** Compiled code returns what this gives. */
  readonly take = (index: number, fuel: number, room: number, ...values: unknown[]): unknown =>
    this.resume(index, fuel, room, values, 0);

  /**
   * Runs an exit's frames in the interpreter, or unwinds through them. `result` is that of a call which the
   * innermost was making. Gives the method's result, or for a loop the frame of its own method.
   */
  resume(index: number, fuel: number, room: number, values: unknown[], result: unknown): unknown {
    const { reason, owed, cause, frames, constants, hasObjects } = this.all[index];
    meter.fuel = (fuel - owed) | 0;
    const made = hasObjects ? new Map<VirtualObject, object>() : null;
    cause?.(values as never[]);
    if (reason === 'trap') frames[0].place.body.feedback.failedAt(frames[0].place.offset);
    if (reason === 'trap') this.code.trapped(this.tier, this.unit!);
    let isNewThrow = false;
    for (let depth = 0; depth < frames.length; depth++) {
      const { code, place, mayCatch, hadThrown, status, top, slots } = frames[depth];
      const error = exceptionInFlight();
      isNewThrow ||= error !== null && !hadThrown;
      if (error !== null && !mayCatch) {
        place.body.feedback.threwAt(place.offset);
        passThrough(error, place, false);
        continue;
      }
      const frame = code.frameAt(place.offset, status, top);
      for (let at = 0; at < slots.length; at += 2)
        frame.slots[slots[at]] = valueOf(slots[at + 1], values, constants, made);
      if (thread.unwinding) {
        if (!(unwindThrough(frame) instanceof StackFrame)) continue;
        if (isNewThrow) this.code.trapped(this.tier, this.unit!);
      } else if (status === 'calling') {
        frame.complete(result);
      }
      if (depth === frames.length - 1 && this.isLoop) return frame;
      result = room < 2 * INTERPRETER_WORDS ? save(frame) : interpret(frame, room - 2 * INTERPRETER_WORDS);
    }
    return result;
  }
}

function valueOf(
  source: Source,
  values: readonly unknown[],
  constants: readonly unknown[],
  made: Map<VirtualObject, object> | null,
): unknown {
  if (source >= 0) return values[source];
  const value = constants[~source];
  if (made === null || !(value instanceof VirtualObject)) return value;
  let object = made.get(value);
  if (object !== undefined) return object;
  made.set(value, (object = new value.make(value.id)));
  for (const [property, field] of value.fields)
    Reflect.set(object, property, valueOf(field, values, constants, made));
  return object;
}
