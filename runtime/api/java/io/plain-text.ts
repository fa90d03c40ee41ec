// Most text is plain: each character is the byte of its own code, as `Encoding.plainBelow` says. It needs no codec.
import { pooledArray } from '../lang/pooled-arrays';

export function areBytesPlain(bytes: Int8Array, from: number, count: number, below: number): boolean {
  let bits = 0;
  for (const end = from + count; from < end; from++) bits |= bytes[from];
  return (bits & 0xff) < below;
}

export function widen(bytes: Int8Array, from: number, count: number, units: Uint16Array, to: number): void {
  for (const end = from + count; from < end; from++, to = (to + 1) | 0) units[to] = bytes[from] & 0xff;
}

/** Gives null if the code units are not all plain. */
export function narrowed(units: Uint16Array, from: number, count: number, below: number): Int8Array | null {
  const bytes = pooledArray(Int8Array, count);
  let bits = 0;
  for (let at = 0; at < count; at++) bits |= bytes[at] = units[(from + at) | 0];
  return bits < below ? bytes : null;
}
