// The API's methods that only the virtual machine can supply, and a few hot ones that it writes out in place.
import { JavaString } from '#api/java/lang/JavaString';
import { IllegalArgumentException } from '#api/java/lang/exceptions';
import { areEqual, hashCodeOf, identityHashOf } from '#api/java/lang/object-methods';
import { type Blocking, andThen, charge } from '#kernel';
import { dotted } from '../classfile/descriptors';
import { copyArray, copyVector } from '../vm/arrays';
import { nullPointer } from '../vm/faults';
import { type Machine, currentMachine } from '../vm/machine';
import { rest } from '../vm/unwinding';
import { newInstance } from './ClassObject';

const GC_CYCLES = 2000;

/** Takes the receiver and the arguments as compiled code holds them. It returns as an API method does. */
export type Native = (...values: never[]) => unknown;

/** `Object.toString`. */
export function describeObject(object: object): Blocking<string> {
  const name = dotted(currentMachine().classOf(object).name);
  return andThen(hashCodeOf(object), (hash) => `${name}@${(hash >>> 0).toString(16)}`);
}

function stringOfAny(object: { toString(): Blocking<string> }): Blocking<string> | object {
  if (object instanceof JavaString) return object;
  const isDefault = object.toString === Object.prototype.toString || currentMachine().classOf(object).isArray;
  return isDefault ? describeObject(object) : object.toString();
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
  return rest().then(() => void machine.phone.heap.collectAtRest());
}

function freeMemory(runtime: { freeMemory(): number }): Blocking<number> {
  return andThen(settleCollection(currentMachine()), () => runtime.freeMemory());
}

/** By owner, name and descriptor. */
export const NATIVES: Readonly<Record<string, Native>> = {
  'java/lang/Object.equals(Ljava/lang/Object;)Z': areEqual,
  'java/lang/Object.getClass()Ljava/lang/Class;': (object: object) => {
    const machine = currentMachine();
    return machine.mirrorOf(machine.classOf(object));
  },
  'java/lang/Object.hashCode()I': hashCodeOf,
  'java/lang/Object.notify()V': (object: object) => currentMachine().monitors.held(object).notify(),
  'java/lang/Object.notifyAll()V': (object: object) => currentMachine().monitors.held(object).notifyAll(),
  'java/lang/Object.toString()Ljava/lang/String;': stringOfAny,
  'java/lang/Object.wait()V': wait,
  'java/lang/Object.wait(J)V': wait,
  'java/lang/Object.wait(JI)V': wait,
  'java/lang/Runtime.freeMemory()J': freeMemory,
  'java/lang/Runtime.gc()V': collect,
  'java/lang/String.intern()Ljava/lang/String;': (string: JavaString) =>
    currentMachine().intern(string.text ?? nullPointer(), string),
  'java/lang/String.valueOf(Ljava/lang/Object;)Ljava/lang/String;': (object: object | null) =>
    object === null ? 'null' : stringOfAny(object),
  'java/lang/System.arraycopy(Ljava/lang/Object;ILjava/lang/Object;II)V': copyArray,
  'java/lang/System.gc()V': collect,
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

/** Expressions over the receiver and the arguments, which may be repeated. They cost only their instruction. */
export const IN_PLACE: Readonly<Record<string, (a: string, b: string) => string>> = {
  'java/lang/Math.abs(I)I': (a) => `(${a}^${a}>>31)-(${a}>>31)`,
  'java/lang/Math.max(II)I': (a, b) => `${a}>${b}?${a}:${b}`,
  'java/lang/Math.min(II)I': (a, b) => `${a}<${b}?${a}:${b}`,
  'java/lang/String.charAt(I)C': (string, index) => `${string}.charAt(${index})`,
  'java/lang/String.equals(Ljava/lang/Object;)Z': (string, other) => `${string}.equals(${other})`,
  'java/lang/String.length()I': (string) => `${string}.count`,
};
