import { areEqual, bytesOf } from './buffers';
import { SMALL_BUFFER_BYTES } from './graph';
import type { Undo } from './recipes';

/** The latest copy of each large array. Savepoints share it for as long as the array does not change. */
const lastCopies = new WeakMap<ArrayBufferLike, Uint8Array>();

/** Copies the contents of typed arrays. `undo` writes them back, and `copied` counts the bytes that are not shared. */
export function saveBytes(views: readonly ArrayBufferView[]): { copied: number; undo: Undo } {
  const small = views.filter(({ byteLength }) => byteLength < SMALL_BUFFER_BYTES).map(bytesOf);
  const packed = new Uint8Array(small.reduce((sum, { length }) => sum + length, 0));
  small.reduce((at, bytes) => (packed.set(bytes, at), at + bytes.length), 0);
  let copied = packed.length;
  const large = new Map<Uint8Array, Uint8Array>();
  for (const view of views) {
    if (view.byteLength < SMALL_BUFFER_BYTES) continue;
    const bytes = bytesOf(view);
    let copy = lastCopies.get(view.buffer);
    if (copy === undefined || view.byteOffset % 4 !== 0 || !areEqual(copy, bytes)) {
      lastCopies.set(view.buffer, (copy = bytes.slice()));
      copied += copy.length;
    }
    large.set(bytes, copy);
  }
  const undo = (): void => {
    small.reduce((at, bytes) => (bytes.set(packed.subarray(at, at + bytes.length)), at + bytes.length), 0);
    for (const [bytes, copy] of large) bytes.set(copy);
  };
  return { copied, undo };
}
