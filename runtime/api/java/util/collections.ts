import { type Blocking, type Coroutine, charge, pending, sequence } from '#kernel';
import { stringOf } from '../lang/object-methods';

/**
 * Types a result as TypeScript midlets see it. Only a Java object's `equals`, `hashCode` or `toString`
 * can block, and the bridge looks at the value itself.
 */
export function instant<T>(result: Blocking<T>): T {
  return result as T;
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
