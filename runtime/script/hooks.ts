import { claimMemory } from '#api/java/lang/memory';
import { packedArraysOf } from '#api/packed-arrays';
import { type MemoryWatch, type MidletError, type Phone, PhonePromise, isAwaited, meter } from '#kernel';
import { MAX_CYCLES, type MeteredScript } from './metered-script';
import type { Positions } from './positions';
import { ScriptPromise } from './script-promise';
import { checkLength, checkSpread } from './size-limits';

const NOT_AWAITED = 'A blocking call is not awaited';

const packedZeros = packedArraysOf(0);

/** For a new array that is about to be filled. A script may have an `Array` of its own. */
function packed(array: unknown[]): unknown[] {
  if (Object.getPrototypeOf(array) !== Array.prototype) return array;
  checkLength(array.length);
  return packedZeros(array.length);
}

/** What metered code calls. The meter writes each name after its prefix. */
export function hooksFor(
  phone: Phone,
  metered: MeteredScript,
  positions: Positions,
  memory: MemoryWatch | undefined,
): Record<string, unknown> {
  const { profiler } = phone.cpu;
  const accounts = metered.methods.map(({ name, at }) => {
    const place = profiler && positions.find(at)?.replace(/:\d+$/, '');
    return profiler?.method(place ? `${name} (${place})` : '(async and module support)');
  });

  const reported = new Set<number>();

  /** The place is looked up when it is read, because a runaway recursion leaves no stack to do it on. */
  function faultAt(at: number, problem: string): MidletError {
    return {
      get message(): string {
        return `${problem} at ${positions.describe(at)}`;
      },
      get stack(): string {
        return this.message;
      },
    };
  }

  /** Ends the midlet. With no fuel left, every later charge throws again, so no `catch` can keep it going. */
  function abort(at: number, problem: string): never {
    if (!phone.stopped) phone.fail(faultAt(at, problem));
    // The clock stops first, so that the fuel which is taken away does not count as phone time.
    phone.cpu.endJob();
    meter.fuel = -MAX_CYCLES;
    throw null;
  }

  const notAwaited = (at: number): never => abort(at, NOT_AWAITED);

  let builtInAt = -1;
  phone.builtInCall = () => (builtInAt < 0 ? undefined : positions.describe(builtInAt));

  return {
    meter,
    endless: (at: number) => abort(at, 'Endless loop: the code runs on and on with no await,'),
    alarm: memory?.alarm ?? new Int32Array(1),
    checkSpread,
    packed,
    same: (value: unknown) => value,
    checkMemory(at: number): void {
      if (memory!.isExceeded())
        abort(at, `Out of memory: the midlet holds over ${memory!.limit >> 20} MB of the computer's memory,`);
    },
    watch(at: number, dropped: boolean, result: unknown): unknown {
      if (result instanceof PhonePromise && !(result instanceof ScriptPromise) && !isAwaited(result)) {
        if (dropped) notAwaited(at);
        phone.post(() => isAwaited(result) || notAwaited(at));
      }
      return result;
    },
    /** These calls block only now and then, but a missing `await` is reported at once. Play can go on without it. */
    watchFrame(at: number, dropped: boolean, result: unknown): unknown {
      if (dropped && !(result instanceof ScriptPromise) && !reported.has(at)) {
        reported.add(at);
        phone.errors.push(faultAt(at, NOT_AWAITED));
      }
      return result;
    },
    /** Gives the place of the call that this one is inside of, which `leave` puts back. */
    enter(at: number): number {
      const outer = builtInAt;
      builtInAt = at;
      return outer;
    },
    leave(outer: number, result: unknown): unknown {
      builtInAt = outer;
      return result;
    },
    allocate(bytesEach: number, length: unknown): unknown {
      if (typeof length === 'number' && length > 0) claimMemory(length * bytesEach);
      return length;
    },
    count(method: number, cycles: number, calls: number): void {
      accounts[method]!.cycles += cycles;
      accounts[method]!.calls += calls;
    },
  };
}
