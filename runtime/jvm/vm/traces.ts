import { Throwable } from '#api/java/lang/Throwable';
import type { MidletError } from '#kernel';
import type { MethodBody, Place } from '../ir/method-body';
import type { StackFrame } from './stack-frame';

const MAX_FRAMES = 64;
const TRACE = Symbol('trace');

class Trace {
  places: Place[] = [];
  /** The method that caught the exception. If it is thrown again, the trace goes on with that method's caller. */
  catcher: MethodBody | null = null;
  cause: unknown = undefined;
}

/** Adds a frame to the trace of an exception that has reached it. The frames beneath a handler are never looked at. */
export function passThrough(throwable: Throwable, place: Place, isCaught: boolean): void {
  const trace = traceOf(throwable);
  if (trace.catcher !== null && trace.catcher !== place.body) return;
  if (trace.catcher === null && trace.places.length < MAX_FRAMES) trace.places.push(place);
  trace.catcher = isCaught ? place.body : null;
}

/** Java stack traces. An exception gets its trace from the frames that it passes, from where it is first thrown. */
export class Traces {
  /** Calls `print` while an exception's trace goes on through some suspended frames, as if it were thrown there. */
  withCallers(throwable: Throwable, innermost: StackFrame | null, print: () => void): void {
    const trace = traceOf(throwable);
    const { places, catcher } = trace;
    trace.places = [...places];
    for (let frame = innermost; frame !== null; frame = frame.caller) passThrough(throwable, frame, false);
    print();
    Object.assign(trace, { places, catcher });
  }

  causedBy(throwable: Throwable, cause: unknown): Throwable {
    traceOf(throwable).cause = cause;
    return throwable;
  }

  describe(error: unknown): MidletError {
    if (!(error instanceof Throwable)) return this.describeFault(error, []);
    const { places, cause } = traceOf(error);
    const detail = Throwable.prototype.getMessage.call(error);
    const heading = detail === null ? error.name : `${error.name}: ${detail}`;
    const stack = [heading, ...format(places)].join('\n');
    if (cause === undefined) return { message: heading, stack };
    const inner = this.describe(cause);
    return {
      message: `${heading}, caused by ${inner.message}`,
      stack: `${stack}\nCaused by: ${inner.stack}`,
    };
  }

  /** An error of the host is a fault of Softkey's, which no midlet can catch. */
  describeFault(error: unknown, frames: readonly StackFrame[]): MidletError {
    const message = `Internal error in Softkey: ${String(error)}`;
    return { message, stack: [message, ...format(frames)].join('\n') };
  }

  describeFrames(frames: readonly StackFrame[]): string {
    return format(frames).join('\n');
  }
}

function traceOf(throwable: Throwable & { [TRACE]?: Trace }): Trace {
  return (throwable[TRACE] ??= new Trace());
}

function format(places: readonly Place[]): string[] {
  return places.slice(0, MAX_FRAMES).map(({ body, offset }) => {
    const file = body.method.owner.file!.sourceFile ?? 'Unknown Source';
    const line = body.lineAt(offset);
    return `\tat ${body.method.qualifiedName}(${line === 0 ? file : `${file}:${line}`})`;
  });
}
