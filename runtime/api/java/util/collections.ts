import { type Blocking, type Coroutine, charge, pending, sequence } from '#kernel';
import { packedArraysOf } from '#api/packed-arrays';
import { claimMemory } from '../lang/memory';
import { stringOf } from '../lang/object-methods';

/**
 * Types a result as TypeScript midlets see it. Only a Java object's `equals`, `hashCode` or `toString`
 * can block, and the bridge looks at the value itself.
 */
export function instant<T>(result: Blocking<T>): T {
  return result as T;
}

const packedNulls = packedArraysOf(null);

/** An array of nulls, which counts against the heap. */
export function nulls(count: number): null[] {
  claimMemory(count * 4);
  return packedNulls(count);
}

/** The text of each value, with `separator(index)` before all but the first, between two brackets. */
export function listText(
  brackets: string,
  values: readonly unknown[],
  separator: (index: number) => string,
): string {
  function* join(): Coroutine<string> {
    let text = brackets[0];
    for (const [index, value] of values.entries()) {
      if (index > 0) text += separator(index);
      text += yield* pending(stringOf(value));
    }
    charge(text.length * 4);
    return text + brackets[1];
  }
  return instant(sequence(join()));
}
