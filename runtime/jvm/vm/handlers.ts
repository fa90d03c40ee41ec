import type { Throwable } from '#api/java/lang/Throwable';
import { CATCH_CYCLES } from '../ir/timing';
import { JavaClass } from '../link/java-class';
import type { StackFrame } from './stack-frame';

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
 * Pops suspended frames until one catches an exception, and makes that one ready to run its handler. Gives
 * the frame, or null, and the exception, which changes if a synchronized method no longer held its lock.
 */
export function findHandler(innermost: StackFrame | null, error: Throwable): [StackFrame | null, Throwable] {
  for (let frame = innermost; frame !== null; frame = frame.caller) {
    const { code, body, slots } = frame;
    const { monitors } = code.machine;
    if (frame.status === 'entering') continue;
    const target = handlerIn(frame, error);
    if (target !== null) {
      frame.offset = target;
      frame.status = 'ready';
      frame.top = body.hiddenSlot + 1;
      slots[frame.top++] = error;
      code.spend(CATCH_CYCLES);
      return [frame, error];
    }
    if (code.method.isSynchronized && !monitors.tryExit(slots[body.hiddenSlot])) error = monitors.notOwner();
  }
  return [null, error];
}
