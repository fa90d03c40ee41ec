import { type Blocking, PhonePromise, type PhoneThread, type Visitor, currentThread, running } from '#kernel';
import type { JavaMethod } from '../link/members';
import { resumerOf } from '../compiler/compile';
import { overflow } from './faults';
import type { Machine } from './machine';
import { type Frame, MAX_DEPTH, finishUnwinding, thread } from './unwinding';

/** The depth that each call from the API into Java counts for. The API does not know the true one. */
const ENTRY_DEPTH = 400;

/** The depth at which the running call from the API started. */
let baseDepth = 0;

/** A call from the API into Java that has blocked. */
interface Suspended {
  readonly thread: PhoneThread;
  readonly baseDepth: number;
  frames: Frame | null;
}

/** Runs Java methods for the API, and resumes them frame by frame when they have blocked. */
export class Threads {
  readonly #machine: Machine;
  readonly #suspended = new Set<Suspended>();

  constructor(machine: Machine) {
    this.#machine = machine;
  }

  /** `finish` converts the result at once, while `thread.high` still belongs to it. */
  call(
    method: JavaMethod,
    values: unknown[],
    finish = (result: unknown): unknown => result,
  ): Blocking<unknown> {
    const outer = baseDepth;
    const depth = (baseDepth += ENTRY_DEPTH);
    let result: unknown;
    try {
      if (depth > MAX_DEPTH) overflow();
      const { run } = method;
      result = run(...values, depth);
    } catch (error) {
      throw this.#machine.traces.caught(error);
    } finally {
      baseDepth = outer;
    }
    return thread.unwinding ? this.#suspend(depth, finish) : finish(result);
  }

  /** A thread's saved frames, as the innermost of each blocked call. */
  savedFrames(owner: PhoneThread | null): Frame[] {
    const calls = [...this.#suspended].filter((call) => call.thread === owner);
    return calls.sort((a, b) => b.baseDepth - a.baseDepth).flatMap((call) => call.frames ?? []);
  }

  /** Which of the running thread's frames are saved depends on how the run was cut, so they count only at rest. */
  visitFrames(visit: Visitor, atRest: boolean): void {
    for (const call of this.#suspended) {
      if (!atRest && call.thread === running.thread) continue;
      for (let frame = call.frames; frame !== null; frame = frame.caller) frame.saved.forEach(visit);
    }
  }

  #suspend(depth: number, finish: (result: unknown) => unknown): PhonePromise<unknown> {
    const { traces } = this.#machine;
    const call: Suspended = { thread: currentThread(), baseDepth: depth, frames: null };
    this.#suspended.add(call);
    call.thread.stack ??= () => traces.describeThread(call.thread);
    return new PhonePromise((resolve, reject) => {
      const wait = (): void => {
        const [awaited, frames] = finishUnwinding(call.frames);
        call.frames = frames;
        void awaited.then(succeed, fail);
      };
      const resume = (value: unknown, failed: boolean): void => {
        baseDepth = depth;
        if (failed) value = traces.caught(value);
        for (let frame = call.frames; frame !== null && !thread.unwinding; frame = call.frames) {
          call.frames = frame.caller;
          try {
            value = resumerOf(frame.translation)(frame.point, frame.saved, value, failed);
            failed = false;
          } catch (error) {
            value = traces.caught(error);
            failed = true;
          }
        }
        baseDepth = 0;
        if (thread.unwinding) return wait();
        this.#suspended.delete(call);
        if (failed) reject(value);
        else resolve(finish(value));
      };
      const succeed = (value: unknown): void => resume(value, false);
      const fail = (error: unknown): void => resume(error, true);
      wait();
    });
  }
}
