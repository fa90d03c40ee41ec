import { Throwable } from '#api/java/lang/Throwable';
import { StackOverflowError } from '#api/java/lang/exceptions';
import {
  type Blocking,
  PhonePromise,
  type PhoneThread,
  type Visitor,
  currentThread,
  meter,
  running,
} from '#kernel';
import { MethodBody } from '../ir/method-body';
import { CALLBACK_SAFEPOINT_LEVEL, CALLBACK_WORDS, MAX_STACK_WORDS, frameWords } from '../ir/timing';
import type { JavaMethod } from '../link/members';
import type { Callable } from './contracts';
import { Executable } from './executable';
import { throwIn } from './handlers';
import { interpret } from './interpreter';
import type { Machine } from './machine';
import type { StackFrame } from './stack-frame';
import { endSlice, finishUnwinding, raise, save, thread } from './unwinding';

/**
 * The words of the host's stack that the outermost call from the API may use. Each call within it may use
 * half as many. Beyond that the frames move to the heap, which the midlet cannot tell.
 */
const HOST_WORDS = 24_000;

type Finish = (result: unknown) => unknown;

/** A call from the API into Java that has unwound at least once. */
class Activation {
  /** The innermost of its suspended frames. */
  frames: StackFrame | null = null;
  /** What it waits for, if it has blocked. */
  awaited: PhonePromise<unknown> | null = null;

  constructor(
    readonly owner: JavaThread,
    readonly level: number,
    readonly finish: Finish,
  ) {}
}

class JavaThread {
  /** How many calls from the API into Java are under way. */
  level = 0;
  /** The outermost first. */
  readonly activations: Activation[] = [];

  constructor(readonly thread: PhoneThread) {}
}

function roomAt(level: number, depth: number): number {
  return Math.min(HOST_WORDS >> Math.min(level - 1, 31), MAX_STACK_WORDS - depth);
}

/** Runs Java methods for the API. Once they have unwound, it resumes their frames one by one in the interpreter. */
export class Threads {
  readonly #byThread = new WeakMap<PhoneThread, JavaThread>();
  readonly #unwound = new Set<JavaThread>();
  #last: JavaThread | null = null;

  constructor(private readonly machine: Machine) {}

  /** `finish` converts the result at once, while `thread.high` still belongs to it. */
  call(method: JavaMethod, values: unknown[], finish: Finish = (result) => result): Blocking<unknown> {
    return this.run(this.machine.callableOf(method), values, finish);
  }

  /** The same, for a caller that keeps what runs the method. */
  run(callee: Callable, values: unknown[], finish: Finish): Blocking<unknown> {
    const owner = this.#current();
    const level = owner.level + 1;
    if (level * CALLBACK_WORDS > MAX_STACK_WORDS) throw new StackOverflowError();
    const mayYield =
      level >= CALLBACK_SAFEPOINT_LEVEL && callee instanceof Executable && callee.body instanceof MethodBody;
    let result: unknown;
    owner.level++;
    try {
      if (mayYield && meter.fuel < 0 && endSlice()) save(callee.frameFor(values));
      else result = callee.call(roomAt(level, level * CALLBACK_WORDS), values);
    } catch (error) {
      raise(error);
    }
    return this.#leave(owner, level, result, finish);
  }

  /** The same for one value or two, as `hashCode`, `read` and `equals` take. An array would cost more than they do. */
  runShort(callee: Callable, receiver: unknown, value: unknown, finish: Finish): Blocking<unknown> {
    const owner = this.#current();
    const level = owner.level + 1;
    if (level >= CALLBACK_SAFEPOINT_LEVEL)
      return this.run(callee, value === undefined ? [receiver] : [receiver, value], finish);
    const room = roomAt(level, level * CALLBACK_WORDS);
    let result: unknown;
    owner.level++;
    try {
      result = value === undefined ? callee.run(room, receiver) : callee.run(room, receiver, value);
    } catch (error) {
      raise(error);
    }
    return this.#leave(owner, level, result, finish);
  }

  #leave(owner: JavaThread, level: number, result: unknown, finish: Finish): Blocking<unknown> {
    if (thread.unwinding) return this.#activate(new Activation(owner, level, finish), result);
    owner.level--;
    return finish(result);
  }

  #activate(activation: Activation, value: unknown): Blocking<unknown> {
    const { owner } = activation;
    owner.activations.push(activation);
    owner.activations.sort((a, b) => a.level - b.level);
    this.#unwound.add(owner);
    const result = this.#drive(activation, value);
    return activation.awaited === null ? result : this.#suspend(activation);
  }

  /** A thread's suspended frames, the innermost first. */
  framesOf(phoneThread: PhoneThread): StackFrame[] {
    const frames: StackFrame[] = [];
    for (const activation of this.#byThread.get(phoneThread)?.activations.toReversed() ?? []) {
      for (let frame = activation.frames; frame !== null; frame = frame.caller) frames.push(frame);
    }
    return frames;
  }

  /** Which of the running thread's frames are suspended depends on how it was run, so they count only at a safepoint. */
  visitFrames(visit: Visitor, atSafepoint: boolean): void {
    for (const owner of this.#unwound) {
      if (atSafepoint || owner.thread !== running.thread)
        for (const frame of this.framesOf(owner.thread)) frame.visit(visit);
    }
  }

  #current(): JavaThread {
    const last = this.#last;
    return last?.thread === running.thread ? last : (this.#last = this.#javaThreadOf(currentThread()));
  }

  #javaThreadOf(phoneThread: PhoneThread): JavaThread {
    let owner = this.#byThread.get(phoneThread);
    if (owner === undefined) {
      this.#byThread.set(phoneThread, (owner = new JavaThread(phoneThread)));
      phoneThread.stack ??= () => this.machine.traces.describeFrames(this.framesOf(phoneThread));
    }
    return owner;
  }

  #suspend(activation: Activation): PhonePromise<unknown> {
    return new PhonePromise((resolve, reject) => {
      const resume = (value: unknown): void => {
        try {
          const result = this.#drive(activation, value);
          if (activation.awaited === null) resolve(result);
          else wait();
        } catch (error) {
          reject(error);
        }
      };
      const wait = (): void => void activation.awaited!.then(resume, (error) => resume(raise(error)));
      wait();
    });
  }

  /** Runs an activation until it returns, throws or blocks. `value` is the result that its innermost frame awaits. */
  #drive(activation: Activation, value: unknown): unknown {
    activation.awaited = null;
    for (;;) {
      if (thread.unwinding) {
        this.#takeUnwound(activation);
        if (activation.awaited !== null) return undefined;
      }
      const frame = activation.frames;
      if (frame === null) {
        this.#end(activation);
        return activation.finish(value);
      }
      activation.frames = frame.caller;
      try {
        if (frame.depth > MAX_STACK_WORDS) {
          raise(new StackOverflowError());
          continue;
        }
        if (frame.status === 'calling') frame.complete(value);
        value = interpret(frame, roomAt(activation.level, frame.depth));
      } catch (error) {
        raise(error);
      }
    }
  }

  /** Puts the frames that were just saved on top of the activation's, and deals with the reason why. */
  #takeUnwound(activation: Activation): void {
    const { frames, awaited, failed, error } = finishUnwinding();
    for (let index = frames.length - 1; index >= 0; index--) {
      const frame = frames[index];
      frame.caller = activation.frames;
      frame.depth = (frame.caller?.depth ?? activation.level * CALLBACK_WORDS) + frameWords(frame.body);
      activation.frames = frame;
    }
    activation.awaited = awaited;
    if (!failed) return;
    const { phone, traces } = this.machine;
    let uncaught = error;
    if (error instanceof Throwable) {
      if (activation.frames !== null) this.machine.observer?.thrown?.(error, activation.frames);
      for (; activation.frames !== null; activation.frames = activation.frames.caller) {
        uncaught = throwIn(activation.frames, uncaught as Throwable);
        if (uncaught === null) return;
      }
    } else {
      phone.fail(traces.describeFault(error, this.framesOf(activation.owner.thread)));
    }
    this.#end(activation);
    throw uncaught;
  }

  #end(activation: Activation): void {
    const { owner } = activation;
    owner.level--;
    owner.activations.splice(owner.activations.indexOf(activation), 1);
    if (owner.activations.length === 0) this.#unwound.delete(owner);
  }
}
