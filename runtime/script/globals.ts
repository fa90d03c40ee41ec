import { TRANSCENDENTAL } from '#api/java/lang/Math';
import { type Blocking, charge, currentPhone } from '#kernel';
import type { WakeUp } from '#kernel/queue';
import { phoneDate } from './phone-date';
import { ScriptPromise } from './script-promise';

/** The language's own globals that know nothing of the host, its clock or its collector. */
const PURE =
  `Object Array String Number Boolean BigInt Symbol RegExp JSON Reflect Proxy Map Set WeakMap WeakSet
  Error EvalError RangeError ReferenceError SyntaxError TypeError URIError ArrayBuffer DataView Int8Array Uint8Array
  Uint8ClampedArray Int16Array Uint16Array Int32Array Uint32Array Float32Array Float64Array BigInt64Array
  BigUint64Array NaN Infinity isNaN isFinite parseInt parseFloat encodeURI encodeURIComponent decodeURI
  decodeURIComponent`.split(/\s+/);

const CYCLES_PER_PRINTED_CHARACTER = 20;

/** A midlet's `setTimeout` and `setInterval`. Their callbacks run on the event thread. */
class Timeouts {
  readonly #phone = currentPhone();
  readonly #waiting = new Map<number, WakeUp>();
  #issued = 0;

  set(callback: () => Blocking<unknown>, ms: number, repeat: boolean): number {
    const id = ++this.#issued;
    const fire = (): void => {
      if (!this.#waiting.delete(id)) return;
      if (repeat) book();
      // As in JavaScript, an async callback does not hold back the next one.
      void callback();
    };
    const book = (): unknown =>
      this.#waiting.set(
        id,
        this.#phone.after(ms >= 1 ? Number(ms) : 1, () => this.#phone.events.post(fire)),
      );
    book();
    return id;
  }

  clear(id: number): void {
    this.#waiting.get(id)?.cancel();
    this.#waiting.delete(id);
  }
}

const setTimer =
  (repeat: boolean) =>
  (callback: (...values: unknown[]) => Blocking<unknown>, ms = 0, ...values: unknown[]): number =>
    currentPhone()
      .service(Timeouts)
      .set(() => callback(...values), ms, repeat);

const clearTimer = (id: number): void => currentPhone().service(Timeouts).clear(id);

/** What JSON would refuse, or show as empty. */
function asJson(_: string, value: unknown): unknown {
  if (typeof value === 'bigint') return `${value}n`;
  const listed = value instanceof Map || value instanceof Set || ArrayBuffer.isView(value);
  return listed ? Array.from(value as Iterable<unknown>) : value;
}

function show(value: unknown): string {
  if (ArrayBuffer.isView(value)) return `[${(value as Int32Array).join(',')}]`;
  if (typeof value !== 'object' || value === null) return String(value);
  const { toString } = value;
  if (toString && toString !== Object.prototype.toString && !Array.isArray(value))
    return toString.call(value);
  try {
    return JSON.stringify(value, asJson);
  } catch {
    return '[circular]';
  }
}

const printTo =
  (stream: 'out' | 'err') =>
  (...values: unknown[]): void => {
    const text = `${values.map(show).join(' ')}\n`;
    charge(text.length * CYCLES_PER_PRINTED_CHARACTER);
    currentPhone().host.print(text, stream);
  };

/** What a midlet finds in scope. `realm` holds the language's globals. All of it acts on the current phone. */
export function midletGlobals(realm: typeof globalThis): Record<string, unknown> {
  const take = (from: object, names: string[]): Record<string, unknown> =>
    Object.fromEntries(names.map((name) => [name, Reflect.get(from, name)]));
  const out = printTo('out');
  const globals = {
    ...take(realm, PURE),
    Promise: ScriptPromise,
    Date: phoneDate(realm.Date),
    Math: {
      ...take(Math, Object.getOwnPropertyNames(Math)),
      ...TRANSCENDENTAL,
      random: () => currentPhone().random.next(),
    },
    console: { log: out, info: out, debug: out, warn: printTo('err'), error: printTo('err') },
    performance: { now: () => currentPhone().now },
    setTimeout: setTimer(false),
    setInterval: setTimer(true),
    clearTimeout: clearTimer,
    clearInterval: clearTimer,
  };
  return Object.assign(globals, { globalThis: globals });
}
