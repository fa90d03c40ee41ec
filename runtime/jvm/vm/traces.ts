import { Throwable } from '#api/java/lang/Throwable';
import { InternalError, NullPointerException, StackOverflowError } from '#api/java/lang/exceptions';
import { type MidletError, type PhoneThread, running } from '#kernel';
import type { JavaMethod } from '../link/members';
import type { Machine } from './machine';
import type { Frame } from './unwinding';

const MAX_FRAMES = 64;
const COMPILED_FRAME = /\bjava-method-(\d+):(\d+)/g;
/** A line, and then `number:line` for each method that was written in place of a call. */
const LINE_MARK = /^\/\*([\d :]+)\*\//;

/** Code is numbered across launches. That also keeps the engine from mixing up what it learns about each. */
let codeCount = 0;

interface Origin {
  /** The error whose host stack holds the frames that were running. */
  readonly error: Error;
  /** The frames that were saved beneath them. */
  readonly saved: readonly Frame[];
}

interface Place {
  readonly method: JavaMethod;
  readonly line: number;
}

/** Java stack traces. They are read from the engine's own, so running code pays nothing for them. */
export class Traces {
  readonly #machine: Machine;
  readonly #code = new Map<number, { method: JavaMethod; source: string }>();
  readonly #inlined = new Map<JavaMethod, number>();
  readonly #origins = new WeakMap<Throwable, Origin>();
  readonly #causes = new WeakMap<Throwable, unknown>();

  constructor(machine: Machine) {
    this.#machine = machine;
    if (Error.stackTraceLimit < MAX_FRAMES) Reflect.set(Error, 'stackTraceLimit', MAX_FRAMES);
  }

  /** Gives the URL under which a method's code must be evaluated. */
  register(method: JavaMethod, source: string): string {
    this.#code.set(++codeCount, { method, source });
    return `java-method-${codeCount}`;
  }

  /** The number by which marks in other methods' code name this one. */
  numberOf(method: JavaMethod): number {
    if (!this.#inlined.has(method)) this.#inlined.set(method, this.#inlined.size);
    return this.#inlined.get(method)!;
  }

  /** What Java sees of something that was thrown. Compiled code leaves its null checks to the engine. */
  caught(error: unknown): Throwable {
    const throwable = error instanceof Throwable ? error : fromHost(error);
    if (!this.#origins.has(throwable)) {
      const saved = this.#machine.threads.savedFrames(running.thread);
      this.#origins.set(throwable, { error: error instanceof Error ? error : throwable, saved });
    }
    return throwable;
  }

  causedBy(throwable: Throwable, cause: unknown): Throwable {
    this.#causes.set(throwable, cause);
    return throwable;
  }

  describe(error: unknown): MidletError {
    const throwable = this.caught(error);
    const { error: origin, saved } = this.#origins.get(throwable)!;
    const detail = Throwable.prototype.getMessage.call(throwable);
    const heading = detail === null ? throwable.name : `${throwable.name}: ${detail}`;
    const places = [...this.#runningPlaces(origin), ...saved.flatMap(savedPlaces)];
    const type = this.#machine.classOf(throwable);
    while (places[0]?.method.name === '<init>' && type.isSubtypeOf(places[0].method.owner)) places.shift();
    const stack = [heading, ...noteOn(origin), ...format(places)].join('\n');
    if (!this.#causes.has(throwable)) return { message: heading, stack };
    const cause = this.describe(this.#causes.get(throwable));
    return {
      message: `${heading}, caused by ${cause.message}`,
      stack: `${stack}\nCaused by: ${cause.stack}`,
    };
  }

  describeThread(thread: PhoneThread): string {
    return format(this.#machine.threads.savedFrames(thread).flatMap(savedPlaces)).join('\n');
  }

  #runningPlaces(error: Error): Place[] {
    const frames = String(error.stack).replace(error.message, '').matchAll(COMPILED_FRAME);
    return [...frames].flatMap(([, id, row]) => {
      const code = this.#code.get(Number(id));
      if (code === undefined) return [];
      const text = code.source.split('\n', Number(row)).at(-1)!;
      const [line, ...inlined] = (LINE_MARK.exec(text)?.[1] ?? '0').split(' ');
      const methods = [...this.#inlined.keys()];
      const inner = inlined
        .map((each) => each.split(':').map(Number))
        .map(([index, at]) => ({ method: methods[index], line: at }));
      return [{ method: code.method, line: Number(line) }, ...inner].reverse();
    });
  }
}

function fromHost(error: unknown): Throwable {
  const { name, message } = Object(error) as Partial<Error>;
  if (name === 'TypeError') return new NullPointerException();
  if (/call stack|too much recursion/i.test(`${message}`)) return new StackOverflowError();
  return new InternalError(String(error));
}

/** Says so if the engine refused something inside the API, where the cause may be other than a null. */
function noteOn(origin: Error): string[] {
  const top = /^\s+at .*/m.exec(String(origin.stack))?.[0] ?? 'java-method';
  return origin.name === 'TypeError' && !top.includes('java-method')
    ? [`\tin the API: ${origin.message}`]
    : [];
}

function savedPlaces(innermost: Frame): Place[] {
  const places: Place[] = [];
  for (let frame: Frame | null = innermost; frame && places.length < MAX_FRAMES; frame = frame.caller) {
    places.push({ method: frame.translation.method, line: frame.translation.points.get(frame.point)!.line });
  }
  return places;
}

function format(places: readonly Place[]): string[] {
  return places.slice(0, MAX_FRAMES).map(({ method, line }) => {
    const file = method.owner.file!.sourceFile ?? 'Unknown Source';
    return `\tat ${method.qualifiedName}(${line === 0 ? file : `${file}:${line}`})`;
  });
}
