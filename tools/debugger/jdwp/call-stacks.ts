import type { Throwable } from '#api/java/lang/Throwable';
import { handlerIn } from '#jvm/vm/handlers';
import type { StackFrame } from '#jvm/vm/stack-frame';

/**
 * One thread's Java frames, across calls through the API. The machine lists only frames that have unwound, and
 * unwinding for a debugger could change the run, so this follows each entry, return and throw instead.
 */
export class CallStack {
  /** The outermost first. */
  readonly frames: StackFrame[] = [];
  /** The exception that last left a call from the API. If it comes back into Java, it is not a new throw. */
  leaving: Throwable | null = null;

  /** Notes that a frame is running, and says whether it has just been entered. */
  arrive(frame: StackFrame): boolean {
    const { frames } = this;
    if (frames.at(-1) === frame) return false;
    const depth = frame.offset === 0 ? -1 : frames.lastIndexOf(frame);
    if (depth < 0) frames.push(frame);
    else frames.length = depth + 1;
    return depth < 0;
  }

  /** The innermost frame that would catch an exception, and the offset of its handler. */
  catcherOf(error: Throwable): [StackFrame, number] | null {
    const frame = this.frames.findLast((each) => handlerIn(each, error) !== null);
    return frame === undefined ? null : [frame, handlerIn(frame, error)!];
  }

  /** Drops the frames that an exception is about to end. */
  unwind(error: Throwable, innermost: StackFrame): void {
    let frame: StackFrame | null = innermost;
    for (; frame !== null && handlerIn(frame, error) === null; frame = frame.caller) {
      const depth = this.frames.lastIndexOf(frame);
      if (depth >= 0) this.frames.length = depth;
    }
    this.leaving = frame === null ? error : null;
  }
}

/** The object whose method a frame runs, or null if the method is static. */
export function receiverOf({ body, slots }: StackFrame): object | null {
  return body.method.isStatic || typeof slots[0] !== 'object' ? null : slots[0];
}
