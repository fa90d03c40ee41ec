// What the machine is handed, so that it imports neither the compiler nor the bridge.
import type { JavaClass } from '../link/java-class';
import type { JavaMethod } from '../link/members';
import type { BaselineUnit } from './baseline';
import type { Executable } from './executable';
import type { Constructor } from './JavaObject';
import type { Machine } from './machine';

/**
 * A method as a function. It takes the words of stack that it may use, the receiver, and the arguments with
 * each `long` as its low and high halves. It never throws: it sets `thread.unwinding` instead.
 */
export type Run = (room: number, ...values: unknown[]) => unknown;

export interface Callable {
  readonly run: Run;
  /** The same as `run`, for a caller that has the values in an array. */
  call(room: number, values: unknown[]): unknown;
}

export interface Bridge {
  /** `isSuper` asks for this very method, even if the receiver overrides it. `caller` is the class that calls. */
  callOf(machine: Machine, method: JavaMethod, isSuper: boolean, caller: JavaClass | null): Callable;
  /** Gives the prototype of a class of the JAR the methods by which the API calls its instances. */
  exposeToApi(machine: Machine, type: JavaClass, prototype: object): void;
}

/** The compiled code of a method, or of one of its loops. */
export interface CompiledUnit {
  /** A loop's code takes the frame's slots. It returns the frame with which the interpreter goes on. */
  readonly run: Run;
  /** The room that it needs. */
  readonly words: number;
}

/** A property of an object, and its first value. */
export type Property = readonly [name: string, value: unknown];

export interface Compiler {
  /** How many blocks the interpreter runs in a method before baseline code for so many different ones pays. */
  warmBlocks(blocks: number): number;
  /** How many cycles a method of this size, or one of its loops, runs before optimising it pays. */
  hotCycles(bytes: number): number;
  /** Gives null if the method is too large. */
  compileBaseline(code: Executable): BaselineUnit | null;
  /** Optimises a method, or the loop that starts at an offset. Gives null if it is too large, or faster as it is. */
  optimise(code: Executable, loop: number | null): CompiledUnit | null;
  /**
   * A JavaScript class whose instances have a fixed shape. With a `root`, it passes its arguments on to that.
   * If it `takesId`, its argument becomes the object's `$id`.
   */
  defineClass(properties: readonly Property[], root: Constructor | null, takesId?: boolean): Constructor;
}
