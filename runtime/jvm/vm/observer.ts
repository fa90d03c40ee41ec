import type { Throwable } from '#api/java/lang/Throwable';
import { type MethodBody, watchBodies } from '../ir/method-body';
import type { Machine } from './machine';
import type { StackFrame } from './stack-frame';

/** Coverage or a debugger. It takes no phone time and never makes a thread unwind, so the run is the same with it. */
export interface Observer {
  /** Is given each method's body before it runs or is compiled, and marks the instructions that it wants to see. */
  prepare(body: MethodBody): void;
  /** Is called before an instruction that is marked `OBSERVED` or `BRANCH`. */
  before(frame: StackFrame): void;
  /** Is called before a handler is looked for. The frame and its callers are those of one call from the API. */
  thrown?(error: Throwable, innermost: StackFrame): void;
}

/** Call it before the machine has verified any method. */
export function observe(machine: Machine, observer: Observer): void {
  machine.observer = observer;
  watchBodies(machine.loader, (body) => observer.prepare(body));
}
