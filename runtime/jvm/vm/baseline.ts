// The second tier. Its code keeps a frame's slots in variables, so the interpreter can enter it at any block.
import type { FrameStatus } from '../ir/graph';
import type { Run } from './contracts';
import { type Executable, INTERPRETER_WORDS } from './executable';
import { unwindThrough } from './handlers';
import { interpret } from './interpreter';
import { type Slots, StackFrame } from './stack-frame';
import { raise, save } from './unwinding';

/** A place at which baseline code can hand its frame to the interpreter. */
export interface ExitPoint {
  readonly offset: number;
  readonly status: FrameStatus;
  readonly top: number;
  /** The instructions of its block that have been counted, and are still to run. */
  readonly ahead: number;
  /** For a call of the API, gives what it throws in Java. */
  readonly blame: ((error: unknown, slots: readonly unknown[]) => unknown) | null;
}

/** The baseline code of the blocks of one method that had run when it was made. */
export class BaselineUnit {
  run!: Run;
  /** The room that it needs. */
  words = 0;
  readonly points: ExitPoint[] = [];
  /** By offset, the label at which each block starts, or 0. */
  readonly labels: Int32Array;
  /** How `resume` passes a frame to the code, which takes it at once. */
  slots: Slots | null = null;
  label = 0;

  constructor(
    private readonly code: Executable,
    length: number,
  ) {
    this.labels = new Int32Array(length);
  }

  /** Goes on with an interpreter's frame. Gives the method's result, or a frame for the interpreter. */
  resume(room: number, slots: Slots, offset: number): unknown {
    this.slots = slots;
    this.label = this.labels[offset];
    return this.run(room);
  }

  /**
   * The code returns what this gives. An `error` outside a call only means that a check has failed. Nothing has been
   * changed since the exit's place, so the interpreter starts again from there, and throws the right exception.
   */
  leave(
    index: number,
    cycles: number,
    room: number,
    wasResumed: boolean,
    error: unknown,
    ...slots: unknown[]
  ): unknown {
    const { offset, status, top, ahead, blame } = this.points[index];
    const frame = this.code.frameAt(offset, status, top);
    for (let slot = 0; slot < top; slot++) frame.slots[slot] = slots[slot] ?? null;
    this.code.spend(cycles - ahead);
    if (status === 'calling') {
      if (error !== undefined) raise(blame === null ? error : blame(error, slots));
      if (!(unwindThrough(frame) instanceof StackFrame)) return 0;
    }
    if (wasResumed) return frame;
    return room < 2 * INTERPRETER_WORDS ? save(frame) : interpret(frame, room - 2 * INTERPRETER_WORDS);
  }
}
