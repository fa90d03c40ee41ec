import { IndexOutOfBoundsException, NullPointerException } from './exceptions';

export function notNull<T>(value: T | null | undefined): T {
  if (value === null || value === undefined) throw new NullPointerException();
  return value;
}

/** Throws unless `length` items from `offset` lie within `items`, which must not be null. */
export function checkRange(
  items: { readonly length: number },
  offset: number,
  length: number,
  Failure: new (message: string) => Error = IndexOutOfBoundsException,
): void {
  const size = notNull(items).length;
  if (offset < 0 || length < 0 || offset + length > size) {
    throw new Failure(`offset ${offset}, count ${length}, length ${size}`);
  }
}
