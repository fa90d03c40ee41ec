/** Visits what an object holds in private fields, and returns the bytes that it occupies itself. */
export type Tracer<T> = (object: T, visit: (held: unknown) => void) => number;

const tracers = new Map<object, Tracer<never>>();

/** Lets the heap see into instances of a class, and of its subclasses. */
export function traceWith<T extends object>(type: { prototype: T }, tracer: Tracer<T>): void {
  tracers.set(type.prototype, tracer);
}

/**
 * The heap account: a lower bound on what the midlet holds. It never depends on the host's collector:
 * an allocation past the limit traces from the roots, and then fits or fails.
 */
export class Heap {
  /** Bytes that were live at the last trace, and all that were allocated since. */
  used = 0;
  /** Each visits objects that are certainly alive. */
  readonly roots = new Set<(visit: (held: unknown) => void) => void>();

  constructor(readonly limit: number) {}

  /** Counts an allocation, or returns false if it cannot fit. */
  allocate(bytes: number): boolean {
    if (this.used + bytes > this.limit && this.collect() + bytes > this.limit) return false;
    this.used += bytes;
    return true;
  }

  collect(): number {
    return (this.used = this.measure());
  }

  /** The bytes that the roots can reach. The midlet cannot tell that it was called. */
  measure(): number {
    const reached = new Set<object>();
    const visit = (held: unknown): void => {
      if (typeof held === 'object' && held !== null) reached.add(held);
    };
    for (const root of this.roots) root(visit);
    let bytes = 0;
    for (const object of reached) {
      if (ArrayBuffer.isView(object)) {
        bytes += object.byteLength;
        continue;
      }
      if (Array.isArray(object)) bytes += object.length * 4;
      Object.values(object).forEach(visit);
      for (let type = Object.getPrototypeOf(object); type !== null; type = Object.getPrototypeOf(type)) {
        bytes += tracers.get(type)?.(object as never, visit) ?? 0;
      }
    }
    return bytes;
  }
}
