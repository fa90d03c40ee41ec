import { type Graph, SMALL_BUFFER_BYTES } from './graph';
import { pooledBuffers } from './recipes';

const { max, min } = Math;

/** The widest element. A buffer is cut at a multiple of it, so that every view stays aligned. */
const ALIGNMENT = 8;

/** A buffer, or a view on a pooled one. */
type Storage = ArrayBufferLike | ArrayBufferView;

interface Use {
  readonly index: number;
  readonly views: ArrayBufferView[];
  start: number;
  end: number;
}

/** The copy of each large buffer in the last graph that had it. */
const lastCopies = new WeakMap<Storage, Uint8Array>();

export function bytesOf({ buffer, byteOffset, byteLength }: ArrayBufferView): Uint8Array {
  return new Uint8Array(buffer, byteOffset, byteLength);
}

export function areEqual(a: Uint8Array, b: Uint8Array): boolean {
  if (a.length !== b.length) return false;
  const [left, right] = [a, b].map(
    (bytes) => new Int32Array(bytes.buffer, bytes.byteOffset, bytes.length >> 2),
  );
  for (let at = 0; at < left.length; at++) if (left[at] !== right[at]) return false;
  for (let at = left.length << 2; at < a.length; at++) if (a[at] !== b[at]) return false;
  return true;
}

/** Copies what the views cover and no more, because Node cuts unrelated data from one buffer. */
function copyInto(target: Uint8Array, offset: number, { views, start }: Use): Uint8Array {
  for (const view of views) target.set(bytesOf(view), offset + view.byteOffset - start);
  return target;
}

function copyOfLarge(buffer: Storage, use: Use): Uint8Array {
  const size = use.end - use.start;
  const last = lastCopies.get(buffer);
  if (last !== undefined && areEqual(last, new Uint8Array(use.views[0].buffer, use.start, size))) return last;
  const copy = copyInto(new Uint8Array(size), 0, use);
  lastCopies.set(buffer, copy);
  return copy;
}

/** Collects the buffers under a graph's typed arrays. Views that share one will share it again. */
export class BufferWriter {
  readonly #uses = new Map<Storage, Use>();

  /** Gives the index of a view's buffer. */
  add(view: ArrayBufferView): number {
    const { byteOffset, byteLength } = view;
    const buffer = pooledBuffers.has(view.buffer) ? view : view.buffer;
    let use = this.#uses.get(buffer);
    if (use === undefined)
      this.#uses.set(buffer, (use = { index: this.#uses.size, views: [], start: Infinity, end: 0 }));
    use.views.push(view);
    use.start = min(use.start, byteOffset - (byteOffset % ALIGNMENT));
    use.end = max(use.end, byteOffset + byteLength);
    return use.index;
  }

  finish(): Pick<Graph, 'small' | 'large' | 'buffers'> {
    let room = 0;
    for (const { start, end } of this.#uses.values())
      if (end - start < SMALL_BUFFER_BYTES) room += end - start;
    const small = new Uint8Array(room);
    const large: Uint8Array[] = [];
    const buffers = new Int32Array(this.#uses.size * 3);
    let used = 0;
    for (const [buffer, use] of this.#uses) {
      const size = use.end - use.start;
      const isSmall = size < SMALL_BUFFER_BYTES;
      buffers[use.index * 3] = isSmall ? ~used : large.push(copyOfLarge(buffer, use)) - 1;
      buffers[use.index * 3 + 1] = size;
      buffers[use.index * 3 + 2] = use.start;
      if (!isSmall) continue;
      copyInto(small, used, use);
      used += size;
    }
    return { small, large, buffers };
  }
}

export type ViewConstructor = new (buffer: ArrayBuffer, offset: number, length: number) => ArrayBufferView;

export class BufferReader {
  readonly #made: ArrayBuffer[] = [];

  constructor(private readonly graph: Graph) {}

  view(Type: ViewConstructor, index: number, offset: number, length: number): ArrayBufferView {
    return new Type(
      (this.#made[index] ??= this.#make(index)),
      offset - this.graph.buffers[index * 3 + 2],
      length,
    );
  }

  #make(index: number): ArrayBuffer {
    const { buffers, small, large } = this.graph;
    const place = buffers[index * 3];
    const copy = new Uint8Array(buffers[index * 3 + 1]);
    copy.set(place < 0 ? small.subarray(~place, ~place + copy.length) : large[place]);
    // A graph that was read from a stream may lie at any offset, and `areEqual` compares whole words.
    if (place >= 0 && large[place].byteOffset % ALIGNMENT === 0) lastCopies.set(copy.buffer, large[place]);
    return copy.buffer;
  }
}
