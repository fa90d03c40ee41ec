/** From this many pixels in a row on, V8's own copy repays the view that it needs. */
const WIDE_ROW = 64;

/** Copies `length` pixels that are `step` apart into a row. */
export function copyRow(
  source: Int32Array,
  from: number,
  step: number,
  target: Int32Array,
  to: number,
  length: number,
): void {
  if (step === 1 && length >= WIDE_ROW) return target.set(source.subarray(from, from + length), to);
  const end = to + length;
  for (; to + 3 < end; to += 4, from += 4 * step) {
    target[to] = source[from];
    target[to + 1] = source[from + step];
    target[to + 2] = source[from + 2 * step];
    target[to + 3] = source[from + 3 * step];
  }
  for (; to < end; to++, from += step) target[to] = source[from];
}
