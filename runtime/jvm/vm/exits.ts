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
  /** Each slot that has a value, followed by its source. */
  readonly slots: readonly number[];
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
  readonly hasObjects: boolean;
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
    const { reason, owed, cause, frames, constants, hasObjects } = this.all[index];
    meter.fuel = (fuel - owed) | 0;
    const made = hasObjects ? new Map<VirtualObject, object>() : null;
    cause?.(values as never[]);
    for (const { code, offset, status, top, slots } of frames) {
      const frame = code.frameAt(offset, status, top);
      for (let at = 0; at < slots.length; at += 2)
        frame.slots[slots[at]] = valueOf(slots[at + 1], values, constants, made);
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
  made.set(value, (object = new value.make()));
  for (const [property, field] of value.fields)
    Reflect.set(object, property, valueOf(field, values, constants, made));
  return object;
}
