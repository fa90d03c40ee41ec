import type { KeptText } from '#api/java/lang/kept-text';
import { IndexOutOfBoundsException } from '#api/java/lang/exceptions';

/** `index` as an integer, if it is below `size`. */
export function checkIndex(index: number, size: number): number {
  const whole = index | 0;
  if (whole < 0 || whole >= size) throw new IndexOutOfBoundsException(`Index ${whole} is out of range`);
  return whole;
}

/** A string from a midlet, which a TypeScript one may have left out or given as something else. */
export function optionalText(text: KeptText | null | undefined): string | null {
  return text == null ? null : String(text);
}
