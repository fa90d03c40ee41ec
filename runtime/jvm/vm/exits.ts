// How compiled code hands over to the interpreter: it makes the frames that the interpreter would have had.
import { meter } from '#kernel';
import type { ExitReason, FrameStatus } from '../ir/graph';
import type { MethodBody } from '../ir/method-body';
import type { CompiledUnit } from './contracts';
import type { Executable, Tier } from './executable';
import type { Constructor } from './JavaObject';
import { save } from './unwinding';

/** Where an exit finds a value: among those that the code passes, from 0 up, or among its constants, from -1 down. */
export type Source = number;

export interface ExitFrame {
  readonly code: Executable;
  readonly offset: number;
  readonly status: FrameStatus;
  readonly top: number;
  readonly slots: readonly (readonly [slot: number, source: Source])[];
}

/** An object that compiled code did not make. It is a constant of its exit, and is made anew each time. */
export class VirtualObject {
  readonly fields: [property: string, source: Source][] = [];

  constructor(readonly make: Constructor) {}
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
}

/** The exits of one piece of compiled code. */
export class Exits {
  readonly all: Exit[] = [];
  unit: CompiledUnit | null = null;

  constructor(
    private readonly code: Executable,
    private readonly tier: Tier,
  ) {}

  /** Compiled code returns what this gives. */
  readonly take = (index: number, fuel: number, ...values: unknown[]): unknown => {
    const { reason, owed, cause, frames, constants } = this.all[index];
    meter.fuel = (fuel - owed) | 0;
    let made: Map<VirtualObject, object> | undefined;
    const valueOf = (source: Source): unknown => {
      const value = source >= 0 ? values[source] : constants[~source];
      if (source >= 0 || !(value instanceof VirtualObject)) return value;
      let object = (made ??= new Map()).get(value);
      if (object !== undefined) return object;
      made.set(value, (object = new value.make()));
      for (const [property, field] of value.fields) Reflect.set(object, property, valueOf(field));
      return object;
    };
    cause?.(values as never[]);
    for (const { code, offset, status, top, slots } of frames) {
      const frame = code.frameAt(offset, status, top);
      for (const [slot, source] of slots) frame.slots[slot] = valueOf(source);
      if (reason === 'leave') return frame;
      save(frame);
    }
    if (reason === 'trap') {
      (frames[0].code.body as MethodBody).feedback.failedAt(frames[0].offset);
      this.code.trapped(this.tier, this.unit!);
    }
    return 0;
  };
}
