// A few built-in functions can make gigabytes out of a number in one call, before any check can run. V8 then
// ends the whole process. In the locked realm they refuse a size that no handset could hold.
import { OutOfMemoryError } from '#api/java/lang/exceptions';

const { apply } = Reflect;

/** Twice the elements or characters that the largest heap of a handset could hold. */
const MAX_LENGTH = 1 << 25;

type Method = (this: unknown, ...values: unknown[]) => unknown;
type Size = (receiver: never, first: never) => unknown;

export function checkLength(length: unknown): void {
  if (typeof length === 'number' && length > MAX_LENGTH && length < Infinity)
    throw new OutOfMemoryError(`${length} elements do not fit the memory`);
}

function limit(owner: object, name: string | symbol, sizeOf: Size): void {
  const original = Reflect.get(owner, name) as Method;
  const { limited } = {
    limited(this: unknown, ...values: unknown[]): unknown {
      checkLength(sizeOf(this as never, values[0] as never));
      return apply(original, this, values);
    },
  };
  Object.defineProperties(limited, { name: { value: original.name }, length: { value: original.length } });
  Object.defineProperty(owner, name, { value: limited });
}

/** For what a script spreads. An array may be far longer than the elements that it holds. */
export function checkSpread(value: unknown): unknown {
  if (Array.isArray(value) || ArrayBuffer.isView(value)) checkLength((value as unknown[]).length);
  return value;
}

/** Call it before the realm is locked. */
export function limitSizes(): void {
  const ownLength = (receiver: ArrayLike<unknown>): unknown => receiver?.length;
  for (const name of ['fill', 'keys', 'toReversed', 'toSorted', 'toSpliced', 'with'])
    limit(Array.prototype, name, ownLength);
  limit(Array, 'from', (_, source: ArrayLike<unknown>) => source?.length);
  limit(String.prototype, 'repeat', (text: string, count: number) => text?.length * count);
  for (const name of ['split', 'match', Symbol.iterator]) limit(String.prototype, name, ownLength);
  for (const name of ['padStart', 'padEnd']) limit(String.prototype, name, (_, length: number) => length);
}
