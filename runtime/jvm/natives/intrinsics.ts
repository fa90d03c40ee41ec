// The API's methods that only the virtual machine can supply.
import { JavaString } from '#api/java/lang/JavaString';
import { Throwable } from '#api/java/lang/Throwable';
import { IllegalArgumentException } from '#api/java/lang/exceptions';
import { synchronizedInJava } from '#api/java/lang/locks';
import { areEqual, hashCodeOf, identityHashOf } from '#api/java/lang/object-methods';
import { type Blocking, andThen, charge, currentThread } from '#kernel';
import { dotted } from '../classfile/descriptors';
import { type ClassObject, newInstance } from '../vm/ClassObject';
import { currentMachine } from '../vm/current-machine';
import type { Machine } from '../vm/machine';
import { safepoint } from '../vm/unwinding';
import { copyArray, copyVector } from './array-copies';

const GC_CYCLES = 2000;

/** Takes the receiver and the arguments as compiled code holds them. It returns as an API method does. */
export type Native = (...values: never[]) => unknown;

export function getClass(object: object): ClassObject {
  const { classes } = currentMachine();
  return classes.mirrorOf(classes.of(object));
}

/** `Object.toString`. */
export function describeObject(object: object): Blocking<string> {
  const name = dotted(currentMachine().classes.of(object).name);
  return andThen(hashCodeOf(object), (hash) => `${name}@${(hash >>> 0).toString(16)}`);
}

function stringOfAny(object: { toString(): Blocking<string> }): Blocking<string> | object {
  if (object instanceof JavaString) return object;
  const isDefault =
    object.toString === Object.prototype.toString || currentMachine().classes.of(object).isArray;
  return isDefault ? describeObject(object) : synchronizedInJava(object, () => object.toString());
}

function wait(object: object, low = 0, high = 0, nanos = 0): Blocking<void> {
  if (high < 0 || nanos < 0 || nanos > 999_999)
    throw new IllegalArgumentException('timeout value is out of range');
  return currentMachine().monitors.wait(object, high * 2 ** 32 + (low >>> 0) + nanos / 1e6);
}

/** Games call `gc` in every frame, so the trace waits until the midlet could tell that it had not happened. */
function collect(): Blocking<void> {
  const machine = currentMachine();
  charge(GC_CYCLES);
  machine.owesCollection = true;
  if (machine.phone.heap.hasWeakReferences) return settleCollection(machine);
}

function settleCollection(machine: Machine): Blocking<void> {
  if (!machine.owesCollection) return;
  machine.owesCollection = false;
  return safepoint().then(() => void machine.phone.heap.collectAtSafepoint());
}

function freeMemory(runtime: { freeMemory(): number }): Blocking<number> {
  return andThen(settleCollection(currentMachine()), () => runtime.freeMemory());
}

/** A trace ends where the exception was caught, so the rest is read from the stack of the thread that prints it. */
function printStackTrace(throwable: Throwable): Blocking<void> {
  const { threads, traces } = currentMachine();
  const print = (): void => Throwable.prototype.printStackTrace.call(throwable);
  return safepoint().then(() => traces.withCallers(throwable, threads.framesOf(currentThread())[0], print));
}

/** By owner, name and descriptor. */
export const NATIVES: Readonly<Record<string, Native>> = {
  'java/lang/Object.<init>()V': () => undefined,
  'java/lang/Object.equals(Ljava/lang/Object;)Z': areEqual,
  'java/lang/Object.getClass()Ljava/lang/Class;': getClass,
  'java/lang/Object.hashCode()I': hashCodeOf,
  'java/lang/Object.notify()V': (object: object) => currentMachine().monitors.held(object).notify(),
  'java/lang/Object.notifyAll()V': (object: object) => currentMachine().monitors.held(object).notifyAll(),
  'java/lang/Object.toString()Ljava/lang/String;': stringOfAny,
  'java/lang/Object.wait()V': wait,
  'java/lang/Object.wait(J)V': wait,
  'java/lang/Object.wait(JI)V': wait,
  'java/lang/Runtime.freeMemory()J': freeMemory,
  'java/lang/Runtime.gc()V': collect,
  'java/lang/String.equals(Ljava/lang/Object;)Z': (string: JavaString, other: unknown) =>
    string.equals(other),
  'java/lang/String.intern()Ljava/lang/String;': (string: JavaString) =>
    currentMachine().strings.intern(string),
  'java/lang/String.valueOf(Ljava/lang/Object;)Ljava/lang/String;': (object: object | null) =>
    object === null ? 'null' : stringOfAny(object),
  'java/lang/System.arraycopy(Ljava/lang/Object;ILjava/lang/Object;II)V': copyArray,
  'java/lang/System.gc()V': collect,
  'java/lang/Throwable.printStackTrace()V': printStackTrace,
  'java/util/Vector.copyInto([Ljava/lang/Object;)V': copyVector,
};

/** These take the class of the calling code before the receiver. */
export const CALLER_NATIVES: Readonly<Record<string, Native>> = {
  'java/lang/Class.newInstance()Ljava/lang/Object;': newInstance,
};

/** What `super.equals(…)` and the like run, where a virtual call would come back to the override. */
export const SUPER_NATIVES: Readonly<Record<string, Native>> = {
  'java/lang/Object.equals(Ljava/lang/Object;)Z': (object: object, other: unknown) => object === other,
  'java/lang/Object.hashCode()I': identityHashOf,
  'java/lang/Object.toString()Ljava/lang/String;': describeObject,
};
