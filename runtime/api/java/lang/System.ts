import { type Phone, charge, currentPhone } from '#kernel';
import { declareFacts } from '#api/member-facts';
import { ConsoleStream } from '../io/console-stream';
import { PrintStream } from '../io/PrintStream';
import { checkRange, notNull } from './checks';
import {
  ArrayIndexOutOfBoundsException,
  ArrayStoreException,
  IllegalArgumentException,
  NullPointerException,
} from './exceptions';
import { hashCodeOf, identityHashOf } from './object-methods';
import { systemProperty } from './properties';
import { Runtime } from './Runtime';

type JavaArray = { [index: number]: unknown; readonly length: number };

/** Below this, a loop beats making a view of the source. */
export const SHORT_COPY = 32;

export const COPY_CYCLES = 10;
export const ELEMENTS_PER_CYCLE = 8;

export function chargeForCopy(length: number): void {
  charge(COPY_CYCLES + length / ELEMENTS_PER_CYCLE);
}

/** The loops for numbers meet so many kinds of array that V8 looks each element up by a call. */
function moveObjects(source: JavaArray, from: number, target: JavaArray, to: number, length: number): void {
  const step = from < to ? -1 : 1;
  for (let at = from < to ? length - 1 : 0; at >= 0 && at < length; at += step)
    target[to + at] = source[from + at];
}

class StandardStreams {
  readonly out: PrintStream;
  readonly err: PrintStream;

  constructor(phone: Phone) {
    this.out = new PrintStream(new ConsoleStream((text) => phone.host.print(text, 'out')));
    this.err = new PrintStream(new ConsoleStream((text) => phone.host.print(text, 'err')));
  }
}

/** The phone's clock, properties and console. */
export class System {
  private constructor() {}

  static get out(): PrintStream {
    return currentPhone().service(StandardStreams).out;
  }

  static get err(): PrintStream {
    return currentPhone().service(StandardStreams).err;
  }

  /** The phone's date, which moves with phone time alone. */
  static currentTimeMillis(): number {
    charge(10);
    return currentPhone().date;
  }

  /** Copies between arrays of one kind, which may overlap. */
  static arraycopy(source: JavaArray, from: number, target: JavaArray, to: number, length: number): void {
    from |= 0;
    to |= 0;
    length |= 0;
    const plain = Array.isArray(notNull(source));
    notNull(target);
    if (
      plain
        ? !Array.isArray(target)
        : !ArrayBuffer.isView(source) || source.constructor !== target.constructor
    ) {
      throw new ArrayStoreException('arraycopy needs two arrays of one type');
    }
    checkRange(source, from, length, ArrayIndexOutOfBoundsException);
    checkRange(target, to, length, ArrayIndexOutOfBoundsException);
    chargeForCopy(length);
    if (plain) {
      moveObjects(source, from, target, to, length);
    } else if (length > SHORT_COPY) {
      if (source === target) (target as Int8Array).copyWithin(to, from, from + length);
      else (target as Int8Array).set((source as Int8Array).subarray(from, from + length), to);
    } else if (from < to) {
      for (let at = length - 1; at >= 0; at--) target[to + at] = source[from + at];
    } else {
      for (let at = 0; at < length; at++) target[to + at] = source[from + at];
    }
  }

  static identityHashCode(value: unknown): number {
    if (value === null || value === undefined) return 0;
    return typeof value === 'object' ? identityHashOf(value) : (hashCodeOf(value) as number);
  }

  /** A property of the handset, such as `microedition.platform`, or null. */
  static getProperty(key: string): string | null {
    if (notNull(key) === '') throw new IllegalArgumentException("key can't be empty");
    const phone = currentPhone();
    const value = systemProperty(phone.profile, key);
    if (value === null && phone.has('undefined-property-throws')) {
      throw new NullPointerException(`This handset throws for the undefined property ${key}`);
    }
    return value;
  }

  /** MIDP forbids this: a midlet ends with `notifyDestroyed`. */
  static exit(status: number): void {
    Runtime.getRuntime().exit(status);
  }

  static gc(): void {
    Runtime.getRuntime().gc();
  }
}

declareFacts(System, { neverBlocks: ['arraycopy', 'currentTimeMillis'] });
