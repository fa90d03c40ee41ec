export type Visitor = (held: unknown) => void;

/**
 * Visits what an object holds in private fields, and returns the bytes that it occupies itself.
 * What it holds `weakly` stays uncounted, and `clear` is called if nothing else holds that.
 */
export type Tracer<T> = (
  object: T,
  visit: Visitor,
  weakly: (held: unknown, clear: () => void) => void,
) => number;

const { getPrototypeOf, values } = Object;
const { isView } = ArrayBuffer;
const { isArray } = Array;

const ROOM_PER_OBJECT = 16;
const NEARLY_FULL = 7 / 8;

/** The least that an object of any class occupies. */
export const OBJECT_BYTES = 8;

const tracers = new WeakMap<object, Tracer<never>>();
const opaque = new WeakSet<object>();

/** Lets the heap see into instances of a class, and of its subclasses. */
export function traceWith<T extends object>(type: { prototype: T }, tracer: Tracer<T>): void {
  tracers.set(type.prototype, tracer);
}

/** Gives the bytes of each instance of a final class, in whose fields nothing counts. */
export function weighWith<T extends object>(type: { prototype: T }, weigh: (object: T) => number): void {
  traceWith(type, weigh);
  opaque.add(type.prototype);
}

/**
 * The heap account: a lower bound on what the midlet holds. It never depends on the host's collector:
 * an allocation past the limit traces from the roots, and then fits or fails.
 */
export class Heap {
  /** Bytes that were live at the last trace, and all that were allocated since. */
  used = 0;
  /** When `used` would pass this, the heap is traced. It lies past the limit only when that is nearly reached. */
  ceiling: number;
  /** Each visits objects that are certainly alive. `atSafepoint` says that no thread is in the middle of a call. */
  readonly roots = new Set<(visit: Visitor, atSafepoint: boolean) => void>();
  /** Set by a loader whose roots include a thread's local variables only at a safepoint. */
  needsSafepoint = false;
  /** Asks that loader for `collectAtSafepoint`, because the last trace missed the running thread. */
  wantsSafepoint = false;
  hasWeakReferences = false;
  /** The last trace at a safepoint found more than fits, so the next allocation fails. */
  #overdrawn = false;

  /** How many objects the last trace reached. */
  #reached = 0;

  /** With a `most` above the limit, the heap grows whenever it is nearly full. */
  constructor(
    public limit: number,
    readonly most = limit,
  ) {
    this.most = Math.max(most, limit);
    this.ceiling = limit;
  }

  /** Counts an allocation, or returns false if it cannot fit. */
  allocate(bytes: number): boolean {
    if (this.used + bytes > this.ceiling) {
      const overdrawn = this.#overdrawn;
      this.#overdrawn = false;
      if (!overdrawn) this.collect();
      if (overdrawn || !this.makeRoom(bytes)) {
        // The midlet is told now, and must not be told again after it has let go of something.
        this.wantsSafepoint = false;
        return false;
      }
    }
    this.used += bytes;
    return true;
  }

  /** Says whether `bytes` fit beside what the last trace found, after growing if that is allowed and helps. */
  makeRoom(bytes: number): boolean {
    const wanted = this.used + bytes;
    if (wanted > this.most) return false;
    while (wanted > this.limit * NEARLY_FULL && this.limit < this.most)
      this.limit = Math.min(2 * this.limit, this.most);
    this.ceiling = Math.max(this.ceiling, this.limit);
    return true;
  }

  collect(): number {
    this.wantsSafepoint = this.needsSafepoint;
    return this.#settle(this.#trace(false, !this.needsSafepoint));
  }

  collectAtSafepoint(): number {
    this.#settle(this.#trace(true, true));
    this.#overdrawn = this.wantsSafepoint && this.used > this.limit;
    this.wantsSafepoint = false;
    return this.used;
  }

  /** The bytes that the roots can reach. The midlet cannot tell that it was called. */
  measure(): number {
    return this.#trace(false, false);
  }

  /** Leaves room in proportion to the work of a trace, so that a full heap is not traced at every allocation. */
  #settle(live: number): number {
    this.used = live;
    this.makeRoom(0);
    const room = live > this.limit ? 0 : Math.min(this.limit >> 4, this.#reached * ROOM_PER_OBJECT);
    this.ceiling = Math.max(this.limit, Math.min(live, this.limit) + room);
    return live;
  }

  #trace(atSafepoint: boolean, clearsWeak: boolean): number {
    const reached = new Set<object>();
    const weak: [unknown, () => void][] = [];
    const texts = new Set<string>();
    let bytes = 0;
    const visit = (held: unknown): void => {
      if (typeof held === 'object' && held !== null) reached.add(held);
      // Equal strings of a script may be one object. Past the limit, comparing more of them would change nothing.
      else if (typeof held === 'string' && bytes <= this.most && !texts.has(held)) {
        texts.add(held);
        bytes += OBJECT_BYTES + held.length;
      }
    };
    const weakly = (held: unknown, clear: () => void): void => void weak.push([held, clear]);
    const byPrototype = new Map<object | null, Tracer<never>[]>();
    for (const root of this.roots) root(visit, atSafepoint);
    for (const object of reached) {
      if (isView(object)) {
        bytes += object.byteLength;
      } else if (isArray(object)) {
        bytes += object.length * 4;
        for (let index = 0; index < object.length; index++) visit(object[index]);
      } else {
        const prototype = getPrototypeOf(object);
        if (!opaque.has(prototype)) for (const held of values(object)) visit(held);
        let chain = byPrototype.get(prototype);
        if (chain === undefined) byPrototype.set(prototype, (chain = tracersOf(prototype)));
        let own = 0;
        for (const tracer of chain) own += tracer(object as never, visit, weakly);
        // A plain record is the bookkeeping of some other object.
        bytes += prototype === Object.prototype || prototype === null ? own : Math.max(own, OBJECT_BYTES);
      }
    }
    for (const [held, clear] of clearsWeak ? weak : []) {
      if (typeof held === 'object' && !reached.has(held!)) clear();
    }
    this.#reached = reached.size;
    return bytes;
  }
}

function tracersOf(prototype: object | null): Tracer<never>[] {
  if (prototype === null) return [];
  const own = tracers.get(prototype);
  return [...(own === undefined ? [] : [own]), ...tracersOf(getPrototypeOf(prototype))];
}
