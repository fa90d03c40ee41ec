import { IndexOutOfBoundsException, NullPointerException } from './exceptions';

/** `name` says in the message which argument it was. */
export function notNull<T>(value: T | null | undefined, name?: string): T {
  if (value === null || value === undefined) throw new NullPointerException(name && `${name} is null`);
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
