import { Throwable } from '#api/java/lang/Throwable';
import type { MidletError } from '#kernel';
import type { MethodBody } from '../ir/method-body';
import type { StackFrame } from './stack-frame';

const MAX_FRAMES = 64;
const TRACE = Symbol('trace');

interface Place {
  readonly body: MethodBody;
  readonly offset: number;
}

class Trace {
  readonly places: Place[] = [];
  /** Whether the exception is passing through the API, so that the frames which it meets next lie beneath these. */
  isOpen = true;
  cause: unknown = undefined;
}

/** Java stack traces. An exception gets its trace from the suspended frames, where it is first thrown. */
export class Traces {
  record(throwable: Throwable, innermost: StackFrame | null): void {
    const trace = traceOf(throwable);
    if (!trace.isOpen) return;
    trace.isOpen = false;
    for (let frame = innermost; frame !== null && trace.places.length < MAX_FRAMES; frame = frame.caller)
      trace.places.push({ body: frame.body, offset: frame.offset });
  }

  has(throwable: Throwable): boolean {
    return TRACE in throwable;
  }

  /** Notes that no frame of a call from the API caught the exception. */
  leftJava(throwable: Throwable): void {
    traceOf(throwable).isOpen = true;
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
