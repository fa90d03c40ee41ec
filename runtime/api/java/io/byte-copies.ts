/** Up to this length, a loop is faster than a view is made. V8 must also move a short array off its heap for one. */
const SHORT = 64;

/** Copies `count` bytes between two arrays. It calls nothing of the target, which a midlet could replace to get the source. */
export function moveBytes(
  bytes: Int8Array,
  from: number,
  count: number,
  target: Int8Array,
  to: number,
): void {
  if (count > SHORT || bytes === target)
    Int8Array.prototype.set.call(target, bytes.subarray(from, from + count), to);
  else for (let at = 0; at < count; at++) target[to + at] = bytes[from + at];
}
