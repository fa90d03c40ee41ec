import type { Throwable } from '#api/java/lang/Throwable';
import { CATCH_CYCLES } from '../ir/timing';
import { JavaClass } from '../link/java-class';
import type { StackFrame } from './stack-frame';
import { passThrough } from './traces';
import { exceptionInFlight, finishUnwinding, raise, save } from './unwinding';

/** The offset of the handler with which a frame would catch an exception, if it has one. */
export function handlerIn({ code, body, offset }: StackFrame, error: Throwable): number | null {
  const { loader, classes } = code.machine;
  for (const { start, end, target, type: name } of body.code.handlers) {
    if (offset < start || offset >= end) continue;
    const type = name === null ? null : loader.tryLoad(name);
    if (type === null || (type instanceof JavaClass && classes.isInstance(error, type))) return target;
  }
  return null;
}

/**
 * Makes a frame ready to run its handler for an exception, and gives null. If it has none, it gives the
 * exception for the caller, which is another if a synchronized method no longer held its lock.
 */
export function throwIn(frame: StackFrame, error: Throwable): Throwable | null {
  const { code, body, offset, slots } = frame;
  const { monitors } = code.machine;
  const hasEntered = frame.status !== 'entering';
  const target = hasEntered ? handlerIn(frame, error) : null;
  body.feedback.threwAt(offset);
  passThrough(error, { body, offset }, target !== null);
  if (target === null) {
    const isLockLost = hasEntered && code.method.isSynchronized && !monitors.tryExit(slots[body.hiddenSlot]);
    return isLockLost ? monitors.notOwner() : error;
  }
  frame.offset = target;
  frame.status = 'ready';
  frame.top = body.hiddenSlot + 1;
  slots[frame.top++] = error;
  code.spend(CATCH_CYCLES);
  return null;
}

/**
 * Takes a frame off the host's stack while the thread unwinds, or gives it back if it has caught the exception.
 * A debugger must see all the frames before any of them is left, so under one `Threads` looks for the handler.
 */
export function unwindThrough(frame: StackFrame): StackFrame | number {
  const error = exceptionInFlight();
  if (error === null || frame.code.machine.observer?.thrown !== undefined) return save(frame);
  const uncaught = throwIn(frame, error);
  if (uncaught !== null) return raise(uncaught);
  finishUnwinding();
  return frame;
}
